// Playwright's own Firefox and WebKit are patched builds, so Debian's are driven by the standards.

import { firefox } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { eventually, expect, test } from "../support/fixture";
import type { Host } from "../support/host";

interface Driver {
  goto(url: string): Promise<unknown>;
  /** Gives the value of an expression, after waiting for it if it is a promise. */
  evaluate(expression: string): Promise<unknown>;
  press(key: "ArrowRight" | "Enter"): Promise<unknown>;
}

function find(program: string): string {
  try {
    return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
  } catch {
    return "";
  }
}

/** Walks, comes back after leaving the page, and replays the desktop's recording. */
async function playValley(driver: Driver, host: Host): Promise<void> {
  const read = (expression: string) => driver.evaluate(expression).catch(() => undefined);
  const x = () => read("(({things, you}) => things[you.handle].x)(kithost.connection.state)");
  const open = async () => {
    await driver.goto(host.url);
    await eventually(() => read("document.getElementById('cover').hidden")).toBe(true);
  };
  await open();
  expect(await read("kithost.assets.held")).toContain("terrain.png");
  const start = (await x()) as number;
  await driver.press("ArrowRight");
  await eventually(x).toBeGreaterThan(start);
  const tick = (await read("kithost.connection.tick")) as number;
  await eventually(() => read("kithost.connection.tick")).toBeGreaterThan(tick + 60);
  const end = await x();

  await open();
  await eventually(() => read("document.activeElement.textContent")).toContain("Continue");
  await driver.press("Enter");
  await eventually(x).toBe(end);

  host.run("run", host.folder, "--ticks", "2000", "--record", "run.replay");
  const text = JSON.stringify(readFileSync(join(host.scratch, "run.replay"), "utf8"));
  const replayed = await driver.evaluate(`kithost.replay(new TextEncoder().encode(${text}))`);
  expect(replayed).toMatchObject({ checked: 2001, diagnostics: [] });
}

test("the valley plays in Firefox", async ({ pack }) => {
  const executablePath = find("firefox-esr") || find("firefox");
  test.skip(!executablePath, "there is no Firefox; ./dev install fetches it");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, args: [] });
  try {
    const page = await browser.newPage();
    const driver: Driver = {
      goto: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      press: (key) => page.keyboard.press(key),
    };
    await playValley(driver, pack("games/valley"));
  } finally {
    await browser.close();
  }
});

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

test("the valley plays in WebKitGTK", async ({ pack, scratch }) => {
  test.skip(!find("WebKitWebDriver") || !find("xvfb-run"), "there is no WebKitGTK or no Xvfb");
  const port = await freePort();
  const home = { HOME: scratch, XDG_DATA_HOME: scratch, XDG_CACHE_HOME: scratch };
  const child = spawn("xvfb-run", ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    detached: true, // So that its whole group can be ended.
    stdio: "ignore",
    env: { ...process.env, ...home },
  });
  const ask = async (path: string, body?: object) => {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  try {
    await eventually(() => ask("/status").catch(() => undefined)).toBeTruthy();
    const { sessionId } = (await ask("/session", { capabilities: {} })) as { sessionId: string };
    const tell = (what: string, body: object) => ask(`/session/${sessionId}/${what}`, body);
    const driver: Driver = {
      goto: (url) => tell("url", { url }),
      evaluate: (expression) => tell("execute/sync", { script: `return ${expression}`, args: [] }),
      press: (key) => {
        const value = { ArrowRight: "\uE014", Enter: "\uE006" }[key];
        const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
        return tell("actions", { actions: [{ type: "key", id: "keys", actions }] });
      },
    };
    await playValley(driver, pack("games/valley"));
  } finally {
    if (child.pid) process.kill(-child.pid);
  }
});
