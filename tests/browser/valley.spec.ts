import { eventually, expect, test } from "./support/fixture";
import type { View } from "./support/fixture";
import { edited, STEADY, walk } from "./support/valley";

async function thingAt(view: View, x: number, y: number) {
  const { things = {} } = await view.state();
  return Object.values(things).find((each) => each.x === x && each.y === y);
}

test("a parsnip is grown and sold, and a save brings it back", async ({ play, page }) => {
  const { view } = await play("games/valley", { files: STEADY });
  const [status, guide] = [view.panel("status"), view.panel("guide")];
  const plot = () => thingAt(view, 4, 6);
  await expect(status).toContainText(/Spring 1 · 6:\d0.*Sunny.*200.*Stamina/);

  await expect(guide).toContainText("till it");
  for (const next of ["Sow the soil", "Water the seed", "Henrietta"]) {
    await page.keyboard.press("e");
    await expect(guide).toContainText(next);
  }
  expect(await plot()).toMatchObject({ ground: "wet-soil", sprite: "parsnip-plant", clip: "seed" });
  await expect(status.getByRole("meter")).toHaveAttribute("aria-valuenow", "94");

  for (const day of [2, 3, 4, 5]) {
    await view.clickTile(2, 2);
    await expect(status).toContainText(`Spring ${day}`);
    await walk(view, 3, 6);
    expect(await plot()).toMatchObject({ ground: "soil" });
    if (day === 5) break;
    await view.clickTile(4, 6);
    await eventually(plot).toMatchObject({ ground: "wet-soil" });
  }
  expect(await plot()).toMatchObject({ clip: "ripe" });

  await page.keyboard.press("Escape");
  await view.choose("Save");
  await expect(view.notices).toContainText("Saved");
  await expect(view.menu).toHaveCount(0);

  await view.clickTile(4, 6);
  await eventually(async () => (await plot())?.sprite).toBeUndefined();
  await view.clickTile(6, 6);
  await view.choose("Sell Parsnip");
  await expect(status).toContainText("232");
  await view.choose("Leave");
  await expect(view.menu).toHaveCount(0);

  await page.keyboard.press("Escape");
  await view.choose("Load");
  await view.choose(/Spring \d+, year 1quick/);
  await view.choose(/^Load$/);
  await expect(status).toContainText("200");
  expect(await plot()).toMatchObject({ clip: "ripe" });
});

test("the village has talk and seed, and the bag chooses what is sown", async ({ play, page }) => {
  const { view } = await play("games/valley", {
    files: {
      ...STEADY,
      // The clock stands before seven, so Mira begins the day at her stall.
      ...edited("content/statemachines/mira-day.yaml", "initial: home", "initial: working"),
    },
  });
  await page.keyboard.press("s");
  await eventually(() => view.position()).toEqual([3, 7]);
  await page.keyboard.down("d");
  await eventually(() => view.scenes()).toEqual(["village"]);
  await page.keyboard.up("d");

  await view.clickTile(10, 4);
  await expect(view.menu).toContainText("I am Edda, the mayor");
  await view.choose("Continue");
  await view.choose("About the harvest feast");
  await view.choose("I will grow what you need");
  await expect(view.notices).toContainText("Bring Edda 5 parsnips");
  await page.keyboard.press("Escape");
  await expect(view.menu).toHaveCount(0);
  await page.keyboard.press("j");
  await expect(view.menu).toContainText("The harvest feast");
  await view.choose("Close");
  await expect(view.menu).toHaveCount(0);

  await view.clickTile(6, 6);
  await view.menu.getByRole("button", { name: "Buy Seed potatoes" }).click();
  await expect(view.menu).toContainText("You have 160 coins");
  await page.keyboard.press("Escape");
  await expect(view.menu).toHaveCount(0);
  await page.keyboard.press("i");
  await view.choose("Seed potatoes");
  await expect(view.menu.locator('[aria-current="true"]')).toContainText("Seed potatoes");
  await page.keyboard.press("Escape");
  await expect(view.menu).toHaveCount(0);

  await view.clickTile(0, 7);
  await eventually(() => view.scenes()).toEqual(["farm"]);
  await view.clickTile(21, 8);
  await eventually(() => thingAt(view, 21, 8)).toMatchObject({ ground: "soil" });
  await view.clickTile(21, 8);
  await eventually(() => thingAt(view, 21, 8)).toMatchObject({ sprite: "potato-plant" });
});

test("a building is planned, refused on the road, paid for, moved and taken down", async ({ play, page }) => {
  const rich = edited("content/archetypes/farmer.yaml", "money: 200", "money: 900");
  const { view } = await play("games/valley", { files: { ...STEADY, ...rich } });
  await view.panel("toolbar").getByRole("button", { name: "Build" }).click();
  await expect(view.menu.getByRole("button", { name: "Barn" })).toBeDisabled();
  await view.choose("Coop");
  await expect(view.panel("guide")).toContainText("Move the outline");
  await page.keyboard.press("e");
  await expect(view.notices).toContainText("It needs clear grass");
  for (const y of [7, 8]) {
    await page.keyboard.press("s");
    await eventually(() => view.position("site")).toEqual([4, y]);
  }
  await page.keyboard.press("e");
  await expect(view.panel("status")).toContainText("100");
  const built = async () =>
    Object.values((await view.state()).things ?? {}).filter(
      ({ sprite, visible, clip }) => sprite === "coop" && visible !== false && clip !== "plan",
    );
  expect(await built()).toMatchObject([{ x: 4, y: 8, width: 3, height: 2 }]);

  await view.clickTile(5, 8);
  await view.choose("Move");
  await expect(view.menu).toHaveCount(0);
  await view.clickTile(9, 4);
  await eventually(() => view.position("site")).toEqual([8, 4]);
  expect(await built()).toMatchObject([{ x: 4, y: 8 }]);
  await view.clickTile(9, 4);
  await eventually(built).toMatchObject([{ x: 8, y: 4 }]);

  await view.clickTile(9, 5);
  await view.choose("Take down");
  await expect(view.panel("status")).toContainText("900");
  expect(await built()).toEqual([]);
});
