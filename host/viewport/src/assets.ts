import { compose } from "./compose";
import type { Connection } from "./connection";
import { decode, kindOf, rankSounds, recolor, release } from "./decode";
import type { Content, Kind, Picture } from "./decode";
import type { AssetPatch, Sound } from "./protocol";
import { own, touches } from "./support";

export type Bytes = Uint8Array<ArrayBuffer>;
export type { Picture };

interface Entry {
  content?: Content;
  /** From 0 to 1. */
  progress: number;
  /** Whether it has come, or failed to. */
  settled: boolean;
  /** The ETags of its files, and its patch. */
  version?: string;
  usedAt: number;
  recolored: Map<string, Picture>;
  download: AbortController;
}

/** How long to keep a file that was used though no scene lists it. */
const UNLISTED_MS = 10000;

/** Holds the files that the loaded scenes use, and tells the host when a new scene's have come. */
export class Assets {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners: (() => void)[] = [];
  private files = new Map<string, string[]>();
  private sources = "";
  private readyFor: string | undefined;

  constructor(private readonly connection: Connection) {
    connection.on("snapshot", ({ mods }) => {
      this.readyFor = undefined;
      this.index();
      // Other mods or patches may give an asset other bytes, or take it away.
      const loaded = mods?.list.filter((mod) => mod.loaded).map(({ id }) => id);
      const sources = JSON.stringify([loaded, connection.state.assetPatches]);
      if (sources !== this.sources) {
        this.dropUnlisted();
        this.refresh();
      }
      this.sources = sources;
      this.update();
    });
    connection.on("frame", (frame) => {
      if (touches(frame, "assets", "loading", "sounds")) this.index();
      this.update();
    });
    // The files may have been edited.
    connection.on("status", (status) => status === "connected" && this.refresh());
    connection.on("diagnostics", ({ source }) => source === "watch" && this.refresh());
  }

