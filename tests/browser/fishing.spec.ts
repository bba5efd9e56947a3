import { eventually, expect, test } from "./support/fixture";
import type { View } from "./support/fixture";
import { STEADY, walk } from "./support/valley";

const LISTED = "plugins: [fishing]";
const WITH = { "game.yaml": STEADY["game.yaml"] ?? "" };
const WITHOUT = { "game.yaml": WITH["game.yaml"].replace(LISTED, "") };

async function save(view: View) {
  await view.page.keyboard.press("Escape");
  await view.choose("Save");
  await expect(view.menu).toHaveCount(0);
}

async function bagOf(view: View) {
  const { slots } = (await view.command("get_inventory")) as {
    slots: { item: string; count: number }[];
  };
  return Object.fromEntries(slots.map(({ item, count }) => [item, count]));
}

test("a saved valley gains fishing, loses it and gains it again", async ({ play, page }) => {
  expect(WITH["game.yaml"]).toContain(LISTED);
  const { host, view } = await play("games/valley", { files: { ...STEADY, ...WITHOUT } });
  const [hint, stamina] = [view.panel("fishing"), view.panel("status").getByRole("meter")];
  const restart = async (files: Record<string, string>) => {
    await save(view);
    await host.stop();
    await page.goto("about:blank");
    host.write(files);
    await host.start(["--load", "quick"]);
    await page.goto(host.url);
    await eventually(() => view.position()).toEqual([16, 10]);
  };

  await walk(view, 16, 10);
  await expect(hint).toHaveCount(0);

  await restart(WITH);
  await expect(hint).toContainText(/Face the water.*Fishing skill 0/);
  await view.clickTile(17, 10);
  await expect(view.notices).toContainText(/(Minnow|Perch|Trout)! /);
  await expect(stamina).toHaveAttribute("aria-valuenow", "92");
  await page.keyboard.press("e");
  await expect(hint).toContainText("Fishing skill 2");
  await expect(view.notices).toContainText("fish cake");
  const bag = await bagOf(view);
  expect(bag).toMatchObject({ fish_cake: 1, parsnip_seed: 8 });

  await restart(WITHOUT);
  await expect(hint).toHaveCount(0);
  await expect(view.menu).toContainText("Some items are not in this version of the game.");
  await view.choose("OK");
  await expect(view.menu).toHaveCount(0);
  // The plugin's items are parked, and so take no room.
  expect(await bagOf(view)).toEqual({ hay: 7, parsnip_seed: 8 });

  await restart(WITH);
  await expect(hint).toContainText("Fishing skill 2");
  expect(await bagOf(view)).toEqual(bag);
  await page.keyboard.press("i");
  await view.choose("Fish cake");
  await expect(stamina).toHaveAttribute("aria-valuenow", "100");
  await view.choose("Close");
  await expect(view.menu).toHaveCount(0);
  await view.clickTile(6, 6);
  await view.choose(/Sell (Minnow|Perch|Trout)/);
  await expect(view.menu).toContainText(/You have 2(03|08|14) coins/);
});
