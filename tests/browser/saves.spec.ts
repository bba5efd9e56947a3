import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect } from "./support/fixture";
import type { Played } from "./support/fixture";
import { tapGamepad } from "./support/gamepad";
import { test } from "./support/yard";

/** Walks a step, quits, and starts again with a new page. */
async function comeBack({ host, view }: Played) {
  await view.page.keyboard.press("ArrowRight");
  await eventually(() => view.position()).toEqual([3, 2]);
  await host.stop();
  await view.page.goto("about:blank");
  await host.start();
  await view.page.goto(host.url);
  await expect(view.focused).toContainText("Continue");
}

test("the next start offers Continue, and time and the game wait for it", async ({ yard }) => {
  const played = await yard();
  const { view } = played;
  await expect(view.menu, "there is nothing to continue").toHaveCount(0);
  await comeBack(played);
  await eventually(async () => (await view.state()).clock?.running).toBe(false);
  view.sent.length = 0;
  for (const key of ["Escape", "KeyP", "KeyQ"]) await view.page.keyboard.press(key);
  await view.choose("Continue");
  await expect(view.menu).toHaveCount(0);
  expect(await view.position()).toEqual([3, 2]);
  await eventually(async () => (await view.state()).clock?.running).toBe(true);
  expect(view.sent.filter(({ type }) => type === "command")).toEqual([]);
});

test("a gamepad begins a new game, and gets the old one back", async ({ yard }) => {
  const played = await yard();
  const { view } = played;
  const [south, select, down] = [0, 8, 13];
  await comeBack(played);
  await tapGamepad(view.page, down);
  await expect(view.focused).toHaveText("New game");
  await tapGamepad(view.page, south);
  await expect(view.focused, "it asks first").toHaveText("Cancel");
  for (const button of [down, south]) await tapGamepad(view.page, button);
  await expect(view.menu).toHaveCount(0);
  expect(await view.position()).toEqual([2, 2]);

  await tapGamepad(view.page, select);
  await expect(view.focused).toHaveText("Back to the game");
  await tapGamepad(view.page, down);
  await tapGamepad(view.page, south);
  await expect(view.focused, "it asks first").toHaveText("Cancel");
  for (const button of [down, south]) await tapGamepad(view.page, button);
  await eventually(() => view.position()).toEqual([3, 2]);

  await expect(view.menu).toHaveCount(0);
  await view.page.keyboard.press("F4");
  await expect(view.menu).toContainText("Saved games");
  await view.page.keyboard.press("Escape");
  await expect(view.menu).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a finger gets an overwritten save back, and its label stays text", async ({ yard }) => {
    const { view } = await yard({ args: ["--inspect"] });
    const label = "<b>Tom &amp; Jerry</b>";
    await view.command("save_game", { label }, true);
    await view.page.keyboard.press("ArrowRight");
    await eventually(() => view.position()).toEqual([3, 2]);
    await view.command("save_game", {}, true);

    await view.page.getByRole("button", { name: "Saved games" }).tap();
    for (const name of ["Earlier saves", label, "Load"]) {
      // A key in between tells the page that this is no double tap.
      await view.page.keyboard.press("Shift");
      await view.menu.getByRole("button", { name }).tap();
    }
    await expect(view.menu).toHaveCount(0);
    expect(await view.position()).toEqual([2, 2]);
  });
});

test("the page says Saved only when it was, whatever the game says", async ({ yard }) => {
  const actions = {
    save: { keys: "KeyN", then: ["save_game"] },
    boast: { keys: "KeyB", then: ["save_game", { notify: "Saved." }] },
  };
  const { host, view } = await yard({ files: { "content/input.yaml": { actions } } });
  const slot = join(host.folder, "saved/quick.save");
  mkdirSync(slot, { recursive: true });
  await view.page.keyboard.press("KeyB");
  await expect(view.menu).toContainText("The game was not saved: Is a directory.");
  expect(await view.notices.textContent()).toBe("");
  await expect(view.page.locator("#diagnostics li")).toHaveCount(0);
  await view.choose("OK");

  rmSync(slot, { recursive: true });
  await view.page.keyboard.press("KeyN");
  await expect(view.notices).toContainText("Saved.");
});

test("what a load has to say stays until it is read", async ({ yard, page }) => {
  let tell: (message: string) => void = () => undefined;
  await page.routeWebSocket(/\/ws/, (socket) => {
    socket.connectToServer();
    tell = (message) => socket.send(message);
  });
  const { view } = await yard();
  for (const text of ["You were moved.", "An item was put aside."])
    tell(JSON.stringify({ type: "notice", kind: "changed", text }));
  await expect(view.menu).toContainText("You were moved.An item was put aside.");
  await eventually(async () => (await view.state()).clock?.running).toBe(false);
  await view.choose("OK");
  await eventually(async () => (await view.state()).clock?.running).toBe(true);
});

test("a stopped world offers its last save", async ({ yard }) => {
  const rules = [{ when: { event: "echo" }, then: [{ emit: "echo" }] }];
  const { view } = await yard({
    files: {
      "content/events.yaml": { echo: {} },
      "content/scripts/echo.yaml": { rules },
      "content/input.yaml": {
        actions: {
          save: { keys: "KeyN", then: ["save_game"] },
          fail: { keys: "KeyF", then: [{ emit: "echo" }] },
        },
      },
    },
  });
  const diagnostics = view.page.locator("#diagnostics");
  await view.page.keyboard.press("KeyN");
  await expect(view.notices).toContainText("Saved.");
  await view.page.keyboard.press("KeyF");
  await diagnostics.getByRole("button", { name: "Load a save" }).click();
  await view.choose("Continue");
  await expect(view.menu).toHaveCount(0);
  await expect(diagnostics).toBeHidden();
  await eventually(async () => (await view.state()).clock?.running).toBe(true);
});

test("the valley lists its slots with their labels", async ({ play }) => {
  const { view } = await play("games/valley");
  for (const shown of [/Slot 2Empty/, /Slot 2Spring 1, year 1 · \d{4}-/]) {
    await view.page.keyboard.press("Escape");
    await view.choose("Save to a slot");
    await expect(view.menu).toContainText(shown);
    await view.choose("Slot 2");
    await expect(view.menu).toHaveCount(0);
  }
});
