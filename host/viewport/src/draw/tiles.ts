import type { Picture } from "../assets";
import type { MapLayer, MapObject, Tile, TileMap } from "../protocol";
import { own } from "../support";
import type { Camera, Point } from "./camera";
import {
  colorOfWord,
  cropOf,
  drawPicture,
  fillBox,
  Flip,
  frameAt,
  setFill,
  snapped,
} from "./paint";
import type { Box, Paint } from "./paint";

/** The part of the spare room that lies before a text. */
const ALIGNMENTS = { center: 0.5, right: 1, bottom: 1 };

/** How a tile is drawn just now. `size` is the tile's own, which its frames are scaled to. */
type Look = { tile: Tile } & (
  { picture: Picture; from: Box; size: Box } | { picture?: never; color?: string }
);

/** Draws the part of one layer of a map that the camera sees. */
export class LayerPainter {
  private readonly looks = new Map<number, Look | undefined>();
  /** The canvas's pixels to one of the map's. */
  private readonly scale: number;
  /** Where the layer's corner is, before its offset. An object's position includes that offset. */
  private readonly corner: Point;
  private readonly x: number;
  private readonly y: number;

  constructor(
    private readonly paint: Paint,
    private readonly camera: Camera,
    private readonly map: TileMap,
    readonly layer: MapLayer,
  ) {
    const { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 } = layer;
    const { width, height } = camera.screen;
    this.scale = camera.tileWidth / (map.tileWidth || 16);
    // As in Tiled, layers line up when the parallax origin is in the middle of the view.
    const originX = (map.parallaxOriginX ?? 0) * this.scale - (map.originX ?? 0) * camera.tileWidth;
    const originY =
      (map.parallaxOriginY ?? 0) * this.scale - (map.originY ?? 0) * camera.tileHeight;
    this.corner = {
      x: camera.x + (1 - parallaxX) * (width / 2 - camera.x - originX),
      y: camera.y + (1 - parallaxY) * (height / 2 - camera.y - originY),
    };
    this.x = Math.round(this.corner.x + offsetX * this.scale);
    this.y = Math.round(this.corner.y + offsetY * this.scale);
  }

  /** Draws all but its objects, which are sorted together with the things among them. */
  draw(): void {
    const { visible, image, cells } = this.layer;
    if (visible === false) return;
    this.mix(1, () => {
      if (image) this.drawImage(image);
      if (cells?.length) this.drawCells(cells);
    });
  }

  /** Whether an object is scenery that may be in view. An instance is drawn as a thing instead. */
  shows(object: MapObject): boolean {
    if (this.layer.visible === false || object.visible === false) return false;
    if ((object.role ?? "none") !== "none" || !(object.tile || object.text)) return false;
    return this.camera.sees(this.reachOf(object, this.positionOf(object)));
  }

  drawScenery(object: MapObject): void {
    const at = this.positionOf(object);
    this.mix(object.opacity ?? 1, () => this.drawObject(this.paint.context, object, at));
  }

  /** All that an object may cover, with its corner at this point of the canvas. */
  reachOf(object: MapObject, at: Point): Box {
    const { width, height } = this.sizeOf(object);
    const look = this.lookOf(object.tile);
    const art = look?.picture ? look.size : { width: 1, height: 1 };
    const { offsetX = 0, offsetY = 0 } = look?.tile ?? {};
    const across = width * (1 + Math.abs(offsetX) / art.width);
    const reach = across + height * (1 + Math.abs(offsetY) / art.height);
    return snapped(at.x - reach, at.y - reach, 2 * reach, 2 * reach);
  }

  /** In the canvas's pixels. An object with no size has its picture's. */
  sizeOf(object: MapObject): { width: number; height: number } {
    const look = this.lookOf(object.tile);
    const art = look?.picture ? look.size : { width: 0, height: 0 };
    return {
      width: object.width * this.camera.tileWidth || art.width * this.scale,
      height: object.height * this.camera.tileHeight || art.height * this.scale,
    };
  }

  /** Draws an object's tile or text, with its corner at this point of the canvas. */
  drawObject(context: CanvasRenderingContext2D, object: MapObject, at: Point): void {
    const { rotation = 0, anchorX = 0, anchorY = 0, flip = 0 } = object;
    const { width, height } = this.sizeOf(object);
    const look = this.lookOf(object.tile);
    const [x, y] = [Math.round(at.x), Math.round(at.y)];
    context.save();
    context.translate(x, y);
    context.rotate((rotation * Math.PI) / 180);
    if (look) {
      const box = { x: -anchorX * width, y: -anchorY * height, width, height };
      this.drawLook(context, look, box, flip);
    } else if (object.text) {
      context.scale(this.scale, this.scale);
      drawText(context, object, width / this.scale, height / this.scale);
    }
    context.restore();
  }

