import { TRIGGERS } from "./actions";
import type { Router } from "./router";

/** In the order of the standard mapping. */
const BUTTONS = [
  ...["south", "east", "west", "north", "l1", "r1", "l2", "r2"],
  ...["select", "start", "l3", "r3", "up", "down", "left", "right"],
];
const STICKS = ["left", "right"];
/** How far a stick goes to press a direction. It lets go a little sooner, so as not to chatter. */
const PRESS = 0.5;
const HYSTERESIS = 0.8;
/** A worn trigger does not come back all the way. */
const TRIGGER_SLACK = 0.05;

/** Reads all gamepads as one. Browsers give no events for them. */
export class Gamepads {
  private down = new Set<string>();
  private hasWarned = false;

  /** `unknown` is called once, when a gamepad is used whose layout the browser does not know. */
  constructor(
    private readonly router: Router,
    private readonly unknown: () => void,
  ) {}

  poll(deadZone = 0.2): void {
    // It is missing where the page is not served securely.
    const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    const down = new Set<string>();
    const tilts: Record<string, number> = { "left-x": 0, "left-y": 0, "right-x": 0, "right-y": 0 };
    for (const name of TRIGGERS) tilts[name] = 0;
    for (const pad of pads) {
      // Its numbers could mean anything: an axis that rests at -1 would walk for ever.
      if (pad?.mapping === "") {
        if (this.hasWarned || !pad.buttons.some(({ pressed }) => pressed)) continue;
        this.hasWarned = true;
        this.unknown();
        continue;
      }
      for (const name of TRIGGERS) {
        const trigger = pad?.buttons[BUTTONS.indexOf(name)];
        const pressure = trigger?.value || Number(trigger?.pressed ?? false);
        if (pressure > TRIGGER_SLACK) tilts[name] = Math.max(tilts[name] ?? 0, pressure);
      }
      BUTTONS.forEach((name, index) => pad?.buttons[index]?.pressed && down.add(name));
      STICKS.forEach((stick, index) => {
        const [x = 0, y = 0] = pad?.axes.slice(2 * index) ?? [];
        const length = Math.hypot(x, y);
        if (length <= deadZone) return;
        // What lies beyond the dead zone is stretched over the whole range.
        const scale = Math.min((length - deadZone) / (1 - deadZone), 1) / length;
        tilts[`${stick}-x`] = x * scale;
        tilts[`${stick}-y`] = y * scale;
        for (const [way, amount] of Object.entries({ left: -x, right: x, up: -y, down: y })) {
          const name = `${stick}-stick-${way}`;
          if (amount > PRESS * (this.down.has(name) ? HYSTERESIS : 1)) down.add(name);
        }
      });
    }

    const { router } = this;
    const before = this.down;
    this.down = down;
    if (!router.attentive) return;
    for (const name of before) if (!down.has(name)) router.release({ kind: "button", name });
    for (const name of down) {
      if (before.has(name)) continue;
      router.use("gamepad");
      router.doubles.note(name, performance.now());
      router.press({ kind: "button", name });
    }
    if (router.playing) router.actions.tilt(tilts);
  }
}
