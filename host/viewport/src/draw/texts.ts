import type { FloatingText } from "../protocol";
import type { Camera, Point } from "./camera";
import { lookOf } from "./look";
import { ease, keepDrawing, wantsLessMotion } from "./motion";
import { setFill } from "./paint";
import type { Paint } from "./paint";
import { artBox } from "./things";
import type { Anchor } from "./things";

const MOST_TEXTS = 100;
const LONGEST_TEXT = 200;
/** Texts that one thing gives within this time are stacked, up to so many lines. */
const CROWDED_MS = 120;
const MOST_STACKED = 4;

interface Text {
  source: FloatingText;
  text: string;
  anchor: Anchor;
  born: number;
  length: number;
  line: number;
  /** The middle of its bottom edge at first, in tiles. */
  from?: Point;
}

/** Texts that rise and fade. */
export class Texts {
  private live: Text[] = [];

  get count(): number {
    return this.live.length;
  }

  clear(): void {
    this.live = [];
  }

  forgetEnded(time: number): void {
    this.live = this.live.filter(({ born, length }) => time < born + length);
  }

  add(source: FloatingText, anchor: Anchor, time: number): void {
    const text = [...`${source.text ?? ""}`.slice(0, 2 * LONGEST_TEXT)].slice(0, LONGEST_TEXT);
    const isBeneath = (other: Text) =>
      !!source.thing && other.source.thing === source.thing && time - other.born < CROWDED_MS;
    const line = this.live.filter(isBeneath).length % MOST_STACKED;
    const length = 1000 * (source.duration ?? 0.9);
    this.live.push({ source, text: text.join(""), anchor, born: time, length, line });
    if (this.live.length > MOST_TEXTS) this.live.shift();
  }

  draw(paint: Paint, camera: Camera, scene: string): void {
    const { context, time } = paint;
    const shown = this.live.filter(
      ({ anchor, born, length }) => anchor.scene === scene && time < born + length,
    );
    if (!shown.length) return;
    keepDrawing(paint);
    const family = getComputedStyle(context.canvas).getPropertyValue("--font") || "sans-serif";
    // A pixel font is crisp only at whole multiples of its own size.
    const step = paint.state.theme?.fontPixels ?? 1;
    context.save();
    Object.assign(context, { textAlign: "center", textBaseline: "bottom", lineJoin: "round" });
    context.strokeStyle = "rgb(0 0 0 / 80%)";
    for (const each of shown) {
      const { color, size = 0.5, rise = 1 } = each.source;
      const part = (time - each.born) / each.length;
      const risen = wantsLessMotion() ? 0 : rise * ease("cubic-out", part);
      each.from ??= topOf(paint, camera, each.anchor);
      const at = camera.pixelAt({ x: each.from.x, y: each.from.y - risen - each.line * size });
      const pixels = Math.max(Math.round((size * camera.tileHeight) / step), 1) * step;
      context.font = `${step > 1 ? "" : "bold"} ${pixels}px ${family}`;
      context.lineWidth = pixels / 5;
      context.globalAlpha = Math.min(3 * (1 - part), 1);
      setFill(context, color, "white");
      each.text.split("\n").forEach((line, row, lines) => {
        const y = Math.round(at.y) - (lines.length - 1 - row) * pixels;
        context.strokeText(line, Math.round(at.x), y);
        context.fillText(line, Math.round(at.x), y);
      });
    }
    context.restore();
  }
}

function topOf(paint: Paint, camera: Camera, { extent, thing }: Anchor): Point {
  const box = camera.boxOf(extent.x, extent.y, extent.width, extent.height);
  // Its scale may be the end of a tween that has only just begun.
  const look = thing && { ...lookOf(thing), scale: Math.max(Math.abs(thing.scale ?? 1), 1) };
  const art = thing && look ? artBox(paint, camera, thing, box, look) : box;
  return camera.tileAt({ x: art.x + art.width / 2, y: art.y });
}
