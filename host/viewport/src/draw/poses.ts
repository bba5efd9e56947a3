import type { State, Thing } from "../protocol";
import { clamp, levelOf, own, sceneOf, tickMs } from "../support";
import type { Point } from "./camera";

interface Place extends Point {
  yaw: number;
}

export interface Pose extends Place {
  moving: boolean;
  /** In tiles a second. */
  velocity: Point;
  /** Whether it last faced left, so that facing straight up or down does not turn it round. */
  facesLeft: boolean;
}

/** A thing as it last was. */
export interface Departure {
  thing: Thing;
  scene: string | undefined;
  pose: Pose;
}

interface Track {
  thing: Thing;
  scene: string | undefined;
  from: Place;
  to: Place;
  start: number;
  duration: number;
  /** Of its last move. */
  tick: number;
  /** How long it waited before its last step, and how long its steps seem to take. */
  interval: number;
  pace: number;
  facesLeft: boolean;
}

/** In tiles. A shorter move is part of a smooth motion, and a longer is not a walk at all. */
const STEP = 0.9;
const TELEPORT = 2.5;
/** What turns may be fast, and several ticks may pass between two frames. */
const LONGEST_GLIDE = 10;
const USUAL_PACE_MS = 160;
const SLOWEST_PACE_MS = 700;
/** It still counts as moving for this long, so that a walk does not stutter between steps. */
const LINGER_MS = 70;

/** Where each thing is drawn while it goes from its last position to the one that it has now. */
export class Poses {
  private readonly tracks = new Map<string, Track>();

  clear(): void {
    this.tracks.clear();
  }

  /** Gives the things that have gone, by handle. */
  update(state: State, tick: number, now: number): Map<string, Departure> {
    const gone = new Map<string, Departure>();
    const level = levelOf(state);
    for (const [handle, track] of this.tracks) {
      if (own(state.things, handle)?.x !== undefined) continue;
      gone.set(handle, { thing: track.thing, scene: track.scene, pose: poseOn(track, Infinity) });
      this.tracks.delete(handle);
    }
    for (const [handle, thing] of Object.entries(state.things ?? {})) {
      if (thing.x === undefined) continue;
      const yaw = thing.turns && !thing.upright ? (thing.yaw ?? 0) : 0;
      const to = { x: thing.x, y: thing.y ?? 0, yaw };
      const scene = sceneOf(thing, level);
      const track = this.tracks.get(handle);
      const across = Math.cos(((thing.yaw ?? 0) * Math.PI) / 180);
      const facesLeft = Math.abs(across) > 0.02 ? across < 0 : (track?.facesLeft ?? false);
      if (track) Object.assign(track, { thing, facesLeft });
      const distance = track ? Math.hypot(to.x - track.to.x, to.y - track.to.y) : Infinity;
      if (!track || track.scene !== scene || distance > (thing.turns ? LONGEST_GLIDE : TELEPORT)) {
        const still = { start: -Infinity, duration: 1, tick: -Infinity, interval: Infinity };
        const pace = USUAL_PACE_MS;
        this.tracks.set(handle, { thing, scene, from: to, to, pace, facesLeft, ...still });
      } else if (distance > 0 || to.yaw !== track.to.yaw) {
        const period = tickMs(state);
        const interval = Math.max(tick - track.tick, 1) * period;
        track.from = poseOn(track, now);
        const isStep = distance >= STEP && !thing.turns;
        if (isStep) learnPace(track, interval, period);
        // A tick in hand hides a frame that comes late.
        const spare = thing.turns ? period : 0;
        track.duration = isStep ? track.pace : Math.min(interval, 3 * period) + spare;
        Object.assign(track, { to, start: now, tick });
      }
    }
    return gone;
  }

  at(handle: string, now: number): Pose | undefined {
    const track = this.tracks.get(handle);
    return track && poseOn(track, now);
  }
}

/** A glide should last until the next step. Only a steady rhythm may slow it, not stray taps. */
function learnPace(track: Track, interval: number, period: number): void {
  const steady = Math.abs(interval - track.interval) < 1.5 * period;
  if (interval < track.pace || (steady && interval <= SLOWEST_PACE_MS)) track.pace = interval;
  else if (interval > SLOWEST_PACE_MS) track.pace = Math.max(track.pace, USUAL_PACE_MS);
  track.interval = interval;
}

function poseOn({ from, to, start, duration, facesLeft }: Track, now: number): Pose {
  const left = 1 - clamp((now - start) / duration, 0, 1);
  const moving = now < start + duration + LINGER_MS;
  const rate = moving ? 1000 / duration : 0;
  const turn = from.yaw - to.yaw;
  return {
    x: to.x + (from.x - to.x) * left,
    y: to.y + (from.y - to.y) * left,
    yaw: to.yaw + (turn - 360 * Math.round(turn / 360)) * left,
    moving,
    facesLeft,
    velocity: { x: (to.x - from.x) * rate, y: (to.y - from.y) * rate },
  };
}
