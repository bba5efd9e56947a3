// Sprites, sounds, music and the theme.

export interface ArtChannels {
  sprites?: Record<string, Sprite>;
  sounds?: Record<string, Sound>;
  volume?: number;
  music?: { sound?: string; fade?: number; volume?: number } | null;
  theme?: Theme | null;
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
  durationMs?: number;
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
  files?: string[];
  gain?: number;
  pitch?: number;
  pitchVariation?: number;
  wave?: string;
  frequency?: number;
  duration?: number;
  slide?: number;
}

/** The data of an event whose role is `sound`. */
export interface SoundCue {
  sound?: string;
  pitch?: number;
  gain?: number;
}

export interface Theme {
  font?: string;
  headingFont?: string;
  fontPixels?: number;
  scale?: number;
  colors?: Record<string, string>;
  /** By part of the page, and then by state. */
  frames?: Record<string, Record<string, NineSlice>>;
}

export interface NineSlice {
  src: string;
  crop?: number[];
  slice?: number[];
  padding?: number[];
  scale?: number;
  repeat?: boolean;
}
