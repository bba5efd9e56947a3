import { readFileSync } from "node:fs";
import { eventually, expect, test } from "./support/fixture";
import type { View } from "./support/fixture";

type Tile = [number, number];

function edited(path: string, from: string, to: string): Record<string, string> {
  const text = readFileSync(new URL(`../../games/keep/${path}`, import.meta.url), "utf8");
  expect(text).toContain(from);
  return { [path]: text.replaceAll(from, to) };
}

/**
 * Nothing may hang on how fast the machine is. So a key never repeats, a step never waits, and
 * the two hazards that move by the clock do no harm.
 * The game's own tests dodge them tick by tick.
 */
const untimed = () => ({
  ...edited("game.yaml", "playerSpeed: 6", "playerSpeed: 0"),
  ...edited("content/input.yaml", "repeat: 5", "repeat: 9000"),
  ...edited("content/statemachines/spikes.yaml", "amount: 2", "amount: 0"),
  ...edited("content/scripts/keep.yaml", "amount: 2", "amount: 0"),
  ...edited("content/scripts/intro.yaml", "seconds: 4", "seconds: 0.5"),
  ...edited("content/statemachines/story.yaml", "seconds: 3", "seconds: 0.5"),
});

class Player {
  constructor(private readonly view: View) {}

  /** Returns when the page shows what came of it, since a query is answered in its turn. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.view.page.keyboard.press(key);
      await this.view.command("get_dialogue");
    }
  }

  /** To each tile in turn, first across and then along. It waits for whoever is in the way. */
  async walk(...tiles: Tile[]): Promise<void> {
    for (const [toX, toY] of tiles) {
      for (;;) {
        const [x = 0, y = 0] = await this.view.position();
        if (x === toX && y === toY) break;
        if (x === toX) await this.press(y < toY ? "ArrowDown" : "ArrowUp");
        else await this.press(x < toX ? "ArrowRight" : "ArrowLeft");
      }
    }
  }

  async use(way: "Up" | "Down" | "Left" | "Right"): Promise<void> {
    await this.press(`Arrow${way}`, "KeyE");
  }

  async arriveIn(...scenes: string[]): Promise<void> {
    await eventually(() => this.view.scenes()).toEqual(scenes);
  }
}

test("the keep is finished by keyboard alone, and then begins afresh", async ({ play }) => {
  const { view } = await play("games/keep", { files: untimed() });
  const player = new Player(view);
  const [health, quest] = [view.panel("health"), view.panel("quest")];
  const goDown = async () => {
    await player.walk([9, 7], [9, 2], [17, 2]);
    await player.press("ArrowUp");
    await player.arriveIn("cellar");
  };

  await test.step("the title and the cinematic", async () => {
    await expect(view.menu).toContainText("Gull Keep");
    await view.choose("Play");
    await player.arriveIn("courtyard");
    await expect(quest).toHaveText("Speak to Maud");
  });

  await test.step("Maud, the goose and the key", async () => {
    await player.walk([9, 7], [7, 7]);
    await player.use("Up");
    await view.choose("Tell me what to do.");
    await view.choose("Continue");
    await view.choose("I'm going.");
    await expect(view.menu).toBeHidden();
    await player.walk([3, 7], [3, 5]);
    await player.use("Left");
    await player.walk([13, 5], [13, 7]);
    await player.use("Right");
    await player.walk([13, 6]);
    await eventually(async () => (await view.position("goose"))[0]).toBeLessThan(13);
    await player.walk([13, 7], [16, 7]);
    await player.use("Right");
    await expect(quest).toHaveText("Fetch oil from the cellar");
  });

  await test.step("saving and loading", async () => {
    await player.press("Escape");
    await view.choose("Save");
    await expect(view.menu).toBeHidden();
    await player.walk([15, 7]);
    await player.press("Escape");
    await view.choose("Load");
    await view.choose("quick");
    await view.choose(/^Load$/);
    await eventually(() => view.position()).toEqual([16, 7]);
    await player.arriveIn("courtyard");
  });

  await test.step("the darts, a meal and a fall", async () => {
    await player.walk([13, 7], [13, 2], [17, 2]);
    await player.use("Up");
    await player.press("ArrowUp");
    await player.arriveIn("cellar");
    await player.walk([2, 10]);
    await player.use("Left");
    await player.walk([2, 6], [11, 6], [11, 9], [10, 9], [11, 9]);
    await expect(health).toHaveText("4/6");
    await player.press("KeyI");
    await player.arriveIn("cellar", "satchel");
    await view.choose("Bread");
    await expect(health).toHaveText("6/6");
    await player.press("Escape");
    await player.walk([11, 10], [7, 10]);
    await player.use("Up");
    await player.walk([9, 10], [9, 9], [9, 10], [9, 9], [9, 10], [9, 9]);
    await view.choose("Get up");
    await player.arriveIn("courtyard");
  });

  await test.step("the oil", async () => {
    await goDown();
    await player.walk([5, 6], [16, 6]);
    await player.use("Right");
    await expect(quest).toHaveText("Open the lamp room");
    await player.walk([5, 2]);
    await player.press("ArrowUp");
    await player.arriveIn("courtyard");
  });

  await test.step("the bells and the beacon", async () => {
    await player.walk([9, 2]);
    await player.press("ArrowUp");
    await player.arriveIn("keep");
    await player.walk([9, 5], [15, 5]);
    await player.use("Right");
    await player.walk([9, 10], [3, 10]);
    await player.use("Left");
    await player.walk([3, 6]);
    await player.use("Up");
    await expect(quest).toHaveText("Light the beacon");
    await player.walk([9, 3]);
    await player.use("Up");
  });

  await test.step("the credits, and a new game", async () => {
    await expect(view.menu).toContainText("Pearls found: 0 of 3. Buckets of water: 1.");
    await view.choose("Back to the title");
    await view.choose("Play");
    await player.arriveIn("courtyard");
    await expect(quest).toHaveText("Speak to Maud");
    expect(await view.position("goose")).toEqual([14, 7]);
  });
});
