import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect, started, View } from "../support/fixture";
import { buildFolder, command, root } from "../support/host";

/** A file of a game in the repository, with some text replaced. */
export function edited(game: string, file: string, from: string, to: string) {
  const text = readFileSync(join(root, game, file), "utf8");
  expect(text).toContain(from);
  return { [file]: text.replace(from, to) };
}

/** The farmer's year in the valley, or as many ticks as `options` say, recorded by the command. */
export function recordFarmer(file: string, ...options: string[]): { hash: string; tick: number } {
  return runBot("games/valley/tests/show_year.py", command, "--json", "--record", file, ...options);
}

/** Runs a Python script that plays a game, and prints how it ended as JSON. */
export function runBot(script: string, ...args: string[]): { hash: string; tick: number } {
  const words = ["-B", join(root, script), ...args];
  const env = { ...process.env, PYTHONPATH: join(buildFolder, "python") };
  const output = execFileSync("/usr/bin/python3", words, { env, maxBuffer: Infinity });
  return JSON.parse(output.toString()) as { hash: string; tick: number };
}

/** Opens a site, and waits until its game has begun. */
export async function visit(page: Page, url: string): Promise<View> {
  const view = new View(page);
  await page.goto(url);
  await started(page);
  return view;
}

/** One tile, in the starter game. */
export async function step(view: View, key: string, to: number[]): Promise<void> {
  await view.tap(key);
  await eventually(() => view.position()).toEqual(to);
}

export async function continueGame(view: View): Promise<void> {
  await started(view.page);
  await view.choose("Continue");
  await expect(view.menu).toHaveCount(0);
}

/** As a browser does when the player turns to another tab. A headless one never would. */
export function setHidden(page: Page, hidden: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Waits for this many more ticks. */
export async function ticks(view: View, count: number): Promise<void> {
  const end = (await view.tick()) + count;
  await eventually(() => view.tick()).toBeGreaterThanOrEqual(end);
}

/** In a worker of the page, as docs/web.md tells authors to. */
export function replayIn(page: Page, file: string) {
  const replay = (text: string) => kithost.replay(new TextEncoder().encode(text));
  return page.evaluate(replay, readFileSync(file, "utf8"));
}