  /** Calls back whenever more of a file has come. */
  onProgress(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** From 0 to 1. Each file counts alike, since its size is unknown until it begins to come. */
  get progress(): number {
    const { loading, assets = [] } = this.connection.state;
    const ids = this.needed(loading?.assets ?? assets);
    const sum = ids.reduce((total, id) => total + (this.entries.get(id)?.progress ?? 0), 0);
    return ids.length ? sum / ids.length : 1;
  }

  get settled(): boolean {
    return [...this.entries.values()].every(({ settled }) => settled);
  }

  get picturesSettled(): boolean {
    return [...this.entries].every(([id, { settled }]) => settled || kindOf(id) !== "image");
  }

  get held(): string[] {
    return [...this.entries].filter(([, entry]) => entry.content).map(([id]) => id);
  }

  isListedImage(id: string): boolean {
    return this.files.has(keyOf("image", id));
  }

  /** Of an image. */
  isComing(id: string): boolean {
    return !this.use("image", id).settled;
  }

  /** An image, less its `transparent` colour and multiplied by `tint`. */
  picture(id: string, transparent = "", tint = ""): Picture | undefined {
    const { content, recolored } = this.use("image", id);
    if (!(content instanceof ImageBitmap)) return undefined;
    if (!transparent && !tint) return content;
    const key = `${transparent} ${tint}`;
    if (!recolored.has(key)) recolored.set(key, recolor(content, transparent, tint));
    return recolored.get(key);
  }

  sound(id: string): AudioBuffer | undefined {
    const { content } = this.use("sound", id);
    return content instanceof AudioBuffer ? content : undefined;
  }

  video(id: string): HTMLVideoElement | undefined {
    const { content } = this.use("video", id);
    return content instanceof HTMLVideoElement ? content : undefined;
  }

  font(id: string): FontFace | undefined {
    const { content } = this.use("font", id);
    return content instanceof FontFace ? content : undefined;
  }

  /** The first of an id's files that has not failed. */
  private choose(kind: Kind, id: string): string {
    const files = this.files.get(keyOf(kind, id)) ?? [];
    return files.find((file) => !hasFailed(this.entries.get(file))) ?? files[0] ?? id;
  }

  /** Those of the files that the browser can use, with each sound in only one format. */
  private needed(files: string[]): string[] {
    const chosen = (file: string) =>
      kindOf(file) === "sound" ? this.choose("sound", withoutExtension(file)) : file;
    return [...new Set(files.filter(kindOf).map(chosen))];
  }

  private use(kind: Kind, id: string): Entry {
    const file = this.choose(kind, id);
    const entry = this.entries.get(file) ?? this.add(file);
    entry.usedAt = performance.now();
    return entry;
  }

  private add(id: string): Entry {
    const entry: Entry = {
      progress: 0,
      settled: false,
      usedAt: 0,
      recolored: new Map(),
      download: new AbortController(),
    };
    this.entries.set(id, entry);
    void this.load(id, entry);
    return entry;
  }

  private index(): void {
    const { assets = [], loading, sounds = {} } = this.connection.state;
    this.files = indexFiles([...assets, ...(loading?.assets ?? [])], Object.values(sounds));
  }

  private update(): void {
    const { assets = [], loading } = this.connection.state;
    const listed = new Set([...assets, ...(loading?.assets ?? [])]);
    for (const file of this.needed([...listed])) {
      listed.add(file);
      (this.entries.get(file) ?? this.add(file)).usedAt = -Infinity;
    }
    for (const [id, entry] of this.entries) {
      if (listed.has(id) || performance.now() - entry.usedAt < UNLISTED_MS) continue;
      // It holds nothing, and remembers that this format cannot be played.
      if (kindOf(id) === "sound" && hasFailed(entry)) continue;
      this.drop(id, entry);
    }
    this.reportReady();
  }

  private dropUnlisted(): void {
    const listed = new Set([...this.files.values()].flat());
    for (const [id, entry] of this.entries) if (!listed.has(id)) this.drop(id, entry);
  }

  private drop(id: string, entry: Entry): void {
    entry.download.abort();
    release(entry.content);
    this.entries.delete(id);
  }

  private reportReady(): void {
    const { loading } = this.connection.state;
    if (!loading) this.readyFor = undefined;
    if (!loading || loading.scene === this.readyFor) return;
    if (!this.needed(loading.assets).every((id) => this.entries.get(id)?.settled)) return;
    this.readyFor = loading.scene;
    this.connection.send({ type: "ready", scene: loading.scene });
  }

  /** Fetches each file again. The old one serves until then. */
  private refresh(): void {
    for (const [id, entry] of this.entries) {
      entry.download.abort();
      entry.download = new AbortController();
      void this.load(id, entry);
    }
  }

  private async load(id: string, entry: Entry): Promise<void> {
    const { signal } = entry.download;
    try {
      const { src = id, overlays = [] } = this.patchOf(id);
      const [whole, ...pieces] = await Promise.all([
        this.download(src, signal, (share) => {
          entry.progress = Math.max(entry.progress, share);
          this.announce();
        }),
        // A piece that fails must not cost the whole image.
        ...overlays.map(({ src }) => this.download(src, signal).catch(warnOf(src, signal))),
      ]);
      const version = JSON.stringify([whole.tag, pieces.map((piece) => piece?.tag), overlays]);
      if (whole.tag && version === entry.version) return;
      let content = await decode(whole.blob);
      if (content instanceof ImageBitmap && overlays.length) {
        const pictures = await Promise.all(
          pieces.map(async (piece) => piece && createImageBitmap(piece.blob).catch(warnOf(id, signal))),
        );
        const plain = content;
        content = await compose(plain, overlays, pictures);
        for (const picture of [plain, ...pictures]) release(picture);
      }
      if (signal.aborted) return release(content);
      release(entry.content);
      entry.recolored.clear();
      entry.content = content;
      entry.version = version;
    } catch (error) {
      if (signal.aborted) return;
      warnOf(id, signal)(error);
    }
    entry.progress = 1;
    entry.settled = true;
    this.update(); // If it failed, there may be another format to try.
    this.announce();
  }

  /** Content may leave out the extension of a file that no scene lists. */
  private patchOf(id: string): AssetPatch {
    const patches = this.connection.state.assetPatches ?? {};
    const isMeant = (file: string) =>
      [file, withoutExtension(file)].some((each) => each.normalize() === id.normalize());
    return own(patches, id) ?? own(patches, Object.keys(patches).find(isMeant)) ?? {};
  }

  private async download(
    id: string,
    signal: AbortSignal,
    progress?: (share: number) => void,
  ): Promise<{ blob: Blob; tag: string | null }> {
    const response = await this.connection.link.fetchAsset(id, signal);
    const total = Number(response.headers.get("Content-Length"));
    let received = 0;
    const chunks: Bytes[] = [];
    await readBody(response, (chunk) => {
      chunks.push(chunk);
      received += chunk.length;
      progress?.(total ? Math.min(received / total, 1) : 0);
    });
    const type = response.headers.get("Content-Type") ?? "";
    return { blob: new Blob(chunks, { type }), tag: response.headers.get("ETag") };
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}

/** By kind and id, the files in the order to try them. Content may leave out an extension. */
function indexFiles(listed: string[], sounds: Sound[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const file of new Set([...listed, ...sounds.flatMap(({ files = [] }) => files)])) {
    const kind = kindOf(file);
    if (!kind) continue;
    const short = keyOf(kind, withoutExtension(file));
    const others = kind === "sound" ? (index.get(short) ?? []) : [];
    index.set(short, rankSounds([...others, file])).set(keyOf(kind, file), [file]);
  }
  return index;
}

function warnOf(id: string, signal: AbortSignal): (error: unknown) => undefined {
  return (error) => {
    if (!signal.aborted) console.warn(`The asset "${id}" cannot be used.`, error);
  };
}

function hasFailed(entry: Entry | undefined): boolean {
  return entry !== undefined && entry.settled && !entry.content;
}

function withoutExtension(file: string): string {
  return file.replace(/\.\w+$/, "");
}

/** The same for both ways to spell an accented letter. */
function keyOf(kind: Kind, id: string): string {
  return `${kind} ${id.normalize()}`;
}

export async function readBody(response: Response, take: (chunk: Bytes) => void): Promise<void> {
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) take(read.value);
}
