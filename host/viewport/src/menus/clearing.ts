import { keepDrawing } from "../draw/motion";
import type { Box, Paint } from "../draw/paint";

/** A window whose shorter side is below this many pixels is treated as a phone's. */
const SMALL = 450;
const COVERS = [
  '.anchor:not([data-anchor="center"]) > :is(section.panel, dialog[open][data-style="box"])',
  "#touch > *",
  ".by-touch #open-saves",
].join();
/** While one of these is open, the picture is only its backdrop, and stays where it is. */
const MENUS = '[data-anchor="center"] > dialog[open], dialog[open][data-style="plain"]';
const EASE_MS = 90;

/** The part of a small or touched picture that no panel or control covers, in its own pixels. */
export class Clearing {
  private goal: Box | undefined;
  private shown: Box | undefined;
  private size = "";
  private covers = "";
  private drawnAt: number | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  get isMoving(): boolean {
    return this.shown !== this.goal;
  }

  /** Gives whether it has changed. */
  measure(): boolean {
    const { canvas } = this;
    const game = canvas.parentElement;
    const whole = canvas.getBoundingClientRect();
    const applies = game?.matches(".by-touch") || Math.min(whole.width, whole.height) < SMALL;
    const size = `${canvas.width} ${canvas.height}`;
    const isResized = size !== this.size;
    if (!isResized && applies && game?.querySelector(MENUS)) return false;

    const scale = canvas.width / Math.max(whole.width, 1);
    const boxes = [...((applies && game?.querySelectorAll(COVERS)) || [])]
      .map((node) => node.getBoundingClientRect())
      .filter(({ width, height }) => width && height)
      .map(({ x, y, width, height }) => ({
        x: Math.round((x - whole.x) * scale),
        y: Math.round((y - whole.y) * scale),
        width: Math.round(width * scale),
        height: Math.round(height * scale),
      }));
    const covers = JSON.stringify(boxes);
    if (!isResized && covers === this.covers) return false;
    this.size = size;
    this.covers = covers;
    this.goal = boxes.length ? roomiest(canvas, boxes) : undefined;
    if (isResized) this.shown = this.goal;
    return true;
  }

  /** It glides to each new place, so that a panel which grows by a line does not jolt the map. */
  at(paint: Paint, now: number): Box | undefined {
    const { goal, shown } = this;
    const left = Math.exp(-(now - (this.drawnAt ?? now)) / EASE_MS);
    const keys = ["x", "y", "width", "height"] as const;
    this.shown = goal;
    this.drawnAt = undefined;
    if (!goal || !shown || keys.every((key) => Math.abs(shown[key] - goal[key]) * left < 1)) {
      return goal;
    }
    const eased = { ...goal };
    for (const key of keys) eased[key] += (shown[key] - goal[key]) * left;
    this.shown = eased;
    this.drawnAt = now;
    keepDrawing(paint);
    return eased;
  }
}

/** The largest box between the covers. A squarer one is worth more than a strip. */
function roomiest(screen: { width: number; height: number }, covers: Box[]): Box | undefined {
  const downwards = [...covers].sort((a, b) => a.y - b.y);
  const floor = { x: 0, y: screen.height, width: screen.width, height: 0 };
  let best: Box | undefined;
  let most = 0;
  for (const x of [0, ...covers.map((cover) => cover.x + cover.width)]) {
    for (const right of [screen.width, ...covers.map((cover) => cover.x)]) {
      if (right <= x) continue;
      let y = 0;
      for (const cover of [...downwards, floor]) {
        if (cover.x >= right || cover.x + cover.width <= x) continue;
        const [width, height] = [right - x, Math.max(cover.y - y, 0)];
        const worth = width * height * Math.sqrt(Math.min(width, height));
        if (worth > most) [best, most] = [{ x, y, width, height }, worth];
        y = Math.max(y, cover.y + cover.height);
      }
    }
  }
  return best;
}
