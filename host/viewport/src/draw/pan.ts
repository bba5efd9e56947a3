import type { Camera, Point, Shot } from "./camera";
import { keepDrawing } from "./motion";
import type { Paint } from "./paint";

const RETURN_MS = 150;
/** In tiles. */
const NEAR = 0.05;

interface Drag {
  scene: string;
  /** In tiles, from where the camera would be. */
  offset: Point;
  /** Where the camera's subject was. */
  subject?: Point;
  returnedAt?: number;
}

/** How far the player has dragged the map. It glides back when what the camera follows moves. */
export class Pan {
  private drag: Drag | undefined;

  get isReturning(): boolean {
    return this.drag?.returnedAt !== undefined;
  }

  clear(): void {
    this.drag = undefined;
  }

  keepOnly(scenes: string[]): void {
    if (this.drag && !scenes.includes(this.drag.scene)) this.clear();
  }

  /** Moves the view by so many tiles. */
  move(scene: string, by: Point): void {
    const { x, y } = this.drag?.scene === scene ? this.drag.offset : { x: 0, y: 0 };
    this.drag = { scene, offset: { x: x + by.x, y: y + by.y } };
  }

  apply(
    scene: string,
    shot: Shot & { focus: Point },
    cameraOf: (shot: Shot) => Camera,
    paint: Paint,
    now: number,
  ): Shot {
    const { drag } = this;
    if (drag?.scene !== scene) return shot;
    const { middle: subject, focus } = shot;
    const was = (drag.subject ??= subject);
    if (subject && was && Math.hypot(subject.x - was.x, subject.y - was.y) > NEAR) {
      drag.returnedAt ??= now;
    }
    const left = Math.exp(-(now - (drag.returnedAt ?? now)) / RETURN_MS);
    const camera = cameraOf(shot);
    const home = camera.tileAt(focus);
    const middle = { x: home.x + drag.offset.x * left, y: home.y + drag.offset.y * left };
    // What is dragged past an edge is forgotten, so the way back begins at once.
    const reached = cameraOf({ ...shot, middle }).tileAt(focus);
    // That is in whole pixels, which would stall the last of the way back.
    const { x, y } = this.isReturning ? middle : reached;
    drag.offset = { x: x - home.x, y: y - home.y };
    const isHome = this.isReturning && Math.hypot(drag.offset.x, drag.offset.y) < 4 * NEAR;
    if (isHome || !camera.isBounded) {
      this.clear();
      return shot;
    }
    if (this.isReturning) {
      drag.returnedAt = now;
      keepDrawing(paint);
    }
    return { ...shot, middle };
  }
}
