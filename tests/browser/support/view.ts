import { expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import type { Assets } from "../../../host/viewport/src/assets";
import type { Connection } from "../../../host/viewport/src/connection";
import type { Renderer } from "../../../host/viewport/src/draw/renderer";
import type { State, Thing } from "../../../host/viewport/src/protocol";
import type { Replayed } from "../../../host/web/src/messages";

declare global {
  /** In the page. */
  const kithost: {
    connection: Connection;
    assets: Assets;
    renderer: Renderer;
    /** Only on the web. */
    replay(recording: Uint8Array): Promise<Replayed>;
  };
}

export interface Sent {
  type: string;
  verb?: string;
  args?: { pressed?: string[]; released?: string[]; axes?: Record<string, number>; at?: number[] };
}

/** As `expect.poll`, but asking often. */
export function eventually<T>(read: () => T | Promise<T>, message?: string) {
  return expect.poll(read, { intervals: [10, 20, 40], message });
}

/** One viewport. */
export class View {
  /** Every message that it has sent to the host. */
  readonly sent: Sent[] = [];
  /** The console's errors. A test fails unless this is empty at its end. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (line) => {
      // The browser itself logs each attempt to reach a host that has been stopped.
      const isRetry = /^WebSocket connection .* net::ERR_|ERR_CONNECTION_REFUSED$/.test(line.text());
      if (line.type() === "error" && !isRetry) this.errors.push(line.text());
    });
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) =>
        this.sent.push(JSON.parse(payload.toString()) as Sent),
      );
    });
  }

  /** The topmost modal panel. */
  get menu(): Locator {
    return this.page.locator('#panels dialog[aria-modal="true"]');
  }

  get focused(): Locator {
    return this.page.locator(":focus");
  }

  get notices(): Locator {
    return this.page.locator("#notices");
  }

  panel(id: string): Locator {
    return this.page.locator(`[data-panel="${id}"]`);
  }

  async state(): Promise<State> {
    // As text, which crosses from the page far faster.
    return JSON.parse(
      await this.page.evaluate(() => JSON.stringify(kithost.connection.state)),
    ) as State;
  }

  tick(): Promise<number> {
    return this.page.evaluate(() => kithost.connection.tick);
  }

  /** The thing of this name, or else the viewport's own actor. */
  thing(name?: string): Promise<Thing | undefined> {
    return this.page.evaluate((wanted) => {
      const { things = {}, you } = kithost.connection.state;
      return wanted
        ? Object.values(things).find((each) => each.name === wanted)
        : things[`${you?.handle}`];
    }, name);
  }

  async position(name?: string): Promise<(number | undefined)[]> {
    const thing = await this.thing(name);
    return [thing?.x, thing?.y];
  }

  /** The ids of the visible scenes, bottom first. */
  scenes(): Promise<string[]> {
    return this.page.evaluate(() =>
      (kithost.connection.state.scenes ?? []).filter(({ visible }) => visible).map(({ id }) => id),
    );
  }

  /** Calls a verb as a player, or with `tool` as the inspector would. */
  command(verb: string, args: object = {}, tool = false): Promise<unknown> {
    const message = { type: "command", verb, args, ...(tool && { tool }) };
    return this.page.evaluate((each) => kithost.connection.request(each), message);
  }

  /** Waits until the assets have come and the camera has caught up with the actor. */
  async settle(): Promise<void> {
    await this.page.waitForFunction(
      () => !kithost.connection.state.loading && kithost.assets.settled && kithost.renderer.settled,
    );
  }

  /** The point of the window at a place in the level, in tiles. */
  async pointOf(x: number, y: number): Promise<{ x: number; y: number }> {
    await this.settle();
    const point = await this.page.evaluate((tile) => kithost.renderer.pointOf(tile), { x, y });
    if (!point) throw new Error("No level is drawn.");
    return point;
  }

  async clickTile(x: number, y: number, button: "left" | "right" = "left"): Promise<void> {
    const point = await this.pointOf(x + 0.5, y + 0.5);
    await this.page.mouse.click(point.x, point.y, { button });
  }

  /** The colour that is drawn at a place in the level, as "#rrggbb". */
  async colorAt(x: number, y: number): Promise<string> {
    return this.page.evaluate(
      (point) => {
        const context = document.querySelector<HTMLCanvasElement>("#picture")?.getContext("2d");
        const pixel = context?.getImageData(
          point.x * devicePixelRatio,
          point.y * devicePixelRatio,
          1,
          1,
        );
        return `#${[...(pixel?.data ?? [])]
          .slice(0, 3)
          .map((each) => each.toString(16).padStart(2, "0"))
          .join("")}`;
      },
      await this.pointOf(x, y),
    );
  }

  /** Unlike `keyboard.press`, it is never so slow that the key repeats. */
  async tap(key: string): Promise<void> {
    await Promise.all([this.page.keyboard.down(key), this.page.keyboard.up(key)]);
  }

  /** Presses a button of the topmost modal panel, by keyboard alone. */
  async choose(text: string | RegExp): Promise<void> {
    const button = this.menu.locator("button", { hasText: text }).first();
    await expect(button).toBeEnabled();
    await eventually(async () => {
      if (await button.evaluate((node) => node === document.activeElement)) return true;
      await this.tap("Tab");
      return false;
    }, `the focus reaches ${text}`).toBe(true);
    // Another key in between tells the page that this is no double press.
    await this.page.keyboard.press("Shift");
    await this.page.keyboard.press("Enter");
  }
}
