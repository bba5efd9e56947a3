import { eventually, expect } from "./support/fixture";
import type { PlayOptions, View } from "./support/fixture";
import { BLUE, GREEN, RED, test, YELLOW } from "./support/yard";

const [LAWN, BLACK] = ["#336633", "#000000"];

/** The yard with the kit, and a crate at [5, 3] whose quarters are red, green, blue and yellow. */
function withEffects(scene: object = {}, files: PlayOptions["files"] = {}): PlayOptions {
  const engine = { config: { sceneFlow: { start: "yard", loading: "wait" } } };
  const presentation = { config: { tilesAcross: 10 } };
  const others = { grid: {}, input: {}, intent: {}, movement: {}, motion: {}, effects: {} };
  const crate = { id: "crate", spriteRef: "crate", at: [5, 3] };
  const yard = { ui: ["score"], entries: { start: [2, 2] }, instances: [crate] };
  return {
    args: ["--inspect"],
    files: {
      "game.yaml": { id: "yard", kits: { "game.engine": engine, presentation, ...others } },
      "content/sprites/crate.yaml": { image: "sheet", cell: [0, 0] },
      "content/scenes/yard.yaml": { ...yard, ...scene },
      // A tick that changes nothing has no frame of its own.
      "content/scripts/count.yaml": {
        rules: [{ when: "tick", then: [{ add_state: { "score.points": 1 } }] }],
      },
      ...files,
    },
  };
}

const call = (view: View, verb: string, args: object = {}) => view.command(verb, args, true);

function control(view: View, action: string, more = {}): Promise<unknown> {
  const message = { type: "control", action, ...more };
  return view.page.evaluate((each) => kithost.connection.request(each), message);
}

/** With the game paused, each tick moves the effects on by a thirtieth of a second. */
async function step(view: View, ticks: number): Promise<void> {
  await Promise.all(Array.from({ length: ticks }, () => control(view, "step")));
}

/** How many times the canvas is drawn in the next few frames of the browser. */
function drawings(view: View): Promise<number> {
  return view.page.evaluate(async () => {
    const context = document.querySelector("canvas")?.getContext("2d");
    if (!context) throw new Error("There is no canvas.");
    const fillRect = context.fillRect.bind(context);
    let count = 0;
    context.fillRect = (x, y, width, height) => {
      if (width === context.canvas.width) count++;
      fillRect(x, y, width, height);
    };
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    context.fillRect = fillRect;
    return count;
  });
}

/** The middle in tiles of all that has this colour, or null. */
async function whereIs(view: View, color: string): Promise<{ x: number; y: number } | null> {
  await view.settle();
  return view.page.evaluate((hex) => {
    const canvas = document.querySelector("canvas");
    const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    if (!image) return null;
    const sum = { x: 0, y: 0, count: 0 };
    const wanted = parseInt(`${hex.slice(1)}ff`, 16);
    const bytes = new DataView(image.data.buffer);
    for (let at = 0; at < image.width * image.height; at++) {
      if (bytes.getUint32(4 * at) !== wanted) continue;
      sum.x += at % image.width;
      sum.y += Math.floor(at / image.width);
      sum.count++;
    }
    const middle = { x: sum.x / sum.count, y: sum.y / sum.count };
    return (sum.count && kithost.renderer.tileAt(middle)) || null;
  }, color);
}

test("an appearance and an upright body change a thing's picture", async ({ yard }) => {
  const body = { collider: { radius: 0.25, upright: true } };
  const instances = [
    { id: "crate", spriteRef: "crate", at: [5, 3] },
    { spriteRef: "crate", at: [8, 3], yaw: 180, components: body },
  ];
  const { view } = await yard(withEffects({ instances }));
  const upright = [await view.colorAt(7.6, 2.4), await view.colorAt(8.4, 3.2)];
  expect(upright, "mirrored, at its own size, on its shape's bottom").toEqual([GREEN, BLUE]);

  const set = (args: object) => call(view, "set_appearance", { target: "crate", ...args });
  await set({ flipX: true, rotation: 90 });
  expect([await view.colorAt(5.2, 3.2), await view.colorAt(5.8, 3.8)]).toEqual([YELLOW, RED]);
  await set({ flipX: false, rotation: 0, scale: 2, offsetX: -1, tint: "#00ffff" });
  expect([await view.colorAt(3.6, 2.1), await view.colorAt(5.4, 3.9)]).toEqual([BLACK, GREEN]);
  expect(await view.colorAt(3.4, 2.1), "what lies behind is not tinted").toBe(LAWN);
  await set({ opacity: 0 });
  expect(await view.colorAt(5.4, 3.9)).toBe(LAWN);
});

