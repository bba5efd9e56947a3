import type { CDPSession, Locator } from "@playwright/test";
import { eventually, expect } from "./fixture";
import type { View } from "./fixture";

interface Point {
  x: number;
  y: number;
}

const SIZES = [
  { width: 390, height: 720 },
  { width: 360, height: 640 },
  { width: 844, height: 390 },
];
/** How long a real finger stays down for a tap. */
const TAP_MS = 100;

/** Fingers on a viewport. Unlike Playwright's tap, they stay down for a while. */
export class Phone {
  private constructor(
    private readonly view: View,
    private readonly screen: CDPSession,
  ) {}

  static async of(view: View): Promise<Phone> {
    return new Phone(view, await view.page.context().newCDPSession(view.page));
  }

  async atEachSize(play: (round: number) => Promise<void>): Promise<void> {
    const { page } = this.view;
    for (const [round, size] of SIZES.entries()) {
      await page.setViewportSize(size);
      await expect(page.locator("#picture")).toHaveAttribute("width", `${size.width}`);
      await play(round);
    }
  }

  async touch(
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    ...points: Point[]
  ): Promise<void> {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async tapAt(point: Point, ending: "touchEnd" | "touchCancel" = "touchEnd"): Promise<void> {
    const down = this.touch("touchStart", point);
    await new Promise((resolve) => setTimeout(resolve, TAP_MS));
    await Promise.all([down, this.touch(ending)]);
  }

  async tap(target: Locator): Promise<void> {
    await target.scrollIntoViewIfNeeded();
    await this.tapAt(await this.pointOn(target));
  }

  /** Taps a button of the topmost menu. */
  async choose(text: string | RegExp): Promise<void> {
    await this.tap(this.view.menu.locator("button", { hasText: text }).first());
  }

  async tapTile(x: number, y: number): Promise<void> {
    await this.reveal(x, y);
    await this.tapAt(await this.view.pointOf(x + 0.5, y + 0.5));
  }

  async drag(from: Point, to: Point): Promise<void> {
    await Promise.all([
      this.touch("touchStart", from),
      this.touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }),
      this.touch("touchMove", to),
      this.touch("touchEnd"),
    ]);
  }

  /** Drags the map until nothing covers this tile. */
  async reveal(x: number, y: number): Promise<void> {
    await eventually(async () => {
      if (!(await this.coversOf(x, y)).length) return [];
      const tile = await this.view.pointOf(x + 0.5, y + 0.5);
      const { width = 0, height = 0 } = this.view.page.viewportSize() ?? {};
      const from = { x: 0.45 * width, y: 0.4 * height };
      const pull = (gap: number) => Math.max(-130, Math.min(gap, 130));
      const to = { x: from.x + pull(from.x - tile.x), y: from.y + pull(from.y - tile.y) };
      await this.drag(from, to);
      return this.coversOf(x, y);
    }, `a drag uncovers ${x}, ${y}`).toEqual([]);
  }

  /** `across` and `down` run from -1 to 1 over its box. */
  async pointOn(target: Locator, across = 0, down = 0): Promise<Point> {
    await expect(target).toBeVisible();
    const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
    return { x: x + (width * (1 + across)) / 2, y: y + (height * (1 + down)) / 2 };
  }

  /** What lies over the middle of a tile, plain panels included. */
  async coversOf(x: number, y: number): Promise<string[]> {
    await this.view.settle();
    return this.view.page.evaluate(
      (tile) => {
        const at = kithost.renderer.pointOf(tile) ?? { x: -1, y: -1 };
        if (at.x < 4 || at.y < 4 || at.x > innerWidth - 4 || at.y > innerHeight - 4) {
          return ["the edge of the screen"];
        }
        const covers = ".panel, #touch .pad, #touch button, #open-saves";
        return [...document.querySelectorAll<HTMLElement>(covers)]
          .filter((node) => {
            const { left, right, top, bottom } = node.getBoundingClientRect();
            return at.x > left - 4 && at.x < right + 4 && at.y > top - 4 && at.y < bottom + 4;
          })
          .map((node) => node.dataset.panel ?? (node.innerText || node.id || node.className));
      },
      { x: x + 0.5, y: y + 0.5 },
    );
  }

  async expectHeroInView(): Promise<void> {
    await eventually(async () => {
      const { x = NaN, y = NaN, turns } = (await this.view.thing()) ?? {};
      return turns ? this.coversOf(x - 0.5, y - 0.5) : this.coversOf(x, y);
    }, "what covers the hero").toEqual([]);
  }

  /** Every control is big enough, in reach and well named, and no panel lies over another. */
  async expectUsable(): Promise<void> {
    await eventually(() => this.view.page.evaluate(faultsOfLayout)).toEqual([]);
  }
}

/** In the page. */
function faultsOfLayout(): string[] {
  const faults: string[] = [];
  const shown = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter(
      (node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest("[inert]"),
    );
  const nameOf = (node: HTMLElement) =>
    node.dataset.panel ?? (node.innerText || node.id || node.className);

  for (const control of shown(".panel button, .panel .close, #touch .pad, #touch .others button")) {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${nameOf(control)} is small`);
    if (/^[a-z_]+$/.test(control.innerText)) faults.push(`${nameOf(control)} is a raw id`);
    const isOnTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const scrolls = control.closest(".more-above, .more-below");
    if (!isOnTop && !scrolls) faults.push(`${nameOf(control)} is covered`);
  }

  const savesTab = shown("#game:not(:has(dialog)) #open-saves");
  const parts = [...shown(".panel, #touch .pad, #touch .others button"), ...savesTab];
  for (const [index, part] of parts.entries()) {
    const a = part.getBoundingClientRect();
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
      faults.push(`${nameOf(part)} is off the screen`);
    }
    const echo = /\b(\p{L}{3,}) +\1\b/iu.exec(part.innerText);
    if (echo) faults.push(`${nameOf(part)} says "${echo[0]}"`);
    const body = part.querySelector(".body");
    const overflows = body && body.scrollHeight > body.clientHeight + 12;
    if (overflows && !part.matches(".more-above, .more-below")) {
      faults.push(`${nameOf(part)} scrolls with no sign`);
    }
    for (const other of parts.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (overlaps) faults.push(`${nameOf(part)} overlaps ${nameOf(other)}`);
    }
  }
  return faults;
}
