import type { Connection } from "./connection";
import { context2d, element } from "./support";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Picture = ImageBitmap | HTMLCanvasElement;
type Content = ImageBitmap | AudioBuffer | HTMLVideoElement;

interface Entry {
  content?: Content;
  /** From 0 to 1. */
  progress: number;
  /** Whether it has come, or failed to. */
  settled: boolean;
  /** Its ETag. */
  version?: string | null;
  usedAt: number;
  recolored: Map<string, Picture>;
  download: AbortController;
}

/** The files that a browser can use. A scene may have others. */
const KINDS = {
  image: /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i,
  sound: /\.(ogg|oga|opus|wav|mp3|flac|m4a)$/i,
  video: /\.(webm|mp4|ogv)$/i,
};
type Kind = keyof typeof KINDS;

/** How long to keep a file that was used though no scene lists it. */
const UNLISTED_MS = 10000;

/** Holds the files that the loaded scenes use, and tells the host when a new scene's have come. */
export class Assets {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners: (() => void)[] = [];
  /** By kind and id. The state lists files, but content may leave out their extensions. */
  private readonly files = new Map<string, string>();
  private readyFor: string | undefined;

  constructor(private readonly connection: Connection) {
    connection.on("snapshot", () => {
      this.readyFor = undefined;
      this.update();
    });
    connection.on("frame", () => this.update());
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
    const ids = (loading?.assets ?? assets).filter(kindOf);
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
    return this.files.has(`image ${id}`);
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

  private use(kind: Kind, id: string): Entry {
    const file = this.files.get(`${kind} ${id}`) ?? id;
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

  private update(): void {
    const { assets = [], loading } = this.connection.state;
    const listed = new Set([...assets, ...(loading?.assets ?? [])].filter(kindOf));
    this.files.clear();
    for (const file of listed) {
      for (const id of [file.replace(/\.\w+$/, ""), file])
        this.files.set(`${kindOf(file)} ${id}`, file);
      (this.entries.get(file) ?? this.add(file)).usedAt = -Infinity;
    }
    for (const [id, entry] of this.entries) {
      if (listed.has(id) || performance.now() - entry.usedAt < UNLISTED_MS) continue;
      entry.download.abort();
      release(entry);
      this.entries.delete(id);
    }
    this.reportReady();
  }

  private reportReady(): void {
    const { loading } = this.connection.state;
    if (!loading) this.readyFor = undefined;
    if (!loading || loading.scene === this.readyFor) return;
    if (!loading.assets.filter(kindOf).every((id) => this.entries.get(id)?.settled)) return;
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
      const response = await this.connection.link.fetchAsset(id, signal);
      const total = Number(response.headers.get("Content-Length"));
      let received = 0;
      const chunks: Bytes[] = [];
      await readBody(response, (chunk) => {
        chunks.push(chunk);
        received += chunk.length;
        if (total) entry.progress = Math.max(entry.progress, Math.min(received / total, 1));
        this.announce();
      });
      const version = response.headers.get("ETag");
      if (version && version === entry.version) return;
      const type = response.headers.get("Content-Type") ?? "";
      const content = await decode(new Blob(chunks, { type }));
      if (signal.aborted) return release({ content, recolored: new Map() });
      release(entry);
      entry.content = content;
      entry.version = version;
    } catch (error) {
      if (signal.aborted) return;
      console.warn(`The asset "${id}" cannot be used.`, error);
    }
    entry.progress = 1;
    entry.settled = true;
    this.announce();
    this.reportReady();
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}

export function kindOf(file: string): Kind | undefined {
  return (Object.keys(KINDS) as Kind[]).find((kind) => KINDS[kind].test(file));
}

export async function readBody(response: Response, take: (chunk: Bytes) => void): Promise<void> {
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) take(read.value);
}

async function decode(file: Blob): Promise<Content | undefined> {
  if (file.type.startsWith("image/svg")) {
    // Only an element can read one.
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    return createImageBitmap(image);
  }
  if (file.type.startsWith("image/")) return createImageBitmap(file);
  if (file.type.startsWith("audio/")) {
    // Unlike a live context, this needs no gesture.
    return new OfflineAudioContext(1, 1, 48000).decodeAudioData(await file.arrayBuffer());
  }
  if (!file.type.startsWith("video/")) return undefined;
  const video = element("video");
  Object.assign(video, { muted: true, loop: true, playsInline: true });
  video.src = URL.createObjectURL(file);
  return video;
}

function release({ content, recolored }: Pick<Entry, "content" | "recolored">): void {
  recolored.clear();
  if (content instanceof ImageBitmap) content.close();
  if (content instanceof HTMLVideoElement) {
    content.pause();
    URL.revokeObjectURL(content.src);
  }
}

function recolor(image: ImageBitmap, transparent: string, tint: string): Picture {
  const { width, height } = image;
  const context = context2d(Object.assign(element("canvas"), { width, height }));
  const channelsOf = (color: string) => {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    const { data } = context.getImageData(0, 0, 1, 1);
    context.clearRect(0, 0, 1, 1);
    return data;
  };
  const key = transparent ? channelsOf(transparent) : undefined;
  const factors = channelsOf(tint || "white");

  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (key && data[at] === key[0] && data[at + 1] === key[1] && data[at + 2] === key[2]) {
      data[at + 3] = 0;
    }
    for (let channel = 0; channel < 4; channel++) {
      data[at + channel] = ((data[at + channel] ?? 0) * (factors[channel] ?? 0)) / 255;
    }
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
