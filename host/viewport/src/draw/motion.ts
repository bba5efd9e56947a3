// What all animations share: easings, blending, and when to hold still.

import { clamp, context2d, element, own } from "../support";
import type { Paint } from "./paint";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function wantsLessMotion(): boolean {
  return reducedMotion.matches;
}

/** Asks for another drawing, unless the inspector's pause has stopped the clock. */
export function keepDrawing(paint: Paint, milliseconds = 0): void {
  if (!paint.state.clock?.paused) paint.changesIn(milliseconds);
}

/** From 0 to 1, how much of a length of time has passed. */
export function progress(elapsed: number, length: number): number {
  return elapsed >= length ? 1 : clamp(elapsed / length, 0, 1);
}

export function lerp(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}

/** Each curve as it eases in. */
const CURVES: Record<string, (part: number) => number> = {
  sine: (part) => 1 - Math.cos((part * Math.PI) / 2),
  quad: (part) => part ** 2,
  cubic: (part) => part ** 3,
  expo: (part) => (2 ** (10 * part) - 1) / 1023,
  back: (part) => part ** 2 * (2.70158 * part - 1.70158),
  elastic: (part) => 2 ** (10 * part - 10) * Math.cos(((part - 1) * 20 * Math.PI) / 3),
  // Four arcs, each twice as wide and four times as high as the one before.
  bounce: (part) => {
    const arc = (middle: number, half: number) => (half ** 2 - (11 * part - middle) ** 2) / 16;
    return Math.max(arc(0.5, 0.5), arc(2, 1), arc(5, 2), arc(11, 4));
  },
};

/** `easing` is a curve with `-in`, `-out` or `-in-out`. Any other is linear. */
export function ease(easing: string | undefined, part: number): number {
  if (part <= 0 || part >= 1) return clamp(part, 0, 1);
  const [name, ...sides] = (easing ?? "").split("-");
  const curve = own(CURVES, name);
  if (!curve) return part;
  if (sides.length > 1) return part < 0.5 ? curve(2 * part) / 2 : 1 - curve(2 - 2 * part) / 2;
  return sides[0] === "out" ? 1 - curve(1 - part) : curve(part);
}

const MOST_COLORS = 1024;
const parsed = new Map<string, Uint8ClampedArray>();
let swatch: CanvasRenderingContext2D | undefined;

/** Red, green, blue and alpha, each to 255. What is no colour is white. */
export function channelsOf(color: string): Uint8ClampedArray {
  let channels = parsed.get(color);
  if (!channels) {
    swatch ??= context2d(Object.assign(element("canvas"), { width: 1, height: 1 }));
    swatch.globalCompositeOperation = "copy";
    swatch.fillStyle = "white";
    swatch.fillStyle = color;
    swatch.fillRect(0, 0, 1, 1);
    channels = swatch.getImageData(0, 0, 1, 1).data;
    if (parsed.size >= MOST_COLORS) parsed.clear();
    parsed.set(color, channels);
  }
  return channels;
}

export function mixColors(from: string, to: string, part: number): string {
  const [one, other] = [channelsOf(from), channelsOf(to)];
  const mixed = (at: number) => Math.round(lerp(one[at] ?? 0, other[at] ?? 0, clamp(part, 0, 1)));
  return `rgb(${mixed(0)} ${mixed(1)} ${mixed(2)} / ${mixed(3) / 255})`;
}
