import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect, test } from "../support/fixture";
import { root } from "../support/host";
import { STEADY, walk } from "../support/valley";
import { recordFarmer, replayIn, runBot, visit } from "./support";

const TICKS = 4000;

for (const game of ["brewery", "circuit", "keep", "starter", "valley"]) {
  test(`a desktop recording of the ${game} replays with every hash equal`, async ({ page, pack }) => {
    const host = pack(`games/${game}`);
    const view = await visit(page, host.url);
    // A frozen recording's commands get past the title screen. Random keys follow them.
    const frozen = readFileSync(join(root, `tests/releases/1.0/games/${game}.replay`), "utf8");
    const commands = frozen.split("\n").filter((line) => line.includes('"verb"'));
    const { actions = {}, axes = {} } = (await view.state()).controls ?? {};
    const keys = Object.keys(actions).filter((name) => !/pause|menu|back|save|load/.test(name));
    for (let tick = 400, dice = 1; tick < TICKS; tick += 4) {
      dice = (dice * 48271) % 2147483647;
      const key = keys[dice % keys.length] ?? "";
      const tilts = Object.keys(axes).map((name, at) => [name, ((dice >> at) % 201) / 100 - 1]);
      const args = {
        ...(key && { pressed: [key], released: [key] }),
        axes: Object.fromEntries(tilts) as object,
      };
      commands.push(JSON.stringify({ tick, verb: "send_input", args }));
    }
    writeFileSync(join(host.scratch, "commands.jsonl"), commands.join("\n"));
    const options = ["--commands", "commands.jsonl", "--record", "run.replay", "--json"];
    const { hash } = JSON.parse(host.run("run", host.folder, "--ticks", `${TICKS}`, ...options)) as {
      hash: string;
    };

    const file = join(host.scratch, "run.replay");
    const replayed = await replayIn(page, file);
    expect(replayed).toMatchObject({ hash, diagnostics: [] });
    expect(replayed.checked).toBeGreaterThan(TICKS);

    if (game !== "starter") return;
    writeFileSync(file, readFileSync(file, "utf8").replace(/"seed":"\d+"/, '"seed":"99"'));
    expect((await replayIn(page, file)).diagnostics.join()).toContain("diverge");
  });
}

test("the farmer's whole year replays with every hash equal", async ({ page, pack }) => {
  const host = pack("games/valley");
  const file = join(host.scratch, "year.replay");
  const { hash, tick } = recordFarmer(file, "--keyframes", "0");
  await visit(page, host.url);
  const replayed = await replayIn(page, file);
  expect(replayed).toMatchObject({ hash, diagnostics: [] });
  expect(replayed.checked).toBeGreaterThan(tick);
});

test("the bot's win of Ember replays with every hash equal", async ({ page, pack }) => {
  const host = pack("games/ember");
  const file = join(host.scratch, "win.replay");
  const { hash, tick } = runBot("games/ember/tests/bot.py", file);
  await visit(page, host.url);
  const replayed = await replayIn(page, file);
  expect(replayed).toMatchObject({ hash, diagnostics: [] });
  expect(replayed.checked).toBeGreaterThan(tick);
});

test("the valley's fishing plugin works", async ({ play }) => {
  const { view } = await play("games/valley", { files: STEADY });
  await walk(view, 16, 10);
  await expect(view.panel("fishing")).toContainText(/Face the water/);
  await view.clickTile(17, 10);
  await expect(view.notices).toContainText(/(Minnow|Perch|Trout)! /);
  await eventually(() => view.panel("fishing").textContent()).toContain("Fishing skill 1");
});
