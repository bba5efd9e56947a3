import { eventually, expect } from "./support/fixture";
import type { View } from "./support/fixture";
import { BLUE, GREEN, png, RED, test, YELLOW } from "./support/yard";

const [LAWN, CYAN, MAGENTA, WHITE] = ["#336633", "#00ffff", "#ff00ff", "#ffffff"];

/** The colours of a tile's quarters, in reading order. */
function quarters(view: View, x: number, y: number): Promise<string[]> {
  const offsets = [0.2, 0.8];
  return Promise.all(offsets.flatMap((dy) => offsets.map((dx) => view.colorAt(x + dx, y + dy))));
}

/** Every colour on the canvas. */
function palette(view: View): Promise<string[]> {
  return view.page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const hex = (byte: number) => (byte & 255).toString(16).padStart(2, "0");
    const pixels = new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0)));
    return [...pixels].map((pixel) => `#${hex(pixel)}${hex(pixel >> 8)}${hex(pixel >> 16)}`).sort();
  });
}

test.describe("at an awkward size and pixel ratio", () => {
  test.use({ viewport: { width: 533, height: 401 }, deviceScaleFactor: 1.25 });

  test("tiles and sprites are crisp, with no seams", async ({ yard }) => {
    const { view } = await yard();
    expect(await quarters(view, 0, 0)).toEqual([RED, GREEN, BLUE, YELLOW]);
    expect(await view.colorAt(2.5, 2.5)).toBe(WHITE);
    expect(await view.colorAt(2.1, 2.1)).toBe(LAWN);
    expect(await palette(view)).toEqual([RED, GREEN, BLUE, YELLOW, CYAN, LAWN, WHITE].sort());

    await view.page.keyboard.press("ArrowUp");
    await eventually(() => view.colorAt(2.5, 1.5), "it faces up").toBe("#aaaaaa");
  });
});

test("a Tiled map has flips, animations, and layers above things", async ({ yard }) => {
  const [horizontal, vertical, diagonal] = [2 ** 31, 2 ** 30, 2 ** 29];
  const layer = (name: string, cells: Record<number, number>, more = {}) => {
    const data = Array.from({ length: 25 }, (_, index) => cells[index] ?? 0);
    return { type: "tilelayer", name, width: 5, height: 5, data, ...more };
  };
  const animation = [1, 2].map((tileid) => ({ tileid, duration: 150 }));
  const size = { tilewidth: 16, tileheight: 16 };
  const sheet = { image: "../assets/sheet.png", imagewidth: 48, imageheight: 16, columns: 3 };
  const { view } = await yard({
    files: {
      "content/scenes/yard.yaml": { map: "drawn", entries: { start: [2, 2] } },
      "content/maps/drawn.tmj": {
        ...{ type: "map", orientation: "orthogonal", width: 5, height: 5, ...size },
        tilesets: [
          {
            firstgid: 1,
            name: "sheet",
            tilecount: 3,
            tiles: [{ id: 1, animation }],
            ...sheet,
            ...size,
          },
        ],
        layers: [
          layer("floor", [1 + horizontal, 1 + vertical, 1 + diagonal + horizontal, 2, 3]),
          layer("hidden", { 4: 1 }, { visible: false }),
          layer("things", { 13: 3 }),
          layer("roof", { 12: 3 }),
        ],
      },
    },
  });
  expect(await quarters(view, 0, 0)).toEqual([GREEN, RED, YELLOW, BLUE]);
  expect(await quarters(view, 1, 0)).toEqual([BLUE, YELLOW, RED, GREEN]);
  expect(await quarters(view, 2, 0), "turned clockwise").toEqual([BLUE, RED, YELLOW, GREEN]);
  expect(await view.colorAt(4.2, 0.2)).toBe(MAGENTA);
  for (const color of [CYAN, MAGENTA, CYAN])
    await eventually(() => view.colorAt(3.5, 0.5)).toBe(color);

  expect(await view.colorAt(2.5, 2.5), "the roof hides the player").toBe(MAGENTA);
  await view.page.keyboard.press("ArrowRight");
  await eventually(() => view.colorAt(3.5, 2.5)).toBe(WHITE);
});

