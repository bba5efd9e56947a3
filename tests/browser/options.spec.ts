import { eventually, expect } from "./support/fixture";
import type { View } from "./support/fixture";
import { tapGamepad } from "./support/gamepad";
import { test } from "./support/yard";

const files = {
  "content/text/en.yaml": "{}",
  "content/text/fr.yaml": "kithost.options.title: Réglages",
  "content/settings.yaml": `
showHints: {type: boolean, default: true}
units: {title: Units, enum: [metric, imperial], default: metric}
`,
  "content/input.yaml": `
actions:
  score: {label: Score, keys: KeyQ, buttons: west, then: [{add_state: {score.points: 1}}]}
  shop: {label: Shop, keys: KeyI, then: [{push_scene: shop}]}
  interact: {label: Use, keys: KeyE, then: [{push_scene: shop}]}
`,
  "content/scenes/shop.yaml": "{kind: interface, onLeave: discard, ui: [shop]}",
  "content/panels/tools.yaml": `
hud: true
anchor: right
items:
  - {button: Options, then: [show_options]}
  - {button: "{input:shop} Shop", then: [{push_scene: shop}]}
  - "{input:interact} use what you face, {input:back}"
`,
  "content/panels/shop.yaml": `
modal: true
back: [pop_scene]
items:
  - {button: Buy, then: [{add_state: {score.points: 1}}]}
  - {button: Sell, key: score.points, then: [{add_state: {score.points: 10}}]}
  - {slider: Amount, value: score.points, max: 100, step: 1, then: [{set_state: {score.points: =value}}]}
  - {button: Burn it, confirm: All will be lost., then: [{set_state: {score.points: 0}}]}
`,
};

const settings = async (view: View) => (await view.state()).options?.values;
const points = (view: View) => view.panel("score");

test("options change by keyboard and gamepad, while time stands still", async ({ yard }) => {
  const { view } = await yard({ files });
  const { page } = view;
  const [south, east, down, right] = [0, 1, 13, 15];
  await page.keyboard.press("F4");
  await view.choose("Options");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await view.tap(key);
  await expect(view.focused).toHaveText("Volume70%");
  for (const button of [down, right, down, south, down, south]) await tapGamepad(page, button);
  await eventually(() => settings(view)).toMatchObject({
    volume: 0.7,
    language: "fr",
    showHints: false,
    units: "imperial",
  });
  await expect(view.menu).toContainText(/Réglages.*Français.*Show hintsOff.*Imperial/);
  expect((await view.state()).clock?.running).toBe(false);
  await tapGamepad(page, east);
  await expect(view.focused, "the focus is where it was").toContainText("Réglages");
  await tapGamepad(page, east);
  await eventually(async () => (await view.state()).clock?.running).toBe(true);
});

test("a press rebinds, a conflict is shown and settled, and all can be reset", async ({ yard }) => {
  const { view } = await yard({ files });
  const { page } = view;
  const row = (name: string) => view.menu.getByRole("button", { name: new RegExp(`^${name}`) });
  const rebind = async (name: string, key: string) => {
    await view.choose(new RegExp(`^${name}`));
    await expect(view.menu).toContainText("Press the new key");
    await page.keyboard.press(key);
  };
  await view.command("show_controls");
  await rebind("Score", "KeyF");
  await view.choose(/^Score/);
  await tapGamepad(page, 3);
  await expect(row("Score")).toHaveText("ScoreF Gamepad: Y");
  await rebind("Shop", "Escape");
  await rebind("Shop", "KeyF");
  await expect(view.menu).toContainText("F is already used for Score.");
  await view.choose("only for Shop");
  await expect(row("Score"), "the two swap").toHaveText("ScoreI Gamepad: Y");
  await rebind("Use", "KeyF");
  await view.choose("both");
  await expect(row("Shop")).toHaveText("ShopF Shared with Use");
  await rebind("Use", "AudioVolumeMute");
  await expect(view.notices).toContainText("That key cannot be used.");

  await page.keyboard.press("Escape");
  await page.keyboard.press("KeyI");
  await expect(points(view)).toContainText("Points: 1");
  await view.command("show_controls");
  await view.choose("Reset all");
  await view.choose("Reset all");
  await expect(row("Score")).toHaveText("ScoreQ Gamepad: X");
});

test("a double press spends once, unless both land on one button", async ({ yard }) => {
  const { view } = await yard({ files });
  const { page } = view;
  // However slow the machine, every press comes at the same moment.
  await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await page.keyboard.press("KeyE");
  await expect(view.focused).toHaveText("Buy");
  await page.keyboard.press("KeyE");
  for (const total of [1, 2]) {
    await page.keyboard.press("Enter");
    await expect(points(view)).toContainText(`Points: ${total}`);
  }
  const sell = view.menu.getByRole("button", { name: "Sell" });
  await sell.click();
  await expect(sell, "another row is in its place").toHaveAttribute("data-key", "Sell/12");
  await sell.click();
  await view.choose("Burn it");
  await expect(view.menu).toContainText("All will be lost.");
  await view.choose("Cancel");
  expect(view.sent.filter(({ verb }) => verb?.endsWith("press_button"))).toHaveLength(3);
  await view.choose("Burn it");
  await view.choose("Burn it");
  await expect(points(view)).toContainText("Points: 0");

  await page.keyboard.press("KeyI");
  await expect(view.menu, "the key that opens it closes it").toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("hints say nothing twice, and a finger moves a slider", async ({ yard }) => {
    const { view } = await yard({ files });
    await expect(view.panel("tools").locator(".label")).toHaveText("Use what you face, Go back");
    await view.panel("tools").getByRole("button", { name: "Shop", exact: true }).tap();
    await view.menu.locator(".rail").tap();
    await expect(points(view)).toContainText(/Points: (49|50|51)/);
  });
});
