import type { Framing, Timing } from "../protocol";
import { clamp, levelOf, own, sceneOf } from "../support";
import { Camera } from "./camera";
import type { Point, Shot } from "./camera";
import { ease, keepDrawing, lerp, progress, wantsLessMotion } from "./motion";
import type { Box, Paint } from "./paint";
import { Pan } from "./pan";
import type { Poses } from "./poses";
import { extentOf, middleOf } from "./things";

/** How long the camera takes to swing ahead, so that a jolt does not shake it. */
const LEAD_MS = 600;
const MOST_SHAKES = 16;

/** The middle of the view in tiles, and its zoom. */
interface View extends Point {
  zoom: number;
}

/** A scene's camera as it was last drawn. */
interface Drawn {
  view: View;
  goal: View;
  subject: string;
  bounds: string;
  time: number;
  isMoving: boolean;
  move?: { from: View; bounds: string; start: number; duration: number; easing?: string };
}

/** Decides where each scene's camera is just now. */
export class Framer {
  readonly pan = new Pan();
  private readonly drawn = new Map<string, Drawn>();
  private lead = { x: 0, y: 0, at: 0 };
  private shakes: { strength: number; start: number; duration: number; phase: number }[] = [];

  constructor(
    private readonly screen: { width: number; height: number },
    private readonly poses: Poses,
  ) {}

  get isMoving(): boolean {
    if (this.pan.isReturning) return true;
    return this.shakes.length > 0 || [...this.drawn.values()].some(({ isMoving }) => isMoving);
  }

  clear(): void {
    this.drawn.clear();
    this.pan.clear();
    this.shakes = [];
  }

  keepOnly(scenes: string[]): void {
    for (const scene of this.drawn.keys()) {
      if (scenes.includes(scene)) continue;
      this.drawn.delete(scene);
      this.lead = { x: 0, y: 0, at: 0 }; // Or the next scene would begin with a swing.
    }
    this.pan.keepOnly(scenes);
  }

  /** Has the camera go from where it was last drawn to where the state now has it. */
  move(scene: string, { duration = 0, easing }: Timing, time: number): void {
    const drawn = this.drawn.get(scene);
    if (!drawn || wantsLessMotion()) return;
    const { view: from, bounds } = drawn;
    drawn.move = { from, bounds, start: time, duration: 1000 * duration, easing };
  }

  shake(strength: number, seconds: number, time: number): void {
    if (!strength || wantsLessMotion()) return;
    const shake = { strength, start: time, duration: 1000 * seconds, phase: 7 * Math.random() };
    this.shakes = [...this.shakes.slice(1 - MOST_SHAKES), shake];
  }

  cameraFor(scene: string, paint: Paint, now: number, clear?: Box): Camera {
    const { state, time } = paint;
    const framing = own(state.framing, scene) ?? {};
    const cameraOf = (shot: Shot) =>
      new Camera(this.screen, state.camera, own(state.tiles, scene) ?? undefined, shot);
    const { subject, middle } = this.aim(scene, framing, paint, now);
    const zoom = clamp(framing.zoom ?? 1, 0.1, 16);
    // With nothing to follow, the map stays put as panels come and go, if it can.
    const { width, height } = this.screen;
    const focus = middleOf((middle && clear) ?? { x: 0, y: 0, width, height });
    const aimed = { middle, zoom, bounds: boundsOf(framing), clear, focus };
    const panned = this.pan.apply(scene, aimed, cameraOf, paint, now);
    const steady = cameraOf(panned);
    const shot = { ...panned, shake: this.shakeAt(paint) };
    const goal = { ...steady.tileAt(focus), zoom };

    const bounds = `${framing.bounds?.join()}`;
    const last = this.drawn.get(scene);
    const move = last?.move && time < last.move.start + last.move.duration ? last.move : undefined;
    let view = goal;
    if (move) {
      const part = ease(move.easing, progress(time - move.start, move.duration));
      view = between(move.from, goal, part);
    } else if (last && framing.smoothing && !this.hasJumped(last, subject, goal, steady)) {
      // After a rest, the time since the last drawing says nothing of how long it has been moving.
      const elapsed = last.isMoving ? time - last.time : 0;
      const eased = between(last.view, goal, 1 - Math.exp(-elapsed / (1000 * framing.smoothing)));
      const gap = Math.hypot(eased.x - goal.x, eased.y - goal.y) * steady.tileWidth;
      if (gap > 0.5 || Math.abs(eased.zoom / zoom - 1) > 0.005) view = eased;
    }
    const isMoving = view !== goal;
    this.drawn.set(scene, { view, goal, subject, bounds, time, isMoving, move });
    if (!isMoving) return cameraOf(shot);
    keepDrawing(paint);
    // On its way to new bounds it is still outside them.
    const within = move && move.bounds !== bounds ? null : shot.bounds;
    return cameraOf({ ...shot, middle: view, zoom: view.zoom, bounds: within });
  }

