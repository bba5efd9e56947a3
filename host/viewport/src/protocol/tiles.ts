// The channel `tiles`.

export interface TileMap {
  width: number;
  height: number;
  tileWidth?: number;
  tileHeight?: number;
  originX?: number;
  originY?: number;
  background?: string;
  tiles?: Tile[];
  layers?: MapLayer[];
}

export interface Tile {
  kind?: string;
  color?: string;
  image?: string;
  transparent?: string;
  crop?: number[];
  offsetX?: number;
  offsetY?: number;
  fit?: boolean;
  frames?: { tile: number; milliseconds: number }[];
}

export interface MapLayer {
  name?: string;
  visible?: boolean;
  opacity?: number;
  offsetX?: number;
  offsetY?: number;
  parallaxX?: number;
  parallaxY?: number;
  tint?: string;
  image?: string;
  repeatX?: boolean;
  repeatY?: boolean;
  cells?: number[];
  flips?: number[];
  objects?: MapObject[];
}

export interface MapObject {
  role?: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation?: number;
  visible?: boolean;
  tile?: number;
  flip?: number;
  text?: string;
}
