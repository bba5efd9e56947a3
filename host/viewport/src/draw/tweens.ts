import type { PropertyChange, Thing, Timing, Tween } from "../protocol";
import { own } from "../support";
import { lookOf } from "./look";
import type { Look } from "./look";
import { ease, keepDrawing, lerp, mixColors, progress, wantsLessMotion } from "./motion";
import type { Paint } from "./paint";

type Role = Exclude<keyof Look, "flash">;
type Value = number | string;

/** One property's tween. Its times are in milliseconds. */
interface Run {
  from: Value;
  to: Value;
  start: number;
  duration: number;
  easing: string | undefined;
  yoyo: boolean;
  rounds: number;
}

const ROLES: Record<string, Role> = {
  opacity: "opacity",
  tint: "tintColor",
  scale: "scale",
  scaleX: "scaleX",
  scaleY: "scaleY",
  offsetX: "offsetX",
  offsetY: "offsetY",
  rotation: "rotation",
};
/** Of one property of one thing, waiting out their delays. */
const MOST_RUNS = 32;

/** The tweens and flashes of things, by handle. A thing's own roles are where they end. */
export class Tweens {
  /** Each list is in the order in which its runs begin. */
  private readonly runs = new Map<string, Map<Role, Run[]>>();
  private readonly flashes = new Map<string, { color: string; start: number; duration: number }>();
  /** When each thing was first seen with loops, so that they begin at their beginning. */
  private readonly loopsSince = new Map<string, number>();

  clear(): void {
    this.runs.clear();
    this.flashes.clear();
    this.loopsSince.clear();
  }

  /** A thing that has gone is given the end values, which the host can no longer send. */
  start(handle: string, thing: Thing, tween: Tween, time: number, isGone: boolean): void {
    const byRole = this.runs.get(handle) ?? new Map<Role, Run[]>();
    this.runs.set(handle, byRole);
    for (const change of tween.changes ?? []) {
      const role = own(ROLES, change.property);
      if (!role) continue;
      const run = runOf(change, tween, lookOf(thing)[role], time, 1 + (tween.repeat ?? 0));
      const earlier = byRole.get(role) ?? [];
      // One that interrupts another goes on from where that has come to.
      if (!run.yoyo && run.rounds === 1 && run.from === earlier.at(-1)?.to) {
        run.from = valueAmong(earlier, run.start) ?? run.from;
      }
      const kept = earlier.filter(({ start }) => start < run.start).slice(1 - MOST_RUNS);
      byRole.set(role, [...kept, run]);
      if (isGone && !run.yoyo) Object.assign(thing, { [role]: run.to });
    }
  }

  stop(handle: string): void {
    this.runs.delete(handle);
  }

  flash(handle: string, color: string, seconds: number, time: number): void {
    this.flashes.set(handle, { color, start: time, duration: 1000 * seconds });
  }

  /** Whether it has a tween or a flash that has yet to end. */
  isBusy(handle: string, time: number): boolean {
    const flash = this.flashes.get(handle);
    if (flash && time < flash.start + flash.duration) return true;
    const byRole = this.runs.get(handle);
    return !!byRole && [...byRole.values()].some((runs) => valueAmong(runs, time) !== undefined);
  }

  forgetEnded(things: Record<string, Thing> | undefined, time: number): void {
    for (const table of [this.runs, this.flashes]) {
      for (const handle of table.keys()) if (!this.isBusy(handle, time)) table.delete(handle);
    }
    for (const handle of this.loopsSince.keys()) {
      if (!own(things, handle)?.tweens?.length) this.loopsSince.delete(handle);
    }
  }

  lookAt(paint: Paint, handle: string, thing: Thing): Look {
    const { time } = paint;
    const look = lookOf(thing);
    if (hasLoops(thing)) this.playLoops(handle, thing, look, time);
    for (const [role, runs] of this.runs.get(handle) ?? []) {
      const last = runs.at(-1);
      // Something has set the role since, and that wins.
      if (last && !last.yoyo && last.to !== lookOf(thing)[role]) runs.length = 0;
      const value = valueAmong(runs, time);
      if (value === undefined) continue;
      Object.assign(look, { [role]: value });
      keepDrawing(paint, Math.max((runs[0]?.start ?? 0) - time, 0));
    }
    const flash = this.flashes.get(handle);
    if (flash && time < flash.start + flash.duration) {
      const strength = 2 * (1 - progress(time - flash.start, flash.duration));
      look.flash = { color: flash.color, strength };
      keepDrawing(paint);
    }
    return look;
  }

  private playLoops(handle: string, thing: Thing, look: Look, time: number): void {
    const since = this.loopsSince.get(handle) ?? time;
    this.loopsSince.set(handle, since);
    for (const loop of thing.tweens ?? []) {
      const role = own(ROLES, loop.property);
      if (!role || !loop.duration) continue;
      const run = runOf(loop, loop, look[role], since, Infinity);
      Object.assign(look, { [role]: valueOf(run, time) });
    }
  }
}

export function hasLoops(thing: Thing): boolean {
  return !!thing.tweens?.length && !wantsLessMotion();
}

/** Whether its loops may bring it into view from far outside. */
export function loopsFar({ tweens = [] }: Thing): boolean {
  const isFar = (end: unknown) => Math.abs(Number(end)) > 1;
  return tweens.some((loop) => /^offset/.test(loop.property) && [loop.from, loop.to].some(isFar));
}

function runOf(
  { from, to }: PropertyChange,
  { duration = 0, delay = 0, easing, yoyo = false }: Timing,
  resting: Value,
  time: number,
  rounds: number,
): Run {
  const fitting = (end: PropertyChange["to"]) => (typeof end === typeof resting ? end : null);
  const ends = { from: fitting(from) ?? resting, to: fitting(to) ?? resting };
  return { ...ends, start: time + 1000 * delay, duration: 1000 * duration, easing, yoyo, rounds };
}

function endOf({ start, duration, yoyo, rounds }: Run): number {
  return start + duration * rounds * (yoyo ? 2 : 1);
}

/** The latest run to have begun decides. There is no value once the last has ended. */
function valueAmong(runs: Run[], time: number): Value | undefined {
  const last = runs.at(-1);
  if (!last || time >= endOf(last)) return undefined;
  const begun = runs.filter(({ start }) => start <= time);
  return valueOf(begun.at(-1) ?? runs[0] ?? last, time);
}

function valueOf(run: Run, time: number): Value {
  const { from, to, start, duration, easing, yoyo } = run;
  if (time <= start) return from;
  if (time >= endOf(run)) return yoyo ? from : to;
  const legs = (time - start) / duration;
  const part = ease(easing, yoyo ? 1 - Math.abs((legs % 2) - 1) : legs % 1);
  return typeof from === "number" ? lerp(from, Number(to), part) : mixColors(from, `${to}`, part);
}
