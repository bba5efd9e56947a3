import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, started, test } from "../support/fixture";

const files = {
  "content/text/en.yaml": "{}",
  "content/text/fr.yaml": `
kithost:
  start: {missing-file: "Il manque {file} </script> {{title}}"}
  web: {reload: Recharger}
`,
};

test.use({ locale: "fr-CA" });

test("a site that cannot load says so in the browser's language", async ({ page, pack }) => {
  const host = pack("games/starter", files);
  rmSync(join(host.scratch, "my site/game.data"));
  await page.goto(host.url);
  await expect(page.locator("#cover")).toContainText("Il manque game.data </script> {title}");
  await expect(page.getByRole("button", { name: "Recharger" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");

  const scriptless = pack("games/starter", files);
  rmSync(join(scriptless.scratch, "my site/player/page.js"));
  await page.goto(scriptless.url);
  await expect(page.locator("#cover")).toContainText("Il manque player/page.js");
});

test("a site keeps to the language that the player chose", async ({ page, pack }) => {
  const host = pack("games/starter", files);
  await page.goto(host.url);
  await started(page);
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  const choice = { type: "command", verb: "set_setting", args: { language: "en" } };
  await page.evaluate((message) => kithost.connection.request(message), choice);
  await expect(page.locator("html")).toHaveAttribute("lang", "en");

  // Routing also turns off the browser's cache, which has the file by now.
  await page.route("**/game.data*", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await expect(page.getByRole("button", { name: "Reload the page" })).toBeVisible();
});
