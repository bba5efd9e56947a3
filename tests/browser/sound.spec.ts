import { eventually, expect } from "./support/fixture";
import { test } from "./support/yard";

declare global {
  /** In the page. */
  const heard: string[];
}

/** Half a second of silence, as 8-bit mono at 8 kHz. */
const WAV = Buffer.concat([
  Buffer.from("52494646c40f000057415645666d74201000000001000100401f0000401f000001000800", "hex"),
  Buffer.from("64617461a00f0000", "hex"),
  Buffer.alloc(4000, 128),
]);

test("after the first gesture a scene's file loops and tones play", async ({ page, yard }) => {
  await page.addInitScript(() => {
    const heard: string[] = [];
    Object.assign(window, { heard });
    Object.assign(AudioBufferSourceNode.prototype, {
      start(this: AudioBufferSourceNode) {
        heard.push(`${this.loop ? "loop" : "once"} ${this.buffer?.duration.toFixed(2)}`);
      },
      stop: () => heard.push("stop"),
    });
  });
  const { view } = await yard({
    files: {
      "content/assets/hum.wav": WAV,
      "content/scenes/yard.yaml": { audio: "hum" },
      "content/panels/menu.yaml": {
        modal: true,
        items: [{ button: "Leave", then: [{ load_scene: "far" }] }],
      },
      "content/scenes/far.yaml": {},
    },
  });
  const sounds = () => page.evaluate(() => heard);
  expect(await sounds()).toEqual([]);
  await page.keyboard.press("KeyQ");
  await eventually(sounds).toEqual(["loop 0.50", "once 0.25"]);
  await page.keyboard.press("KeyP");
  await view.choose("Leave");
  await eventually(sounds).toEqual(["loop 0.50", "once 0.25", "stop"]);
});

test("music cross-fades, and a sound uses the format that decodes", async ({ page, yard }) => {
  await page.addInitScript(() => {
    const heard: string[] = [];
    Object.assign(window, { heard });
    Object.assign(AudioBufferSourceNode.prototype, {
      start(this: AudioBufferSourceNode) {
        heard.push(`${this.buffer?.duration.toFixed(2)} at ${this.playbackRate.value}`);
      },
      stop(this: AudioBufferSourceNode) {
        heard.push(`stop ${this.buffer?.duration.toFixed(2)}`);
      },
    });
  });
  const button = (text: string, ...then: object[]) => ({ button: text, then });
  const { view } = await yard({
    files: {
      "content/assets/calm.ogg": "not a sound",
      "content/assets/calm.wav": WAV,
      "content/sounds/calm.yaml": { src: "calm" },
      "content/sounds/boss.yaml": { duration: 2, pitch: 0.5 },
      "content/scenes/yard.yaml": { music: "calm" },
      "content/scenes/far.yaml": { music: "calm" },
      "content/panels/menu.yaml": {
        modal: true,
        items: [
          button("Leave", { load_scene: "far" }),
          button(
            "Fight",
            { play_sound: { sound: "boss", pitch: 3 } },
            { play_music: { sound: "boss", fade: 0.1 } },
          ),
        ],
      },
    },
  });
  const sounds = () => page.evaluate(() => heard);
  await page.keyboard.press("KeyP");
  await view.choose("Leave");
  await eventually(() => view.scenes()).toEqual(["far"]);
  await page.keyboard.press("KeyP");
  await view.choose("Fight");
  await eventually(sounds).toEqual(["0.50 at 1", "2.00 at 0.5", "2.00 at 1.5", "stop 0.50"]);

  await page.reload();
  await expect(view.menu).toBeVisible();
  await page.keyboard.press("Tab");
  await eventually(sounds).toEqual(["2.00 at 0.5"]);
});
