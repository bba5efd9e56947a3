import { readFileSync } from "node:fs";
import { eventually, expect, test } from "./support/fixture";

const content = (path: string) =>
  readFileSync(new URL(`../../games/circuit/content/${path}`, import.meta.url), "utf8");

/**
 * Nothing may hang on how fast the machine is. So the race is one short lap against nobody, and the
 * barrier takes a car round it that only has its throttle down.
 */
const files = {
  "content/tracks/oval.yaml": {
    laps: 1,
    size: [60, 60],
    ground: "grass",
    verge: 0,
    width: 5,
    parts: { verge: "gravel", road: "tarmac", start: "start-line", barrier: "barrier" },
    points: [0, 1, 2, 3, 4, 5, 6, 7].map((step) => {
      const angle = (step * Math.PI) / 4;
      return [30 + 9 * Math.sin(angle), 30 + 9 * Math.cos(angle)];
    }),
  },
  "content/scenes/oval.yaml": content("scenes/oval.yaml").replace(
    /^ +- (?!\{id: player).*\n/gm,
    "",
  ),
};

declare global {
  /** In the page. */
  const loops: Set<AudioBufferSourceNode>;
}

test("a race is driven, paused and won by keyboard", async ({ page, play }) => {
  await page.addInitScript(() => {
    const loops = new Set<AudioBufferSourceNode>();
    Object.assign(window, { loops });
    Object.assign(AudioBufferSourceNode.prototype, {
      start(this: AudioBufferSourceNode) {
        if (this.loop) loops.add(this);
      },
      stop(this: AudioBufferSourceNode) {
        loops.delete(this);
      },
    });
  });
  const pitches = () => page.evaluate(() => [...loops].map((each) => each.playbackRate.value));
  const { view } = await play("games/circuit", { files });
  await view.choose("Sunday Oval");
  await expect(view.panel("laps")).toContainText("Lap 1/1");
  const [x = 0, y = 0] = await view.position();
  const [red = 0] = Buffer.from((await view.colorAt(x, y)).slice(1), "hex");
  expect(red, "its roof is there, and not the grey road").toBeGreaterThan(200);
  await eventually(pitches, "the engine idles").toEqual([expect.closeTo(0.6)]);

  const yaw = async () => (await view.thing())?.yaw ?? 0;
  const before = await yaw();
  await page.keyboard.down("ArrowUp");
  await page.keyboard.down("ArrowLeft");
  await eventually(yaw).not.toBe(before);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.up("ArrowUp");

  await page.keyboard.press("Escape");
  await eventually(() => view.scenes()).toEqual(["oval", "pause"]);
  const [paused, sent] = [await view.thing(), view.sent.length];
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowUp"]) await view.tap(key);
  await view.command("get_standings");
  expect(
    view.sent
      .slice(sent)
      .filter(({ args }) => args?.pressed?.length || Object.values(args?.axes ?? {}).some(Boolean)),
  ).toEqual([]);
  expect(await view.thing()).toEqual(paused);
  expect(await pitches()).toEqual([]);

  await view.choose("Race again");
  await eventually(() => view.scenes()).toEqual(["oval"]);
  await expect(view.menu).toBeHidden();
  await page.keyboard.down("ArrowUp");
  await expect(view.panel("results")).toContainText("You win!", { timeout: 60_000 });
  expect((await pitches())[0]).toBeGreaterThan(0.6);
  await page.keyboard.up("ArrowUp");
  await view.choose("Choose a track");
  await eventually(() => view.scenes()).toEqual(["title"]);
});