  private positionOf({ x, y }: MapObject): Point {
    const { corner, camera } = this;
    return { x: corner.x + x * camera.tileWidth, y: corner.y + y * camera.tileHeight };
  }

  /** Draws with the layer's opacity and blend mode. */
  mix(opacity: number, draw: () => void): void {
    const { context } = this.paint;
    const { blend } = this.layer;
    context.save();
    context.globalAlpha *= opacity * (this.layer.opacity ?? 1);
    // A canvas ignores a mode that it does not know.
    const mode = blend === "add" ? "lighter" : blend;
    if (mode) context.globalCompositeOperation = mode as GlobalCompositeOperation;
    draw();
    context.restore();
  }

  private drawCells(cells: number[]): void {
    const { tileWidth, tileHeight, screen } = this.camera;
    const reach = this.overhang();
    const left = Math.max(Math.floor((-this.x - reach) / tileWidth), 0);
    const top = Math.max(Math.floor((-this.y - reach) / tileHeight), 0);
    const right = Math.min(Math.ceil((screen.width - this.x + reach) / tileWidth), this.map.width);
    const bottom = Math.min(
      Math.ceil((screen.height - this.y + reach) / tileHeight),
      this.map.height,
    );
    const goesLeft = this.map.renderOrder?.startsWith("left");
    const goesUp = this.map.renderOrder?.endsWith("up");
    for (let down = top; down < bottom; down++) {
      const row = goesUp ? top + bottom - 1 - down : down;
      for (let across = left; across < right; across++) {
        const column = goesLeft ? left + right - 1 - across : across;
        const index = row * this.map.width + column;
        const look = this.lookOf(cells[index]);
        if (look) this.drawCell(look, column, row, this.layer.flips?.[index] ?? 0);
      }
    }
  }

  /** How far any tile's art may lie outside its cell. */
  private overhang(): number {
    let reach = 0;
    for (const { image, crop, fit, offsetX = 0, offsetY = 0 } of this.map.tiles ?? []) {
      const whole = image && !fit && !crop?.length ? this.paint.assets.picture(image) : undefined;
      const size = Math.max(crop?.[2] ?? whole?.width ?? 0, crop?.[3] ?? whole?.height ?? 0);
      reach = Math.max(reach, (fit ? 0 : size) + Math.abs(offsetX) + Math.abs(offsetY));
    }
    return reach * this.scale;
  }

  private drawCell(look: Look, column: number, row: number, flips: number): void {
    const { tileWidth, tileHeight } = this.camera;
    const hasOwnSize = look.picture && !look.tile.fit;
    const width = hasOwnSize ? look.size.width * this.scale : tileWidth;
    const height = hasOwnSize ? look.size.height * this.scale : tileHeight;
    const x = this.x + column * tileWidth;
    const y = this.y + (row + 1) * tileHeight - height;
    this.drawLook(this.paint.context, look, { x, y, width, height }, flips);
  }

  /** Scales a tile to a box as Tiled does. The tile's offset is scaled with it. */
  private drawLook(context: CanvasRenderingContext2D, look: Look, box: Box, flips: number): void {
    const { keepAspect, offsetX = 0, offsetY = 0 } = look.tile;
    const from = look.picture ? look.from : undefined;
    let scaleX = from ? box.width / from.width : this.scale;
    let scaleY = from ? box.height / from.height : this.scale;
    let { width, height } = box;
    if (from && keepAspect) {
      scaleX = scaleY = Math.min(scaleX, scaleY);
      [width, height] = [from.width * scaleX, from.height * scaleY];
    }
    let x = box.x + box.width / 2 + offsetX * scaleX;
    let y = box.y + box.height / 2 + offsetY * scaleY;
    if (from && flips & Flip.diagonal) {
      // It turns about its middle, and then stands on the box's bottom left corner again.
      x += (box.height - box.width) / 2;
      y += (box.height - box.width) / 2;
      [width, height] = [height, width];
    }
    const to = snapped(x - width / 2, y - height / 2, width, height);
    if (look.picture) return drawPicture(context, look.picture, look.from, to, flips);
    setFill(context, look.color);
    fillBox(context, to);
  }

