import type { Point } from "../draw/camera";
import type { Renderer } from "../draw/renderer";
import type { Source } from "./bindings";
import type { Router } from "./router";

const PRIMARY: Source = { kind: "pointer", name: "primary" };
/** A finger that strays farther than this many pixels is dragging. */
const SLOP = 10;
/** One that rests for this long holds the pointer's action down. */
const HOLD_MS = 500;

interface Finger {
  id: number;
  is: "undecided" | "dragging" | "holding";
  last: Point;
  /** The tile that it came down on, since the camera may move before it lifts. */
  at: Point | undefined;
  timer?: number;
}

/** Tells a tap on the picture from a hold, and both from a drag, which moves the map. */
export class Gestures {
  private finger: Finger | undefined;

  constructor(
    private readonly router: Router,
    private readonly renderer: Renderer,
  ) {}

  has({ pointerId }: PointerEvent): boolean {
    return pointerId === this.finger?.id;
  }

  /** With `dragOnly` it is never a tap. */
  begin(event: PointerEvent, dragOnly = false): void {
    if (this.finger) return;
    const at = this.renderer.tileAt(event);
    const is = dragOnly ? "dragging" : "undecided";
    const finger: Finger = { id: event.pointerId, is, last: event, at };
    this.finger = finger;
    finger.timer = setTimeout(() => {
      if (finger.is !== "undecided" || !this.router.playing) return;
      finger.is = "holding";
      this.router.press(PRIMARY, { at });
    }, HOLD_MS);
  }

  follow(event: PointerEvent): void {
    const { finger, router, renderer } = this;
    if (!finger) return;
    if (event.type === "pointermove") {
      const by = { x: event.x - finger.last.x, y: event.y - finger.last.y };
      if (finger.is === "undecided" && Math.hypot(by.x, by.y) > SLOP) finger.is = "dragging";
      if (finger.is !== "dragging") return;
      if (router.playing) renderer.pan(by);
      finger.last = event;
      return;
    }
    clearTimeout(finger.timer);
    this.finger = undefined;
    const hasLifted = event.type === "pointerup";
    if (finger.is === "holding") {
      router.release(PRIMARY, hasLifted ? renderer.tileAt(event) : finger.at);
    } else if (finger.is === "undecided" && hasLifted) {
      router.press(PRIMARY, { at: finger.at });
      router.release(PRIMARY, finger.at);
    }
  }
}
