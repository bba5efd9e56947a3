// Scenes, the things in them, and the camera.

import type { EffectChannels, PropertyChange, Timing } from "./effects";

export * from "./effects";

export interface StageChannels extends EffectChannels {
  things?: Record<string, Thing>;
  stage?: { level?: string; scenes?: Record<string, Scene> };
  camera?: { tilesAcross?: number; tileSize?: number; lookAhead?: number };
}

export interface Scene {
  kind?: string;
  role?: string;
  title?: string;
  background?: { color?: string; image?: string; video?: string };
  layers?: string[];
  audio?: string | string[];
}

export interface Thing {
  name?: string;
  scene?: string;
  x?: number;
  y?: number;
  yaw?: number;
  width?: number;
  height?: number;
  visible?: boolean;
  layer?: string;
  ground?: string;
  sprite?: string;
  badge?: string;
  image?: string;
  clip?: string;
  clipSince?: number;
  shape?: string;
  color?: string;
  tint?: string;
  groundColor?: string;
  opacity?: number;
  tintColor?: string;
  scale?: number;
  scaleX?: number;
  scaleY?: number;
  offsetX?: number;
  offsetY?: number;
  flipX?: boolean;
  flipY?: boolean;
  rotation?: number;
  tweens?: (PropertyChange & Timing)[];
  particles?: string;
  particlesX?: number;
  particlesY?: number;
  concealable?: boolean;
  turns?: boolean;
  upright?: boolean;
  radius?: number;
  length?: number;
  breadth?: number;
  points?: { x: number; y: number }[];
  closed?: boolean;
  hum?: string;
  pitch?: number;
}