test("sprites animate, the lower is in front, and a thing with none is a shape", async ({
  yard,
}) => {
  const plain = (color: string) => ({ layers: [{ width: 16, height: 32, color }] });
  const { view } = await yard({
    files: {
      "content/sprites/blink.yaml": {
        durationTicks: 4,
        frames: [plain(RED), plain(BLUE)],
        size: [16, 32],
      },
      "content/sprites/post.yaml": { ...plain(YELLOW), size: [16, 32] },
      "content/archetypes/blink.yaml": { spriteRef: "blink" },
      "content/archetypes/post.yaml": { spriteRef: "post" },
      "content/archetypes/crate.yaml": {},
      "content/scenes/yard.yaml": {
        instances: [
          { archetype: "post", at: [5, 4] },
          { archetype: "blink", at: [5, 3] },
          { archetype: "crate", at: [7, 3] },
        ],
      },
    },
  });
  expect(await view.colorAt(5.5, 3.5)).toBe(YELLOW);
  for (const color of [RED, BLUE, RED]) await eventually(() => view.colorAt(5.5, 2.5)).toBe(color);
  expect(await view.colorAt(7.5, 3.5)).not.toBe(LAWN);
  expect(await view.colorAt(7.02, 3.02)).toBe(LAWN);
});

test("the camera follows within the map, gliding on a step and not on a jump", async ({ yard }) => {
  const { view } = await yard({ args: ["--inspect"] });
  const { page } = view;
  await page.evaluate(() =>
    Object.assign(document.getElementById("game")?.style ?? {}, { inset: "0" }),
  );
  expect(await view.pointOf(0, 0)).toEqual({ x: 0, y: 0 });

  /** Where the map's corner is drawn at these times after the player's move has come. */
  const cornersAfter = (tile: number[], delays: number[]) =>
    page.evaluate(
      (given) =>
        new Promise<(number | undefined)[]>((done) => {
          const { connection, renderer } = kithost;
          // The page's clock stands still meanwhile.
          const now = performance.now();
          performance.now = () => now;
          let isDone = false;
          connection.on("frame", () => {
            const you = connection.state.things?.[`${connection.state.you?.handle}`];
            if (isDone || you?.x !== given.tile[0]) return;
            isDone = true;
            Reflect.deleteProperty(performance, "now");
            const corners = given.delays.map((delay) => {
              renderer.animate(now + delay);
              return renderer.pointOf({ x: 0, y: 0 })?.x;
            });
            done(corners);
          });
          const args = { tile: given.tile, target: "player" };
          void connection.request({ type: "command", tool: true, verb: "move_to", args });
        }),
      { tile, delays },
    );

  const centred = (x: number) => 320 - (x + 0.5) * 64;
  expect(await cornersAfter([20, 15], [0])).toEqual([centred(20)]);
  const [midway, end] = await cornersAfter([21, 15], [20, 200]);
  expect(midway).toBeLessThan(centred(20));
  expect(midway).toBeGreaterThan(centred(21));
  expect(end).toBe(centred(21));

  await cornersAfter([39, 29], []);
  await eventually(() => view.pointOf(40, 30)).toEqual({ x: 640, y: 480 });
});

test("a scene waits for its assets, shows their progress, and frees them after", async ({
  yard,
}) => {
  const { view } = await yard({
    files: {
      "content/assets/sky.png": png(4, 3, () => BLUE),
      "content/scenes/far.yaml": {
        kind: "cinematic",
        background: "sky",
        assets: ["slow", "notes"],
      },
      "content/assets/notes.txt": "A browser has no use for this.",
      "content/assets/slow.png": png(1, 1, () => RED),
      "content/input.yaml": { actions: { leave: { keys: "KeyF", then: [{ load_scene: "far" }] } } },
    },
  });
  const { page } = view;
  const held = () => page.evaluate(() => kithost.assets.held.sort());
  expect(await held()).toEqual(["sheet.png"]);

  let letThrough = () => {};
  const gate = new Promise<void>((open) => (letThrough = open));
  await page.route("**/assets/slow*", (route) => gate.then(() => route.continue()));
  await page.keyboard.press("KeyF");
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "50");
  expect(view.sent.filter(({ type }) => type === "ready")).not.toContainEqual({
    type: "ready",
    scene: "far",
  });

  letThrough();
  await eventually(() => view.scenes()).toEqual(["far"]);
  expect(view.sent).toContainEqual({ type: "ready", scene: "far" });
  await eventually(() => palette(view)).toEqual([BLUE]);
  await eventually(held).toEqual(["sky.png", "slow.png"]);
});

