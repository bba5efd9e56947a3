import type { Clip, Sprite, Thing } from "../protocol";
import { own } from "../support";
import type { Pose } from "./poses";
import { defaultClip } from "./sprites";

const DIRECTIONS = ["right", "down", "left", "up"];

export interface Facing {
  clip: Clip;
  /** It is the clip that the thing names, which began at `clipSince`. */
  isNamed: boolean;
  mirrored: boolean;
}

function hasDirection({ clips }: Sprite, direction: string): boolean {
  return (own(clips, `walk-${direction}`) ?? own(clips, `face-${direction}`)) !== undefined;
}

/** Such a sprite shows which way it faces by its clips, so it is never rotated too. */
export function hasDirections(sprite: Sprite): boolean {
  return DIRECTIONS.some((each) => hasDirection(sprite, each));
}

/** Chooses a thing's clip, by the one that it names or else by the way that it faces. */
export function facingOf(sprite: Sprite, thing: Thing, pose: Pose): Facing {
  const direction = directionOf(thing, pose, (each) => hasDirection(sprite, each));
  const lacksLeft = !!thing.upright && direction === "left" && !hasDirection(sprite, "left");
  const named = own(sprite.clips, thing.clip);
  if (named) {
    const isDirected = /-(left|up|down)$/.test(thing.clip ?? "");
    return { clip: named, isNamed: true, mirrored: lacksLeft && !isDirected };
  }
  const directed = thing.clip && directedClip(sprite, thing, pose);
  if (directed) return directed;
  const drawn = lacksLeft ? "right" : direction;
  const plain = (name: string) => (thing.upright ? own(sprite.clips, name) : undefined);
  const walk = own(sprite.clips, `walk-${drawn}`) ?? plain("walk");
  const face = own(sprite.clips, `face-${drawn}`) ?? plain("idle");
  const still = face ?? (walk ? { frames: walk.frames?.slice(0, 1) } : defaultClip(sprite));
  return { clip: pose.moving && walk ? walk : still, isNamed: false, mirrored: lacksLeft };
}

/** The clip `CLIP-DIRECTION`, or else the one for the side that it last faced. */
function directedClip(sprite: Sprite, thing: Thing, pose: Pose): Facing | undefined {
  const clipFor = (direction: string) => own(sprite.clips, `${thing.clip}-${direction}`);
  const exact =
    clipFor(directionOf(thing, pose, (each) => !!clipFor(each))) ??
    clipFor(pose.facesLeft ? "left" : "right");
  const clip = exact ?? clipFor("right");
  return clip && { clip, isNamed: true, mirrored: !exact };
}

/** For an upright thing, a diagonal counts as sideways, and so does a direction with no clip. */
function directionOf(thing: Thing, pose: Pose, hasClip: (direction: string) => boolean): string {
  if (!thing.upright) return DIRECTIONS.at(Math.round((thing.yaw ?? 90) / 90) % 4) ?? "down";
  const down = Math.sin(((thing.yaw ?? 0) * Math.PI) / 180);
  const vertical = down > 0 ? "down" : "up";
  if (Math.abs(down) > 0.75 && hasClip(vertical)) return vertical;
  return pose.facesLeft ? "left" : "right";
}
