import type { MapLayer, MapObject, Scene, TileMap } from "../protocol";
import { own } from "../support";
import type { Camera, Point } from "./camera";
import { hasDirections } from "./facing";
import { drawColored } from "./look";
import { drawPicture, fillBox, Flip, setFill, snapped } from "./paint";
import type { Box, Paint } from "./paint";
import { artBox, drawBadge, drawGround, drawThing, reachOf } from "./things";
import type { Figure } from "./things";
import { LayerPainter } from "./tiles";

/** One step of the drawing order: a layer of the map, things, or the one and then the others. */
interface Slot {
  name: string | undefined;
  painter?: LayerPainter;
  /** Whether the instances that are placed in its layer are drawn here. */
  keepsInstances?: boolean;
  items: Item[];
}

/** A thing or a piece of scenery. */
interface Item {
  /** On the canvas. What is lower is drawn later. */
  y: number;
  /** Its place among the objects of its layer. */
  index: number;
  figure?: Figure;
  draw: () => void;
}

/** The object of the map that a thing was made from. */
interface Source {
  object: MapObject;
  index: number;
  painter: LayerPainter;
  slot: Slot;
}

/** After all of a layer's objects. */
const NO_INDEX = Number.MAX_SAFE_INTEGER;

/** Gives the video that it drew, which is the caller's to start and stop. */
export function drawBackground(
  paint: Paint,
  { background }: Scene,
  map: TileMap | undefined,
): HTMLVideoElement | undefined {
  const { context, assets } = paint;
  const color = background?.color || map?.background;
  if (color) {
    setFill(context, color, "transparent");
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  }
  const picture = background?.image && assets.picture(background.image);
  if (picture) cover(context, picture, picture.width, picture.height);
  const video = background?.video ? assets.video(background.video) : undefined;
  if (video && !video.error) {
    if (video.videoWidth) cover(context, video, video.videoWidth, video.videoHeight);
    paint.changesIn(0);
  }
  return video;
}

/** `pointed` is the tile to highlight. */
export function drawLevel(
  paint: Paint,
  camera: Camera,
  scene: Scene,
  figures: Figure[],
  tick: number,
  pointed: Point | undefined,
): void {
  const slots = slotsOf(paint, camera, scene);
  const sources = new Map<string, Source>();
  for (const slot of slots) addObjects(slot, camera, sources);
  const named = new Map(slots.filter(({ name }) => name).map((slot) => [slot.name, slot]));
  const usual = named.get("things") ?? usualSlot(slots);
  for (const figure of figures) {
    const source = sources.get(figure.handle);
    const item = itemOf(paint, camera, figure, source, tick);
    const placed = source?.slot.keepsInstances ? source.slot : usual;
    if (item) (named.get(figure.thing.layer) ?? placed)?.items.push(item);
  }

  const seen = slots.flatMap(sortItems).flatMap(({ figure }) => figure ?? []);
  const lowest = slots.find(({ items }) => items.some(({ figure }) => figure));
  for (const slot of slots) {
    slot.painter?.draw();
    if (slot === lowest) for (const figure of seen) drawGround(paint, figure);
    for (const item of slot.items) item.draw();
  }
  for (const figure of seen) drawBadge(paint, camera, figure);
  if (pointed) drawHighlight(paint.context, camera.boxOf(pointed.x, pointed.y));
}

/** The map's layers that the scene does not list lie beneath those that it does. */
function slotsOf(paint: Paint, camera: Camera, { layers: listed = [] }: Scene): Slot[] {
  const { map } = camera;
  const layers = map?.layers ?? [];
  // A game that says where things go has its way, wherever the map's objects are.
  const isOrdered =
    listed.length > 0 || layers.some((each) => each.name === "things" && each.cells?.length);
  const slotOf = (layer: MapLayer, keepsInstances: boolean): Slot => {
    const painter = map && new LayerPainter(paint, camera, map, layer);
    return { name: layer.name, painter, keepsInstances, items: [] };
  };
  return [
    ...layers
      .filter(({ name = "" }) => !listed.includes(name))
      .map((layer) => slotOf(layer, !isOrdered)),
    ...listed.flatMap((name) => {
      const found = layers.filter((layer) => layer.name === name);
      return found.length ? found.map((layer) => slotOf(layer, true)) : [{ name, items: [] }];
    }),
    { name: undefined, items: [] },
  ];
}

