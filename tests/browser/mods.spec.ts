// It runs both under `kithost play` and from a site.

import { eventually, expect, started, test } from "./support/fixture";
import type { View } from "./support/fixture";

const files = {
  "game.yaml": `
id: den
kits: {game.engine: {config: {sceneFlow: {start: hall}}}, presentation: {}}
plugins: [sign, {id: french, enabled: false}]
`,
  "content/scenes/hall.yaml": "{}",
  "content/text/en.yaml": "{}",
  "plugins/sign/kit.yaml": `
id: sign
version: 1.2.0
summary: Puts up <b>a sign</b>.
requires: {presentation: "*"}
config:
  type: object
  properties:
    count: {title: How many, type: integer, default: 3}
    tone: {enum: [calm, loud], default: calm}
`,
  "plugins/sign/content/panels/sign.yaml": `{hud: true, items: ["{config.sign.count} {config.sign.tone}"]}`,
  "plugins/sign/content/assets/post.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>`,
  "plugins/sign/content/sprites/post.yaml": "image: post",
  "plugins/sign/patches/hall.yaml": `
- {target: scene/hall, merge: {instances: [{id: post, at: [1, 1], spriteRef: post}]}}
`,
  "plugins/french/kit.yaml": "{id: french, version: 1.0.0, requires: {sign: '*'}}",
  "plugins/french/content/text/fr.yaml": "kithost.config.sign.count.title: Combien",
};

async function leaveMenus(view: View): Promise<void> {
  await eventually(async () => {
    await view.tap("Escape");
    return view.menu.count();
  }).toBe(0);
}

test("the menu switches and configures mods, and the next visit remembers", async ({ play }) => {
  const { view } = await play("tests/browser/games/blank", { files });
  const { page } = view;
  await expect(view.panel("sign")).toHaveText("3 calm");
  await eventually(() => page.evaluate(() => kithost.assets.held)).toEqual(["post.svg"]);
  await page.keyboard.press("F4");
  await view.choose("Mods");
  await expect(view.menu).toContainText(/sign1\.2\.0 · On.*french1\.0\.0 · Off/);

  await view.choose("sign");
  await expect(view.menu).toContainText("Puts up <b>a sign</b>.");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) await view.tap(key);
  await expect(view.focused).toHaveText("How many5");
  await view.choose("Tone");
  await expect(view.panel("sign")).toHaveText("5 loud");
  await view.choose("Use this mod");
  await expect(view.panel("sign")).toHaveCount(0);
  await expect(view.menu, "the post is parked").toContainText("They are kept");
  expect(await page.evaluate(() => kithost.assets.held)).toEqual([]);
  for (const text of ["OK", "Back"]) await view.choose(text);

  await view.choose("french");
  await view.choose("Use this mod");
  await expect(view.menu).toContainText(/Nothing was changed.*sign, which is switched off/);
  for (const text of ["OK", "Back", "sign", "Use this mod"]) await view.choose(text);
  await expect(view.panel("sign")).toHaveText("5 loud");
  for (const text of ["Back", "french", "Use this mod"]) await view.choose(text);
  await eventually(async () => (await view.state()).text?.languages).toEqual(["en", "fr"]);
  await leaveMenus(view);

  await page.keyboard.press("F4");
  for (const text of ["Options", "Language"]) await view.choose(text);
  await expect(view.focused).toContainText("Français");
  for (const text of ["Mods", "sign"]) await view.choose(text);
  await expect(view.menu).toContainText("Combien5");

  await page.reload();
  await started(page);
  await expect(view.panel("sign")).toHaveText("5 loud");
  expect((await view.state()).text?.languages).toEqual(["en", "fr"]);
  await page.evaluate(() => kithost.connection.request({ type: "mod", mod: "french", enabled: false }));
  expect((await view.state()).text).toMatchObject({ language: "en", languages: ["en"] });
});
