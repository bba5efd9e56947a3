import type { Thing } from "../protocol";
import { own, tickMs } from "../support";
import type { Camera, Point } from "./camera";
import { facingOf, hasDirections } from "./facing";
import type { Line } from "./lines";
import { drawColored } from "./look";
import type { Look } from "./look";
import { colorOfWord, cropOf, drawPicture, fillBox, setFill, snapped } from "./paint";
import type { Box, Paint } from "./paint";
import type { Pose } from "./poses";
import { drawSprite, spriteFrameAt, standing, traceEllipse } from "./sprites";
import { drawStamp, fitsStamp, isColored, numberOf, withMargin } from "./stamps";

/** A thing as it stands on the canvas just now. */
export interface Figure {
  handle: string;
  thing: Thing;
  box: Box;
  /** The box of its picture, scaled and offset but not yet rotated. */
  art: Box;
  pose: Pose;
  look: Look;
  isYou: boolean;
  /** For a thing that has points. */
  line?: Line;
}

/** Where an effect begins: a point, or the box in tiles of a thing as it was then. */
export interface Anchor {
  scene: string;
  extent: Box;
  thing: Thing | undefined;
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Its box in tiles, before it is turned. */
export function extentOf(thing: Thing, { x, y }: Point): Box {
  if (!thing.turns) return { x, y, width: thing.width ?? 1, height: thing.height ?? 1 };
  const { radius = 0, length = 0, breadth = 0, shape } = thing;
  const width = thing.width ?? 2 * radius + (shape === "circle" ? 0 : length);
  const height = thing.height ?? 2 * radius + (shape === "box" ? breadth : 0);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** What stands is scaled from its feet, and what turns from its middle. */
export function artBox(paint: Paint, camera: Camera, thing: Thing, box: Box, look: Look): Box {
  const { state, assets } = paint;
  const picture = own(state.sprites, thing.sprite) ?? (thing.image && assets.picture(thing.image));
  let { width, height } = picture ? standing(picture, box) : box;
  if (picture && thing.upright) {
    [width, height] = [picture.width * camera.artScale, picture.height * camera.artScale];
  }
  width = Math.round(width * Math.abs(look.scale * look.scaleX));
  height = Math.round(height * Math.abs(look.scale * look.scaleY));
  const above = (box.height - height) / (thing.turns && !thing.upright ? 2 : 1);
  const x = box.x + (box.width - width) / 2 + look.offsetX * camera.tileWidth;
  const y = box.y + above + look.offsetY * camera.tileHeight;
  return { x: Math.round(x), y: Math.round(y), width, height };
}

/** All that it may cover. */
export function reachOf(figure: Figure, camera: Camera): Box {
  const { box } = figure;
  const art = artReachOf(figure);
  const x = Math.min(art.x, box.x) - camera.tileWidth; // With room for a badge.
  const y = Math.min(art.y, box.y) - camera.tileHeight;
  const right = Math.max(art.x + art.width, box.x + box.width) + camera.tileWidth;
  return { x, y, width: right - x, height: Math.max(art.y + art.height, box.y + box.height) - y };
}

function artReachOf({ thing, art, look }: Figure): Box {
  const isRotated = look.rotation !== 0 || (thing.turns && !thing.upright);
  if (!isRotated) return withMargin(art);
  const side = Math.hypot(art.width, art.height);
  const [x, y] = [art.x + (art.width - side) / 2, art.y + (art.height - side) / 2];
  return withMargin({ x, y, width: side, height: side });
}

export function drawGround(paint: Paint, { thing, box, look }: Figure): void {
  const sprite = own(paint.state.sprites, thing.ground);
  if (!sprite && !thing.groundColor) return;
  drawColored(paint, { opacity: look.opacity, tintColor: "" }, box, (on) => {
    if (sprite) return drawSprite(on, sprite, box);
    setFill(on.context, thing.groundColor);
    fillBox(on.context, box);
  });
}

/** `tick` is the game's, with a fraction. */
export function drawThing(paint: Paint, camera: Camera, figure: Figure, tick: number): void {
  const { pose, look, line } = figure;
  if (line) {
    const { width, height } = camera.screen;
    const at = { x: pose.x + look.offsetX, y: pose.y + look.offsetY };
    drawColored(paint, look, { x: 0, y: 0, width, height }, (on) => line.draw(on, camera, at));
  } else if (look.opacity > 0 && look.scale * look.scaleX * look.scaleY !== 0) {
    if (fitsStamp(figure.art)) return drawPlaced(paint, camera, figure, tick, isColored(look));
    const draw = (on: Paint) => drawPlaced(on, camera, figure, tick, false);
    drawColored(paint, look, artReachOf(figure), draw);
  }
}

/** Flips and rotates its picture about the middle. */
function drawPlaced(
  paint: Paint,
  camera: Camera,
  figure: Figure,
  tick: number,
  isStamped: boolean,
): void {
  const { thing, art, pose, look } = figure;
  const { context, state, assets } = paint;
  const sprite = own(state.sprites, thing.sprite);
  const facing = sprite && facingOf(sprite, thing, pose);
  const picture = !sprite && thing.image && assets.picture(thing.image);
  const mirrored = facing ? facing.mirrored : !!picture && thing.upright && pose.facesLeft;
  const across = (thing.flipX ? -1 : 1) * (mirrored ? -1 : 1) * Math.sign(look.scale * look.scaleX);
  const down = (thing.flipY ? -1 : 1) * Math.sign(look.scale * look.scaleY);
  const followsYaw = thing.turns && !thing.upright && !(sprite && hasDirections(sprite));
  const degrees = look.rotation + (followsYaw ? pose.yaw : 0);
  const isPlain = !followsYaw && degrees === 0 && across > 0 && down > 0;
  if (!isPlain) {
    const [x, y] = [art.x + art.width / 2, art.y + art.height / 2];
    // What rotates as it goes would jitter if it were kept to whole pixels.
    const exact = camera.pixelAt({ x: pose.x + look.offsetX, y: pose.y + look.offsetY });
    const middle = followsYaw ? exact : { x, y };
    context.save();
    context.translate(middle.x, middle.y);
    context.rotate((degrees * Math.PI) / 180);
    context.scale(across, down);
    context.translate(-x, -y);
  }
  const fill = (key: () => unknown, draw: (on: Paint, box: Box) => void) =>
    isStamped ? drawStamp(paint, look, JSON.stringify(key()), art, draw) : draw(paint, art);
  if (facing) {
    const since = facing.isNamed ? thing.clipSince : undefined;
    const time = since === undefined ? paint.time : (tick - since) * tickMs(state);
    const frame = spriteFrameAt(paint, facing.clip, time) ?? {};
    fill(
      () => numberOf(frame),
      (on, box) => drawSprite(on, sprite, box, { frames: [frame] }),
    );
  } else if (picture) {
    fill(
      () => numberOf(picture),
      (on, box) => drawPicture(on.context, picture, cropOf(picture), box),
    );
  } else if (thing.shape !== "none" && (!thing.image || !assets.isComing(thing.image))) {
    const { shape, color, tint = thing.name, radius, turns, yaw } = thing;
    fill(
      () => [shape, color, tint, radius, turns, figure.isYou && [yaw]],
      (on, box) => drawShape(on.context, figure, box),
    );
  }
  if (!isPlain) context.restore();
}

export function drawBadge(paint: Paint, camera: Camera, { thing, art, look }: Figure): void {
  const sprite = own(paint.state.sprites, thing.badge);
  if (!sprite) return;
  const ideal = camera.tileWidth / 2;
  const scale = Math.round(ideal / sprite.width);
  const width = scale >= 1 ? scale * sprite.width : ideal;
  const box = standing(sprite, snapped(art.x + (art.width - width) / 2, art.y, width, 0));
  const colors = { opacity: look.opacity, tintColor: "" };
  drawColored(paint, colors, box, (on) => drawSprite(on, sprite, box));
}

function drawShape(context: CanvasRenderingContext2D, figure: Figure, box: Box): void {
  const { thing, pose, isYou } = figure;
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
  const angle = thing.turns && !thing.upright ? 0 : ((thing.yaw ?? 0) * Math.PI) / 180;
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
