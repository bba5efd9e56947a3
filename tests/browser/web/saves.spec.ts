import type { Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect, started, test, updateSite } from "../support/fixture";
import type { View } from "../support/fixture";
import { continueGame, edited, setHidden, step, ticks, visit } from "./support";

const STARTER = "games/starter";
const SAVE_KEY = edited(
  STARTER,
  "content/input.yaml",
  "actions:\n",
  "actions:\n  save: {keys: KeyN, then: [save_game]}\n",
);

async function save(view: View): Promise<void> {
  await expect(view.notices).toHaveText("");
  await view.tap("KeyN");
  await expect(view.notices).toHaveText("Saved.");
}

async function download(view: View, which: string, file: string): Promise<void> {
  await view.page.keyboard.press("F4");
  await view.choose("Download a save");
  const coming = view.page.waitForEvent("download");
  await view.choose(which);
  await (await coming).saveAs(file);
  await view.choose("Back");
  await view.choose("Back to the game");
}

async function upload(view: View, file: string): Promise<void> {
  const asking = view.page.waitForEvent("filechooser");
  await view.choose("Load from a file");
  await (await asking).setFiles(file);
}

/** The names in the game's database. */
function stored(page: Page): Promise<string[]> {
  return page.evaluate(
    () =>
      new Promise<string[]>((resolve) => {
        const opening = indexedDB.open("kithost:starter");
        opening.onsuccess = () => {
          const keys = opening.result.transaction("entries").objectStore("entries").getAllKeys();
          keys.onsuccess = () => resolve(keys.result as string[]);
          opening.result.close();
        };
      }),
  );
}

test("progress outlives a reload and a closed tab, with no save made", async ({ page, pack }) => {
  const { url } = pack(STARTER);
  const view = await visit(page, url);
  await step(view, "ArrowRight", [3, 2]);
  await ticks(view, 30);
  await page.reload();
  await continueGame(view);
  expect(await view.position()).toEqual([3, 2]);

  await step(view, "ArrowRight", [4, 2]);
  await ticks(view, 30);
  const tab = await page.context().newPage();
  await page.close({ runBeforeUnload: true });
  const again = await visit(tab, url);
  await continueGame(again);
  expect(await again.position()).toEqual([4, 2]);
});

test("a hidden tab pauses and autosaves", async ({ page, pack }) => {
  const view = await visit(page, pack(STARTER).url);
  await step(view, "ArrowRight", [3, 2]);
  await setHidden(page, true);
  await eventually(() => stored(page)).toEqual(["autosave-1.save"]);
  const tick = await view.tick();
  // Another tab's game is the clock.
  await ticks(await visit(await page.context().newPage(), pack("games/valley").url), 60);
  expect(await view.tick()).toBe(tick);
  await setHidden(page, false);
  await ticks(view, 5);
});

test("saves outlive an update, and another game does not see them", async ({ page, pack }) => {
  const host = pack(STARTER, SAVE_KEY);
  const view = await visit(page, host.url);
  await step(view, "ArrowRight", [3, 2]);
  await save(view);

  host.write(edited(STARTER, "game.yaml", "version: 0.1.0\ntitle: Starter", "version: 0.2.0\ntitle: New"));
  updateSite(host);
  await page.goto("about:blank");
  await page.goto(host.url);
  await continueGame(view);
  await expect(page).toHaveTitle("New");
  expect(await view.position()).toEqual([3, 2]);

  const other = await visit(page, pack(STARTER, edited(STARTER, "game.yaml", "id: starter", "id: b")).url);
  await page.keyboard.press("F4");
  await expect(other.menu).toContainText("Nothing is saved yet.");
});

test("settings outlive a reload", async ({ page, pack }) => {
  const view = await visit(page, pack("games/keep").url);
  await view.choose("Settings");
  await view.choose("Français");
  await expect(view.menu).toContainText("Langue");
  await page.reload();
  await started(page);
  await view.choose("Nouvelle partie");
  await expect(view.menu).toContainText("Vous confirmez");
  await view.choose("Nouvelle partie");
  await expect(view.menu).toContainText("Jouer");
});

