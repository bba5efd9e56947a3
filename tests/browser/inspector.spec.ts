import type { Locator } from "@playwright/test";
import { eventually, expect, test as base } from "./support/fixture";
import type { Played, PlayOptions, View } from "./support/fixture";

const GAME = "tests/browser/games/lab";

interface Request {
  type: string;
  what?: string;
  args?: unknown;
}

class Inspector {
  readonly panel: Locator;

  constructor(readonly view: View) {
    this.panel = view.page.getByRole("complementary", { name: "Inspector" });
  }

  get requests(): Request[] {
    return this.view.sent;
  }

  get lastCommand(): Request | undefined {
    return this.requests.filter(({ type }) => type === "command").at(-1);
  }

  field(label: string): Locator {
    return this.panel.getByLabel(label, { exact: true });
  }

  button(name: string): Locator {
    return this.panel.getByRole("button", { name, exact: true });
  }

  options(list: string): Locator {
    return this.panel.getByRole("listbox", { name: list }).getByRole("option");
  }

  async show(tab: string): Promise<void> {
    await this.panel.getByRole("tab", { name: tab }).click();
  }

  async select(scene: string, entity: string): Promise<void> {
    await this.options("Scenes").filter({ hasText: scene }).click();
    await this.options("Entities").filter({ hasText: entity }).click();
  }

