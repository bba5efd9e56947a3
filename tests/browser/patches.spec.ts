import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect } from "./support/fixture";
import { BLUE, GREEN, png, RED, test, YELLOW } from "./support/yard";

const GAME = readFileSync(join(import.meta.dirname, "games/yard/game.yaml"), "utf8") + "plugins: [paint]\n";

test("a plugin's image and its overlay are drawn, on a piece of map", async ({ yard }) => {
  const { view } = await yard({
    files: {
      "game.yaml": GAME,
      "plugins/paint/kit.yaml": { id: "paint", version: "1.0.0" },
      "plugins/paint/whole.png": png(48, 16, (x) => (x < 16 ? BLUE : YELLOW)),
      "plugins/paint/piece.png": png(16, 8, (x) => (x < 8 ? RED : GREEN)),
      "plugins/paint/patches/art.yaml": [
        { target: "asset/sheet", file: "whole.png" },
        { target: "asset/sheet", overlay: { file: "piece.png", crop: [8, 0, 8, 8], at: [8, 8] } },
        { target: "map/yard", overlay: { piece: { rows: ["q"] }, at: [1, 1] } },
      ],
    },
  });
  await eventually(() => view.colorAt(1.8, 1.8)).toBe(GREEN);
  expect([await view.colorAt(1.2, 1.8), await view.colorAt(2.5, 0.5)]).toEqual([BLUE, YELLOW]);
});
