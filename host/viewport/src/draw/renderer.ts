import type { Assets } from "../assets";
import type { Connection } from "../connection";
import { Clearing } from "../menus/clearing";
import type { Frame, Thing } from "../protocol";
import { context2d, levelOf, own, sceneOf, tickMs, touches, visibleScenes } from "../support";
import type { Camera, Point } from "./camera";
import { Effects } from "./effects";
import { Fades } from "./fades";
import { Framer } from "./framer";
import { Lines } from "./lines";
import { keepDrawing } from "./motion";
import { isOverlayChannel, Overlays } from "./overlays";
import type { Box, Paint } from "./paint";
import { Poses } from "./poses";
import type { Departure, Pose } from "./poses";
import { drawBackground, drawLevel } from "./scene";
import { forgetStamps } from "./stamps";
import { artBox, extentOf, middleOf, reachOf } from "./things";
import type { Figure } from "./things";
import { hasLoops, loopsFar } from "./tweens";

/** A change to any of these needs a new drawing. */
const DRAWN = ["clock", "tiles", "camera", "sprites", "you", "framing", "particles"];
/** A frame comes every second, so the tick is never guessed for much longer. */
const LONGEST_GUESS_MS = 1500;

/** Draws the visible scenes, and only when they would look different. */
export class Renderer {
  readonly effects: Effects;
  private readonly context: CanvasRenderingContext2D;
  private readonly poses = new Poses();
  private readonly lines = new Lines();
  private readonly framer: Framer;
  private readonly fades: Fades;
  private readonly clearing: Clearing;
  private played: string | undefined;
  private camera: Camera | undefined;
  /** Of the scene that is being played, as it was last drawn. */
  private figures: Figure[] = [];
  private pointer: Point | undefined;
  private videos = new Set<HTMLVideoElement>();
  private dueAt = Infinity;
  private heardAt = 0;
  private heardTick = 0;
  /** The clock of animations, which the inspector's pause stops. */
  private time = 0;
  private lastNow = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    fade: HTMLElement,
    private readonly connection: Connection,
    private readonly assets: Assets,
  ) {
    this.context = context2d(canvas, false);
    this.framer = new Framer(canvas, this.poses);
    this.clearing = new Clearing(canvas);
    this.fades = new Fades(fade);
    this.effects = new Effects(this.framer, this.fades);
    assets.onProgress(() => {
      forgetStamps();
      this.invalidate();
    });
    connection.on("snapshot", () => {
      this.poses.clear();
      this.effects.clear();
      forgetStamps();
      this.follow(true);
    });
    connection.on("frame", (frame) => this.hear(frame));
  }

  /** Highlights the tile under this point of the window, or none. */
  point(client: Point | undefined): void {
    const before = this.pointedTile();
    this.pointer = client;
    const after = this.pointedTile();
    if (before?.x !== after?.x || before?.y !== after?.y) this.invalidate();
  }

  /** Drags the level by so many pixels of the window, as far as it has more to show. */
  pan(by: Point): void {
    const [from, to] = [this.tileAt({ x: 0, y: 0 }), this.tileAt(by)];
    if (!from || !to || this.played === undefined) return;
    this.framer.pan.move(this.played, { x: from.x - to.x, y: from.y - to.y });
    this.invalidate();
  }

  /** Whether the game steers by where the pointer is, so that a drag is the game's own. */
  get followsPointer(): boolean {
    const axes = Object.values(this.connection.state.controls?.axes ?? {});
    return axes.some(({ pointer }) => pointer === "x" || pointer === "y");
  }

  /** Where a point of the window is in the level, in tiles. */
  tileAt(client: Point): Point | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return this.camera?.tileAt({
      x: ((client.x - left) * this.canvas.width) / width,
      y: ((client.y - top) * this.canvas.height) / height,
    });
  }

  /** The handle of the thing at a point of the window. Of several, the smallest. */
  thingAt(client: Point): string | undefined {
    const tile = this.tileAt(client);
    const at = tile && this.camera?.pixelAt(tile);
    if (!at) return undefined;
    const holds = ({ x, y, width, height }: Box) =>
      at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;
    const areaOf = ({ art }: Figure) => art.width * art.height;
    const found = this.figures.filter(({ art, box }) => holds(art) || holds(box));
    return found.sort((a, b) => areaOf(b) - areaOf(a)).at(-1)?.handle;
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
    const isPanning = this.framer.isMoving && !this.connection.state.clock?.paused;
    return this.dueAt > 0 && !you?.moving && !isPanning && !this.clearing.isMoving;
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
    if (this.clearing.measure()) this.invalidate();
    const keepsPicture = this.fades.update(this.connection.state, now, this.time);
    if (now >= this.dueAt && !keepsPicture) this.draw(now);
  }

  private invalidate(): void {
    this.dueAt = 0;
  }

  private hear(frame: Frame): void {
    const { state } = this.connection;
    // Each step of a paused game moves its animations on by a tick.
    const wasPaused = state.clock?.paused && !touches(frame, "clock");
    const stepped = wasPaused ? frame.tick - this.heardTick : 0;
    this.time += stepped * tickMs(state);
    const gone = this.follow(touches(frame, "things", "stage", "scenes"));
    const hasStarted = this.effects.hear(state, frame.events ?? [], gone, this.time);
    if (touches(frame, "sprites")) forgetStamps();
    const hasOverlay = frame.changes?.some(([[key]]) => isOverlayChannel(key));
    if (stepped || hasStarted || hasOverlay || touches(frame, ...DRAWN)) this.invalidate();
  }

  /** Gives the things that have gone. */
  private follow(changed: boolean): Map<string, Departure> {
    const { state, tick } = this.connection;
    this.heardAt = performance.now();
    this.heardTick = tick;
    if (!changed) return new Map();
    this.invalidate();
    return this.poses.update(state, tick, this.heardAt);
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
    const clear = this.clearing.at(paint, now);
    this.played = played;
    this.camera = undefined;
    for (const id of ids) {
      const scene = own(state.stage?.scenes, id) ?? {};
      const camera = this.framer.cameraFor(id, paint, now, clear);
      if (id === played) this.camera = camera;
      const video = drawBackground(paint, scene, camera.map);
      if (video) videos.add(video);
      const overlays = new Overlays(state, id, camera);
      const { figures, middles } = this.figuresIn(id, paint, camera, overlays, now);
      if (id === played) this.figures = figures;
      const pointed = id === played ? this.pointedTile() : undefined;
      drawLevel(paint, camera, scene, figures, this.tickAt(now), pointed);
      this.effects.particles.draw(paint, camera, id);
      this.effects.texts.draw(paint, camera, id);
      overlays.draw(paint, (handle) => middles.get(handle));
    }
    this.lines.forgetUnused();
    this.playOnly(videos);
    this.framer.keepOnly(ids);
  }

  /** The figures of the things that are not hidden, and by handle the middle of each. */
  private figuresIn(scene: string, paint: Paint, camera: Camera, overlays: Overlays, now: number) {
    const { things = {}, you } = paint.state;
    const { tweens, particles } = this.effects;
    const figures: Figure[] = [];
    const middles = new Map<string, Point>();
    const add = (handle: string, thing: Thing, pose: Pose | undefined) => {
      if (!pose || thing.visible === false) return;
      if (pose.moving) paint.changesIn(0);
      const extent = extentOf(thing, pose);
      const middle = middleOf(extent);
      if (thing.concealable && overlays.conceals(middle)) return;
      middles.set(handle, middle);
      if (thing.particles) particles.emit(paint, camera, scene, handle, thing, middle);
      const box = camera.boxOf(extent.x, extent.y, extent.width, extent.height);
      const look = tweens.lookAt(paint, handle, thing);
      const art = artBox(paint, camera, thing, box, look);
      const line = thing.points && this.lines.of(handle, thing, paint, camera);
      const isYou = handle === `${you?.handle}`;
      const figure = { handle, thing, box, art, pose, look, line, isYou };
      figures.push(figure);
      if (hasLoops(thing) && (line || loopsFar(thing) || camera.sees(reachOf(figure, camera)))) {
        keepDrawing(paint);
      }
    };
    const level = levelOf(paint.state);
    for (const [handle, thing] of Object.entries(things)) {
      if (sceneOf(thing, level) === scene) add(handle, thing, this.poses.at(handle, now));
    }
    for (const [handle, gone] of this.effects.lingeringAt(paint.time)) {
      if (gone.scene === scene && !own(things, handle)) add(handle, gone.thing, gone.pose);
    }
    return { figures, middles };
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
}