test("a video loops as a background, beneath a scene that is pushed over it", async ({ yard }) => {
  const { view } = await yard({
    files: {
      "content/scenes/yard.yaml": { background: { video: "red-blue" } },
      "content/maps/yard.yaml": { size: [4, 4] },
      "content/scenes/menu.yaml": { kind: "interface", background: "#00ff0080" },
    },
  });
  const brightChannels = async () => {
    const color = await view.colorAt(-1, 1);
    return [..."rgb"]
      .filter((_, at) => parseInt(color.slice(1 + 2 * at, 3 + 2 * at), 16) > 100)
      .join("");
  };
  for (const channels of ["b", "r"]) await eventually(brightChannels).toBe(channels);
  await view.page.keyboard.press("KeyP");
  await eventually(brightChannels).toBe("gb");
});

test("a body's sprite with direction clips stays upright", async ({ yard }) => {
  const half = (y: number, color: string) => ({ x: 0, y, width: 16, height: 8, color });
  const clips = { "face-down": { frames: [{ layers: [half(0, RED), half(8, BLUE)] }] } };
  const hero = { spriteRef: "hero", at: [6.5, 3.5], yaw: 90, components: { collider: { radius: 0.5 } } };
  const { view } = await yard({
    files: {
      "game.yaml": {
        id: "yard",
        kits: {
          grid: {},
          motion: {},
          presentation: { config: { tilesAcross: 10 } },
          input: {},
          intent: {},
          "game.engine": { config: { sceneFlow: { start: "yard", loading: "wait" } } },
        },
      },
      "content/sprites/hero.yaml": { width: 16, height: 16, clips },
      "content/scenes/yard.yaml": { instances: [hero] },
    },
  });
  expect(await quarters(view, 6, 3)).toEqual([RED, RED, BLUE, BLUE]);
});

test("an image layer has its own size, and what turns lies about its middle", async ({ yard }) => {
  const layers = [{ src: "dot", x: 2 }];
  const plank = { shape: "box", width: 3, height: 1 };
  const rail = { points: [0, 3].map((x) => ({ x, y: 0 })) };
  const { view } = await yard({
    files: {
      "game.yaml": {
        id: "yard",
        kits: {
          grid: {},
          motion: {},
          presentation: { config: { tilesAcross: 10 } },
          input: {},
          intent: {},
          "game.engine": { config: { sceneFlow: { start: "yard", loading: "wait" } } },
        },
      },
      "content/assets/dot.png": png(4, 16, () => RED),
      "content/sprites/dot.yaml": { layers },
      "content/sprites/flipped.yaml": { layers, flip: true },
      "content/sprites/plank.yaml": { image: "sheet", size: [48, 16] },
      "content/sprites/rail.yaml": {
        strokes: [{ color: BLUE }, { color: YELLOW, margin: -0.2, dash: [1, 1] }],
      },
      "content/scenes/yard.yaml": {
        instances: [
          { spriteRef: "dot", at: [3, 3] },
          { spriteRef: "flipped", at: [4, 3] },
          { spriteRef: "plank", at: [6.5, 3.5], yaw: 90, components: { collider: plank } },
          {
            spriteRef: "rail",
            at: [2, 4.5],
            components: { collider: { radius: 0.4 }, fence: rail },
          },
        ],
      },
    },
  });
  const colors = (...points: [number, number][]) =>
    Promise.all(points.map(([x, y]) => view.colorAt(x, y)));
  expect(await colors([3.25, 3.5], [3.75, 3.5], [4.25, 3.5], [4.75, 3.5])).toEqual([
    RED,
    LAWN,
    LAWN,
    RED,
  ]);
  expect(await colors([6.5, 3.5], [6.5, 4.5], [7.5, 3.5])).toEqual([CYAN, MAGENTA, LAWN]);
  expect(await colors([2.5, 4.5], [3.5, 4.5], [2.5, 4.8], [5.5, 4.5])).toEqual([
    YELLOW,
    BLUE,
    BLUE,
    LAWN,
  ]);
});
