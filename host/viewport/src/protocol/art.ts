// Sprites and sounds.

export interface ArtChannels {
  sprites?: Record<string, Sprite>;
  sounds?: Record<string, Sound>;
  volume?: number;
}

export type SpriteLayer = { x?: number; y?: number } & (
  | { type: "rect"; width?: number; height?: number; color?: string }
  | { type: "circle"; radius?: number; color?: string }
  | {
      type: "image";
      src: string;
      crop?: number[];
      width?: number;
      height?: number;
      flip?: boolean;
      fromRight?: boolean;
    }
);

export interface SpriteFrame {
  durationTicks?: number;
  layers?: SpriteLayer[];
}

export interface Clip {
  frames?: SpriteFrame[];
  loop?: boolean;
}

export interface Sprite extends Clip {
  width: number;
  height: number;
  clips?: Record<string, Clip>;
  strokes?: Stroke[];
}

export interface Stroke {
  width?: number;
  margin?: number;
  color?: string;
  src?: string;
  repeat?: number;
  dash?: number[];
}

export interface Sound {
  src?: string;
  gain?: number;
  wave?: string;
  frequency?: number;
  duration?: number;
  slide?: number;
}
