import { eventually, expect } from "./support/fixture";
import { BLUE, GREEN, png, RED, test } from "./support/yard";

test("an SVG with no size has that of its viewBox", async ({ page, yard }) => {
  const svg = (attributes: string) =>
    `<!-- <svg width="1"> --><svg xmlns="http://www.w3.org/2000/svg" ${attributes}>` +
    `<rect x="4" width="16" height="24" fill="${RED}" style="stroke: none"/>` +
    `<rect x="20" width="16" height="24" fill="${BLUE}"/></svg>`;
  const files = {
    "content/assets/bare.svg": svg('viewBox="4 0 32 24"'),
    "content/assets/full.svg": svg(`width="100%" height='100%' viewBox="4,0,32,24"`),
    "content/assets/half.svg": svg('width="64" viewBox="4 0 32 24"'),
    "content/sprites/pawn.yaml": { image: "bare", cell: [1, 0] },
  };
  const { view } = await yard({ files });
  const sizes = () =>
    ["bare", "full", "half"].map((id) => {
      const picture = kithost.assets.picture(id);
      return [picture?.width, picture?.height].join();
    });
  await eventually(() => page.evaluate(sizes)).toEqual(["32,24", "32,24", "64,48"]);
  expect(await view.colorAt(2.5, 2.5)).toBe(BLUE);
});

test("an image is drawn however its name's accents are spelled", async ({ page, yard }) => {
  const { view } = await yard({
    files: {
      ["content/assets/héros.png".normalize("NFD")]: png(1, 1, () => GREEN),
      "content/assets/forêt.png": png(3, 1, () => RED),
      "content/sprites/pawn.yaml": { image: "héros" },
    },
  });
  expect(await view.colorAt(2.5, 2.5)).toBe(GREEN);
  // No scene lists this one, so the page asks for it as it is written.
  const width = () => kithost.assets.picture("forêt".normalize("NFD"))?.width;
  await eventually(() => page.evaluate(width)).toBe(3);
});

test("a sheet's frames keep their milliseconds and their trimmed place", async ({ yard }) => {
  const frame = (x: number, duration: number) => ({
    frame: { x, y: 0, w: 8, h: 8 },
    spriteSourceSize: { x: 8, y: 8, w: 8, h: 8 },
    sourceSize: { w: 16, h: 16 },
    duration,
  });
  const frames = [...Array.from({ length: 19 }, () => frame(0, 1)), frame(8, 1_000_000)];
  const { view } = await yard({
    files: {
      "content/assets/sheet.json": { frames },
      "content/sprites/pawn.yaml": { file: "../assets/sheet.json" },
    },
  });
  expect(await view.colorAt(2.75, 2.75)).toBe(GREEN);
  expect(await view.colorAt(2.25, 2.25)).toBe(await view.colorAt(4.5, 2.5));
});