test("tweens follow the inspector's clock, and a still picture is not drawn", async ({ yard }) => {
  const { view } = await yard(withEffects());
  await control(view, "pause");
  const slide = { target: "crate", duration: 0.2, easing: "linear" };
  await call(view, "tween", { ...slide, offsetX: 2 });
  await call(view, "tween", { ...slide, offsetX: -1, delay: 0.2 });
  const corners = [];
  for (const ticks of [0, 3, 3, 2]) {
    await step(view, ticks);
    corners.push(Math.round(await crateX(view)));
  }
  expect(corners).toEqual([5, 6, 7, 6]);
  expect(await drawings(view)).toBe(0);

  await view.page.reload();
  await view.page.waitForFunction(() => "kithost" in window && kithost.connection.tick > 0);
  expect(await crateX(view), "a new page has the end value").toBeCloseTo(4, 1);
  await call(view, "flash", { target: "crate", color: "#123456" });
  expect(await view.colorAt(4.2, 3.2)).toBe("#123456");
  await control(view, "resume");
  await eventually(() => view.colorAt(4.2, 3.2)).toBe(RED);
  await eventually(() => drawings(view)).toBe(0);
});

/** The left edge of the crate's picture, found by its red quarter. */
async function crateX(view: View): Promise<number> {
  const point = await view.pointOf(0, 3.2);
  return view.page.evaluate(({ y }) => {
    const row = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, y, 640, 1);
    const x = new Uint32Array(row?.data.buffer ?? new ArrayBuffer(0)).indexOf(0xff0000ff);
    return kithost.renderer.tileAt({ x, y })?.x ?? NaN;
  }, point);
}

test("a kit's own event needs only an entity to say where its effect is", async ({ yard }) => {
  const pop = { fields: { thing: "entity", particles: "name" }, shows: "burst" };
  const then = [{ emit: { event: "pop", thing: "=self", particles: "puff" } }];
  const options = withEffects(undefined, {
    "kits/popper/kit.yaml": { id: "popper", version: "1.0.0", events: { pop } },
    "content/particles/puff.yaml": { color: "#fedcba", speed: 0, size: 0.2, count: 1000 },
    "content/scripts/crate.yaml": { on: "crate", rules: [{ when: { interact: "self" }, then }] },
  });
  Object.assign((options.files?.["game.yaml"] as { kits: object }).kits, { popper: {} });
  const { view } = await yard(options);
  await control(view, "pause");
  await call(view, "interact", { target: "crate" });
  const puff = await whereIs(view, "#fedcba");
  expect([puff?.x, puff?.y]).toEqual([expect.closeTo(5.5, 1), expect.closeTo(3.5, 1)]);
});

test("effects show where their entity was despawned, and are bounded", async ({ yard }) => {
  const then = [
    "despawn",
    { burst: "puff" },
    { float_text: { text: "<b>", color: "#abcdef", size: 1 } },
    { tween: { opacity: 0 } },
  ];
  const { view } = await yard(
    withEffects(undefined, {
      "content/particles/puff.yaml": { color: "#fedcba", speed: 0, size: 0.2, count: 1000 },
      "content/scripts/crate.yaml": { on: "crate", rules: [{ when: { interact: "self" }, then }] },
    }),
  );
  await control(view, "pause");
  await call(view, "interact", { target: "crate" });
  expect(await view.thing("crate")).toBeUndefined();
  expect(await view.colorAt(5.2, 3.8), "it has yet to fade").toBe(BLUE);
  const [puff, text] = [await whereIs(view, "#fedcba"), await whereIs(view, "#abcdef")];
  expect([puff?.x, puff?.y]).toEqual([expect.closeTo(5.5, 1), expect.closeTo(3.5, 1)]);
  expect([text?.x, text?.y]).toEqual([expect.closeTo(5.5, 0), expect.closeTo(2.5, 0)]);

  for (const x of [1, 2, 3]) await call(view, "burst", { particles: "puff", at: [x, 5] });
  await view.settle();
  expect(await view.page.evaluate(() => kithost.renderer.effects.particles.count)).toBe(2000);
  await control(view, "resume");
  await eventually(() => view.colorAt(5.2, 3.8)).toBe(LAWN);
  await eventually(() => whereIs(view, "#abcdef")).toBeNull();
  await eventually(() => drawings(view)).toBe(0);
});

test("the pointer finds what is drawn, under zoom and shake", async ({ yard }) => {
  const camera = { target: "crate", zoom: 2, offset: [0, -1], bounds: [4, 0, 20, 20] };
  const { view } = await yard(withEffects({ camera }));
  expect(await view.pointOf(4, 3.5), "it stops at its bounds").toEqual({ x: 0, y: 368 });
  expect((await view.pointOf(5, 3)).x).toBe(128);

  await control(view, "pause");
  await call(view, "set_camera", { at: [6.5, 4.5], bounds: [0, 0, 20, 20], duration: 0.2 });
  await step(view, 3);
  expect((await view.pointOf(6.5, 4)).y, "half way").toBe(304);
  await step(view, 4);
  const steady = await view.pointOf(5.25, 3.25);
  await call(view, "shake", { strength: 0.3 });
  const shaken = await view.pointOf(5.25, 3.25);
  expect(Math.hypot(shaken.x - steady.x, shaken.y - steady.y)).toBeGreaterThan(35);
  const red = await whereIs(view, RED);
  expect([red?.x, red?.y]).toEqual([expect.closeTo(5.25, 1), expect.closeTo(3.25, 1)]);
  await view.page.mouse.click(shaken.x, shaken.y);
  await eventually(() => view.sent.find(({ args }) => args?.pressed?.length)?.args?.at).toEqual([
    expect.closeTo(5.25, 1),
    expect.closeTo(3.25, 1),
  ]);

  await step(view, 10);
  await view.command("set_setting", { screenShake: 0 });
  await call(view, "shake");
  expect(await view.pointOf(5.25, 3.25), "the user has turned it off").toEqual(steady);
  await view.command("set_setting", { screenShake: 1 });
  await view.page.emulateMedia({ reducedMotion: "reduce" });
  await call(view, "shake");
  expect(await view.pointOf(5.25, 3.25), "the user wants less motion").toEqual(steady);
});

