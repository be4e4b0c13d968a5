// What Python sends. Each type mirrors the Struct of the same name in lvqviz/view or lvqviz/experiment.

type Point = [number, number];
type Box = [number, number, number, number];
/** A closed outline: x, y, bulge, x, y, bulge, … */
type Path = number[];
/** An open line: x, y, x, y, … */
type Line = number[];

interface Arrow {
  prototype: number;
  sign: number;
  gentle: boolean;
  by: Point;
  length: string;
}
interface Marks {
  sample: Point;
  label: number;
  nearest: { prototype: number; role: string; distance: string }[];
  moves: Arrow[];
}
interface Shapes {
  prototypes: Point[];
  cells: Path[][];
  borders: Line[];
  edges: Line[];
  window: Path[];
  idle_window: Path[];
  circles: Path[];
  /** About the origin. */
  ellipse: Line;
  effects: Path[][];
}
interface Frame {
  step: number;
  shapes: Shapes;
  marks: Marks | null;
  sentences: Record<string, string>;
  html: string;
  table: string;
  accuracy: string;
  wrong: number[];
}
interface Extras {
  table: boolean;
  wrong: boolean;
  effects: number | null;
}
interface Dots {
  x: number[];
  y: number[];
  labels: number[];
  is_test: boolean[];
  ids: number[];
}
interface Plane {
  key: string;
  home: Box;
  classes: string[];
  letters: string;
  features: string[];
  offset: Point;
  scale: Point;
  dots: Dots | null;
  bayes: Line[];
}
interface Member {
  name: string;
  label: number;
  number: number;
}
interface Rule {
  title: string;
  phases: string[];
  outcomes: { text: string; look: string }[];
  has_window: boolean;
  has_epsilon: boolean;
  learns_distance: boolean;
}
interface Curves {
  steps: number[];
  accuracy: Record<string, number[]>;
  drift: number[];
  cost: number[];
  references: { label: string; about: string; value: number }[];
}
interface RunHistory {
  length: number;
  end: string;
  events: string;
  jumps: Record<string, number>;
  trails: { times: number[]; places: Line }[];
  curves: Curves;
  edited_steps: number[];
}
interface Sheets {
  points: string[][];
  prototypes: string[][];
  order: string;
}
interface Scene {
  query: string;
  plane: Plane;
  members: Member[];
  rule: Rule | null;
  history: RunHistory | null;
  problem: string;
  notes: string[];
  basis: string;
  edits: string;
  sheets: Sheets | null;
}
interface Position {
  step: number;
  speed: number;
  phase: string | null;
  table: boolean;
  layers: string[];
  effects: number | null;
  bare: boolean;
  view: Box | null;
}
interface Marker {
  x: number;
  y: number;
  label: number;
  number: number;
}
interface Probe {
  variant: string;
  alpha: number;
  window: number;
  epsilon: number;
  prototypes: Marker[];
  sample: Marker;
  letters: string;
  home: Box;
}
interface Figure {
  html: string;
  bars: Line[];
  guides: Line[];
  rings: Path[];
  tags: { x: number; y: number; text: string; dot: boolean }[];
}
interface ProbeView {
  scene: Scene;
  frame: Frame;
  after: Point[];
  remark: string;
  figures: Record<string, Figure>;
}
interface Cell {
  mean: number;
  spread: number;
  ran_away: number;
  measured_on: string;
  query: string;
}
interface Recording {
  scene: Scene;
  steps: number[];
  detailed: Frame[];
  steady: Frame[];
}

// What a Streamlit page hands its player.

interface PageData {
  kind: string;
  page: string;
  session: string;
  /** Whether the session was sent to this page with a link, by a player or a button. */
  sent: boolean;
  token: string;
  opening: { id: string; edits: string; position: Position; notes: string[] };
  link: string;
  /** In a lesson, its kind of stage. */
  lesson?: string;
}
interface RunData extends PageData {
  sides: string[];
  titles?: string[];
  caption?: string;
}
interface WindowData extends PageData {
  probe: Probe;
  open: string[];
  topics: Record<string, string>;
  variants: Record<string, string>;
  sliders: Record<"window" | "alpha" | "epsilon", { title: string; help: string; suggested: Point | null }>;
  /** A lesson shows only these controls. */
  only?: string[];
  dots?: Dots;
}
interface QuestionData extends PageData {
  probe: Probe;
  revealed: boolean;
}
interface SweepData extends PageData {
  sides: string[];
  title: string;
  axes: Record<string, { symbol: string; title: string; values: number[]; suggested: Point | null }>;
  chosen: string[];
  seeds: number;
}

// The player's own.

/** Where a run's Frames come from: the server, or a recording. */
interface Film {
  scene: Scene;
  /** May answer with only the first few. */
  frames(steps: number[], steady: boolean, extras: Extras): Promise<Frame[]>;
  /** The nearest step in this direction that the film holds. */
  held(step: number, direction: number): number;
}
/** What a page's player may use of the world around it. */
interface Host {
  /** The app's address, ending in a slash. */
  base: string;
  server: import("./server.js").Server;
  notices: import("./notices.js").Notices;
  /** Aborted when the page is left. */
  signal: AbortSignal;
  ask(request: { settings?: Record<string, string>; page?: string; query?: string }): void;
  writeLink(query: string): void;
}
/** Plane coordinates to the pixels of the plot area. */
interface Lens {
  box: Box;
  width: number;
  height: number;
  /** The length of one pixel. */
  unit: number;
  pixel(point: number[]): Point;
  point(pixel: number[]): Point;
}
/** As much of a Plotly trace as we read back. */
interface TraceStyle {
  uid?: string;
  fillcolor?: string;
  fillpattern?: object;
  line?: { color: string; width: number; dash: string };
  marker?: {
    symbol: string | string[];
    color: string | string[];
    size: number;
    line: { color?: string; width: number };
  };
}
interface PlotlyElement extends HTMLElement {
  data: object[];
  on(event: string, listener: (data: Record<string, number>) => void): void;
}
declare const Plotly: {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<PlotlyElement>;
  relayout(element: HTMLElement, layout: object): Promise<void>;
  animate(element: HTMLElement, frame: object, options: object): Promise<void>;
  toImage(element: HTMLElement, options: object): Promise<string>;
  purge(element: HTMLElement): void;
  Fx: { hover(element: HTMLElement, points: object[]): void; unhover(element: HTMLElement): void };
};
