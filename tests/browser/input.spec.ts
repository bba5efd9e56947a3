import type { Page } from "@playwright/test";
import { eventually, expect } from "./support/fixture";
import type { View } from "./support/fixture";
import { setGamepad, tapGamepad } from "./support/gamepad";
import { test } from "./support/yard";

/** What has been sent of input, as "+ACTION", "-ACTION" and "AXIS=VALUE". */
function inputOf(view: View): string[] {
  return view.sent.flatMap(({ args: { pressed = [], released = [], axes = {} } = {} }) => [
    ...pressed.map((action) => `+${action}`),
    ...released.map((action) => `-${action}`),
    ...Object.entries(axes).map(([axis, value]) => `${axis}=${value}`),
  ]);
}

test("keys go by code, the briefest tap counts, and two keys hold one action", async ({ yard }) => {
  const { view } = await yard();
  const { page } = view;
  await page.evaluate(() => {
    for (const code of ["KeyQ", "KeyL"]) {
      for (const type of ["keydown", "keyup"])
        dispatchEvent(new KeyboardEvent(type, { code, key: "a" }));
    }
  });
  await expect(view.panel("score")).toContainText("Points: 1");
  await eventually(() => inputOf(view)).toEqual(["+score", "-score", "lean=1", "lean=0"]);

  view.sent.length = 0;
  await page.keyboard.press("Control+KeyQ");
  await page.keyboard.down("KeyQ");
  await page.keyboard.down("KeyZ");
  await page.keyboard.up("KeyQ");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.up("KeyZ");
  await eventually(() => inputOf(view)).toEqual(["+score", "+down", "-down", "-score"]);
});

const INTERRUPTIONS: Record<string, (page: Page) => Promise<unknown>> = {
  blur: (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  hiding: (page) =>
    page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }),
};

test("blur and hiding each release all that is held", async ({ yard }) => {
  const { view } = await yard();
  const { keyboard } = view.page;
  for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
    view.sent.length = 0;
    await keyboard.down("KeyQ");
    await keyboard.down("KeyJ");
    await eventually(() => inputOf(view)).toEqual(["+score", "lean=-1"]);
    await interrupt(view.page);
    await eventually(() => inputOf(view), name).toEqual(
      expect.arrayContaining(["-score", "lean=0"]),
    );
    await keyboard.up("KeyQ");
    await keyboard.up("KeyJ");
  }
});

test("a key that is held through a pause stays held", async ({ yard }) => {
  const { view } = await yard();
  const { keyboard } = view.page;
  for (const key of ["KeyQ", "KeyJ"]) await keyboard.down(key);
  await keyboard.press("KeyP");
  await view.choose("Resume");
  await expect(view.menu).toHaveCount(0);
  expect(inputOf(view)).toEqual(["+score", "lean=-1", "+pause", "-pause"]);
  for (const key of ["KeyQ", "KeyJ"]) await keyboard.up(key);
  await eventually(() => inputOf(view).slice(4)).toEqual(["-score", "lean=0"]);
});

test("triggers are analog, and a gamepad of an unknown layout is not read", async ({ yard }) => {
  const axes = { pedal: { negative: { buttons: "l2" }, positive: { buttons: "r2" }, stick: "left-y" } };
  const { view } = await yard({ files: { "content/input.yaml": { axes } } });
  const pull = (mapping: string, value: number, y = 0) =>
    view.page.evaluate(
      (pad) => void (navigator.getGamepads = () => [pad as unknown as Gamepad]),
      { mapping, axes: [0, y], buttons: [...Array<object>(7).fill({}), { value, pressed: value > 0.3 }] },
    );
  await pull("", 1, -1);
  await expect(view.notices).toContainText("does not know your gamepad");
  const expected: string[] = [];
  for (const value of [0.25, 0.75, 0]) {
    await pull("standard", value);
    expected.push(`pedal=${value}`);
    await eventually(() => inputOf(view)).toEqual(expected);
  }
});

test("the pointer highlights a tile and targets it, and the wheel is an axis", async ({ yard }) => {
  const { view } = await yard();
  const lawn = await view.colorAt(3.5, 2.1);
  const point = await view.pointOf(3.5, 2.5);
  await view.page.mouse.move(point.x, point.y);
  await eventually(() => view.colorAt(3.5, 2.1)).not.toBe(lawn);
  expect(await view.colorAt(4.5, 2.1)).toBe(lawn);

  await view.clickTile(3, 2);
  await eventually(() => view.position()).toEqual([3, 2]);
  expect(view.sent.find(({ args }) => args?.at)?.args?.at).toEqual([3.5, 2.5]);
  await view.page.mouse.wheel(0, 200);
  await eventually(() => inputOf(view)).toEqual(["+go", "-go", "zoom=2"]);
});

test("a gamepad has a dead zone, changes the hints, and steers menus", async ({ yard }) => {
  const { view } = await yard();
  const { page } = view;
  const [south, east, start, down] = [0, 1, 9, 13];
  const hint = view.panel("score").locator("kbd");
  const tap = (button: number) => tapGamepad(page, button);

  await setGamepad(page, [], [0.25, 0, 0.25, 0.1]);
  await expect(hint).toHaveText("P");
  await setGamepad(page, [], [0.9, 0, 0.65, 0]);
  await eventually(() => inputOf(view)).toEqual(["+right", "lean=0.5"]);
  await expect(hint).toHaveText("Start");
  await setGamepad(page, [], [0.1, 0, -0.1, 0]);
  await eventually(() => inputOf(view)).toEqual(["+right", "lean=0.5", "-right", "lean=0"]);

  await tap(start);
  await expect(view.focused).toContainText("Score");
  await tap(south);
  await expect(view.panel("score")).toContainText("Points: 1");
  await setGamepad(page, [down]);
  await expect(view.focused, "holding repeats").toHaveText("Resume");
  await tap(east);
  await expect(view.menu).toHaveCount(0);
  await page.keyboard.press("KeyX");
  await expect(hint).toHaveText("P");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a tap targets a tile, and the rest has a stick or a button", async ({ yard }) => {
    const { view } = await yard();
    const point = await view.pointOf(3.5, 2.5);
    await view.page.touchscreen.tap(point.x, point.y);
    await eventually(() => view.position()).toEqual([3, 2]);

    await view.page.locator("#touch > .pad").tap({ position: { x: 56, y: 100 } });
    await eventually(() => view.position()).toEqual([3, 3]);
    await view.page.getByRole("button", { name: "Menu" }).tap();
    await view.menu.getByText("Resume").tap();
    await expect(view.menu).toHaveCount(0);
  });
});