  /** What the camera follows, and where that is. */
  private aim(scene: string, framing: Framing, paint: Paint, now: number) {
    const { target, at = [], offset = [] } = framing;
    const [right = 0, down = 0] = offset;
    const { things, you } = paint.state;
    const [x, y] = at;
    if (x !== undefined && y !== undefined) return { subject: at.join(), middle: { x, y } };
    for (const subject of [`${target}`, `${you?.handle}`]) {
      const thing = own(things, subject);
      const isHere = thing && sceneOf(thing, levelOf(paint.state)) === scene;
      const pose = isHere && this.poses.at(subject, now);
      if (!pose) continue;
      const middle = middleOf(extentOf(thing, pose));
      const lead = this.leadBy(pose.velocity, paint, now);
      return { subject, middle: { x: middle.x + lead.x + right, y: middle.y + lead.y + down } };
    }
    return { subject: "", middle: undefined };
  }

  private leadBy(velocity: Point, paint: Paint, now: number): Point {
    const seconds = paint.state.camera?.lookAhead ?? 0;
    const [x, y] = [velocity.x * seconds, velocity.y * seconds];
    const left = Math.exp(-Math.min(now - this.lead.at, LEAD_MS / 4) / LEAD_MS);
    this.lead = { x: x + (this.lead.x - x) * left, y: y + (this.lead.y - y) * left, at: now };
    if (Math.hypot(this.lead.x - x, this.lead.y - y) > 0.02) paint.changesIn(0);
    return this.lead;
  }

  /** What it follows has been put far away, and the camera should not sweep the level after it. */
  private hasJumped(last: Drawn, subject: string, goal: View, camera: Camera): boolean {
    if (last.subject !== subject) return wantsLessMotion();
    const pixels = Math.hypot(goal.x - last.goal.x, goal.y - last.goal.y) * camera.tileWidth;
    return pixels > Math.max(this.screen.width, this.screen.height) / 2;
  }

  /** In tiles. The strongest shake decides, so that many blows at once do not add up. */
  private shakeAt(paint: Paint): Point | undefined {
    const { time } = paint;
    this.shakes = this.shakes.filter(({ start, duration }) => time < start + duration);
    let offset: Point | undefined;
    let strongest = 0;
    for (const { strength, start, duration, phase } of this.shakes) {
      const reach = strength * (1 - progress(time - start, duration));
      const beat = (time - start) / 1000;
      keepDrawing(paint);
      if (reach <= strongest) continue;
      strongest = reach;
      offset = { x: reach * Math.cos(phase + 83 * beat), y: reach * Math.sin(phase + 61 * beat) };
    }
    return offset;
  }
}

function boundsOf({ bounds = [] }: Framing): Box | undefined {
  const [x = 0, y = 0, width = 0, height = 0] = bounds;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The view's edges move evenly, so it stays within any bounds that hold both ends. */
function between(from: View, to: View, part: number): View {
  const span = clamp(lerp(1 / from.zoom, 1 / to.zoom, part), 1 / 16, 10);
  return { x: lerp(from.x, to.x, part), y: lerp(from.y, to.y, part), zoom: 1 / span };
}
