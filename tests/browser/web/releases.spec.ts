// A web kit that was built with an earlier release still runs. docs/compatibility.md has the policy.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, updateSite } from "../support/fixture";
import { root } from "../support/host";
import { edited, replayIn, visit } from "./support";

const RELEASES = join(root, "tests/releases");
const kitOf = (release: string) => join(RELEASES, release, "kits/my-kit");
const withWebKit = readdirSync(RELEASES).filter((name) =>
  existsSync(join(kitOf(name), "my_kit.wasm")),
);

test("a release has a web kit", () => {
  expect(withWebKit).toContain("1.1");
});

for (const release of withWebKit) {
  test(`the web kit of ${release} gives the desktop's hashes`, async ({ page, pack }) => {
    const host = pack("games/starter");
    const kit = join(host.folder, "kits/my-kit");
    cpSync(kitOf(release), kit, { recursive: true });
    const includes = [`-I${join(RELEASES, release, "include")}`, "-Ifrozen"];
    execFileSync("cc", ["-shared", "-fPIC", ...includes, "kit.c", "-o", "my_kit.so"], { cwd: kit });
    host.write(edited("games/starter", "game.yaml", "  grid:", "  my-kit: {}\n  grid:"));
    updateSite(host);
    host.run("run", host.folder, "--ticks", "100", "--record", "run.replay");

    await visit(page, host.url);
    const replayed = await replayIn(page, join(host.scratch, "run.replay"));
    expect(replayed).toMatchObject({ checked: 101, diagnostics: [] });
  });
}