/** For a thing that has no layer, such as the player: among the map's instances, or else on top. */
function usualSlot(slots: Slot[]): Slot | undefined {
  const has = (role: string) => (slot: Slot | undefined) =>
    slot?.keepsInstances && slot.painter?.layer.objects?.some((each) => each.role === role);
  const [hasInstance, hasEntry] = [has("instance"), has("entry")];
  const lowRun = slots.find((slot, at) => hasInstance(slot) && !hasInstance(slots[at + 1]));
  return (
    slots.find((slot) => hasInstance(slot) && hasEntry(slot)) ??
    lowRun ??
    slots.find(hasEntry) ??
    slots.at(-1)
  );
}

function addObjects(slot: Slot, camera: Camera, sources: Map<string, Source>): void {
  const { painter } = slot;
  painter?.layer.objects?.forEach((object, index) => {
    if (object.handle) sources.set(`${object.handle}`, { object, index, painter, slot });
    if (!painter.shows(object)) return;
    slot.items.push({
      y: sortingY(camera, object),
      index,
      draw: () => painter.drawScenery(object),
    });
  });
}

function sortingY(camera: Camera, { sortY, y, height }: MapObject): number {
  return camera.y + Math.round((sortY ?? y + height) * camera.tileHeight);
}

function sortItems({ items, painter }: Slot): Item[] {
  const isByIndex = painter?.layer.drawOrder === "index";
  const isYou = ({ figure }: Item) => Number(figure?.isYou ?? false);
  return items.sort(
    (a, b) =>
      (isByIndex && a.index - b.index) || a.y - b.y || a.index - b.index || isYou(a) - isYou(b),
  );
}

/** Gives nothing for a thing that is out of view. */
function itemOf(
  paint: Paint,
  camera: Camera,
  plain: Figure,
  source: Source | undefined,
  tick: number,
): Item | undefined {
  const { thing, box, line } = plain;
  const hasArt = line ?? own(paint.state.sprites, thing.sprite) ?? thing.image;
  if (source?.object.tile && !hasArt) return tileItem(paint, camera, plain, source);
  const figure = source ? asPlaced(paint, camera, plain, source) : plain;
  if (!line && !camera.sees(reachOf(figure, camera))) return undefined;
  const draw = () => drawThing(paint, camera, figure, tick);
  return { y: box.y + box.height, index: source?.index ?? NO_INDEX, figure, draw };
}

/** Gives a thing that has its own art the opacity, tint, flips and rotation of its object. */
function asPlaced(paint: Paint, camera: Camera, figure: Figure, source: Source): Figure {
  const { object, painter } = source;
  const { thing, box, pose } = figure;
  const look = {
    ...figure.look,
    opacity: figure.look.opacity * (object.opacity ?? 1) * (painter.layer.opacity ?? 1),
    tintColor: figure.look.tintColor || (painter.layer.tint ?? ""),
  };
  // For such a sprite, the object's rotation is the way that it faces.
  const sprite = own(paint.state.sprites, thing.sprite);
  if (sprite && hasDirections(sprite)) return { ...figure, look };

  const { flip = 0, rotation = 0 } = object;
  // An upright body is mirrored by the way that it goes, so a flip only says how it starts.
  const hasWalked = thing.upright && pose.x !== object.instanceX;
  if (flip & Flip.horizontal && !hasWalked) look.scaleX *= -1;
  if (flip & Flip.vertical) look.scaleY *= -1;
  if (!rotation || (thing.turns && !thing.upright)) return { ...figure, look };

  look.rotation += rotation;
  const { width, height } = painter.sizeOf(object);
  const far = [
    rotated({ x: width, y: height }, rotation),
    rotated({ x: width, y: -height }, rotation),
  ];
  const isBoxAboutIt = Math.abs(Math.max(...far.map(({ x }) => Math.abs(x))) - box.width) <= 1;
  if (!isBoxAboutIt || thing.turns) return { ...figure, look };
  const inner = snapped(
    box.x + (box.width - width) / 2,
    box.y + (box.height - height) / 2,
    width,
    height,
  );
  return { ...figure, look, art: artBox(paint, camera, thing, inner, look) };
}

