import type { Clip, Sprite, SpriteFrame, SpriteLayer } from "../protocol";
import { tickMs } from "../support";
import { cropOf, drawPicture, fillBox, Flip, frameAt, setFill, snapped } from "./paint";
import type { Box, Paint } from "./paint";

/** The box of art that is as wide as another box, and stands on its bottom edge. */
export function standing(art: { width: number; height: number }, on: Box): Box {
  const height = Math.round((art.height * on.width) / art.width);
  return { x: on.x, y: on.y + on.height - height, width: on.width, height };
}

export function defaultClip(sprite: Sprite): Clip {
  return sprite.frames?.length ? sprite : (Object.values(sprite.clips ?? {})[0] ?? sprite);
}

export function spriteFrameAt(paint: Paint, clip: Clip, time: number): SpriteFrame | undefined {
  const period = tickMs(paint.state);
  const lengthOf = ({ durationMs, durationTicks = 1 }: SpriteFrame) =>
    Math.max(durationMs ?? Math.max(durationTicks, 1) * period, 1);
  return frameAt(paint, clip.frames ?? [], lengthOf, time, clip.loop);
}

/** Fills the box with the frame that shows at a time since the clip began. */
export function drawSprite(
  paint: Paint,
  sprite: Sprite,
  box: Box,
  clip = defaultClip(sprite),
  time = paint.time,
): void {
  const frame = spriteFrameAt(paint, clip, time);
  const scaleX = box.width / sprite.width;
  const scaleY = box.height / sprite.height;
  const place = (x: number, y: number, width: number, height: number) =>
    snapped(box.x + x * scaleX, box.y + y * scaleY, width * scaleX, height * scaleY);
  for (const layer of frame?.layers ?? []) drawLayer(paint, sprite, layer, place);
}

function drawLayer(
  { context, assets }: Paint,
  sprite: Sprite,
  layer: SpriteLayer,
  place: (x: number, y: number, width: number, height: number) => Box,
): void {
  const { x = 0, y = 0 } = layer;
  if (layer.type === "rect") {
    setFill(context, layer.color);
    fillBox(context, place(x, y, layer.width ?? sprite.width, layer.height ?? sprite.height));
  } else if (layer.type === "circle") {
    const radius = Math.max(layer.radius ?? 0, 0);
    setFill(context, layer.color);
    traceEllipse(context, place(x - radius, y - radius, 2 * radius, 2 * radius));
    context.fill();
  } else if (layer.type === "image") {
    const picture = assets.picture(layer.src);
    if (!picture) return;
    const from = cropOf(picture, layer.crop);
    const width = layer.width || from.width;
    const left = layer.fromRight ? sprite.width - x - width : x;
    const to = place(left, y, width, layer.height || from.height);
    drawPicture(context, picture, from, to, layer.flip ? Flip.horizontal : 0);
  }
}

export function traceEllipse(context: CanvasRenderingContext2D, box: Box): void {
  const [across, down] = [box.width / 2, box.height / 2];
  context.beginPath();
  context.ellipse(
    box.x + across,
    box.y + down,
    Math.abs(across),
    Math.abs(down),
    0,
    0,
    2 * Math.PI,
  );
}
