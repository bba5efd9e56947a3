import type { Burst, ParticleKind, Range, State, Thing } from "../protocol";
import { own } from "../support";
import type { Camera, Point } from "./camera";
import { keepDrawing, lerp, mixColors, wantsLessMotion } from "./motion";
import { setFill } from "./paint";
import type { Paint } from "./paint";
import { drawSprite, traceEllipse } from "./sprites";

const MOST_PARTICLES = 2000;
const USUAL = { count: 12, rate: 12, lifetime: 0.5, speed: [1, 3], size: 0.15 };
/** The share of them that is made for a user who wants less motion. */
const CALM_SHARE = 0.25;

/** As it was born. Where it is later follows from its age, so nothing is stepped. */
interface Particle extends Point {
  scene: string;
  kind: ParticleKind;
  velocity: Point;
  born: number;
  /** In seconds. */
  lifetime: number;
  size: number | undefined;
  spin: number;
  color: string;
}

export class Particles {
  private live: Particle[] = [];
  /** By handle, the time up to which each emitter has made its particles. */
  private readonly emitted = new Map<string, number>();
  /** How many more may be made before the next drawing. Any more would only replace them. */
  private room = MOST_PARTICLES;

  get count(): number {
    return this.live.length;
  }

  clear(): void {
    this.live = [];
    this.emitted.clear();
  }

  forgetEnded(things: State["things"], time: number): void {
    this.live = this.live.filter(({ born, lifetime }) => time < born + 1000 * lifetime);
    for (const handle of this.emitted.keys()) {
      if (!own(things, handle)?.particles) this.emitted.delete(handle);
    }
    this.room = MOST_PARTICLES;
  }

  burst(state: State, burst: Burst, scene: string, at: Point, time: number): void {
    const plain = own(state.particles ?? undefined, burst.particles);
    if (!plain) return;
    const kind = { ...plain, direction: burst.direction ?? plain.direction };
    const count = (burst.count ?? kind.count ?? USUAL.count) * (wantsLessMotion() ? CALM_SHARE : 1);
    // Each has its own part of the fan, since by chance alone a burst is often lopsided.
    for (let made = 0; made < count && this.room > 0; made++) {
      this.add(kind, scene, at, time, (made + Math.random()) / Math.ceil(count));
    }
    this.trim();
  }

  /** One that is out of view makes nothing, and catches up when it comes into view. */
  emit(paint: Paint, camera: Camera, scene: string, handle: string, thing: Thing, at: Point): void {
    const kind = own(paint.state.particles ?? undefined, thing.particles);
    if (!kind) return;
    const from = { x: at.x + (thing.particlesX ?? 0), y: at.y + (thing.particlesY ?? 0) };
    const period = 1000 / ((kind.rate ?? USUAL.rate) * (wantsLessMotion() ? CALM_SHARE : 1));
    let last = this.emitted.get(handle) ?? paint.time - period;
    if (period > 0 && mayBeSeen(camera, kind, from)) {
      last = Math.max(last, paint.time - period - 1000 * most(kind.lifetime ?? USUAL.lifetime));
      while (last + period <= paint.time && this.room > 0) {
        last += period;
        this.add(kind, scene, from, last, Math.random());
      }
      keepDrawing(paint, Math.max(last + period - paint.time, 0));
    }
    this.emitted.set(handle, last);
  }

  draw(paint: Paint, camera: Camera, scene: string): void {
    this.trim();
    this.room = MOST_PARTICLES;
    const { context } = paint;
    for (const particle of this.live) {
      const age = (paint.time - particle.born) / 1000;
      if (particle.scene !== scene || age >= particle.lifetime) continue;
      if (!mayBeSeen(camera, particle.kind, particle)) continue;
      drawParticle(paint, camera, particle, age);
      keepDrawing(paint);
    }
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
  }