  async enter(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  async openVerb(name: string): Promise<Locator> {
    await this.field("Filter verbs").fill(name);
    await this.field(name).locator("summary").click();
    return this.field(name);
  }

  call(verb: string, args: object): Promise<unknown> {
    return this.view.command(verb, args, true);
  }

  ask(message: object): Promise<unknown> {
    return this.view.page.evaluate((each) => kithost.connection.request(each), message);
  }

  /** As the host has them. */
  async fieldsOf(name: string): Promise<unknown> {
    const { things = {} } = await this.view.state();
    const handle = Number(Object.keys(things).find((key) => things[key]?.name === name));
    const entity = await this.ask({ type: "inspect", what: "entity", handle });
    return (entity as { fields: unknown }).fields;
  }

  /** Waits for the timeline to ask twice more, and gives all that was asked meanwhile. */
  async nextRound(): Promise<(string | undefined)[]> {
    const start = this.requests.length;
    const asked = () => this.requests.slice(start).map(({ what }) => what);
    await eventually(() => asked().filter((what) => what === "history").length).toBeGreaterThan(1);
    return asked();
  }
}

type Inspected = Played & { inspector: Inspector };

const test = base.extend<{ inspect: (options?: PlayOptions) => Promise<Inspected> }>({
  inspect: async ({ play, page }, use) => {
    await use(async ({ args = [], files } = {}) => {
      const played = await play(GAME, { args: ["--inspect", ...args], files });
      await page.getByRole("button", { name: "Inspector" }).click();
      return { ...played, inspector: new Inspector(played.view) };
    });
  },
});

test.use({ viewport: { width: 1000, height: 700 } });

test("it stands beside the game, works by keyboard, and asks only for what it shows", async ({
  inspect,
  page,
}) => {
  const { inspector, view } = await inspect();
  const game = await page.locator("#picture").boundingBox();
  const panel = await inspector.panel.boundingBox();
  expect(game?.width).toBeGreaterThan(500);
  expect(game?.width).toBeCloseTo(panel?.x ?? 0);

  await expect(inspector.options("Scenes")).toHaveCount(3);
  for (const key of ["Tab", "Tab", "Tab", "End", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("chest");
  await expect(inspector.options("Entities")).toHaveText([/chest/]);
  for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
  await expect(inspector.field("coins")).toHaveValue("5");

  await page.keyboard.press("F2");
  await expect(inspector.panel).toBeHidden();
  await expect(page.locator("#picture")).toBeFocused();
  expect((await page.locator("#picture").boundingBox())?.width).toBe(1000);
  const [sent, tick] = [view.sent.length, await view.tick()];
  await eventually(() => view.tick()).toBeGreaterThan(tick + 15);
  expect(view.sent.slice(sent)).toEqual([]);

  for (const key of ["F2", "End"]) await page.keyboard.press(key);
  const row = inspector.panel.getByRole("row", { name: "calendar.advance" });
  await expect(row).toHaveText(/pre-physics[1-9][\d.]+ [µm]s\d+%/);
  expect(new Set(await inspector.nextRound())).toEqual(new Set(["history", "systems"]));

  // A request that gets no answer is not made again.
  await page.evaluate(() => {
    const request = kithost.connection.request.bind(kithost.connection);
    kithost.connection.request = (message: { what?: string }) =>
      request(message).then((value) =>
        message.what === "globals" ? new Promise(() => {}) : value,
      );
  });
  await inspector.show("Globals");
  await inspector.nextRound();
  expect(inspector.requests.filter(({ what }) => what === "globals")).toHaveLength(1);

  // The game binds C, and must not have had the one that was typed into the filter.
  const presses = () => view.sent.flatMap(({ args }) => args?.pressed ?? []);
  expect(presses()).toEqual([]);
  for (const key of ["Escape", "c"]) await page.keyboard.press(key);
  await eventually(presses).toEqual(["cheer"]);
});

test("a dormant scene's entities are paged, and the filter looks past the page", async ({
  inspect,
}) => {
  const instances = Array.from({ length: 449 }, (_, index) => ({ id: `jar${index}` }));
  const { inspector } = await inspect({ files: { "content/scenes/cellar.yaml": { instances } } });
  await inspector.options("Scenes").filter({ hasText: "dormant · 450" }).click();
  await expect(inspector.panel).toContainText("1–100 of 450");
  await expect(inspector.options("Entities")).toHaveCount(100);
  await inspector.button("Next page").click();
  await expect(inspector.panel).toContainText("101–200 of 450");
  await inspector.button("Previous page").click();
  await expect(inspector.button("Previous page")).toBeDisabled();

  await inspector.field("Filter by name or component").fill("JAR44 -jar441");
  await expect(inspector.panel).toContainText("9 found in 1–450 of 450");
  await inspector.options("Entities").filter({ hasText: "jar448" }).click();
  await inspector.field("instance.solid").check();
  await inspector.call("despawn", { target: "cellar/jar448" });
  await expect(inspector.panel.getByText("This entity no longer exists.")).toBeVisible();
  await expect(inspector.options("Entities")).toHaveCount(8);
});

test("fields are edited in place, each with a control for its type", async ({ inspect }) => {
  const { inspector, view } = await inspect();
  await inspector.select("hall", "chest");
  await expect(inspector.field("label")).toHaveValue("<img src=x><b>bold</b>");
  await expect(inspector.field("serial")).not.toBeEditable();
  await inspector.enter("transform.x", "6.5");
  await eventually(() => view.position("chest")).toEqual([6.5, 2]);

  await inspector.enter("label", "12");
  await inspector.field("open").check();
  await inspector.button("lock").click();
  await inspector.button("Edit lock.pins as JSON").click();
  await inspector.field("lock.pins as JSON").fill("[1, 2");
  await inspector.button("Apply").click();
  await expect(inspector.field("lock.pins as JSON")).toHaveAccessibleDescription(/not JSON/);
  await inspector.field("lock.pins as JSON").fill("[1, 2, 3]");
  await inspector.button("Apply").click();
  await inspector.button("pins").click();
  await inspector.enter("lock.pins.2", "7");
  await inspector.button("Remove serial").click();
  await inspector.field("New field").fill("<i>note");
  await inspector.enter("Value of the new field", '["<b>x</b>"]');
  await eventually(() => inspector.fieldsOf("chest")).toEqual({
    coins: 5,
    open: true,
    label: "12",
    lock: { pins: [1, 2, 7] },
    "<i>note": ["<b>x</b>"],
  });
  await expect(inspector.button("<i>note")).toBeVisible();
  await expect(inspector.panel.locator("img, b, i")).toHaveCount(0);
});

test("an update never overwrites a draft, and a refusal shows beside its field", async ({
  inspect,
}) => {
  const { inspector } = await inspect();
  await inspector.select("hall", "chest");
  const coins = inspector.field("coins");
  await coins.fill("77");
  await inspector.call("set_path", { path: "chest.coins", value: 6 });
  await inspector.call("set_path", { path: "chest.label", value: "new" });
  await expect(inspector.field("label")).toHaveValue("new");
  await expect(coins).toHaveValue("77");
  await expect(coins).toBeFocused();
  await coins.press("Escape");
  await expect(coins).toHaveValue("6");

  await inspector.enter("coins", "");
  await expect(coins).toHaveAccessibleDescription("Enter a number.");
  const width = inspector.field("size.width");
  await inspector.enter("size.width", "-3");
  await expect(width).toHaveAccessibleDescription(/^bad-value: .*size\.width/);
  await expect(width).toHaveValue("-3");
  await inspector.enter("size.width", "2");
  await expect(width).toHaveAccessibleDescription("");
  expect(await inspector.fieldsOf("chest")).toMatchObject({ coins: 6 });
});

test("variables and kits' state are live and editable, across a reload too", async ({
  inspect,
}) => {
  const { inspector, host } = await inspect({ args: ["--watch"] });
  await inspector.show("Globals");
  await inspector.enter("calendar.day", "9");
  await eventually(() => inspector.call("get_date", {})).toMatchObject({ day: 9 });
  await inspector.button("story").click();
  await inspector.field("story.begun").check();
  await inspector.field("score").fill("40");

  const world = host.read("content/world.yaml").replace("score: 3", "score: 3, extra: yes please");
  host.write({ "content/world.yaml": world });
  await expect(inspector.field("extra")).toHaveValue("yes please");
  await expect(inspector.field("score")).toHaveValue("40");
  await inspector.field("score").blur();
  await eventually(() => inspector.ask({ type: "inspect", what: "globals" })).toMatchObject({
    variables: { score: 40, story: { begun: true } },
  });
});

test("the event log folds runs, filters, holds and stays bounded", async ({ inspect, page }) => {
  const { inspector } = await inspect();
  await inspector.show("Events");
  const rows = inspector.panel.getByRole("listitem");
  await expect(rows.first()).toHaveText(/time-tick×\d+/);
  await inspector.button("Pause").click();
  await inspector.call("notify", { text: "<b>first</b>" });
  await inspector.call("notify", { text: "second" });
  await expect(rows.first()).toHaveText(/×2.*second/);
  await inspector.field("Filter events").fill("first");
  await expect(rows).toHaveText([/<b>first<\/b>/]);
  await inspector.field("Filter events").fill("");

  await inspector.button("Hold").click();
  await page.evaluate(() => {
    const notify = { type: "command", tool: true, verb: "notify", args: { text: "more" } };
    const step = { type: "control", action: "step" };
    const messages = Array.from({ length: 310 }, (_, index) => (index % 2 ? notify : step));
    return Promise.all(messages.map((message) => kithost.connection.request(message)));
  });
  await expect(rows.first()).toContainText("second");
  await inspector.button("Hold").click();
  await expect(rows).toHaveCount(300);
  await inspector.button("Clear").click();
  await expect(rows).toHaveCount(0);
});

test("a verb's form follows its schema, and leaves out what is not given", async ({ inspect }) => {
  const { inspector, view } = await inspect();
  await inspector.show("Verbs");
  const submit = (form: Locator) => form.getByRole("button", { name: /^(Run|Ask)$/ }).click();
  const field = (form: Locator, label: string) => form.getByLabel(label, { exact: true });

  const spawn = await inspector.openVerb("game.engine.spawn");
  await field(spawn, "archetype").fill("crate");
  await field(spawn, "id").fill("box");
  for (const [index, value] of ["7", "0", "1.5"].entries()) {
    await field(spawn, "Add item to at").click();
    await field(spawn, `at ${index + 1}`).fill(value);
  }
  await field(spawn, "Remove at 2").click();
  await field(spawn, "set").fill('{"coins": 2}');
  await submit(spawn);
  await expect(field(spawn, "Result")).toContainText("box");
  const args = { archetype: "crate", id: "box", at: [7, 1.5], set: { coins: 2 } };
  await eventually(() => inspector.lastCommand?.args).toEqual(args);
  await eventually(() => view.position("box")).toEqual([7, 1.5]);
  await submit(spawn);
  await expect(spawn.getByRole("alert")).toContainText("name-taken");

  const despawn = await inspector.openVerb("game.engine.despawn");
  await field(despawn, "self").fill("box");
  await submit(despawn);
  await eventually(() => view.thing("box")).toBeUndefined();

  const report = await inspector.openVerb("host.report_assets");
  await field(report, "loaded").fill("-1");
  await submit(report);
  await expect(field(report, "loaded")).toHaveAttribute("aria-invalid", "true");
  await field(report, "loaded").fill("0");
  await field(report, "done").selectOption("false");
  await submit(report);
  await eventually(() => inspector.lastCommand?.args).toEqual({ loaded: 0, done: false });

  const push = await inspector.openVerb("game.engine.push_scene");
  await field(push, "scene").fill("cellar");
  await field(push, "below").selectOption("hide");
  await submit(push);
  await eventually(() => view.scenes()).toEqual(["cellar"]);
});

test("time pauses, steps and rewinds", async ({ inspect, page }) => {
  const { inspector, view } = await inspect();
  await inspector.show("Globals");
  await eventually(() => view.tick()).toBeGreaterThan(5);
  const slider = inspector.field("Rewind");
  expect(await slider.evaluate(({ value, max }: HTMLInputElement) => value === max)).toBe(true);
  await inspector.button("Pause").click();
  await expect(inspector.button("Resume")).toBeVisible();
  const tick = await view.tick();
  await inspector.enter("score", "50");
  await inspector.button("Step").click();
  await expect(inspector.panel.getByRole("timer")).toHaveText(`tick ${tick + 1}`);

  await expect(slider).toHaveValue(String(tick + 1));
  await slider.press("ArrowLeft");
  await expect(inspector.field("score")).toHaveValue("3");
  await expect(inspector.field("calendar.tickInDay")).toHaveValue(String(tick));

  await inspector.button("Resume").click();
  await eventually(() => view.tick()).toBeGreaterThan(tick + 1);
  await slider.hover();
  await page.mouse.down();
  await expect(inspector.button("Resume")).toBeVisible();
  await page.mouse.move(0, 0);
  await expect(inspector.panel.getByRole("timer")).toHaveText("to 0");
  expect(await view.tick()).toBeGreaterThan(tick);
  await page.mouse.up();
  await expect(inspector.field("calendar.tickInDay")).toHaveValue("0");
});

test("it says why a rule did not fire, with the line and the values", async ({ inspect }) => {
  const rule = "rules:\n  - when: {interact: chest}\n    if: {var: score, gt: 10}\n    then: []";
  const { inspector } = await inspect({ files: { "content/scripts/chest.yaml": rule } });
  await inspector.call("interact", { target: "chest" });
  await inspector.show("Rules");
  const line = inspector.panel.getByRole("listitem");
  await expect(line).toContainText("content/scripts/chest.yaml:3");
  await expect(line).toContainText("score is 3, wanted gt 10");
});

test("a click picks a thing, and a new game gives the selection to no other", async ({
  inspect,
  page,
}) => {
  const { inspector } = await inspect();
  const selected = inspector.field("Selected entity");
  const spawn = (x: number) => inspector.call("spawn", { archetype: "crate", at: [x, 4] });
  const pick = async (x: number, y: number) => {
    await inspector.panel.getByRole("button", { name: "Pick a thing" }).click();
    await expect(async () => {
      const at = await page.evaluate((tile) => kithost.renderer.pointOf(tile), { x, y });
      await page.mouse.click(at?.x ?? 0, at?.y ?? 0);
      await expect(page.locator("#picture")).not.toHaveCSS("cursor", "crosshair", { timeout: 200 });
    }).toPass();
  };
  const handle = await spawn(6);
  await pick(6.5, 4.5);
  await expect(selected.getByRole("heading", { level: 3 })).toHaveText("crate at 6, 4");
  await expect(inspector.options("Entities").filter({ hasText: "crate at 6, 4" })).toHaveCount(1);

  await inspector.show("Globals"); // So that it does not look until the handle is in use again.
  await inspector.call("new_game", {});
  expect(await spawn(1)).toEqual(handle);
  await inspector.show("Entities");
  await expect(selected.getByText("This entity no longer exists.")).toBeVisible();

  await pick(4.5, 2.5);
  await inspector.enter("coins", "9");
  await inspector.call("new_game", {});
  await expect(inspector.field("coins")).toHaveValue("5");
  await expect(selected.getByRole("heading", { level: 3 })).toHaveText("chest");
});

for (const how of ["a button", "--watch"]) {
  test(`an event loop names its rule, and ${how} recovers the world`, async ({ inspect, page }) => {
    const script = (then: string) => ({
      "content/scripts/loop.yaml": `rules:\n  - {when: {state: score}, then: [${then}]}`,
    });
    const { inspector, host } = await inspect({
      args: how === "--watch" ? [how] : [],
      files: script("{add_state: {score: 1}}"),
    });
    await inspector.call("set_path", { path: "story.begun", value: true });
    const tick = () => page.evaluate(() => kithost.connection.tick);
    const before = await tick();
    await eventually(tick).toBeGreaterThan(before);
    await expect(inspector.call("set_path", { path: "score", value: 4 })).rejects.toThrow();
    await expect(page.locator("#diagnostics .place")).toContainText("loop.yaml:2");

    host.write(script(""));
    if (how !== "--watch") await page.getByRole("button", { name: "Reload and try again" }).click();
    await expect(page.locator("#diagnostics")).toBeHidden();
    await inspector.call("set_path", { path: "score", value: 7 });
    expect(await inspector.ask({ type: "inspect", what: "globals" })).toMatchObject({
      variables: { score: 7, story: { begun: true } },
    });
  });
}