  private lookOf(number: number | undefined): Look | undefined {
    if (!number) return undefined;
    if (!this.looks.has(number)) this.looks.set(number, this.findLook(number));
    return this.looks.get(number);
  }

  private findLook(number: number): Look | undefined {
    const { paint, map } = this;
    const still = map.tiles?.[number - 1];
    const all = still?.frames ?? [];
    // As in Tiled, an animation stops at a frame of no length.
    const last = all.findIndex((each) => each.milliseconds <= 0);
    const frames = last < 0 ? all : all.slice(0, last + 1);
    const frame = frameAt(paint, frames, (each) => each.milliseconds, paint.time, last < 0);
    const tile = map.tiles?.[(frame?.tile ?? number) - 1];
    if (!tile) return undefined;
    if (tile.image) {
      const picture = paint.assets.picture(tile.image, tile.transparent, this.layer.tint);
      if (picture) {
        const from = partOf(picture, tile);
        const size = still?.crop?.length ? cropOf(picture, still.crop) : from;
        return { tile, picture, from, size };
      }
      if (paint.assets.isComing(tile.image)) return undefined;
    }
    return { tile, color: tile.color || colorOfWord(tile.kind || `${number}`, 28, 42) };
  }

  private drawImage(id: string): void {
    const { layer, map, camera } = this;
    const picture = this.paint.assets.picture(id, layer.transparent, layer.tint);
    if (!picture) return;
    const width = Math.max(picture.width * this.scale, 1);
    const height = Math.max(picture.height * this.scale, 1);
    const left = this.x - (map.originX ?? 0) * camera.tileWidth;
    const top = this.y - (map.originY ?? 0) * camera.tileHeight;
    for (const y of repeats(top, height, camera.screen.height, layer.repeatY)) {
      for (const x of repeats(left, width, camera.screen.width, layer.repeatX)) {
        drawPicture(this.paint.context, picture, cropOf(picture), snapped(x, y, width, height));
      }
    }
  }
}

/** Only the image can tell how many columns a sheet has, when its map does not say. */
function partOf(picture: Picture, { crop, index = 0, spacing = 0 }: Tile): Box {
  const { x, y, width, height } = cropOf(picture, crop);
  const columns = Math.max(Math.floor((picture.width - x + spacing) / (width + spacing)), 1);
  const [column, row] = [index % columns, Math.floor(index / columns)];
  return { x: x + column * (width + spacing), y: y + row * (height + spacing), width, height };
}

/** In the map's pixels. As in Tiled, what does not fit the object's box is cut off. */
function drawText(
  context: CanvasRenderingContext2D,
  { text = "", textStyle: style = {} }: MapObject,
  width: number,
  height: number,
): void {
  const { size = 16, font = "sans-serif", align, verticalAlign } = style;
  const face = `${style.italic ? "italic" : ""} ${style.bold ? "bold" : ""} ${size}px`;
  context.font = `${face} ${JSON.stringify(font)}, sans-serif`;
  context.fontKerning = style.kerning === false ? "none" : "normal";
  context.textAlign = "left";
  context.textBaseline = "alphabetic";
  setFill(context, style.color, "black");
  if (width > 0 && height > 0) {
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
  }
  const lines = text
    .split("\n")
    .flatMap((each) => (style.wrap ? wrap(context, each, width) : each));
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } =
    context.measureText("");
  const share = (word?: string) => own(ALIGNMENTS, word) ?? 0;
  let y = (height - lines.length * (ascent + descent)) * share(verticalAlign) + ascent;
  for (const line of lines) {
    const length = context.measureText(line).width;
    const x = (width - length) * share(align);
    context.fillText(line, x, y);
    if (style.underline) context.fillRect(x, y + size / 16, length, size / 16);
    if (style.strikeout) context.fillRect(x, y - ascent / 3, length, size / 16);
    y += ascent + descent;
  }
}

function wrap(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= width) {
      lines[lines.length - 1] = longer;
    } else {
      lines.push(word);
    }
  }
  return lines;
}

function repeats(start: number, size: number, screen: number, repeated = false): number[] {
  if (!repeated) return [start];
  const first = start - Math.ceil(start / size) * size;
  return Array.from({ length: Math.ceil((screen - first) / size) }, (_, at) => first + at * size);
}
