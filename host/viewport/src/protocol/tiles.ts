// The channel `tiles`.

export interface TileMap {
  width: number;
  height: number;
  tileWidth?: number;
  tileHeight?: number;
  originX?: number;
  originY?: number;
  background?: string;
  renderOrder?: string | null;
  parallaxOriginX?: number;
  parallaxOriginY?: number;
  tiles?: Tile[];
  layers?: MapLayer[];
}

export interface Tile {
  kind?: string;
  color?: string;
  image?: string;
  transparent?: string;
  crop?: number[];
  index?: number;
  spacing?: number;
  offsetX?: number;
  offsetY?: number;
  fit?: boolean;
  keepAspect?: boolean;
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
  blend?: string | null;
  drawOrder?: string | null;
  image?: string;
  transparent?: string;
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
  opacity?: number;
  sortY?: number;
  anchorX?: number;
  anchorY?: number;
  text?: string;
  textStyle?: TextStyle;
  handle?: number;
  instanceX?: number;
  instanceY?: number;
}

export interface TextStyle {
  font?: string;
  size?: number;
  color?: string;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strikeout?: boolean;
  wrap?: boolean;
  kerning?: boolean;
  align?: string;
  verticalAlign?: string;
}
