// What animates or covers the picture: its channels, and the data of its events by role.

export interface EffectChannels {
  particles?: Record<string, ParticleKind> | null;
  /** By visible scene. */
  framing?: Record<string, Framing>;
  screen?: { color?: string; opacity?: number; shake?: number } | null;
}

/** By visible scene. Any number of kits may each have such a channel. */
export type OverlayChannels = Record<`overlay-${string}`, Record<string, Overlay> | undefined>;

/** A number, or [least, most]. */
export type Range = number | number[];

export interface ParticleKind {
  count?: number;
  rate?: number;
  lifetime?: Range;
  speed?: Range;
  size?: Range;
  spin?: Range;
  direction?: number;
  spread?: number;
  area?: number[];
  gravity?: number;
  drag?: number;
  color?: string | string[];
  endColor?: string;
  endScale?: number;
  endOpacity?: number;
  shape?: string;
  sprite?: string;
  glow?: boolean;
}

export interface Framing {
  target?: number;
  at?: number[];
  offset?: number[];
  bounds?: number[];
  zoom?: number;
  smoothing?: number;
  fadeColor?: string;
  fadeDuration?: number;
}

export interface Overlay {
  order?: number;
  cells?: OverlayCells | null;
  shapes?: OverlayShape[];
}

export interface OverlayCells {
  /** The letter `a` stands for the first. */
  palette?: { color?: string; opacity?: number; conceals?: boolean }[];
  /** The letter of every cell that no patch has. */
  outside?: string;
  smooth?: boolean;
  patches?: Record<string, CellPatch> | CellPatch[];
}

export interface CellPatch {
  x?: number;
  y?: number;
  width?: number;
  /** A letter for each cell in reading order. A number before a letter repeats it. */
  runs?: string;
}

export interface OverlayShape {
  type?: string;
  /** With a handle, x and y are from that thing's middle. */
  thing?: number;
  x?: number;
  y?: number;
  radius?: number;
  width?: number;
  height?: number;
  points?: { x: number; y: number }[];
  color?: string;
  fill?: number;
}

/** Times are in seconds. */
export interface Timing {
  duration?: number;
  delay?: number;
  easing?: string;
  yoyo?: boolean;
}

/** An end that is missing is the thing's own value. */
export interface PropertyChange {
  property: string;
  from?: number | string | null;
  to?: number | string | null;
}

/** A point, or a thing and where it stood. With no scene, where the thing was last seen. */
export interface Spot {
  thing?: number;
  scene?: string;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
}

export interface FloatingText extends Spot {
  text?: string;
  color?: string;
  size?: number;
  rise?: number;
  duration?: number;
}

export interface Burst extends Spot {
  particles?: string;
  count?: number | null;
  direction?: number | null;
}

export type Tween = Timing & { thing?: number; changes?: PropertyChange[]; repeat?: number };

export type EffectEvent = { data: { to?: string | number | null } } & (
  | { role: "tween"; data: Tween }
  | { role: "tween-stop"; data: { thing?: number } }
  | { role: "flash"; data: { thing?: number; color?: string; duration?: number } }
  | { role: "floating-text"; data: FloatingText }
  | { role: "burst"; data: Burst }
  | { role: "camera-move"; data: Timing & { scene?: string } }
  | { role: "shake"; data: { strength?: number; duration?: number } }
  | { role: "fade"; data: { color?: string; from?: number; duration?: number } }
);
