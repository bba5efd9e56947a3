import type {
  CellPatch,
  Overlay,
  OverlayCells,
  OverlayChannels,
  OverlayShape,
  State,
} from "../protocol";
import { clamp, context2d, element, own } from "../support";
import type { Camera, Point } from "./camera";
import { channelsOf } from "./motion";
import { setFill } from "./paint";
import type { Box, Paint } from "./paint";
import { traceEllipse } from "./sprites";

/** Cells beyond the edge of the view, for smoothing and for things that reach into it. */
const MARGIN = 3;
const NO_LETTER = 255;

export function isOverlayChannel(key: unknown): key is `overlay-${string}` {
  return typeof key === "string" && key.startsWith("overlay-");
}

/** The cells that a camera sees. The cost follows the view, however large the level is. */
class CellView {
  private readonly area: Box;
  /** A place in the palette for each cell of the area. */
  private readonly letters: Uint8Array;

  constructor(
    private readonly cells: OverlayCells,
    private readonly camera: Camera,
  ) {
    const first = camera.tileAt({ x: 0, y: 0 });
    const [x, y] = [Math.floor(first.x) - MARGIN, Math.floor(first.y) - MARGIN];
    const width = Math.ceil(camera.screen.width / camera.tileWidth) + 2 * MARGIN + 1;
    const height = Math.ceil(camera.screen.height / camera.tileHeight) + 2 * MARGIN + 1;
    this.area = { x, y, width, height };
    this.letters = new Uint8Array(width * height).fill(indexOf(cells.outside));
    for (const patch of Object.values<CellPatch>(cells.patches ?? {})) this.lay(patch);
  }

  conceals(at: Point): boolean {
    const { x, y, width, height } = this.area;
    const column = clamp(Math.floor(at.x) - x, 0, width - 1);
    const row = clamp(Math.floor(at.y) - y, 0, height - 1);
    return !!this.cells.palette?.[this.letters[row * width + column] ?? NO_LETTER]?.conceals;
  }

  /** As one small picture with a pixel for each cell. */
  draw(context: CanvasRenderingContext2D, sheet: CanvasRenderingContext2D): void {
    const { x, y, width, height } = this.area;
    const colors = new Uint32Array(NO_LETTER + 1);
    const bytes = new Uint8ClampedArray(colors.buffer);
    this.cells.palette?.slice(0, 26).forEach(({ color = "black", opacity = 1 }, index) => {
      const channels = channelsOf(color);
      bytes.set(channels, 4 * index);
      bytes[4 * index + 3] = (channels[3] ?? 0) * opacity;
    });
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    this.letters.forEach((letter, at) => (pixels[at] = colors[letter] ?? 0));
    if (sheet.canvas.width !== width || sheet.canvas.height !== height) {
      Object.assign(sheet.canvas, { width, height });
    }
    sheet.putImageData(image, 0, 0);
    const to = this.camera.boxOf(x, y, width, height);
    context.imageSmoothingEnabled = !!this.cells.smooth;
    context.drawImage(sheet.canvas, to.x, to.y, to.width, to.height);
  }

  private lay({ x = 0, y = 0, width = 0, runs = "" }: CellPatch): void {
    const { area } = this;
    const [left, top] = [Math.floor(x) - area.x, Math.floor(y) - area.y];
    if (!(width >= 1) || left >= area.width || left + width <= 0 || top >= area.height) return;
    let cell = 0;
    for (const [, count, letter] of runs.matchAll(/(\d*)(\D|$)/g)) {
      if (!letter || top + Math.floor(cell / width) >= area.height) return;
      const end = cell + (count ? Number(count) : 1);
      const last = Math.min(Math.ceil(end / width), area.height - top);
      for (let row = Math.max(Math.floor(cell / width), -top); row < last; row++) {
        const place = (at: number) =>
          (top + row) * area.width + clamp(left + clamp(at - row * width, 0, width), 0, area.width);
        this.letters.fill(indexOf(letter), place(cell), place(end));
      }
      cell = end;
    }
  }
}

function indexOf(letter: string | undefined): number {
  return letter && /^[a-z]$/.test(letter) ? letter.charCodeAt(0) - 97 : NO_LETTER;
}

let sheet: CanvasRenderingContext2D | undefined;

/** Every kit's overlay of one scene, for one drawing. */
export class Overlays {
  private readonly all: { overlay: Overlay; cells: CellView | undefined }[];

  constructor(
    state: State,
    scene: string,
    private readonly camera: Camera,
  ) {
    this.all = Object.keys(state)
      .filter(isOverlayChannel)
      .sort()
      .flatMap((channel) => own((state as OverlayChannels)[channel], scene) ?? [])
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
      .map((overlay) => ({
        overlay,
        cells: overlay.cells ? new CellView(overlay.cells, camera) : undefined,
      }));
  }

  conceals(at: Point): boolean {
    return this.all.some(({ cells }) => cells?.conceals(at));
  }

  /** `middleOf` gives where a thing is, or nothing if it is hidden. */
  draw({ context }: Paint, middleOf: (handle: string) => Point | undefined): void {
    for (const { overlay, cells } of this.all) {
      cells?.draw(context, (sheet ??= context2d(element("canvas"))));
      for (const shape of overlay.shapes ?? []) {
        const origin = shape.thing ? middleOf(`${shape.thing}`) : { x: 0, y: 0 };
        if (origin) drawShape(context, this.camera, shape, origin);
      }
    }
  }
}

function drawShape(
  context: CanvasRenderingContext2D,
  camera: Camera,
  shape: OverlayShape,
  origin: Point,
): void {
  const { type, radius = 0, points = [], fill = 0 } = shape;
  const [x, y] = [origin.x + (shape.x ?? 0), origin.y + (shape.y ?? 0)];
  context.beginPath();
  if (type === "line" || type === "polygon") {
    for (const point of points) {
      const at = camera.pixelAt({ x: x + point.x, y: y + point.y });
      context.lineTo(at.x, at.y);
    }
    if (type === "polygon") context.closePath();
  } else {
    const [width = 0, height = 0] =
      type === "box" ? [shape.width, shape.height] : [2 * radius, 2 * radius];
    const box = camera.boxOf(x - width / 2, y - height / 2, width, height);
    if (!camera.sees(box)) return;
    if (type === "box") context.rect(box.x, box.y, box.width, box.height);
    else traceEllipse(context, box);
  }
  setFill(context, shape.color, "white");
  context.globalAlpha = clamp(fill, 0, 1);
  if (type !== "line") context.fill();
  context.globalAlpha = 1;
  context.strokeStyle = context.fillStyle;
  context.lineWidth = Math.max(Math.round(camera.tileWidth / 16), 1);
  context.stroke();
}