test("two tabs that save in one slot lose neither save", async ({ page, pack }) => {
  const { url } = pack(STARTER, SAVE_KEY);
  const first = await visit(page, url);
  const second = await visit(await page.context().newPage(), url);
  await step(second, "ArrowDown", [2, 3]);
  await step(first, "ArrowRight", [3, 2]);
  await save(first);
  await save(second);

  await second.page.keyboard.press("F4");
  await second.choose("Earlier saves");
  await second.choose("quick@");
  await second.choose(/^Load$/);
  await eventually(() => second.position()).toEqual([3, 2]);
  await page.reload();
  await started(page);
  await first.choose(/^quick|· quick|quick ·/);
  await eventually(() => first.position()).toEqual([2, 3]);
});

test("a waiting tab continues from what another has played since", async ({ page, pack }) => {
  const { url } = pack(STARTER, SAVE_KEY);
  const waiting = await visit(page, url);
  await save(waiting);
  await page.reload();
  await started(page);
  const playing = await visit(await page.context().newPage(), url);
  await continueGame(playing);
  await step(playing, "ArrowRight", [3, 2]);
  await save(playing);

  await setHidden(page, false);
  await expect(waiting.menu).toContainText("Earlier saves");
  await continueGame(waiting);
  expect(await waiting.position()).toEqual([3, 2]);
});

test("saves that could not be read at first are still offered", async ({ page, pack }) => {
  const view = await visit(page, pack(STARTER, SAVE_KEY).url);
  await step(view, "ArrowRight", [3, 2]);
  await save(view);
  await page.addInitScript(() => {
    indexedDB.open = () => {
      Reflect.deleteProperty(indexedDB, "open");
      throw new DOMException("busy", "UnknownError");
    };
  });
  await page.reload();
  await continueGame(view);
  expect(await view.position()).toEqual([3, 2]);
});

test("a save goes from the desktop to the browser and back, unchanged", async ({ page, pack }) => {
  const host = pack("games/valley");
  const file = (name: string) => join(host.scratch, name);
  const run = (...options: string[]) =>
    JSON.parse(host.run("run", host.folder, "--json", ...options)) as { tick: number };
  const hop = { tick: 1, verb: "teleport", args: { target: "player", at: [16, 10] } };
  writeFileSync(file("commands.jsonl"), JSON.stringify(hop));
  run("--ticks", "700", "--commands", "commands.jsonl", "--save", "desktop.save");

  const view = await visit(page, host.url);
  await page.keyboard.press("F4");
  await upload(view, file("desktop.save"));
  await eventually(() => view.position()).toEqual([16, 10]);
  await download(view, "file-1", file("same.save"));
  expect(readFileSync(file("same.save"))).toEqual(readFileSync(file("desktop.save")));

  await download(view, "as it is now", file("browser.save"));
  expect(run("--load", "./browser.save", "--ticks", "0").tick).toBeGreaterThanOrEqual(700);
  expect(host.run("save", "show", "browser.save")).toContain("valley");
});

test("a file that is no save of this game is refused, and not kept", async ({ page, pack }) => {
  const host = pack(STARTER);
  host.run("new", "other");
  host.run("run", "other", "--save", "other.save");
  const view = await visit(page, host.url);
  await page.keyboard.press("F4");
  await upload(view, join(host.scratch, "other.save"));
  await expect(view.notices).toContainText("That save is from another game.");
  await upload(view, join(host.folder, "game.yaml"));
  await expect(view.notices).toContainText("That save is damaged.");
  await expect(view.menu).not.toContainText(/file-\d/);
  await eventually(async () => (await stored(page)).join()).not.toContain("file-");
});

test("with full storage the player is told, plays on, and is saved later", async ({ page, pack }) => {
  const host = pack(STARTER, SAVE_KEY);
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(host.url);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const view = await visit(page, host.url);
  await view.tap("KeyN");
  await expect(view.menu).toContainText("The browser's storage is full.");
  await expect(view.notices).not.toContainText("Saved.");
  await view.choose("OK");
  await step(view, "ArrowRight", [3, 2]);

  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await save(view);
  expect(await stored(page)).toEqual(expect.arrayContaining(["quick.save", "quick@1.save"]));
});

test("with no storage the player is told at once, and can download a save", async ({ page, pack }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const host = pack(STARTER, SAVE_KEY);
  const view = await visit(page, host.url);
  await expect(view.menu).toContainText("This browser does not let the game store anything.");
  await view.choose("OK");
  await step(view, "ArrowRight", [3, 2]);
  await view.tap("KeyN");
  await view.choose("OK");
  await download(view, "quick", join(host.scratch, "kept.save"));
  host.run("run", host.folder, "--load", "./kept.save");
});
