// The messages and state of docs/protocol.md.

export const PROTOCOL = 1;

export type Path = (string | number)[];
export type Change = [Path] | [Path, unknown];
export type Handle = string | number;

export interface Snapshot {
  type: "snapshot";
  protocol: number;
  game: { id: string; version: string; title: string; icon: string };
  sender: string;
  inspect: boolean;
  offer?: boolean;
  tick: number;
  state: State;
}

export interface Frame {
  type: "frame";
  tick: number;
  changes?: Change[];
  events?: ShownEvent[];
}

export interface ShownEvent {
  role: string;
  name: string;
  tick: number;
  data: { text?: string; to?: Handle | null; sound?: string };
}

export interface Refusal {
  code: string;
  message: string;
}

export type Result = { type: "result"; id: number } & (
  { ok: true; value?: unknown } | ({ ok: false } & Refusal)
);

export interface Diagnostic {
  severity?: string;
  code: string;
  message: string;
  file?: string;
  line?: number;
  column?: number;
  hint?: string;
}

export interface Diagnostics {
  type: "diagnostics";
  source: string;
  diagnostics: Diagnostic[];
  forAuthor?: boolean;
}

export interface Save {
  slot: string;
  label: string;
  savedAt: number;
  kind: string;
  problem: string;
}

export interface Saves {
  type: "saves";
  offer: boolean;
  stopped: boolean;
  saves: Save[];
}

export interface Notice {
  type: "notice";
  kind: string;
  text: string;
}

export type HostMessage =
  Snapshot | Frame | Result | Diagnostics | Saves | Notice | ({ type: "error" } & Refusal);

export interface State {
  clock?: { rate: number; running: boolean; paused: boolean };
  scenes?: { id: string; visible: boolean; paused: boolean }[];
  assets?: string[];
  loading?: { scene: string; assets: string[] } | null;
  things?: Record<string, Thing>;
  you?: { handle: Handle; name: string } | null;
  stage?: { level?: string; scenes?: Record<string, Scene> };
  tiles?: Record<string, TileMap | null>;
  camera?: { tilesAcross?: number; tileSize?: number; lookAhead?: number };
  sprites?: Record<string, Sprite>;
  sounds?: Record<string, Sound>;
  volume?: number;
  panels?: Panel[];
  controls?: Controls;
}

export interface Scene {
  kind?: string;
  role?: string;
  title?: string;
  background?: { color?: string; image?: string; video?: string };
  layers?: string[];
  audio?: string | string[];
}

export interface Thing {
  name?: string;
  scene?: string;
  x?: number;
  y?: number;
  yaw?: number;
  width?: number;
  height?: number;
  visible?: boolean;
  layer?: string;
  ground?: string;
  sprite?: string;
  badge?: string;
  image?: string;
  clip?: string;
  clipSince?: number;
  shape?: string;
  color?: string;
  tint?: string;
  groundColor?: string;
  turns?: boolean;
  radius?: number;
  length?: number;
  breadth?: number;
  points?: { x: number; y: number }[];
  closed?: boolean;
  hum?: string;
  pitch?: number;
}

export interface TileMap {
  width: number;
  height: number;
  tileWidth?: number;
  tileHeight?: number;
  originX?: number;
  originY?: number;
  background?: string;
  tiles?: Tile[];
  layers?: MapLayer[];
}

export interface Tile {
  kind?: string;
  color?: string;
  image?: string;
  transparent?: string;
  crop?: number[];
  offsetX?: number;
  offsetY?: number;
  fit?: boolean;
  frames?: { tile: number; milliseconds: number }[];
}

export interface MapLayer {
  name?: string;
  visible?: boolean;
  opacity?: number;
  offsetX?: number;
  offsetY?: number;
  parallaxX?: number;
  parallaxY?: number;
  tint?: string;
  image?: string;
  repeatX?: boolean;
  repeatY?: boolean;
  cells?: number[];
  flips?: number[];
  objects?: MapObject[];
}

export interface MapObject {
  role?: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation?: number;
  visible?: boolean;
  tile?: number;
  flip?: number;
  text?: string;
}

export type SpriteLayer = { x?: number; y?: number } & (
  | { type: "rect"; width?: number; height?: number; color?: string }
  | { type: "circle"; radius?: number; color?: string }
  | {
      type: "image";
      src: string;
      crop?: number[];
      width?: number;
      height?: number;
      flip?: boolean;
      fromRight?: boolean;
    }
);

export interface SpriteFrame {
  durationTicks?: number;
  layers?: SpriteLayer[];
}

export interface Clip {
  frames?: SpriteFrame[];
  loop?: boolean;
}

export interface Sprite extends Clip {
  width: number;
  height: number;
  clips?: Record<string, Clip>;
  strokes?: Stroke[];
}

export interface Stroke {
  width?: number;
  margin?: number;
  color?: string;
  src?: string;
  repeat?: number;
  dash?: number[];
}

export interface Sound {
  src?: string;
  gain?: number;
  wave?: string;
  frequency?: number;
  duration?: number;
  slide?: number;
}

export interface Command {
  verb: string;
  args?: object;
  /** Of a built-in dialog. The page calls it, and sends nothing. */
  run?: () => void;
}

export interface Panel {
  id: string;
  title?: string;
  anchor?: string;
  modal?: boolean;
  style?: string;
  /** The page made it, and the game gets no input at all while it is on top. */
  builtIn?: boolean;
  back?: Command | null;
  items?: Item[];
}

export interface Item {
  type: string;
  text?: string;
  sprite?: string;
  style?: string;
  value?: number;
  max?: number;
  color?: string;
  key?: string;
  detail?: string;
  enabled?: boolean;
  selected?: boolean;
  command?: Command | null;
  items?: Item[];
  columns?: number;
}

export interface Bindings {
  keys?: string[];
  buttons?: string[];
}

export interface Action extends Bindings {
  label?: string;
  pointer?: string;
}

export interface Axis {
  label?: string;
  kind?: "continuous" | "delta";
  negative?: Bindings;
  positive?: Bindings;
  stick?: string;
  pointer?: string;
}

export interface Controls {
  verb: string;
  deadZone?: number;
  actions?: Record<string, Action>;
  axes?: Record<string, Axis>;
  hints?: Record<string, string>;
}
