import type { Clip, Sprite, Thing } from "../protocol";
import { own, tickMs } from "../support";
import type { Camera } from "./camera";
import type { Line } from "./lines";
import { colorOfWord, cropOf, drawPicture, fillBox, setFill, snapped } from "./paint";
import type { Box, Paint } from "./paint";
import type { Pose } from "./poses";
import { defaultClip, drawSprite, standing, traceEllipse } from "./sprites";

/** A thing as it stands on the canvas just now. */
export interface Figure {
  thing: Thing;
  box: Box;
  /** The box of its art, which may be taller. */
  art: Box;
  pose: Pose;
  isYou: boolean;
  /** For a thing that has points. */
  line?: Line;
}

const DIRECTIONS = ["right", "down", "left", "up"];

/** Its box in tiles, before it is turned. */
export function extentOf(thing: Thing, { x, y }: Pose): Box {
  if (!thing.turns) return { x, y, width: thing.width ?? 1, height: thing.height ?? 1 };
  const { radius = 0, length = 0, breadth = 0, shape } = thing;
  const width = thing.width ?? 2 * radius + (shape === "circle" ? 0 : length);
  const height = thing.height ?? 2 * radius + (shape === "box" ? breadth : 0);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function artBox({ state, assets }: Paint, thing: Thing, box: Box): Box {
  const picture = own(state.sprites, thing.sprite) ?? (thing.image && assets.picture(thing.image));
  if (!picture) return box;
  const art = standing(picture, box);
  return thing.turns ? { ...art, y: box.y + (box.height - art.height) / 2 } : art;
}

/** All that it may cover. */
export function reachOf({ thing, box, art }: Figure, camera: Camera): Box {
  const top = Math.min(art.y, box.y) - camera.tileHeight; // With room for a badge.
  if (!thing.turns) return { ...box, y: top, height: box.y + box.height - top };
  const side = box.width + Math.max(box.height, art.height) + 2 * camera.tileHeight;
  const [x, y] = [box.x + (box.width - side) / 2, box.y + (box.height - side) / 2];
  return { x, y, width: side, height: side };
}

export function drawGround(paint: Paint, { thing, box }: Figure): void {
  const sprite = own(paint.state.sprites, thing.ground);
  if (sprite) {
    drawSprite(paint, sprite, box);
  } else if (thing.groundColor) {
    setFill(paint.context, thing.groundColor);
    fillBox(paint.context, box);
  }
}

/** `tick` is the game's, with a fraction. */
export function drawThing(paint: Paint, camera: Camera, figure: Figure, tick: number): void {
  const { thing, box, art, pose, line } = figure;
  if (line) return line.draw(paint, camera, pose);
  if (!thing.turns) return drawUpright(paint, figure, tick);
  const centred = (each: Box) => ({ ...each, x: -each.width / 2, y: -each.height / 2 });
  const { context } = paint;
  context.save();
  context.translate(camera.x + pose.x * camera.tileWidth, camera.y + pose.y * camera.tileHeight);
  const sprite = own(paint.state.sprites, thing.sprite);
  if (!sprite || !hasDirections(sprite)) context.rotate((pose.yaw * Math.PI) / 180);
  drawUpright(paint, { ...figure, box: centred(box), art: centred(art) }, tick);
  context.restore();
}

function drawUpright(paint: Paint, figure: Figure, tick: number): void {
  const { thing, art } = figure;
  const { context, state, assets } = paint;
  const sprite = own(state.sprites, thing.sprite);
  if (sprite) {
    const named = own(sprite.clips, thing.clip);
    const isTimed = named && thing.clipSince !== undefined;
    const time = isTimed ? (tick - (thing.clipSince ?? 0)) * tickMs(state) : paint.time;
    return drawSprite(paint, sprite, art, named ?? facingClip(sprite, figure), time);
  }
  const picture = thing.image && assets.picture(thing.image);
  if (picture) drawPicture(context, picture, cropOf(picture), art);
  else if (!thing.image || !assets.isComing(thing.image)) drawShape(context, figure);
}

export function drawBadge(paint: Paint, camera: Camera, { thing, art }: Figure): void {
  const sprite = own(paint.state.sprites, thing.badge);
  if (!sprite) return;
  const ideal = camera.tileWidth / 2;
  const scale = Math.round(ideal / sprite.width);
  const width = scale >= 1 ? scale * sprite.width : ideal;
  drawSprite(
    paint,
    sprite,
    standing(sprite, snapped(art.x + (art.width - width) / 2, art.y, width, 0)),
  );
}

/** Such a sprite shows which way it faces by its clips, so it is never rotated too. */
function hasDirections({ clips }: Sprite): boolean {
  return DIRECTIONS.some((each) => own(clips, `walk-${each}`) ?? own(clips, `face-${each}`));
}

function facingClip(sprite: Sprite, { thing, pose }: Figure): Clip {
  const direction = DIRECTIONS.at(Math.round((thing.yaw ?? 90) / 90) % 4);
  const walk = own(sprite.clips, `walk-${direction}`);
  const face = own(sprite.clips, `face-${direction}`);
  if (pose.moving && walk) return walk;
  return face ?? (walk ? { frames: walk.frames?.slice(0, 1) } : defaultClip(sprite));
}

function drawShape(context: CanvasRenderingContext2D, { thing, box, pose, isYou }: Figure): void {
  if (thing.shape === "none") return;
  const unit = Math.min(box.width, box.height) / 16;
  if (unit <= 0 && !thing.turns) return;
  // What turns is drawn as large as it is, so that it is seen to touch.
  const inset = thing.turns ? 0 : 2 * Math.min(unit, 4);
  const rounding = thing.turns
    ? ((thing.radius ?? 0) * box.width) / extentOf(thing, pose).width
    : inset;
  const body = snapped(box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset);
  if (thing.shape === "circle") {
    traceEllipse(context, body);
  } else {
    context.beginPath();
    context.roundRect(body.x, body.y, body.width, body.height, rounding || 0);
  }
  setFill(context, thing.color, colorOfWord(`${thing.tint ?? thing.name ?? ""}`));
  context.fill();
  context.lineWidth = inset / 2 || 2;
  context.strokeStyle = unit > 0 ? "rgb(0 0 0 / 45%)" : context.fillStyle;
  context.stroke();
  if (!isYou) return;

  // The player needs to see which way they face.
  const angle = thing.turns ? 0 : ((thing.yaw ?? 0) * Math.PI) / 180;
  const x = body.x + body.width * (0.5 + 0.3 * Math.cos(angle));
  const y = body.y + body.height * (0.5 + 0.3 * Math.sin(angle));
  traceEllipse(context, {
    x: x - 1.5 * unit,
    y: y - 1.5 * unit,
    width: 3 * unit,
    height: 3 * unit,
  });
  context.fillStyle = "white";
  context.fill();
}
