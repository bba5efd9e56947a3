import { eventually, expect } from "./support/fixture";
import type { View } from "./support/fixture";
import { Phone } from "./support/phone";
import { edited, STEADY } from "./support/valley";
import { test } from "./support/yard";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });

const stickOf = (view: View) => view.page.locator("#touch .pad");
const buttonOf = (view: View, name: string) =>
  view.page.locator("#touch").getByRole("button", { name });
const pressesOf = (view: View) => view.sent.flatMap(({ args }) => args?.pressed ?? []);

/** Leans the stick sideways until the hero has gone that way. */
async function walk(view: View, phone: Phone, way: 1 | -1) {
  const x = async () => (await view.position())[0] ?? NaN;
  const from = await x();
  await phone.touch("touchStart", await phone.pointOn(stickOf(view), 0.8 * way));
  await eventually(async () => way * ((await x()) - from)).toBeGreaterThan(0.5);
  await phone.touch("touchEnd");
}

/** Opens a menu, looks it over, and closes it by its cross. */
async function visit(view: View, phone: Phone, name: string) {
  await phone.tap(view.page.getByRole("button", { name }).first());
  await expect(view.menu).toBeVisible();
  await phone.expectUsable();
  await phone.tap(view.menu.locator(".close"));
  await expect(view.menu).toBeHidden();
}

test("the starter's gems are gathered by taps, and a cancelled touch is none", async ({ play }) => {
  const { view } = await play("games/starter");
  const phone = await Phone.of(view);
  await phone.tapAt(await view.pointOf(3.5, 2.5), "touchCancel");
  await walk(view, phone, 1);
  expect(pressesOf(view)).toEqual(["right"]);

  await phone.atEachSize(async (round) => {
    const [x = 0, y = 0] = [[5, 2], [2, 6], [9, 6]][round] ?? [];
    await phone.tapTile(x, y);
    await eventually(() => view.position()).toEqual([x, y]);
    await phone.expectHeroInView();
    await phone.expectUsable();
  });
  await phone.tapTile(10, 1);
  await expect(view.menu).toContainText("Play again");
  await phone.expectUsable();
});

test("the valley's field is worked, and a shop's opening tap buys nothing", async ({ play }) => {
  const { view } = await play("games/valley", {
    files: {
      ...STEADY,
      ...edited("content/statemachines/mira-day.yaml", "initial: home", "initial: working"),
    },
  });
  const phone = await Phone.of(view);
  await phone.atEachSize(async (round) => {
    await phone.expectHeroInView();
    await phone.expectUsable();
    expect(await phone.coversOf(4, 6), "what covers the field").toEqual([]);
    await phone.tapTile(4, 6);
    await expect(view.panel("guide")).toContainText(["Sow", "Water", "Henrietta"][round] ?? "");
    await visit(view, phone, ["Bag", "Build", "Menu"][round] ?? "");
  });

  await phone.tapTile(23, 7);
  await eventually(() => view.scenes()).toEqual(["village"]);
  await phone.atEachSize(async () => {
    // From the second time on the farmer is at the stall, and the shop opens at once.
    await phone.tapTile(6, 6);
    await expect(view.menu).toContainText("Buy Bread");
    await phone.expectUsable();
    // A browser may follow a touch on the picture with a click on whatever has come there since.
    await phone.touch("touchStart", { x: 2, y: 2 });
    await view.menu.getByText("Buy Bread").dispatchEvent("click", { detail: 1 });
    await phone.touch("touchCancel");
    await phone.tap(view.menu.locator(".close"));
    await expect(view.menu).toBeHidden();
  });
  await expect(view.panel("status")).toContainText("200");
});

