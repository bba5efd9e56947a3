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
