// `./dev bench --web`. docs/performance.md gives the method.

import type { Browser, Page } from "@playwright/test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "../support/fixture";
import type { Host } from "../support/host";
import { recordFarmer, replayIn, visit } from "./support";

const IS_SMOKE = process.env.KITHOST_BENCH_OPTION === "--smoke";
const REPEATS = IS_SMOKE ? 1 : 7;

async function repeat<Result>(work: () => Promise<Result>): Promise<Result[]> {
  const results = [];
  while (results.length < REPEATS) results.push(await work());
  return results;
}

function median(numbers: number[]): number {
  return [...numbers].sort((left, right) => left - right)[numbers.length >> 1] ?? NaN;
}

function gzippedCode(site: string): number {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => /\.(wasm|js|css|html)$/.test(file))
    .reduce((sum, file) => sum + gzipSync(readFileSync(join(site, file))).length, 0);
}

/** From the start of navigation until the frame after the cover has gone, with an empty cache. */
async function firstFrame(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  // A new window keeps both cores busy for a moment, and a player's browser is open already.
  await new Promise((rested) => setTimeout(rested, 1500));
  await page.addInitScript(() => {
    const drawn = new Promise((resolve) => {
      const look = () => {
        if (!document.getElementById("cover")?.hidden) return;
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      };
      new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["hidden"] });
    });
    Object.assign(window, { drawn });
  });
  await page.goto(url, { waitUntil: "commit" });
  const milliseconds = await page.evaluate<number>("drawn");
  await page.close();
  return milliseconds;
}

/** Microseconds for a tick of a recording, in the browser and natively. Neither takes hashes. */
async function compareTicks(page: Page, host: Host, file: string, hash: string, ticks: number) {
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.filter((line) => !line.includes('"hashes"')).join("\n"));
  const empty = join(host.scratch, "empty.replay");
  writeFileSync(empty, `${lines[0]}\n{"tick":0,"end":"finished"}\n`);
  const natively = (recording: string) => {
    const start = performance.now();
    const output = host.run("replay", host.folder, recording, "--json");
    return { milliseconds: performance.now() - start, output };
  };
  const pairs = await repeat(async () => {
    const [web, webStart] = [await replayIn(page, file), await replayIn(page, empty)];
    const [native, nativeStart] = [natively(file), natively(empty)];
    expect(web.hash).toBe(hash);
    expect(native.output).toContain(hash);
    return [web.milliseconds - webStart.milliseconds, native.milliseconds - nativeStart.milliseconds];
  });
  return [0, 1].map((side) => (1000 * median(pairs.map((pair) => pair[side] ?? NaN))) / ticks);
}

test("the valley's site", async ({ browser, page, pack }) => {
  const host = pack("games/valley");
  const code = gzippedCode(join(host.scratch, "my site")) / 1e6;
  const frame = median(await repeat(() => firstFrame(browser, host.url))) / 1000;

  const file = join(host.scratch, "year.replay");
  const { hash, tick } = recordFarmer(file, "--keyframes", "0");
  await visit(page, host.url);
  await page.keyboard.press("F4"); // Which holds the page's own game still.
  const [web = NaN, native = NaN] = await compareTicks(page, host, file, hash, tick);

  const rows = [
    ["web-code", code, "MB gzipped", 2],
    ["web-first-frame", frame, "s", 1.5],
    ["web-tick", web / native, `of native (${web.toFixed(2)} and ${native.toFixed(2)} µs)`, 2],
  ] as const;
  for (const [name, figure, unit, ceiling] of rows) {
    console.log(`${name.padEnd(18)}${figure.toFixed(2)} ${unit}; ceiling ${ceiling}`);
    if (!IS_SMOKE || name === "web-code") expect.soft(figure, name).toBeLessThanOrEqual(ceiling);
  }
});