test("the brewery's whole map is reached by dragging, which builds nothing", async ({ play }) => {
  const { view } = await play("games/brewery");
  const phone = await Phone.of(view);
  await phone.expectUsable();
  await phone.choose("Play");
  await phone.atEachSize(async (round) => {
    await phone.tap(view.panel("tools").getByRole("button", { name: "Build" }));
    await expect(view.menu).toBeVisible();
    await phone.expectUsable();
    await phone.choose("Well");
    await expect(view.menu).toBeHidden();
    view.sent.length = 0;
    await phone.reveal(0, 2);
    await phone.reveal(25, 14);
    expect(pressesOf(view)).toEqual([]);

    await phone.tapTile(10 + 4 * round, 9);
    await phone.tapTile(10 + 4 * round, 9);
    await expect(view.panel("building")).toContainText("Well");
    await phone.expectUsable();
  });
});

test("the keep's hero and its star bell are in view", async ({ play }) => {
  const { view } = await play("games/keep", { args: ["--scene", "keep"] });
  const phone = await Phone.of(view);
  await phone.expectHeroInView();
  await walk(view, phone, -1);
  await phone.tapTile(3, 10);
  await eventually(() => view.position()).toEqual([3, 10]);
  await phone.atEachSize(async (round) => {
    await phone.expectHeroInView();
    expect(await phone.coversOf(2, 10), "what covers the star bell").toEqual([]);
    await phone.expectUsable();
    await visit(view, phone, round === 1 ? "Satchel" : "Pause");
  });
});

test("the circuit is steered by one thumb and driven by the other", async ({ play }) => {
  const { view } = await play("games/circuit");
  const phone = await Phone.of(view);
  await phone.expectUsable();
  await phone.choose("Sunday Oval");
  const axis = (id: string) => view.sent.flatMap(({ args }) => args?.axes?.[id] ?? []).at(-1);
  const axes = () => [axis("steer"), axis("throttle")];
  await phone.atEachSize(async () => {
    await phone.expectHeroInView();
    await phone.expectUsable();
    const stick = await phone.pointOn(stickOf(view), -0.35);
    const pedal = await phone.pointOn(buttonOf(view, "Throttle"));
    const middle = (view.page.viewportSize()?.width ?? 0) / 2;
    expect([stick.x < middle, pedal.x > middle]).toEqual([true, true]);

    const before = await view.position();
    await phone.touch("touchStart", stick, pedal);
    await eventually(axes).toEqual([expect.closeTo(-0.47, 1), 1]);
    await eventually(() => view.position()).not.toEqual(before);
    await phone.touch("touchEnd");
    await eventually(axes).toEqual([0, 0]);
  });
  await visit(view, phone, "Pause");
});

test("ember's hero walks by the stick, and strikes by a button", async ({ play }) => {
  const { view } = await play("games/ember");
  const phone = await Phone.of(view);
  await phone.expectUsable();
  await phone.choose("Play");
  await eventually(() => view.scenes()).toEqual(["wood"]);
  await phone.atEachSize(async () => {
    await phone.expectHeroInView();
    await phone.expectUsable();
    await walk(view, phone, 1);
    view.sent.length = 0;
    await phone.tap(buttonOf(view, "Sword"));
    await eventually(() => pressesOf(view)).toEqual(["strike"]);
  });
  await phone.tap(buttonOf(view, "Pause"));
  await expect(view.menu).toBeVisible();
  await phone.atEachSize(() => phone.expectUsable());
});

test("a right stick tilts, a wheel has buttons, and a still finger holds", async ({ yard }) => {
  const { view } = await yard();
  const phone = await Phone.of(view);
  await expect(view.page.locator("#touch .others > button:visible")).toHaveText(
    ["Zoom −", "Zoom +", "Menu", "Score"],
  );
  await phone.touch("touchStart", await phone.pointOn(view.page.locator(".others .pad"), 0.9));
  await eventually(() => view.sent.at(-1)?.args?.axes).toEqual({ lean: 1 });
  await phone.touch("touchCancel");
  await eventually(() => view.sent.at(-1)?.args?.axes).toEqual({ lean: 0 });

  await phone.touch("touchStart", await view.pointOf(3.5, 2.5));
  await eventually(() => view.sent.at(-1)?.args?.pressed).toEqual(["go"]);
  await phone.touch("touchEnd");
  await eventually(() => view.sent.at(-1)?.args?.released).toEqual(["go"]);
});
