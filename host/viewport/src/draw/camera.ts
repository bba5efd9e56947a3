import type { State, TileMap } from "../protocol";
import { clamp } from "../support";
import { snapped } from "./paint";
import type { Box } from "./paint";

export interface Point {
  x: number;
  y: number;
}

/** What a camera looks at. Its lengths are in tiles. */
export interface Shot {
  middle?: Point;
  zoom?: number;
  /** By default the map. With null it has none. */
  bounds?: Box | null;
  shake?: Point;
  /** In pixels: the part of the screen that nothing covers, and where on it `middle` is put. */
  clear?: Box;
  focus?: Point;
}

/** Maps a scene's tiles to the canvas. All its measures are whole pixels, which keeps art crisp. */
export class Camera {
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The canvas's pixels to one of the art's. */
  readonly artScale: number;
  /** Where the corner of tile [0, 0] is. */
  readonly x: number;
  readonly y: number;
  readonly isBounded: boolean;

  constructor(
    readonly screen: { width: number; height: number },
    settings: State["camera"],
    readonly map: TileMap | undefined,
    { middle, zoom = 1, bounds, shake, clear, focus }: Shot,
  ) {
    const across = settings?.tilesAcross || 20;
    const art = settings?.tileSize || map?.tileWidth || 16;
    const long = Math.max(screen.width, screen.height);
    const short = Math.min(screen.width, screen.height);
    // An upright screen counts its tiles downwards, and a very wide one shows more of them.
    const ideal = Math.min(long, 2 * short) / across;
    const scale = Math.round(ideal / art);
    this.tileWidth = Math.max(Math.round(zoom * (scale >= 1 ? scale * art : ideal)), 1);
    this.artScale = this.tileWidth / art;
    const aspect = map?.tileWidth && map.tileHeight ? map.tileHeight / map.tileWidth : 1;
    this.tileHeight = Math.max(Math.round(this.tileWidth * aspect), 1);
    const area =
      bounds === undefined && map ? { x: 0, y: 0, width: map.width, height: map.height } : bounds;
    this.isBounded = Boolean(area);
    const room = clear ?? { x: 0, y: 0, width: screen.width, height: screen.height };
    const wide = { start: room.x, length: room.width, focus: focus?.x ?? screen.width / 2 };
    const high = { start: room.y, length: room.height, focus: focus?.y ?? screen.height / 2 };
    const x = origin(wide, this.tileWidth, area?.x, area?.width, middle?.x);
    const y = origin(high, this.tileHeight, area?.y, area?.height, middle?.y);
    this.x = x + Math.round((shake?.x ?? 0) * this.tileWidth);
    this.y = y + Math.round((shake?.y ?? 0) * this.tileHeight);
  }

  boxOf(x: number, y: number, width = 1, height = 1): Box {
    const { tileWidth, tileHeight } = this;
    const corner = { x: Math.round(x * tileWidth), y: Math.round(y * tileHeight) };
    return snapped(this.x + corner.x, this.y + corner.y, width * tileWidth, height * tileHeight);
  }

  pixelAt(tile: Point): Point {
    return { x: this.x + tile.x * this.tileWidth, y: this.y + tile.y * this.tileHeight };
  }

  tileAt(pixel: Point): Point {
    return { x: (pixel.x - this.x) / this.tileWidth, y: (pixel.y - this.y) / this.tileHeight };
  }

  sees({ x, y, width, height }: Box): boolean {
    return x < this.screen.width && y < this.screen.height && x + width > 0 && y + height > 0;
  }
}

/** The clear part of the screen along one axis, and the place that the camera looks through. */
interface Span {
  start: number;
  length: number;
  focus: number;
}

/** Along one axis, where tile 0 is. The span keeps within so many `tiles` from the `first`. */
function origin(span: Span, tile: number, first = 0, tiles = 0, middle?: number): number {
  const centred = Math.round(span.focus) - Math.round((middle ?? first + tiles / 2) * tile);
  if (!tiles) return middle === undefined ? 0 : centred;
  const edge = Math.round(span.start - first * tile);
  const size = Math.round(tiles * tile);
  const spare = Math.round(span.length) - size;
  if (spare < 0) return clamp(centred, edge + spare, edge);
  return edge + clamp(Math.round(span.focus - span.start - size / 2), 0, spare);
}
