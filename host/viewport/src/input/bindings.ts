import type { Action, Bindings, Controls } from "../protocol";
import { own, readable } from "../support";
import { say } from "../words";
import { isOnStick, withoutEchoes, withoutHints } from "./touch-hints";

export type Device = "keyboard" | "mouse" | "touch" | "gamepad";

/** Something that can be held down. On-screen buttons stand for an action or one end of an axis. */
export interface Source {
  kind: "key" | "button" | "pointer" | "action" | "negative" | "positive";
  name: string;
}

const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
const USUAL_ACTIONS = ["back", "pause", "up", "down", "left", "right"] as const;

export function idOf({ kind, name }: Source): string {
  return `${kind}:${name}`;
}

export function binds(bindings: Action | undefined, { kind, name }: Source): boolean {
  if (kind === "key") return bindings?.keys?.includes(name) ?? false;
  if (kind === "button") return bindings?.buttons?.includes(name) ?? false;
  return kind === "pointer" && bindings?.pointer === name;
}

export function actionsOf(controls: Controls | undefined, source: Source): string[] {
  return Object.entries(controls?.actions ?? {})
    .filter(([id, action]) => binds(action, source) || idOf(source) === `action:${id}`)
    .map(([id]) => id);
}

/** Which way a source pushes an axis: -1, 0 or 1. */
export function pushOf(controls: Controls | undefined, axis: string, source: Source): number {
  const pushes = (end: "negative" | "positive") =>
    binds(own(controls?.axes, axis)?.[end], source) || idOf(source) === `${end}:${axis}`;
  return Number(pushes("positive")) - Number(pushes("negative"));
}

export function isBound(controls: Controls | undefined, source: Source): boolean {
  const axes = Object.keys(controls?.axes ?? {});
  return actionsOf(controls, source).length > 0 || axes.some((id) => pushOf(controls, id, source));
}

/** What to press on this device for an action or an axis. */
function hintFor(controls: Controls | undefined, id: string, device: Device): string {
  const action = own(controls?.actions, id);
  const axis = own(controls?.axes, id);
  const label = labelOf(controls, id);
  const named = (input: string | undefined) => input && nameOf(controls, input);
  const onDevice = (bindings: (Bindings & { pointer?: string }) | undefined) => {
    const [key, button, pointer] = [bindings?.keys?.[0], bindings?.buttons?.[0], bindings?.pointer];
    if (device === "gamepad") return named(button || key || pointer);
    return named(device === "mouse" ? pointer || key || button : key || pointer || button);
  };
  if (device === "touch") {
    if (isOnStick(controls, id)) return say("page.stick");
    if (action?.pointer === "primary") return own(controls?.hints, "tap") ?? say("page.tap");
    return label;
  }
  if (!axis) return onDevice(action) || label;
  if (device === "gamepad" && axis.stick) return nameOf(controls, axis.stick);
  const ends = [onDevice(axis.negative), onDevice(axis.positive)].filter(Boolean);
  return ends.join(" ") || named(axis.pointer || axis.stick) || label;
}

/** A text in parts, of which every second is the hint for an `{input:ACTION}`. */
export function withHints(
  controls: Controls | undefined,
  text: string,
  device: Device,
  isOnButton: boolean,
): string[] {
  const parts = text
    .split(/\{input:([^{}]+)\}/)
    .map((part, index) => (index % 2 ? hintFor(controls, part, device) : part));
  if (device !== "touch") return parts;
  return isOnButton ? withoutHints(parts) : withoutEchoes(parts);
}

/** What the player reads for a key, a button or a pointer. */
export function nameOf(controls: Controls | undefined, input: string): string {
  return own(controls?.hints, input) ?? own(ARROWS, input) ?? input.replace(/^(Key|Digit)(?=.$)/, "");
}

/** What the player reads for an action or an axis, also when the game gives it no label. */
export function labelOf(controls: Controls | undefined, id: string): string {
  const label = (own(controls?.actions, id) ?? own(controls?.axes, id))?.label;
  if (label && label !== id) return label;
  const usual = USUAL_ACTIONS.find((each) => each === id);
  return usual ? say(`controls.${usual}`) : readable(id);
}
