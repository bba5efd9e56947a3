import type { Action, Bindings, Controls } from "../protocol";
import { own } from "../support";
import { say } from "../words";

export type Device = "keyboard" | "mouse" | "touch" | "gamepad";

/** Something that can be held down. On-screen buttons stand for an action or one end of an axis. */
export interface Source {
  kind: "key" | "button" | "pointer" | "action" | "negative" | "positive";
  name: string;
}

const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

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
export function hintFor(controls: Controls | undefined, id: string, device: Device): string {
  const action = own(controls?.actions, id);
  const axis = own(controls?.axes, id);
  const nameOf = (input: string | undefined) =>
    input && (own(controls?.hints, input) ?? plainName(input));
  const onDevice = (bindings: (Bindings & { pointer?: string }) | undefined) => {
    const [key, button, pointer] = [bindings?.keys?.[0], bindings?.buttons?.[0], bindings?.pointer];
    if (device === "gamepad") return nameOf(button || key || pointer);
    return nameOf(device === "mouse" ? pointer || key || button : key || pointer || button);
  };
  if (device === "touch") {
    if (action?.pointer === "primary") return own(controls?.hints, "tap") ?? say("page.tap");
    return (action ?? axis)?.label || id;
  }
  if (!axis) return onDevice(action) || action?.label || id;
  if (device === "gamepad" && axis.stick) return nameOf(axis.stick) ?? id;
  const ends = [onDevice(axis.negative), onDevice(axis.positive)].filter(Boolean);
  return ends.join(" ") || nameOf(axis.pointer || axis.stick) || id;
}

function plainName(input: string): string {
  return own(ARROWS, input) ?? input.replace(/^(Key|Digit)(?=.$)/, "");
}