/** A thing that has no art of its own looks like its tile, which goes wherever the thing does. */
function tileItem(paint: Paint, camera: Camera, figure: Figure, source: Source): Item | undefined {
  const { object, painter, index } = source;
  const { thing, box, pose, look } = figure;
  const { tileWidth, tileHeight } = camera;
  const { width, height } = painter.sizeOf(object);
  const half = rotated({ x: width / 2, y: height / 2 }, object.rotation ?? 0);
  const moved = {
    x: pose.x - (object.instanceX ?? object.x),
    y: pose.y - (object.instanceY ?? object.y),
  };
  let corner = camera.pixelAt({ x: object.x + moved.x, y: object.y + moved.y });
  let y = sortingY(camera, object) + Math.round(moved.y * tileHeight);
  if (thing.turns) {
    // A body's position is its middle.
    y = box.y + box.height;
    const middle = thing.upright ? y - height / 2 : box.y + box.height / 2;
    corner = { x: box.x + box.width / 2 - half.x, y: middle - half.y };
  }
  const isFree = thing.turns && !thing.upright;
  const scaleX = look.scale * look.scaleX * (thing.flipX ? -1 : 1);
  const scaleY = look.scale * look.scaleY * (thing.flipY ? -1 : 1);
  const sunk = isFree ? 0 : (height * (1 - Math.abs(scaleY))) / 2; // It is scaled from its feet.
  const pivot = { x: corner.x + half.x, y: corner.y + half.y };
  const to = {
    x: pivot.x + look.offsetX * tileWidth,
    y: pivot.y + look.offsetY * tileHeight + sunk,
  };
  const side = painter.reachOf(object, to).width * Math.max(Math.abs(scaleX), Math.abs(scaleY));
  const reach = snapped(to.x - side / 2, to.y - side / 2, side, side);
  if (!camera.sees(reach)) return undefined;

  const degrees = look.rotation + (isFree ? pose.yaw - (object.rotation ?? 0) : 0);
  const drawMoved = ({ context }: Paint) => {
    context.save();
    context.translate(to.x, to.y);
    context.rotate((degrees * Math.PI) / 180);
    context.scale(scaleX, scaleY);
    context.translate(-pivot.x, -pivot.y);
    painter.drawObject(context, object, corner);
    context.restore();
  };
  const draw = () =>
    painter.mix(object.opacity ?? 1, () => drawColored(paint, look, reach, drawMoved));
  const art = snapped(to.x - width / 2, to.y - height / 2, width, height);
  return { y, index, figure: { ...figure, art }, draw };
}

function rotated({ x, y }: Point, degrees: number): Point {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function cover(
  context: CanvasRenderingContext2D,
  picture: CanvasImageSource,
  width: number,
  height: number,
): void {
  const { canvas } = context;
  const least = Math.max(canvas.width / width, canvas.height / height);
  // Pixel art gets whole pixels, unless that would crop much of it.
  const scale = least >= 2 && Math.ceil(least) < 1.2 * least ? Math.ceil(least) : least;
  const [x, y] = [(canvas.width - width * scale) / 2, (canvas.height - height * scale) / 2];
  const to = snapped(x, y, width * scale, height * scale);
  drawPicture(context, picture, { x: 0, y: 0, width, height }, to);
}

function drawHighlight(context: CanvasRenderingContext2D, box: Box): void {
  context.fillStyle = "rgb(255 255 255 / 14%)";
  fillBox(context, box);
  const line = Math.max(Math.round(box.width / 16), 1);
  const arm = 4 * line;
  context.fillStyle = "#fff6dc";
  for (const right of [0, 1]) {
    for (const down of [0, 1]) {
      for (const [width, height] of [
        [arm, line],
        [line, arm],
      ] as const) {
        const x = box.x + right * (box.width - width);
        context.fillRect(x, box.y + down * (box.height - height), width, height);
      }
    }
  }
}
