// Playwright's own Firefox and WebKit are patched builds, so Debian's are driven by WebDriver.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer, Socket } from "node:net";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { eventually, expect, test } from "../support/fixture";
import type { Host } from "../support/host";

/** Sends one of WebDriver's commands, and gives its value. */
type Driver = (command: "navigate" | "execute" | "act", body: object) => Promise<unknown>;

function find(program: string): string {
  try {
    return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
  } catch {
    return "";
  }
}

/** Walks, comes back after leaving the page, and replays the desktop's recording. */
async function playValley(driver: Driver, host: Host): Promise<void> {
  const evaluate = (expression: string) =>
    driver("execute", { script: `return ${expression}`, args: [] });
  const read = (expression: string) => evaluate(expression).catch(() => undefined);
  const press = (value: string) => {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return driver("act", { actions: [{ type: "key", id: "keys", actions }] });
  };
  const [right, enter, f4] = ["\uE014", "\uE006", "\uE034"];
  const x = () => read("(({things, you}) => things[you.handle].x)(kithost.connection.state)");
  const open = async () => {
    await driver("navigate", { url: host.url });
    const hasBegun = () => read("document.getElementById('cover').hidden");
    await expect.poll(hasBegun, { timeout: 120_000 }).toBe(true);
  };
  await open();
  expect(await read("kithost.assets.held")).toContain("terrain.png");
  const start = (await x()) as number;
  await press(right);
  await eventually(x).toBeGreaterThan(start);
  const tick = (await read("kithost.connection.tick")) as number;
  await eventually(() => read("kithost.connection.tick")).toBeGreaterThan(tick + 60);
  const end = await x();

  await open();
  await eventually(() => read("document.activeElement.textContent")).toContain("Continue");
  await press(enter);
  await eventually(x).toBe(end);

  await press(f4); // Which holds the game still, since drawing it with no GPU takes both cores.
  host.run("run", host.folder, "--ticks", "500", "--record", "run.replay");
  const text = JSON.stringify(readFileSync(join(host.scratch, "run.replay"), "utf8"));
  const replaying = `kithost.replay(new TextEncoder().encode(${text}))`;
  await evaluate(`void ${replaying}.then((result) => (window.replayed = result))`);
  const replayed = expect.poll(() => read("window.replayed"), { timeout: 120_000 });
  await replayed.toMatchObject({ checked: 501, diagnostics: [] });
}

test.slow();

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Runs a program in a home and a process group of its own, until `work` has ended. */
async function running(words: string[], home: string, work: () => Promise<void>): Promise<void> {
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  const child = spawn(words[0] ?? "", words.slice(1), { detached: true, stdio: "ignore", env });
  const ended = new Promise((resolve) => child.on("close", resolve));
  try {
    await work();
  } finally {
    if (child.pid) process.kill(-child.pid);
    await ended;
  }
}

/** Marionette is WebDriver over a socket. Each message is its size in bytes, a colon, and JSON. */
function marionette(socket: Socket): (name: string, body: object) => Promise<unknown> {
  let unread = Buffer.alloc(0);
  let answer: (message: unknown[]) => void = () => undefined;
  socket.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let start; (start = unread.indexOf(":") + 1); ) {
      const end = start + parseInt(unread.toString("ascii", 0, start));
      if (unread.length < end) return;
      const message: unknown = JSON.parse(unread.toString("utf8", start, end));
      unread = unread.subarray(end);
      if (Array.isArray(message)) answer(message);
    }
  });
  return async (name, body) => {
    const text = JSON.stringify([0, 1, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await new Promise<unknown[]>((resolve) => (answer = resolve));
    if (error) throw new Error(JSON.stringify(error));
    return (result as { value?: unknown }).value;
  };
}

test("the valley plays in Firefox", async ({ pack, scratch }) => {
  const firefox = find("firefox-esr") || find("firefox");
  test.skip(!firefox, "there is no Firefox; ./dev install fetches it");
  const port = await freePort();
  writeFileSync(join(scratch, "user.js"), `user_pref("marionette.port", ${port});`);
  await running([firefox, "--headless", "--marionette", "--profile", scratch], scratch, async () => {
    let socket = new Socket();
    const hasConnected = () =>
      new Promise((resolve) => {
        socket.destroy();
        socket = connect(port, "127.0.0.1", () => resolve(true)).on("error", () => resolve(false));
      });
    await expect.poll(hasConnected, { timeout: 90_000 }).toBe(true);
    const ask = marionette(socket);
    await ask("NewSession", {});
    const names = { navigate: "Navigate", execute: "ExecuteScript", act: "PerformActions" };
    await playValley((command, body) => ask(names[command], body), pack("games/valley"));
  });
});

test("the valley plays in WebKitGTK", async ({ pack, scratch }) => {
  test.slow(); // It takes a minute on an idle machine, and nearly three on a busy one.
  test.skip(!find("WebKitWebDriver") || !find("xvfb-run"), "there is no WebKitGTK or no Xvfb");
  const port = await freePort();
  const ask = async (path: string, body?: object) => {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  // With no GPU, compositing would take both cores.
  const words = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "xvfb-run", "-a", "WebKitWebDriver"];
  words.push("--host=127.0.0.1", `--port=${port}`);
  await running(words, scratch, async () => {
    await eventually(() => ask("/status").catch(() => undefined)).toBeTruthy();
    const { sessionId } = (await ask("/session", { capabilities: {} })) as { sessionId: string };
    await ask(`/session/${sessionId}/window/rect`, { width: 500, height: 400 });
    const paths = { navigate: "url", execute: "execute/sync", act: "actions" };
    const driver: Driver = (command, body) => ask(`/session/${sessionId}/${paths[command]}`, body);
    await playValley(driver, pack("games/valley"));
  });
});