  /** `aim` goes from 0 to 1 across the fan. */
  private add(kind: ParticleKind, scene: string, at: Point, born: number, aim: number): void {
    const { direction = -90, spread = 360, area = [], color = "white" } = kind;
    const angle = ((direction + spread * (aim - 0.5)) * Math.PI) / 180;
    const speed = pick(kind.speed ?? USUAL.speed);
    const colors = [color].flat();
    this.room--;
    this.live.push({
      x: at.x + (area[0] ?? 0) * (Math.random() - 0.5),
      y: at.y + (area[1] ?? 0) * (Math.random() - 0.5),
      velocity: { x: speed * Math.cos(angle), y: speed * Math.sin(angle) },
      lifetime: pick(kind.lifetime ?? USUAL.lifetime),
      size: kind.size === undefined ? undefined : pick(kind.size),
      spin: pick(kind.spin ?? 0),
      color: colors[Math.floor(Math.random() * colors.length)] ?? "white",
      ...{ scene, kind, born },
    });
  }

  private trim(): void {
    this.live.splice(0, this.live.length - MOST_PARTICLES);
  }
}

function pick(range: Range): number {
  return typeof range === "number" ? range : lerp(range[0] ?? 0, range[1] ?? 0, Math.random());
}

function most(range: Range): number {
  return typeof range === "number" ? range : (range[1] ?? 0);
}

/** Whether a particle that begins about this point can come into view. */
function mayBeSeen(camera: Camera, kind: ParticleKind, { x, y }: Point): boolean {
  const { gravity = 0, area = [], endScale = 1 } = kind;
  const seconds = most(kind.lifetime ?? USUAL.lifetime);
  const flight = (most(kind.speed ?? USUAL.speed) + (Math.abs(gravity) * seconds) / 2) * seconds;
  const reach = flight + Math.max(0, ...area) / 2 + most(kind.size ?? 2) * Math.max(endScale, 1);
  return camera.sees(camera.boxOf(x - reach, y - reach, 2 * reach, 2 * reach));
}

function drawParticle(paint: Paint, camera: Camera, particle: Particle, age: number): void {
  const { context } = paint;
  const { kind, velocity, color } = particle;
  const { gravity = 0, drag = 0, endScale = 1, endOpacity = 0, endColor } = kind;
  const part = age / particle.lifetime;
  const coasted = drag > 0.001 ? (1 - Math.exp(-drag * age)) / drag : age;
  const fallen = gravity * (drag > 0.001 ? (age - coasted) / drag : age ** 2 / 2);
  const sprite = own(paint.state.sprites, kind.sprite);
  const usual = sprite ? (sprite.width * camera.artScale) / camera.tileWidth : USUAL.size;
  const width = Math.round((particle.size ?? usual) * lerp(1, endScale, part) * camera.tileWidth);
  const height = sprite ? Math.round((width * sprite.height) / sprite.width) : width;
  const middle = camera.pixelAt({
    x: particle.x + velocity.x * coasted,
    y: particle.y + velocity.y * coasted + fallen,
  });
  const [x, y] = [Math.round(middle.x - width / 2), Math.round(middle.y - height / 2)];
  const box = { x, y, width, height };
  if (!camera.sees(box)) return;

  // It stays solid for most of its life, since a speck that is half faded is hard to see.
  context.globalAlpha = lerp(1, endOpacity, part ** 2);
  context.globalCompositeOperation = kind.glow ? "lighter" : "source-over";
  if (particle.spin) {
    context.save();
    context.translate(middle.x, middle.y);
    context.rotate((particle.spin * age * Math.PI) / 180);
    context.translate(-middle.x, -middle.y);
  }
  if (sprite) {
    drawSprite(paint, sprite, box, undefined, 1000 * age);
  } else {
    setFill(context, endColor ? mixColors(color, endColor, part) : color, "white");
    if (kind.shape === "circle") {
      traceEllipse(context, box);
      context.fill();
    } else {
      context.fillRect(x, y, width, height);
    }
  }
  if (particle.spin) context.restore();
}
