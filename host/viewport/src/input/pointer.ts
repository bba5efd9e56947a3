import type { Renderer } from "../draw/renderer";
import { isInTool } from "../support";
import type { Source } from "./bindings";
import type { Router } from "./router";
import { Gestures } from "./touch-gestures";

/** By their bits in `PointerEvent.buttons`. */
const BUTTONS: [number, Source][] = [
  [1, { kind: "pointer", name: "primary" }],
  [2, { kind: "pointer", name: "secondary" }],
];
const MIDDLE_BUTTON = 4;
const PIXELS_PER_NOTCH = 100;

/** The mouse, a pen, or the first finger on the picture. */
export function listenToPointer(canvas: HTMLElement, router: Router, renderer: Renderer): void {
  const gestures = new Gestures(router, renderer);
  let buttons = 0;
  let owner: number | undefined;
  let last: PointerEvent | undefined;

  const move = (event: PointerEvent) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const from = last && renderer.tileAt(last);
    const to = renderer.tileAt(event);
    if (from && to) {
      router.actions.slide("x", to.x - from.x);
      router.actions.slide("y", to.y - from.y);
    }
    router.actions.tilt({
      x: (2 * (event.x - left)) / width - 1,
      y: (2 * (event.y - top)) / height - 1,
    });
  };

  // A second button comes as a move, so all are found by comparing.
  const track = (event: PointerEvent) => {
    if (owner !== undefined && event.pointerId !== owner) return;
    if (gestures.has(event)) return gestures.follow(event);
    const isFinger = event.pointerType === "touch" && !renderer.followsPointer;
    if (event.type === "pointerdown" && (isFinger || event.buttons === MIDDLE_BUTTON)) {
      canvas.setPointerCapture(event.pointerId);
      return gestures.begin(event, !isFinger);
    }
    if (isFinger) return;
    if (event.type === "pointerdown") {
      owner = event.pointerId;
      canvas.setPointerCapture(owner);
    }
    const now = owner === undefined ? 0 : event.buttons;
    // A cancelled pointer has no place of its own.
    const isCancelled = event.type === "pointercancel";
    const at = renderer.tileAt((isCancelled && last) || event);
    if (router.playing && !isCancelled) move(event);
    for (const [bit, source] of BUTTONS) {
      if (now & bit && !(buttons & bit)) router.press(source, { at });
      if (!(now & bit) && buttons & bit) router.release(source, at);
    }
    buttons = now;
    last = event;
    if (!buttons) owner = undefined;
    const canAim = router.playing && BUTTONS.some(([, source]) => router.takes(source));
    renderer.point(canAim ? event : undefined);
  };

  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, track);
  }
  canvas.addEventListener("pointerleave", () => {
    last = undefined;
    renderer.point(undefined);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!router.playing || event.ctrlKey) return;
      const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      const notches = inPixels ? event.deltaY / PIXELS_PER_NOTCH : Math.sign(event.deltaY);
      if (router.actions.slide("wheel", notches)) event.preventDefault();
    },
    { passive: false },
  );
  addEventListener(
    "pointerdown",
    ({ pointerType, target }) => {
      if (!isInTool(target)) router.use(pointerType === "mouse" ? "mouse" : "touch");
    },
    { capture: true },
  );
}
