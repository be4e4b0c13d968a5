// Written by `make format` from the Structs of the same names. Do not edit.

type Action = SetAction | Submit | Open | Drag | Stroke;
interface SetAction {
  kind: "set";
  name: string;
  value: string;
}
interface Submit {
  kind: "submit";
  name: string;
  fields: Record<string, string>;
}
interface Open {
  kind: "open";
  file: StoredFile;
  is_new: boolean;
}
interface StoredFile {
  name: string;
  fingerprint: string;
  key: string;
  expires: number;
  lasts: "days" | "page" | "session";
}
interface Drag {
  kind: "drag";
  index: number;
  to: [number, number];
  pixel: number;
}
interface Stroke {
  kind: "stroke";
  points: Array<[number, number]>;
  pixel: number;
}
interface PageView {
  page: string;
  title: string;
  query: string;
  subject: string;
  position: Position;
  usual: Position;
  html: string;
  scenes: Array<Scene>;
  frames: Array<Frame | null>;
  notes: Array<string>;
  answers: Record<string, Answer> | null;
  has_settings: boolean;
  settings_html: string;
  unfinished: boolean;
  glide: Array<Shapes>;
  upload_bytes: number;
  palette: Palette;
}
interface Position {
  step: number;
  speed: number | null;
  phase: string | null;
  arithmetic: boolean;
  table: boolean;
  results: boolean;
  preview: boolean;
  all_data: boolean;
  layers: Array<string>;
  show: Array<string>;
  effects: number | null;
  tool: string | null;
  brush: number | null;
  point: Array<number>;
  text: string;
  selected: number | null;
  origin: string | null;
  bare: boolean;
  slide: string;
  part: number | null;
  view: [number, number, number, number] | null;
}
interface Scene {
  plane: Plane;
  layers: Record<string, Layer>;
  title: string;
  prototypes: Array<Prototype>;
  phases: Array<string>;
  outcomes: Array<Outcome>;
  has_idle_window: boolean;
  history: RunHistory | null;
  gesture: "" | "both" | "prototypes" | "sample" | "stroke";
  problem: string;
}
interface Plane {
  home: [number, number, number, number];
  spans: [number, number];
  classes: Array<string>;
  class_titles: Array<string>;
  axes: Array<string>;
  dots: Dots;
  grid: boolean;
  dimensions: number;
  offset: Array<number>;
  scale: Array<number>;
  bayes: Array<Array<number>>;
}
interface Dots {
  x: Array<number>;
  y: Array<number>;
  labels: Array<number>;
  is_test: Array<boolean>;
  names: Array<string>;
}
interface Layer {
  title: string;
  about: string;
  on: boolean;
  key: string;
}
interface Prototype {
  name: string;
  label: number;
}
interface Outcome {
  text: string;
  shading: Shading | null;
}
interface Shading {
  colour: string;
  pattern: string;
}
interface RunHistory {
  length: number;
  file_name: string;
  events: string;
  has_epochs: boolean;
  trails: Array<Trail>;
}
interface Trail {
  times: Array<number>;
  places: Array<number>;
}
interface Frame {
  step: number;
  shapes: Shapes;
  marks: Marks | null;
  sentences: Record<string, string>;
  wrong: Array<number>;
  case_regions: Array<Array<Array<number>>>;
  plane: StepPlane | null;
  forces: ForceMarks | null;
  figures: Array<Figure>;
  topics: Record<string, string>;
  has_more: boolean;
  summary: string;
  diagnosis: string;
  rule: string;
  working: string;
  table: string;
  counter: string;
  accuracy: string;
  results: string;
  caption: string;
  readable: string;
}
interface Shapes {
  prototypes: Array<Array<number>>;
  cells: Array<Array<Array<number>>>;
  borders: Array<Array<number>>;
  window: Array<Array<number>>;
  window_labels: Array<number>;
  idle_window: Array<Array<number>>;
  circles: Array<Array<number>>;
  ellipses: Array<Array<number>>;
  effects: Array<Array<Array<number>>>;
}
interface Marks {
  sample: Array<number>;
  label: number;
  nearest: Array<Near>;
  moves: Array<Arrow>;
  title: string;
}
interface Near {
  prototype: number;
  role: string;
  distance: string;
}
interface Arrow {
  prototype: number;
  sign: number;
  gentle: boolean;
  by: Array<number>;
  length: string;
}
interface StepPlane {
  home: [number, number, number, number];
  axes: [string, string];
  in_plane: Array<boolean>;
}
interface ForceMarks {
  arrows: Array<Array<number>>;
  key: Record<string, string>;
  selection: Selection | null;
  paths: Array<Array<number>>;
}
interface Selection {
  prototype: number;
  pulling: Array<number>;
  pushing: Array<number>;
  places: Record<string, Array<number>>;
}
interface Figure {
  bars: Array<Array<number>>;
  guides: Array<Array<number>>;
  rings: Array<Array<number>>;
  tags: Array<Tag>;
}
interface Tag {
  x: number;
  y: number;
  text: string;
  dot: boolean;
}
interface Answer {
  given: Array<number>;
  is_checked: boolean;
  is_right: boolean;
  case: string;
}
interface Palette {
  light: Theme;
  dark: Theme;
  shapes: Array<Shape>;
  stipple: Stipple;
}
interface Theme {
  classes: Array<string>;
  paper: string;
  ink: string;
  faint: string;
  window: string;
  circles: string;
  trails: string;
  cell_opacity: number;
  window_opacity: number;
}
interface Shape {
  symbol: string;
  corners: Array<[number, number]>;
}
interface Stipple {
  shape: string;
  size: number;
  solidity: number;
  fgopacity: number;
}
interface FromSidebar {
  changes: Array<SidebarChange>;
  run: number;
  serial: number;
}
interface SidebarChange {
  id: string;
  page: string;
  name: string;
  value: string;
}
interface ToSidebar {
  address: string;
  files: Array<StoredFile>;
  done: Array<string>;
  serial: number;
}
