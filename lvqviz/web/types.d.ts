// The browser's own types. Those of Python's messages are in messages.d.ts.

type Point = [number, number];
type Box = [number, number, number, number];
/** A closed outline: x, y, bulge, x, y, bulge, … */
type Path = number[];
/** An open line: x, y, x, y, … */
type Line = number[];
/** The points of a Plotly trace, where null is a gap. */
type Coordinates = { x: (number | null)[]; y: (number | null)[] };

type App = import("./app.js").App;
type Player = import("./player/player.js").Player;
type Stage = import("./stage/stage.js").Stage;
type Viewport = import("./stage/viewport.js").Viewport;
type Pen = import("./stage/pen.js").Pen;
type Picture = import("./stage/stage.js").Picture;
type Framed = Picture & { frame: Frame };

interface Reply {
  status: number;
  type: string;
  body: ArrayBuffer;
}
/** The place where the app runs. */
interface Host {
  /** The app's URL, ending in a slash. */
  base: string;
  /** The URL for links that are shared, if that differs. */
  publicBase?: string;
  /** Matches the host's own parameters, which stay in the address bar. */
  ownParameters: RegExp;
  /** Whether the host has no widgets of its own, and so needs the settings as HTML. */
  drawsSettings?: boolean;
  /** Gives null if Python cannot be reached. */
  send(name: string, body: string | Blob, signal?: AbortSignal): Promise<Reply | null>;
  /** Waits until the host has handed over every change that its own widgets hold. */
  waitForChanges?(): Promise<void>;
  shown?(view: PageView): void;
  addressChanged?(address: string): void;
}
declare const Plotly: {
  react(element: Element, data: object[], layout: object, config: object): Promise<void>;
  animate(element: Element, frame: object, options: object): Promise<void>;
  toImage(figure: object, options: object): Promise<string>;
  purge(element: Element): void;
};
