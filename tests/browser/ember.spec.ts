import { eventually, expect, test } from "./support/fixture";

test("the hero walks, cuts through the ice, and pauses in Polish", async ({ page, play }) => {
  const { view } = await play("games/ember");
  await view.choose("Play");
  await expect(view.panel("hint")).toContainText("Find three braziers");

  // The path leads past three sparks, to crystals that bar it.
  const x = async () => (await view.position())[0] ?? 0;
  await page.keyboard.down("ArrowRight");
  await expect(view.panel("hint")).toContainText("swings your sword");
  await expect(view.panel("score")).toContainText(/0\/3\s*3/);
  await eventually(async () => {
    await view.tap("KeyX");
    return x();
  }).toBeGreaterThan(18);
  await page.keyboard.up("ArrowRight");

  await view.tap("Escape");
  await view.choose("Polski");
  await expect(view.menu).toContainText("Głośność");
});
