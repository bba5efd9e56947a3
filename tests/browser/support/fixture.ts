import { test as base, expect } from "@playwright/test";
import type { Frame, Page } from "@playwright/test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Host } from "./host";
import type { Files } from "./host";
import { StaticServer } from "./site";
import { View } from "./view";

export { expect };
export { eventually, View } from "./view";

export interface PlayOptions {
  /** For `kithost play`. A relative path is in `host.scratch`. */
  args?: string[];
  /** Written over the copy of the game before it starts. */
  files?: Files;
}

export interface Played {
  host: Host;
  view: View;
  /** Opens one more viewport. */
  join: () => Promise<View>;
}

export interface Options {
  /** Has `play` pack the game for the web and serve that, in place of `kithost play`. */
  onWeb: boolean;
}

interface Fixtures {
  /** `play("games/keep")` serves a copy of that game, and opens it in the test's `page`. */
  play: (game: string, options?: PlayOptions) => Promise<Played>;
  /** A folder for this test alone. */
  scratch: string;
  /** Serves that folder. */
  server: StaticServer;
  /** Copies a game, and packs it as `host.url`. */
  pack: (game: string, files?: Files) => Host;
}

/** Packs the game again, in place of its site. */
export function updateSite(host: Host): void {
  rmSync(join(host.scratch, "my site"), { recursive: true, force: true });
  host.run("pack", host.folder, "my site", "--web");
}

/** Waits until the game has begun. */
export async function started(page: Page | Frame): Promise<void> {
  await page.waitForFunction(
    () => "kithost" in window && kithost.connection.status === "connected",
  );
  await expect(page.locator("#cover")).toBeHidden();
}

export const test = base.extend<Options & Fixtures>({
  onWeb: [false, { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  scratch: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), "kithost-browser-"));
    await use(scratch);
    rmSync(scratch, { recursive: true, force: true });
  },

  server: async ({ scratch }, use) => {
    const server = await new StaticServer(scratch).start();
    await use(server);
    server.stop();
  },

  pack: async ({ scratch, server }, use) => {
    await use((game, files = {}) => {
      const host = new Host(game, mkdtempSync(join(scratch, "host-")));
      host.write(files);
      updateSite(host);
      host.url = `${server.origin}/${basename(host.scratch)}/my%20site/`;
      return host;
    });
  },

  play: async ({ page, context, onWeb, scratch, pack }, use, info) => {
    const hosts: Host[] = [];
    const views: View[] = [];
    const open = async (host: Host, tab: Page) => {
      const view = new View(tab);
      views.push(view);
      await tab.goto(host.url);
      await started(tab);
      return view;
    };
    const serve = async (game: string, files: Files, args?: string[]) => {
      const host = new Host(game, mkdtempSync(join(scratch, "host-")));
      host.write(files);
      await host.start(args);
      hosts.push(host);
      return host;
    };

    await use(async (game, { args, files = {} } = {}) => {
      const host = onWeb ? pack(game, files) : await serve(game, files, args);
      const view = await open(host, page);
      return { host, view, join: async () => open(host, await context.newPage()) };
    });

    // Before the hosts end, which the pages would complain of.
    const errors = views.flatMap((view) => view.errors);
    await Promise.all(hosts.map((host) => host.stop()));
    if (info.status !== info.expectedStatus) console.log(hosts.map(({ log }) => log).join("\n"));
    expect(errors, "the console's errors").toEqual([]);
  },
});
