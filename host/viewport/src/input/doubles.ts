/** A second press comes this soon, and this near, when the hand meant only one. */
const DOUBLE_MS = 400;
const NEAR_PIXELS = 16;

interface Press {
  source: string;
  time: number;
  x: number;
  y: number;
}

/**
 * Tells a double press from two meant ones. Pressing one thing again and again always counts. But
 * when the first press has put something else in its place, the second was not meant for that.
 */
export class DoublePresses {
  private latest: Press | undefined;
  private counted: { press: Press; target: string } | undefined;

  constructor() {
    addEventListener("pointerdown", ({ timeStamp, x, y }) => this.note("pointer", timeStamp, x, y), {
      capture: true,
    });
    addEventListener("keydown", (key) => key.repeat || this.note(key.code, key.timeStamp), {
      capture: true,
    });
  }

  /** To be told of each press, before `counts` is asked. */
  note(source: string, time: number, x = 0, y = 0): void {
    this.latest = { source, time, x, y };
    if (source !== this.counted?.press.source) this.counted = undefined;
  }

  /** Whether the latest press may act on this target. */
  counts(target: string): boolean {
    const { latest: press, counted } = this;
    if (!press) return true;
    const isStray =
      counted !== undefined &&
      counted.press !== press &&
      counted.target !== target &&
      press.time - counted.press.time < DOUBLE_MS &&
      Math.hypot(press.x - counted.press.x, press.y - counted.press.y) < NEAR_PIXELS;
    if (!isStray) this.counted = { press, target };
    return !isStray;
  }
}
