import { expect, started, test } from "./support/fixture";

const files = {
  "content/text/en.yaml": "{}",
  "content/text/zh-Hans.yaml": "{}",
  "content/text/zh-Hant.yaml": "{}",
  "content/text/de.yaml": `
kithost:
  saves: {title: Spielstände, resume: Zurück <b>zum</b> Spiel, quick: Schnell}
  host: {saved: Gespeichert.}
`,
  "content/panels/tools.yaml": `
hud: true
anchor: right
items:
  - {button: Save, then: [save_game]}
  - {button: English, then: [{set_setting: {language: en}}]}
`,
};

test.describe("in a German browser", () => {
  test.use({ locale: "de-AT" });

  test("the built-in messages are German until the player chooses", async ({ play }) => {
    const { page } = (await play("games/starter", { files })).view;
    await expect(page.locator("html")).toHaveAttribute("lang", "de");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.locator("#notices")).toContainText("Gespeichert.");
    await page.getByRole("button", { name: "Spielstände" }).click();
    await expect(page.getByRole("button", { name: /Schnell/ })).toContainText(/\d\d\.\d\d\.\d{4}/);
    await page.getByRole("button", { name: "Zurück <b>zum</b> Spiel" }).click();

    await page.getByRole("button", { name: "English" }).click();
    await expect(page.getByRole("button", { name: "Saved games" })).toBeVisible();
    await page.reload();
    await started(page);
    await page.evaluate(() => kithost.connection.request({ type: "hold", held: false }));
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});

test.describe("in a Taiwanese browser", () => {
  test.use({ locale: "zh-TW" });

  test("the file in that region's script is chosen", async ({ play }) => {
    const { view } = await play("games/starter", { files });
    await expect(view.page.locator("html")).toHaveAttribute("lang", "zh-Hant");
  });
});
