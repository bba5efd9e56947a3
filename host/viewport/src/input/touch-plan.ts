import type { Direction } from "../menus/navigator";
import type { Axis, Bindings, Controls } from "../protocol";
import type { Source } from "./bindings";

/** What one thumb steers: by name, an axis or a pair of actions each way. */
export type StickPlan = Partial<Record<"x" | "y" | Direction, string>>;

export interface TouchPlan {
  left: StickPlan;
  right: StickPlan;
  /** `sign` tells apart the two ends of an axis. */
  buttons: { source: Source; sign?: string }[];
}

const ARROW_KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };
const LINES = [
  ["x", "left", "right"],
  ["y", "up", "down"],
] as const;

/** Shares out the game's actions and axes between the sticks and the buttons of a touch screen. */
export function planTouch(controls: Controls | undefined): TouchPlan {
  const plan: TouchPlan = { left: {}, right: {}, buttons: [] };
  for (const [name, axis] of Object.entries(controls?.axes ?? {})) {
    if (!(axis.touch ?? (axis.pointer !== "x" && axis.pointer !== "y"))) continue;
    const [side, line] = placeOf(axis) ?? [];
    if (side && line && !plan[side][line]) plan[side][line] = name;
    else plan.buttons.push(...endsOf(name, axis));
  }

  const actions = new Map(
    Object.entries(controls?.actions ?? {}).filter(
      ([, action]) => action.touch ?? action.pointer !== "primary",
    ),
  );
  // An action with no opposite, such as a brake, is better off as a button.
  for (const [line, ...ways] of LINES) {
    const [less, more] = ways.map((way) => [...actions].find(([, each]) => leads(each, way))?.[0]);
    if (!less || !more || less === more || plan.left[line]) continue;
    Object.assign(plan.left, { [ways[0]]: less, [ways[1]]: more });
    actions.delete(less);
    actions.delete(more);
  }
  for (const name of actions.keys()) plan.buttons.push({ source: { kind: "action", name } });
  return plan;
}

function leads(bindings: Bindings | undefined, way: Direction): boolean {
  const buttons = [way, `left-stick-${way}`];
  return (
    bindings?.keys?.includes(ARROW_KEYS[way]) === true ||
    buttons.some((button) => bindings?.buttons?.includes(button))
  );
}

/** Its place on a gamepad, or else the place that its arrow keys suggest. */
function placeOf(axis: Axis): ["left" | "right", "x" | "y"] | undefined {
  if (axis.kind === "delta") return undefined;
  const [side, along] = axis.stick?.split("-") ?? [];
  if ((side === "left" || side === "right") && (along === "x" || along === "y")) {
    return [side, along];
  }
  const line = LINES.find(
    ([, less, more]) => leads(axis.negative, less) && leads(axis.positive, more),
  );
  return line && ["left", line[0]];
}

/** An axis that is bound at one end alone, as a pedal is, has no button for the other. */
function endsOf(name: string, axis: Axis): TouchPlan["buttons"] {
  const bound = (["negative", "positive"] as const).filter(
    (end) => axis[end]?.keys?.length || axis[end]?.buttons?.length,
  );
  if (bound.length === 1 && !axis.stick && !axis.pointer) {
    return bound.map((kind) => ({ source: { kind, name } }));
  }
  return [
    { source: { kind: "negative", name }, sign: "−" },
    { source: { kind: "positive", name }, sign: "+" },
  ];
}
