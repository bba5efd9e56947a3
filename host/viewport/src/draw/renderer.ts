import type { Assets } from "../assets";
import type { Connection } from "../connection";
import { context2d, levelOf, own, sceneOf, tickMs, touches, visibleScenes } from "../support";
import { Camera } from "./camera";
import type { Point } from "./camera";
import { Lines } from "./lines";
import { lookOf } from "./look";
import type { Paint } from "./paint";
import { Poses } from "./poses";
import { drawBackground, drawLevel } from "./scene";
import { artBox, extentOf, reachOf } from "./things";
import type { Figure } from "./things";

const FADE_MS = 450;
/** A frame comes every second, so the tick is never guessed for much longer. */
const LONGEST_GUESS_MS = 1500;
/** How long the camera takes to swing ahead, so that a jolt does not shake it. */
const LEAD_MS = 600;

/** Draws the visible scenes, and only when they would look different. */
export class Renderer {
  private readonly context: CanvasRenderingContext2D;
  private readonly poses = new Poses();
  private readonly lines = new Lines();
  private lead = { x: 0, y: 0, at: 0 };
  private camera: Camera | undefined;
  private pointer: Point | undefined;
  private videos = new Set<HTMLVideoElement>();
  private setting: string | undefined;
  private dueAt = Infinity;
  private heardAt = 0;
  private time = 0;
  private lastNow = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly fade: HTMLElement,
    private readonly connection: Connection,
    private readonly assets: Assets,
  ) {
    this.context = context2d(canvas, false);
    assets.onProgress(() => this.invalidate());
    connection.on("snapshot", () => {
      this.poses.clear();
      this.follow(true);
    });
    connection.on("frame", (frame) => {
      const drawn = ["clock", "tiles", "camera", "sprites", "you"];
      if (touches(frame, ...drawn)) this.invalidate();
      this.follow(touches(frame, "things", "stage", "scenes"));
    });
  }

  /** Highlights the tile under this point of the window, or none. */
  point(client: Point | undefined): void {
    const before = this.pointedTile();
    this.pointer = client;
    const after = this.pointedTile();
    if (before?.x !== after?.x || before?.y !== after?.y) this.invalidate();
  }

  /** Where a point of the window is in the level, in tiles. */
  tileAt(client: Point): Point | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return this.camera?.tileAt({
      x: ((client.x - left) * this.canvas.width) / width,
      y: ((client.y - top) * this.canvas.height) / height,
    });
  }

  /** The reverse of `tileAt`. */
  pointOf(tile: Point): Point | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const box = this.camera?.boxOf(tile.x, tile.y);
    if (!box) return undefined;
    return {
      x: left + (box.x * width) / this.canvas.width,
      y: top + (box.y * height) / this.canvas.height,
    };
  }

  /** Whether everything is drawn where the state has it. */
  get settled(): boolean {
    const you = this.poses.at(`${this.connection.state.you?.handle}`, this.lastNow);
    return this.dueAt > 0 && !you?.moving;
  }

  animate(now: number): void {
    if (!this.connection.state.clock?.paused) this.time += now - this.lastNow;
    this.lastNow = now;
    const width = Math.max(Math.round(this.canvas.clientWidth * devicePixelRatio), 1);
    const height = Math.max(Math.round(this.canvas.clientHeight * devicePixelRatio), 1);
    if (width !== this.canvas.width || height !== this.canvas.height) {
      Object.assign(this.canvas, { width, height });
      this.invalidate();
    }
    if (now >= this.dueAt) this.draw(now);
  }

  private invalidate(): void {
    this.dueAt = 0;
  }

  private follow(changed: boolean): void {
    this.heardAt = performance.now();
    if (!changed) return;
    const { state, tick } = this.connection;
    this.poses.update(state, tick, this.heardAt);
    this.invalidate();
  }

  private draw(now: number): void {
    const { context, assets } = this;
    const { state } = this.connection;
    this.dueAt = Infinity;
    const paint: Paint = {
      context,
      state,
      assets,
      time: this.time,
      changesIn: (milliseconds) => (this.dueAt = Math.min(this.dueAt, now + milliseconds)),
    };
    context.fillStyle = "#14111c";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);

    const videos = new Set<HTMLVideoElement>();
    const ids = visibleScenes(state);
    const level = levelOf(state);
    const played = level !== undefined && ids.includes(level) ? level : ids.at(-1);
    this.camera = undefined;
    for (const id of ids) {
      const scene = own(state.stage?.scenes, id) ?? {};
      const camera = this.cameraFor(id, paint, now);
      if (id === played) this.camera = camera;
      const video = drawBackground(paint, scene, camera.map);
      if (video) videos.add(video);
      const figures = this.figuresIn(id, paint, camera, now);
      const pointed = id === played ? this.pointedTile() : undefined;
      drawLevel(paint, camera, scene, figures, this.tickAt(now), pointed);
    }
    this.lines.forgetUnused();
    this.playOnly(videos);
    this.fadeInto(ids[0]);
  }

  private cameraFor(scene: string, paint: Paint, now: number): Camera {
    const { state } = this.connection;
    const handle = `${state.you?.handle}`;
    const you = own(state.things, handle);
    const pose = you && sceneOf(you, levelOf(state)) === scene && this.poses.at(handle, now);
    const map = own(state.tiles, scene) ?? undefined;
    if (!pose) return new Camera(this.canvas, state.camera, map, undefined);
    const { x, y, width, height } = extentOf(you, pose);
    const lead = this.leadBy(pose.velocity, paint, now);
    const middle = { x: x + width / 2 + lead.x, y: y + height / 2 + lead.y };
    return new Camera(this.canvas, state.camera, map, middle);
  }

  private leadBy(velocity: Point, paint: Paint, now: number): Point {
    const seconds = paint.state.camera?.lookAhead ?? 0;
    const [x, y] = [velocity.x * seconds, velocity.y * seconds];
    // After a rest, the time since the last drawing says nothing of how long it has been moving.
    const left = Math.exp(-Math.min(now - this.lead.at, LEAD_MS / 4) / LEAD_MS);
    this.lead = { x: x + (this.lead.x - x) * left, y: y + (this.lead.y - y) * left, at: now };
    if (Math.hypot(this.lead.x - x, this.lead.y - y) > 0.02) paint.changesIn(0);
    return this.lead;
  }

  private figuresIn(scene: string, paint: Paint, camera: Camera, now: number): Figure[] {
    const { things = {}, you } = paint.state;
    const level = levelOf(paint.state);
    const figures: Figure[] = [];
    for (const [handle, thing] of Object.entries(things)) {
      if (thing.visible === false || sceneOf(thing, level) !== scene) continue;
      const pose = this.poses.at(handle, now);
      if (!pose) continue;
      const { x, y, width, height } = extentOf(thing, pose);
      const box = camera.boxOf(x, y, width, height);
      const look = lookOf(thing);
      const art = artBox(paint, camera, thing, box, look);
      const line = thing.points && this.lines.of(handle, thing, paint, camera);
      const figure = { thing, box, art, pose, look, line, isYou: handle === `${you?.handle}` };
      if (pose.moving) paint.changesIn(0);
      if (line || camera.sees(reachOf(figure, camera))) figures.push(figure);
    }
    return figures;
  }

  private tickAt(now: number): number {
    const { state, tick } = this.connection;
    if (state.clock?.running === false || state.clock?.paused) return tick;
    return tick + Math.min(Math.max(now - this.heardAt, 0), LONGEST_GUESS_MS) / tickMs(state);
  }

  private pointedTile(): Point | undefined {
    const map = this.camera?.map;
    const at = this.pointer && this.tileAt(this.pointer);
    if (!map || !at || at.x < 0 || at.y < 0 || at.x >= map.width || at.y >= map.height) return;
    return { x: Math.floor(at.x), y: Math.floor(at.y) };
  }

  private playOnly(videos: Set<HTMLVideoElement>): void {
    for (const video of this.videos) if (!videos.has(video)) video.pause();
    for (const video of videos) {
      if (this.videos.has(video)) continue;
      video.currentTime = 0;
      video.play().catch((error: unknown) => console.warn("A video did not start.", error));
    }
    this.videos = videos;
  }

  /** A scene that is only pushed over the others brings no fade. */
  private fadeInto(setting: string | undefined): void {
    if (setting === this.setting) return;
    this.setting = setting;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.fade.animate({ opacity: [1, 0] }, { duration: FADE_MS, easing: "ease-in" });
  }
}
