import { readBody } from "../../../viewport/src/assets";
import { kindOf } from "../../../viewport/src/decode";
import { encodePath } from "../../../viewport/src/link";
import { say } from "../../../viewport/src/words";
import type { Bytes, GameFiles, SiteFile } from "../messages";

/** site.json. */
interface Listing {
  id: string;
  /** The version of the page's own script. */
  player: string;
  files: SiteFile[];
}

/** index.html asks for it, while this script is still on its way. */
declare const siteListing: Promise<Response>;

/** Its message is for the player. */
export class SiteError extends Error {}

/** Only the kind matters. A file's own bytes say which format it has, unless it is SVG. */
const MEDIA_TYPES = { image: "image/*", sound: "audio/*", video: "video/mp4", font: "font/*" };

/** The files that `kithost pack --web` wrote. */
export class Site {
  readonly id: string;
  readonly files: GameFiles = new Map();
  /** By asset id, with or without its extension. */
  private readonly assets = new Map<string, string>();

  private constructor(private readonly listing: Listing) {
    this.id = listing.id;
    for (const { path, size, version, asset, src, stored } of listing.files) {
      const url = new URL(`${encodePath(stored ?? path)}?v=${version}`, location.href).href;
      this.files.set(path, { url, size });
      if (src !== undefined) this.assets.set(src.normalize(), path);
      if (asset === undefined || !kindOf(asset)) continue;
      this.assets.set(asset.normalize(), path);
      const short = asset.normalize().replace(/\.\w+$/, "");
      if (!this.assets.has(short)) this.assets.set(short, path);
    }
  }

  static async open(): Promise<Site> {
    try {
      return new Site((await (await siteListing).json()) as Listing);
    } catch {
      throw missing("site.json");
    }
  }

  get playerVersion(): string {
    return this.listing.player;
  }

  /** Fetches the code, the data and the first scene's pictures and fonts. */
  async download(progress: (received: number, total: number) => void): Promise<void> {
    const isSeen = (asset: string) => kindOf(asset) === "image" || kindOf(asset) === "font";
    const wanted = this.listing.files.filter(
      ({ early, src, asset = src }) => early && (asset === undefined || isSeen(asset)),
    );
    const total = wanted.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    const fetchOne = async ({ path, size, members }: SiteFile) => {
      const file = this.files.get(path);
      if (!file) return;
      const bytes = new Uint8Array(size);
      let filled = 0;
      const take = (chunk: Bytes) => {
        bytes.set(chunk, filled); // It throws if the file is too long.
        filled += chunk.length;
        progress((received += chunk.length), total);
      };
      try {
        await readBody(await fetch(file.url), take);
      } catch {
        throw missing(path);
      }
      // Some servers answer for a missing file with a page of their own.
      if (filled !== size) throw missing(path);
      if (!members) file.bytes = bytes;
      let start = 0;
      for (const { path, size } of members ?? []) {
        this.files.set(path, { url: "", size, bytes: bytes.subarray(start, (start += size)) });
      }
    };
    await Promise.all(wanted.map(fetchOne));
  }

  /** With its type, which a static server may not know. `tell` is given what a player should hear. */
  async fetchAsset(id: string, signal: AbortSignal, tell: (text: string) => void): Promise<Response> {
    const path = this.assets.get(id.normalize()) ?? "";
    const [file, kind] = [this.files.get(path), kindOf(path)];
    if (!file || !kind) throw new Error("The game has no such asset.");
    const type = /\.svg$/i.test(path) ? "image/svg+xml" : MEDIA_TYPES[kind];
    const headers = { "Content-Type": type, "Content-Length": `${file.size}`, ETag: file.url };
    if (file.bytes) return new Response(file.bytes, { headers });
    for (let attempt = 0; !signal.aborted; attempt++) {
      const response = await fetch(file.url, { signal }).catch(() => undefined);
      if (response?.ok) return new Response(response.body, { headers });
      if (response && response.status < 500) {
        tell((await this.isOutdated()) ? say("web.updated") : missing(path).message);
        break;
      }
      if (attempt === 0 && !signal.aborted) tell(say("web.waiting"));
      await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** attempt, 8000)));
    }
    throw missing(path);
  }

  private async isOutdated(): Promise<boolean> {
    const latest = fetch("site.json", { cache: "no-cache" }).then((response) => response.json());
    return JSON.stringify(await latest.catch(() => this.listing)) !== JSON.stringify(this.listing);
  }
}

function missing(path: string): SiteError {
  return new SiteError(say("start.missing-file", { file: path }));
}
