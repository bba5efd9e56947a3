import { rmSync } from "node:fs";
import { eventually, expect } from "./support/fixture";
import { BLUE, png, test } from "./support/yard";

test("a viewport finds a host that comes back, and tells it what is held", async ({ yard }) => {
  const { host, view } = await yard();
  const status = view.page.locator("#status");
  await view.page.keyboard.press("ArrowRight");
  await view.page.keyboard.down("KeyQ");
  await expect(view.panel("score")).toContainText("Points: 1");
  await expect(status).toBeHidden();

  await host.stop();
  await expect(status).toContainText("lost");
  rmSync(`${host.folder}/saved`, { recursive: true });
  await host.start();
  await expect(status).toBeHidden();
  expect(await view.position(), "it is a new game").toEqual([2, 2]);
  await expect(view.panel("score")).toContainText("Points: 1");
});

test("two viewports agree, and their play replays headless to the same hash", async ({ yard }) => {
  const { host, view, join } = await yard({ args: ["--record", "play.replay"] });
  await view.page.keyboard.press("ArrowRight");
  await view.page.keyboard.press("KeyQ");
  const late = await join();
  await late.page.keyboard.press("ArrowDown");
  await eventually(() => view.position()).toEqual([3, 3]);
  await view.clickTile(4, 3);
  await late.page.keyboard.press("KeyP");
  await view.choose("Bee");
  await late.choose("Score");

  for (const each of [view, late]) await expect(each.panel("score")).toContainText("Points: 2");
  expect(await late.position()).toEqual([4, 3]);
  for (const each of [view, late])
    await expect(each.menu.locator("[aria-current=true]")).toHaveText("Bee");
  expect(await late.state()).toEqual(await view.state());

  const played = /tick (\d+) +hash (\w+)/.exec(await host.stop());
  expect(JSON.parse(host.run("replay", host.folder, "play.replay", "--json"))).toMatchObject({
    ok: true,
    tick: Number(played?.[1]),
    hash: played?.[2],
  });
});

test("with --watch an edit shows at once, and a fault shows over the game", async ({ yard }) => {
  const { host, view } = await yard({ args: ["--watch"] });
  const diagnostics = view.page.locator("#diagnostics");
  await view.page.keyboard.press("ArrowRight");

  host.write({ "content/panels/score.yaml": "anchor: <b>nowhere</b>\n" });
  await expect(diagnostics).toContainText("content/panels/score.yaml:1");
  await view.page.keyboard.press("ArrowRight");
  await eventually(() => view.position(), "play goes on").toEqual([4, 2]);

  host.write({ "content/panels/score.yaml": { anchor: "right", items: ["Mended"] } });
  await expect(view.panel("score")).toHaveText("Mended");
  await expect(diagnostics).toBeHidden();

  host.write({ "content/assets/sheet.png": png(48, 16, () => BLUE) });
  await eventually(() => view.colorAt(1.5, 0.5)).toBe(BLUE);
  expect(await view.position()).toEqual([4, 2]);
});