test("fog covers, dims and hides, and a fade outlasts a new page", async ({ yard }) => {
  const hidden = { "fog-hidden": true };
  const instances = [{ id: "crate", spriteRef: "crate", at: [7, 3], components: hidden }];
  const fog = { enabled: true, color: "#0000ff", exploredOpacity: 0.5 };
  const { view } = await yard(withEffects({ fog, instances }));
  const sight = (radius: number) =>
    call(view, "set_component", { component: "sight", target: "player", radius });
  await sight(2);
  await call(view, "reveal", { at: [7.5, 3.5], size: [3, 3] });
  expect([await view.colorAt(3.5, 3.5), await view.colorAt(2.5, 6.5)]).toEqual([LAWN, BLUE]);
  expect(await view.colorAt(7.2, 3.2), "the lawn, with no crate").toMatch(/^#(19|1a)3399$/);
  await sight(7);
  expect(await view.colorAt(7.2, 3.2)).toBe(RED);

  await call(view, "show_shape", { target: "crate", radius: 2, color: "#abcdef", fill: 1 });
  expect([await view.colorAt(5.7, 3.5), await view.colorAt(5.3, 3.5)]).toEqual(["#abcdef", LAWN]);

  await call(view, "fade_out", { color: "#ff0000", opacity: 0.5, duration: 0.1 });
  await view.page.reload();
  await expect(view.page.locator("#fade")).toHaveCSS("opacity", "0.5");
  await expect(view.page.locator("#fade")).toHaveCSS("background-color", "rgb(255, 0, 0)");
});

test("the old scene's picture stays while it fades out", async ({ yard }) => {
  const night = { background: "#000000", fade: { color: "#00ff00", duration: 10 } };
  const { view } = await yard(withEffects(undefined, { "content/scenes/night.yaml": night }));
  await expect(view.page.locator("#fade")).toHaveCSS("opacity", "0");
  // The page's time is the test's from here on.
  const setTime = (time: number) =>
    view.page.evaluate((now) => void (performance.now = () => now), time);
  const middle = () =>
    view.page.evaluate(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const context = document.querySelector("canvas")?.getContext("2d");
      return context?.getImageData(300, 400, 1, 1).data[1];
    });
  await setTime(1e6);
  await call(view, "load_scene", { scene: "night" });
  await eventually(() => view.scenes()).toEqual(["night"]);
  await middle();
  await setTime(1e6 + 2500);
  await expect(view.page.locator("#fade")).toHaveCSS("opacity", "0.5");
  await expect(view.page.locator("#fade")).toHaveCSS("background-color", "rgb(0, 255, 0)");
  expect(await middle(), "the lawn's green").toBe(0x66);
  await setTime(1e6 + 7500);
  await expect(view.page.locator("#fade")).toHaveCSS("opacity", "0.75");
  expect(await middle()).toBe(0);
});

test("loops, emitters, a lagging camera and a second kit's overlay", async ({ yard }) => {
  const { view } = await yard(
    withEffects(
      { camera: { smoothing: 0.2 } },
      { "content/particles/smoke.yaml": { color: "#fedcba", speed: 0, rate: 1, endOpacity: 1 } },
    ),
  );
  await control(view, "pause");
  const sway = { offsetX: 2, duration: 0.2, easing: "linear", yoyo: true, repeat: -1 };
  await call(view, "tween", { target: "crate", ...sway });
  await call(view, "set_emitter", { target: "player", particles: "smoke" });
  expect(await view.colorAt(2.5, 2.5)).toBe("#fedcba");
  await step(view, 21);
  expect(await crateX(view), "on its second way back").toBeCloseTo(6, 1);

  await view.page.evaluate(() => {
    const patches = [{ x: 2, y: 5, width: 2, runs: "a2b." }];
    const cells = { palette: [{ color: "#111111" }, { color: "#222222" }], patches };
    Object.assign(kithost.connection.state, { "overlay-other": { yard: { cells } } });
  });
  await call(view, "set_camera", { at: [7, 3.75] });
  const cells = [2.5, 3.5].flatMap((x) => [5.5, 6.5].map((y) => view.colorAt(x, y)));
  expect(await Promise.all(cells)).toEqual(["#111111", "#222222", "#222222", LAWN]);
  await step(view, 6);
  expect((await view.pointOf(0, 0)).x).toBe(Math.round(-128 * (1 - 1 / Math.E)));
  await control(view, "resume");
  expect((await view.pointOf(0, 0)).x).toBe(-128);
});
