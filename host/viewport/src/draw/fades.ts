import type { State } from "../protocol";
import { own, visibleScenes } from "../support";
import { ease, lerp, progress, wantsLessMotion } from "./motion";

/** In milliseconds, for a game in which no kit says how scenes fade. */
const PLAIN_FADE_IN = 450;

/** A colour over the picture. With none, it is the style sheet's. */
interface Veil {
  color: string;
  opacity: number;
}

/** Veils the picture between scenes, and when the game asks. */
export class Fades {
  private shown: Veil = { color: "", opacity: 0 };
  private scene: string | undefined;
  private hasPicture = false;
  /** It runs in real time, so that a pause never leaves a scene on show that has gone. */
  private change = { color: "", from: 0, start: -Infinity, leaving: 0, entering: 0 };
  /** The way to the opacity that the state has. */
  private fade = { color: "", from: 0, start: -Infinity, duration: 0 };

  constructor(private readonly element: HTMLElement) {}

  clear(): void {
    this.fade.start = -Infinity;
  }

  start(color: string, from: number, seconds: number, time: number): void {
    const goesOn = time < this.fade.start + this.fade.duration || wantsLessMotion();
    const duration = 1000 * seconds;
    this.fade = { color, from: goesOn ? this.shown.opacity : from, start: time, duration };
  }

  /** Says whether the canvas should keep the old scene's picture, which is still fading out. */
  update(state: State, now: number, time: number): boolean {
    this.noticeScene(state, now);
    const { color, from, start, leaving, entering } = this.change;
    const isLeaving = now < start + leaving;
    const opacity = isLeaving
      ? lerp(from, 1, progress(now - start, leaving))
      : 1 - ease("quad-in", progress(now - start - leaving, entering));
    const asked = this.askedVeil(state, time);
    this.show(opacity > asked.opacity ? { color, opacity } : asked);
    return isLeaving;
  }

  /** A scene that is only pushed over the others brings no fade. */
  private noticeScene(state: State, now: number): void {
    if (!state.clock) return;
    const [scene] = visibleScenes(state);
    if (scene !== this.scene && !wantsLessMotion()) {
      const { fadeColor = "", fadeDuration } = own(state.framing, scene) ?? {};
      const from = this.shown.opacity;
      const half = 500 * (fadeDuration ?? 0);
      const leaving = this.hasPicture ? half * (1 - from) : 0;
      const entering = fadeDuration === undefined ? PLAIN_FADE_IN : half;
      this.change = { color: fadeColor, from, start: now, leaving, entering };
    }
    this.scene = scene;
    this.hasPicture = true;
  }

  private askedVeil({ screen }: State, time: number): Veil {
    const { color, from, start, duration } = this.fade;
    const part = progress(time - start, duration);
    const opacity = lerp(from, screen?.opacity ?? 0, part);
    return { color: part < 1 ? color : (screen?.color ?? ""), opacity };
  }

  private show(veil: Veil): void {
    const { style } = this.element;
    if (veil.opacity !== this.shown.opacity) style.opacity = `${veil.opacity}`;
    if (veil.color !== this.shown.color) {
      style.backgroundColor = ""; // What is no colour would leave the last one.
      style.backgroundColor = veil.color;
    }
    this.shown = veil;
  }
}
