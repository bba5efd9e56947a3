import type { State, TileMap } from "../protocol";
import { clamp } from "../support";
import { snapped } from "./paint";
import type { Box } from "./paint";

export interface Point {
  x: number;
  y: number;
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

  constructor(
    readonly screen: { width: number; height: number },
    settings: State["camera"],
    readonly map: TileMap | undefined,
    followed: Point | undefined,
  ) {
    const across = settings?.tilesAcross || 20;
    const art = settings?.tileSize || map?.tileWidth || 16;
    const long = Math.max(screen.width, screen.height);
    const short = Math.min(screen.width, screen.height);
    // An upright screen counts its tiles downwards, and a very wide one shows more of them.
    const ideal = Math.min(long, 2 * short) / across;
    const scale = Math.round(ideal / art);
    this.tileWidth = scale >= 1 ? scale * art : Math.max(Math.round(ideal), 1);
    this.artScale = this.tileWidth / art;
    const aspect = map?.tileWidth && map.tileHeight ? map.tileHeight / map.tileWidth : 1;
    this.tileHeight = Math.max(Math.round(this.tileWidth * aspect), 1);
    this.x = origin(screen.width, this.tileWidth, map?.width, followed?.x);
    this.y = origin(screen.height, this.tileHeight, map?.height, followed?.y);
  }

  boxOf(x: number, y: number, width = 1, height = 1): Box {
    const { tileWidth, tileHeight } = this;
    const corner = { x: Math.round(x * tileWidth), y: Math.round(y * tileHeight) };
    return snapped(this.x + corner.x, this.y + corner.y, width * tileWidth, height * tileHeight);
  }

  tileAt(pixel: Point): Point {
    return { x: (pixel.x - this.x) / this.tileWidth, y: (pixel.y - this.y) / this.tileHeight };
  }

  sees({ x, y, width, height }: Box): boolean {
    return x < this.screen.width && y < this.screen.height && x + width > 0 && y + height > 0;
  }
}

function origin(screen: number, tile: number, tiles?: number, followed?: number): number {
  const centred = Math.round(screen / 2) - Math.round((followed ?? (tiles ?? 0) / 2) * tile);
  if (!tiles) return followed === undefined ? 0 : centred;
  const spare = screen - tiles * tile;
  return spare >= 0 ? Math.round(spare / 2) : clamp(centred, spare, 0);
}
