// The messages and state of docs/protocol.md.

import type { ArtChannels } from "./art";
import type { Controls } from "./controls";
import type { Mods } from "./mods";
import type { Options } from "./options";
import type { Panel } from "./panels";
import type { StageChannels } from "./stage";
import type { Translations } from "./text";
import type { TileMap } from "./tiles";

export * from "./art";
export * from "./controls";
export * from "./panels";
export * from "./stage";
export * from "./text";
export * from "./tiles";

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
  mods?: Mods | null;
  tick: number;
  state: State;
}

export interface Frame {
  type: "frame";
  tick: number;
  changes?: Change[];
  events?: ShownEvent[];
}

export interface Chunk {
  type: "chunk";
  path: Path;
  start: number;
  runs: number[];
}

export interface ShownEvent {
  role: string;
  name: string;
  tick: number;
  data: { text?: string; to?: Handle | null; sound?: string; controls?: boolean };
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
  key?: string;
  values?: Record<string, string>;
}

export type HostMessage =
  | Snapshot
  | Frame
  | Chunk
  | Result
  | Diagnostics
  | Saves
  | Notice
  | ({ type: "error" } & Refusal);

export interface ImageOverlay {
  src: string;
  at?: [number, number];
  crop?: [number, number, number, number];
  replace?: boolean;
}

export interface AssetPatch {
  src?: string;
  overlays?: ImageOverlay[];
}

export interface State extends ArtChannels, StageChannels {
  clock?: { rate: number; running: boolean; paused: boolean };
  scenes?: { id: string; visible: boolean; paused: boolean }[];
  assets?: string[];
  assetPatches?: Record<string, AssetPatch>;
  loading?: { scene: string; assets: string[] } | null;
  you?: { handle: Handle; name: string } | null;
  tiles?: Record<string, TileMap | null>;
  panels?: Panel[];
  options?: Options;
  controls?: Controls;
  text?: Translations;
}
