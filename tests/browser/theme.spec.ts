import type { Locator } from "@playwright/test";
import { readFileSync } from "node:fs";
import { eventually, expect } from "./support/fixture";
import { BLUE, GREEN, png, RED, test } from "./support/yard";

/** Its only letter is an M that is three times as wide as it is high. */
const FONT = readFileSync(new URL("support/wide-m.woff2", import.meta.url));

/** Two frames of 6 by 6: a red line round blue, and a green line round blue. */
const FRAMES = png(12, 6, (x, y) => ((x % 6) % 5 && y % 5 ? BLUE : x < 6 ? RED : GREEN));

/** The first colours along the middle row of an element, as the screen shows them. */
async function leftEdge(node: Locator, count: number): Promise<string[]> {
  const bytes = [...(await node.screenshot({ animations: "disabled" }))];
  const row = await node.evaluate(async (_, file) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(file)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return [...(context?.getImageData(0, image.height / 2, 16, 1).data ?? [])];
  }, bytes);
  const colors = row.flatMap((_, at) =>
    at % 4 ? [] : `#${Buffer.from(row.slice(at, at + 3)).toString("hex")}`,
  );
  // The element may begin part of the way through a pixel.
  const start = colors.findIndex((color) => color === RED || color === GREEN);
  return colors.slice(start, start + count);
}

test("a theme gives panels a font, colours and crisp frames", async ({ page, yard }) => {
  const frame = { image: "frames", crop: [0, 0, 6, 6], slice: 2 };
  const { view } = await yard({
    args: ["--inspect"],
    files: {
      "content/assets/frames.png": FRAMES,
      "content/assets/wide's \"m\".woff2": FONT,
      "content/theme.yaml": {
        font: "wide's \"m\"",
        fontPixels: 8,
        colors: { text: "gold" },
        frames: { panel: frame, button: { ...frame, focus: { crop: [6, 0, 6, 6] } } },
      },
    },
  });
  await page.keyboard.press("KeyP");
  await expect(view.menu).toHaveCSS("color", "rgb(255, 215, 0)");
  await expect(view.menu).toHaveCSS("font-size", "16px");
  await eventually(() => leftEdge(view.menu, 3)).toEqual([RED, RED, BLUE]);
  expect(await leftEdge(view.focused, 3)).toEqual([GREEN, GREEN, BLUE]);

  const family = await view.menu.evaluate((node) => getComputedStyle(node).fontFamily);
  expect(family).toMatch(/^game-font/);
  await expect(page.locator(".inspector").first()).not.toHaveCSS("font-family", family);
  const widthOnCanvas = () => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const font = getComputedStyle(document.documentElement).getPropertyValue("--font");
    return context && Object.assign(context, { font: `10px ${font}` }).measureText("M").width;
  };
  expect(await page.evaluate(widthOnCanvas)).toBeCloseTo(30);

  // As another kit might send them, with no check before.
  const colors = { text: "var(--x, url(/a))", panel: "red; background: url(/b)", edge: "lime" };
  const style = await page.evaluate((each) => {
    kithost.connection.state.theme = { colors: each };
    dispatchEvent(new Event("resize"));
    return document.getElementById("game")?.getAttribute("style");
  }, colors);
  expect(style?.match(/--(color|theme)-[^;]*/g)).toEqual(["--color-edge: #00ff00"]);
});
