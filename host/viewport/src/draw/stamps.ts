import { clamp, context2d, element } from "../support";
import { drawColored } from "./look";
import type { Look } from "./look";
import type { Box, Paint } from "./paint";

/** In pixels. A larger picture is not kept. */
const LARGEST_STAMP = 512 * 512;
const MOST_PIXELS = 16 * LARGEST_STAMP;
const MOST_STAMPS = 1024;
const FLASH_STEPS = 8;

/** A map keeps its order, so the first is the one that has gone longest unused. */
const stamps = new Map<string, HTMLCanvasElement>();
let pixels = 0;
const numbers = new WeakMap<object, number>();
let lastNumber = 0;

/** For when art has changed or arrived. */
export function forgetStamps(): void {
  stamps.clear();
  pixels = 0;
}

/** Tells one object from another in a key. */
export function numberOf(art: object): number {
  if (!numbers.has(art)) numbers.set(art, ++lastNumber);
  return numbers.get(art) ?? 0;
}

/** With a margin, since an outline or a sprite's layer may lie a little outside the picture. */
export function withMargin({ x, y, width, height }: Box): Box {
  const margin = Math.ceil(Math.max(width, height) / 4) + 2;
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function isColored({ opacity, tintColor, flash }: Look): boolean {
  return opacity < 1 || !!flash || (tintColor !== "" && tintColor !== "white");
}

export function fitsStamp(art: Box): boolean {
  const { width, height } = withMargin(art);
  return width * height <= LARGEST_STAMP;
}

/**
 * As `drawColored`, which is too slow for a crowd, but keeps the coloured picture. Whatever has the
 * same `key` must look the same when `draw` fills a box with it.
 */
export function drawStamp(
  paint: Paint,
  look: Look,
  key: string,
  art: Box,
  draw: (paint: Paint, box: Box) => void,
): void {
  const { x, y, width, height } = withMargin(art);
  const strength = Math.ceil(clamp(look.flash?.strength ?? 0, 0, 1) * FLASH_STEPS) / FLASH_STEPS;
  const flash = look.flash && { color: look.flash.color, strength };
  const whole = [key, art.width, art.height, look.tintColor, flash?.color, strength].join("\n");
  let stamp = stamps.get(whole);
  if (!stamp) {
    stamp = Object.assign(element("canvas"), { width, height });
    drawColored(
      { ...paint, context: context2d(stamp) },
      { opacity: 1, tintColor: look.tintColor, flash },
      { x: 0, y: 0, width, height },
      (on) => draw(on, { ...art, x: art.x - x, y: art.y - y }),
    );
    pixels += width * height;
    makeRoom();
  }
  stamps.delete(whole);
  stamps.set(whole, stamp);

  const { context } = paint;
  const before = context.globalAlpha;
  context.globalAlpha = before * clamp(look.opacity, 0, 1);
  context.imageSmoothingEnabled = false;
  context.drawImage(stamp, x, y);
  context.globalAlpha = before;
}

function makeRoom(): void {
  for (const [key, { width, height }] of stamps) {
    if (pixels <= MOST_PIXELS && stamps.size < MOST_STAMPS) return;
    stamps.delete(key);
    pixels -= width * height;
  }
}
