import type { EffectEvent, ShownEvent, Spot, State } from "../protocol";
import { levelOf, own, sceneOf } from "../support";
import type { Fades } from "./fades";
import type { Framer } from "./framer";
import { Particles } from "./particles";
import type { Departure } from "./poses";
import { Texts } from "./texts";
import { extentOf, middleOf } from "./things";
import type { Anchor } from "./things";
import { Tweens } from "./tweens";

/** An effect may still name a thing for this long after it has gone. */
const REMEMBERED_MS = 2000;
const LONGEST_LINGER_MS = 10_000;
const MOST_LINGERING = 200;

/** Starts what a frame's events ask for, and keeps it for as long as it shows. */
export class Effects {
  readonly tweens = new Tweens();
  readonly particles = new Particles();
  readonly texts = new Texts();
  /** By handle, things that went as their tween or flash began, and are drawn until it ends. */
  private readonly lingering = new Map<string, Departure & { time: number }>();
  private readonly departed = new Map<string, Departure & { time: number }>();

  constructor(
    private readonly framer: Framer,
    private readonly fades: Fades,
  ) {}

  clear(): void {
    const { tweens, particles, texts, lingering, departed, framer, fades } = this;
    for (const each of [tweens, particles, texts, lingering, departed, framer, fades]) each.clear();
  }

  lingeringAt(time: number): Map<string, Departure> {
    for (const [handle, { time: since }] of this.lingering) {
      const isOver = time > since + LONGEST_LINGER_MS || !this.tweens.isBusy(handle, time);
      if (isOver) this.lingering.delete(handle);
    }
    return this.lingering;
  }

  /** `gone` has the things that this frame removed. Says whether the picture may have changed. */
  hear(state: State, events: ShownEvent[], gone: Map<string, Departure>, time: number): boolean {
    this.tweens.forgetEnded(state.things, time);
    this.particles.forgetEnded(state.things, time);
    this.texts.forgetEnded(time);
    for (const [handle, { time: since }] of this.departed) {
      if (time > since + REMEMBERED_MS) this.departed.delete(handle);
    }
    for (const [handle, departure] of gone) this.departed.set(handle, { ...departure, time });

    let hasStarted = false;
    for (const event of events as EffectEvent[]) {
      const { to } = event.data;
      if (to && to !== state.you?.name && to !== state.you?.handle) continue;
      hasStarted = this.start(state, event, gone, time) || hasStarted;
    }
    return hasStarted;
  }

  private start(
    state: State,
    { role, data }: EffectEvent,
    gone: Map<string, Departure>,
    time: number,
  ): boolean {
    switch (role) {
      case "tween":
      case "flash": {
        const handle = `${data.thing}`;
        const departure = gone.get(handle);
        const thing = own(state.things, handle) ?? departure?.thing;
        if (!thing) return false;
        if (role === "tween") this.tweens.start(handle, thing, data, time, !!departure);
        else this.tweens.flash(handle, data.color ?? "white", data.duration ?? 0, time);
        if (departure && this.lingeringAt(time).size < MOST_LINGERING) {
          this.lingering.set(handle, { ...departure, time });
        }
        return true;
      }
      case "tween-stop":
        this.tweens.stop(`${data.thing}`);
        return true;
      case "floating-text":
      case "burst": {
        const anchor = this.anchorOf(state, data);
        if (!anchor) return false;
        if (role === "floating-text") this.texts.add(data, anchor, time);
        else this.particles.burst(state, data, anchor.scene, middleOf(anchor.extent), time);
        return true;
      }
      case "camera-move":
        this.framer.move(data.scene ?? "", data, time);
        return true;
      case "shake": {
        const strength = (data.strength ?? 0) * (state.screen?.shake ?? 1);
        this.framer.shake(strength, data.duration ?? 0, time);
        return true;
      }
      case "fade":
        this.fades.start(data.color ?? "", data.from ?? 0, data.duration ?? 0, time);
        return false;
      default:
        return false;
    }
  }

  private anchorOf(state: State, spot: Spot): Anchor | undefined {
    const { scene, x = 0, y = 0, width = 0, height = 0 } = spot;
    const departure = this.departed.get(`${spot.thing}`);
    const found = own(state.things, `${spot.thing}`) ?? departure?.thing;
    const thing = found && { ...found };
    if (scene) {
      return { scene, thing, extent: thing ? extentOf(thing, { x, y }) : { x, y, width, height } };
    }
    if (departure?.scene) {
      return { scene: departure.scene, thing, extent: extentOf(departure.thing, departure.pose) };
    }
    const home = thing && sceneOf(thing, levelOf(state));
    if (!home || thing.x === undefined) return undefined;
    return { scene: home, thing, extent: extentOf(thing, { x: thing.x, y: thing.y ?? 0 }) };
  }
}
