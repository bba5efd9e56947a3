// Kits that are built out of tree, after the player, as their templates' READMEs say.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, updateSite } from "../support/fixture";
import type { View } from "../support/fixture";
import { command, root } from "../support/host";
import type { Host } from "../support/host";
import { continueGame, edited, replayIn, setHidden, step, ticks, visit } from "./support";

const EMSCRIPTEN = join(root, ".deps/emscripten/bin");
const NUMBERS = "0.1 ab 1e400 1e-400 4.9e-324 2.5e3x -0 +1 .5 1e 123456789012345678901 ab cd";
let kits = "";

test.beforeAll(() => {
  expect(existsSync(EMSCRIPTEN), "./dev web has installed Emscripten").toBe(true);
  kits = mkdtempSync(join(tmpdir(), "kithost kits "));
  const run = (folder: string, script: string, path = process.env.PATH) =>
    execFileSync("sh", ["-ec", script], {
      cwd: join(kits, folder),
      env: { ...process.env, PATH: path },
    });
  execFileSync(command, ["kit", "new", "vandal"], { cwd: kits });
  execFileSync(command, ["kit", "new", "tally", "--language", "c"], { cwd: kits });
  cpSync(join(root, "tests/fixtures/vandal/kit.yaml"), join(kits, "vandal/kit.yaml"));
  cpSync(join(root, "tests/fixtures/vandal/vandal.cpp"), join(kits, "vandal/src/kit.cpp"));
  for (const kit of ["vandal", "tally"]) {
    run(kit, `cmake -B build && cmake --build build --target kit_${kit}`);
    const script = /^emcmake .*/m.exec(readFileSync(join(kits, kit, "README.md"), "utf8"))?.[0];
    run(kit, script ?? "false", `${EMSCRIPTEN}:${process.env.PATH}`);
  }
});

test.afterAll(() => rmSync(kits, { recursive: true, force: true }));

function addKits(host: Host): Host {
  cpSync(kits, join(host.folder, "kits"), { recursive: true });
  host.write(edited("games/starter", "game.yaml", "  grid:", "  vandal: {}\n  tally: {}\n  grid:"));
  updateSite(host);
  return host;
}

function misbehave(view: View, how: string, later: boolean): Promise<unknown> {
  return view.command("misbehave", { how, later }).catch(() => undefined);
}

test("a stranger's C and C++ kits give the desktop's results", async ({ page, pack }) => {
  const host = addKits(pack("games/starter"));
  const digest = { tick: 3, verb: "digest", args: { text: NUMBERS } };
  writeFileSync(join(host.scratch, "commands.jsonl"), JSON.stringify(digest));
  const options = ["--ticks", "100", "--commands", "commands.jsonl", "--record", "run.replay"];
  const printed = host.run("run", host.folder, ...options);

  const view = await visit(page, host.url);
  const summary = (await view.command("digest", digest.args)) as string;
  expect(summary).toMatch(/^0\.10000000000000001\/3 -1!\/5 -1!\/6 .* ab=2 cd=1 $/);
  expect(printed).toContain(summary);
  const replayed = await replayIn(page, join(host.scratch, "run.replay"));
  expect(replayed).toMatchObject({ checked: 101, diagnostics: [] });
});

const BREAKS = [
  ["trap", true, "crashed", "system act"],
  ["abort", false, "crashed", "verb misbehave"],
  ["recurse", true, "crashed", "system act"],
  ["spin", true, "stopped responding", "system act"],
  ["pester", false, "stopped responding", "verb misbehave"],
] as const;

for (const [how, later, happened, place] of BREAKS) {
  test(`a kit is named after "${how}" in its ${place}, and play goes on`, async ({ page, pack }) => {
    const host = addKits(pack("games/starter"));
    const view = await visit(page, host.url);
    await step(view, "ArrowRight", [3, 2]);
    // This autosaves. When the next draft would come depends on the machine's speed.
    for (const hidden of [true, false]) await setHidden(page, hidden);
    await ticks(view, 30);
    await misbehave(view, how, later);
    const cover = page.locator("#cover");
    await expect(cover).toContainText(`its kit "vandal" ${happened}`, { timeout: 60_000 });
    await expect(cover).toContainText(`in ${place} at tick`);

    if (how === "trap") {
      const coming = page.waitForEvent("download");
      await cover.getByRole("button", { name: "Download a replay" }).click();
      await (await coming).saveAs(join(host.scratch, "crash.replay"));
      expect(() => host.run("replay", host.folder, "crash.replay")).toThrow(/kit vandal crashed/);
    }
    await cover.getByRole("button", { name: "Go on from the last save" }).click();
    await continueGame(view);
    await step(view, "ArrowRight", [4, 2]);
  });
}
