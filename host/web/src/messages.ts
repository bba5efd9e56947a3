// What the page and its worker say to each other.

import type { Bytes } from "../../viewport/src/assets";

export type { Bytes };

/** One entry of site.json's `files`. */
export interface SiteFile {
  path: string;
  size: number;
  version: string;
  /** Where the site has it, if not at `path`. */
  stored?: string;
  /** Needed to open the game, or used by its first scene. */
  early?: boolean;
  /** Its id, if it is an asset. */
  asset?: string;
  /** Its name in `assetPatches`, if a plugin's patch names it. */
  src?: string;
  /** The files that lie in this one, end to end. */
  members?: { path: string; size: number }[];
}

/** A file of the site. One with no `bytes` is fetched only if a kit reads it. */
export interface GameFile {
  url: string;
  size: number;
  bytes?: Bytes;
}

/** By path in the site. */
export type GameFiles = Map<string, GameFile>;

/** A save, or the player's settings. */
export interface Entry {
  name: string;
  bytes: Bytes;
  /** In nanoseconds since 1970. */
  modified: bigint;
}

/** A write, or with no `entry` a removal. */
export interface Change {
  name: string;
  entry?: Entry;
  /** The `modified` of the entry that the host saw under that name, if it saw one. */
  replaces?: bigint;
}

/** A callback of a kit. */
export interface Running {
  kit: string;
  what: string;
  name: string;
  tick: number;
}

export interface Replayed {
  /** How many hashes agreed. */
  checked: number;
  /** Of the world at the end. None if the replay failed. */
  hash?: string;
  /** How long it took, without opening the game. */
  milliseconds: number;
  diagnostics: string[];
}

export type ToWorker =
  | { type: "play"; files: GameFiles; entries: Entry[]; seed?: bigint }
  /** With `probes`, it then plays on for a little, and says which kit is running. */
  | { type: "replay"; files: GameFiles; recording: Bytes; probes: boolean }
  /** One of docs/protocol.md. */
  | { type: "message"; text: string }
  | { type: "pause"; paused: boolean }
  /** All that is stored, once `after` lists of changes have been made. */
  | { type: "entries"; entries: Entry[]; after: number }
  | { type: "store"; name: string; bytes?: Bytes }
  | { type: "export" }
  | { type: "ping" };

export type FromWorker =
  /** What has come of a tick or a request. `messages` are those of docs/protocol.md. */
  | { type: "report"; tick: number; messages: string[]; changes: Change[]; lines: string[] }
  /** The `lines` that follow are those of a new recording. */
  | { type: "recording" }
  /** The autosave to make if the page is closed now. */
  | { type: "draft"; changes: Change[] }
  | { type: "running"; running?: Running }
  | { type: "crashed"; running?: Running; reason: string; lines: string[] }
  /** The game did not open or start. */
  | { type: "failed"; diagnostics: string[] }
  | { type: "exported"; bytes: Bytes }
  | ({ type: "replayed" } & Replayed)
  | { type: "pong" };

export function applyChange(entries: Map<string, Entry>, { name, entry }: Change): void {
  if (entry) entries.set(name, entry);
  else entries.delete(name);
}

export function byName(entries: Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [entry.name, entry]));
}
