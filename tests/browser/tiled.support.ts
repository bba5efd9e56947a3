// Compares the page's picture of a map with the one that Tiled's own tmxrasterizer draws.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "./support/host";
import { eventually, test as base } from "./support/fixture";
import type { Played } from "./support/fixture";
import { png } from "./support/yard";

export const BACKGROUND = "#203040";
/** As in the game's config. A window this many tiles wide shows a map at its own size. */
const TILES_ACROSS = 36;

/** Squares of four pixels, each of its own colour, so that any shift, flip or wrong crop shows. */
export function patchwork(width: number, height: number, seed: number): Buffer {
  return png(width, height, (x, y) => {
    const square = ((x >> 2) * 1021 + (y >> 2)) * 31 + seed * 7919 + 1;
    const color = square % 7 === 0 ? 0xff00ff : Math.imul(square, 0x9e3779b1) >>> 8;
    return `#${color.toString(16).padStart(6, "0")}`;
  });
}

export interface Comparison {
  /** From the game's content/. */
  reference: string;
  /** Qt and a browser round differently at the edges of what is scaled or rotated. */
  loose?: boolean;
}

export class Gallery {
  constructor(readonly played: Played) {}

  /** Shows the scene with one pixel of the canvas to each of the map's. */
  async show(scene: string, tileSize = 16): Promise<void> {
    const { view } = this.played;
    await view.page.setViewportSize({ width: TILES_ACROSS * tileSize, height: 20 * tileSize });
    await view.command("load_scene", { scene }, true);
    await eventually(() => view.scenes()).toEqual([scene]);
    await view.settle();
  }

  /** Gives a function that counts the pixels which differ just now. */
  compare({ reference, loose = false }: Comparison): () => Promise<number> {
    const { host, view } = this.played;
    const output = join(host.scratch, "reference.png");
    const env = { PATH: process.env.PATH, HOME: host.scratch, QT_QPA_PLATFORM: "offscreen" };
    const run = (program: string, ...args: string[]) =>
      execFileSync(program, args, {
        env: { ...env, XDG_RUNTIME_DIR: host.scratch },
        stdio: "pipe",
      });
    let map = join(host.folder, "content", reference);
    if (readFileSync(map, "utf8").includes(" template=")) {
      // The tmxrasterizer of Tiled 1.8 reads no templates, but the editor does.
      run("tiled", "--detach-templates", "--export-map", "tmx", map, `${map}.detached.tmx`);
      map += ".detached.tmx";
    }
    run("tmxrasterizer", "--no-smoothing", "--advance-animations", "500", map, output);
    const file = readFileSync(output).toString("base64");
    const task = { file, loose, background: BACKGROUND };
    return () => view.page.evaluate(countDifferences, task);
  }
}

/** It runs in the page. */
async function countDifferences(task: {
  file: string;
  loose: boolean;
  background: string;
}): Promise<number> {
  const bytes = Uint8Array.from(atob(task.file), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const { width, height } = image;
  const canvas = document.querySelector<HTMLCanvasElement>("#picture");
  const origin = kithost.renderer.pointOf({ x: 0, y: 0 });
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas || !origin || !context) return Infinity;
  const pixelsOf = (picture: CanvasImageSource, x: number, y: number) => {
    context.fillStyle = task.background;
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, x, y);
    return context.getImageData(0, 0, width, height).data;
  };
  const theirs = pixelsOf(image, 0, 0);
  const ours = pixelsOf(canvas, -origin.x, -origin.y);
  const isNear = (at: number, other: number) =>
    [0, 1, 2].every((part) => Math.abs((ours[at + part] ?? 0) - (theirs[other + part] ?? 0)) <= 3);
  // In a loose comparison, only a pixel amid one colour counts.
  const around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => 4 * (y * width + x)));
  const isFlat = (at: number) =>
    around.every((step) =>
      [0, 1, 2].every((part) => theirs[at + part] === theirs[at + step + part]),
    );
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    if (!isNear(at, at) && (!task.loose || isFlat(at))) count++;
  }
  return count;
}

/** `gallery(files)` plays a game with these files, whose first scene is `s0`. */
export const test = base.extend<{ gallery: (files: Files) => Promise<Gallery> }>({
  contextOptions: { reducedMotion: "reduce" },
  gallery: async ({ play }, use) => {
    base.skip(spawnSync("which", ["tmxrasterizer"]).status !== 0, "Tiled is not installed");
    await use(async (files) => {
      return new Gallery(await play("tests/browser/games/blank", { files, args: ["--inspect"] }));
    });
  },
});
