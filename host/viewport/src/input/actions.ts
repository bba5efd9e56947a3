import type { Connection } from "../connection";
import type { Point } from "../draw/camera";
import type { Axis, Command } from "../protocol";
import { clamp, tickMs } from "../support";
import { actionsOf, idOf, pushOf } from "./bindings";
import type { Source } from "./bindings";

/** The actions that every game has, and that are sent while a modal panel is open. */
export const INTENTS = ["back", "pause"];

/** The buttons that push an axis only as far as they are pressed. */
export const TRIGGERS = ["l2", "r2"];

interface Report {
  pressed?: string[];
  released?: string[];
  axes?: Record<string, number>;
  at?: [number, number];
}

/** Turns what is held on any device into the game's actions and axes, and sends their changes. */
export class Actions {
  /** Each source keeps the actions that it pressed, so a change of bindings leaves none stuck. */
  private readonly held = new Map<string, { source: Source; actions: string[]; at?: Point }>();
  /** The positions of sticks and the pointer, from -1 to 1, by `stick`, `pointer` or `axis:ID`. */
  private readonly analog = new Map<string, number>();
  /** By axis: the last value sent, and what has happened since that must not be lost. */
  private readonly sent = new Map<string, number>();
  private readonly unsent = new Map<string, number>();
  private axesResting = false;

  constructor(
    private readonly connection: Connection,
    private readonly send: (command: Command) => Promise<void>,
  ) {
    connection.on("snapshot", () => this.resend());
  }

  /** `only` limits the actions, and leaves the axes alone. */
  press(source: Source, at?: Point, only?: string[]): void {
    if (this.held.has(idOf(source))) return;
    const { controls } = this.connection.state;
    const actions = actionsOf(controls, source).filter((id) => only?.includes(id) ?? true);
    const before = this.down();
    const pressed = actions.filter((id) => !before.has(id));
    this.held.set(idOf(source), { source: only ? INERT : source, actions, at });
    for (const [id, axis] of only ? [] : this.axes()) {
      const push = pushOf(controls, id, source);
      if (push && axis.kind === "delta") this.add(id, push);
      else if (push) this.unsent.set(id, this.position(id, axis));
    }
    this.sendAxes();
    if (pressed.length) void this.report({ pressed, at: at && [at.x, at.y] });
  }

  release(source: Source, at?: Point): void {
    const actions = this.held.get(idOf(source))?.actions;
    if (!actions) return;
    this.held.delete(idOf(source));
    const still = this.down();
    const released = actions.filter((id) => !still.has(id));
    if (released.length) void this.report({ released, at: at && [at.x, at.y] });
    this.sendAxes();
  }

  releaseAll(): void {
    const released = [...this.down()];
    const axes = [...this.sent].filter(([, value]) => value).map(([id]) => [id, 0] as const);
    for (const table of [this.held, this.analog, this.sent, this.unsent]) table.clear();
    if (released.length || axes.length) {
      void this.report({ released, axes: Object.fromEntries(axes) });
    }
  }

  /** Lets go of all but keys and gamepad buttons, which stay held for as long as they are down. */
  releasePointers(): void {
    this.analog.clear();
    for (const { source, at } of [...this.held.values()]) {
      if (source.kind !== "key" && source.kind !== "button") this.release(source, at);
    }
    this.sendAxes();
  }

  /** Says where sticks, triggers or the pointer now are. */
  tilt(positions: Record<string, number>): void {
    // Coarse values keep a trembling thumb from filling a recording.
    for (const [name, value] of Object.entries(positions)) {
      this.analog.set(name, Math.round(value * 64) / 64);
    }
    this.sendAxes();
  }

  /** Says how far the pointer or its wheel has moved, and gives whether any axis cared. */
  slide(pointer: string, amount: number): boolean {
    const moved = this.axes().filter(
      ([, axis]) => axis.pointer === pointer && (axis.kind === "delta" || pointer === "wheel"),
    );
    for (const [id] of moved) this.add(id, amount);
    this.sendAxes();
    return moved.length > 0;
  }

  private axes(): [string, Axis][] {
    return Object.entries(this.connection.state.controls?.axes ?? {});
  }

  private down(): Set<string> {
    return new Set([...this.held.values()].flatMap(({ actions }) => actions));
  }

  private add(axis: string, amount: number): void {
    this.unsent.set(axis, (this.unsent.get(axis) ?? 0) + amount);
  }

  private position(id: string, axis: Axis): number {
    const { controls } = this.connection.state;
    const pressures = [
      ...[...this.held.values()]
        .filter(({ source }) => source.kind !== "button" || !TRIGGERS.includes(source.name))
        .map(({ source }) => pushOf(controls, id, source)),
      ...TRIGGERS.map(
        (name) => pushOf(controls, id, { kind: "button", name }) * (this.analog.get(name) ?? 0),
      ),
    ];
    const analog = [axis.stick, axis.pointer, `axis:${id}`]
      .map((name) => this.analog.get(name ?? "") ?? 0)
      .reduce((sum, each) => sum + each);
    return clamp(Math.max(...pressures, 0) + Math.min(...pressures, 0) + analog, -1, 1);
  }

  /** Each value stands for a tick before the next is sent, so that even the shortest tap is seen. */
  private sendAxes(): void {
    if (this.axesResting) return;
    const changes: [string, number][] = [];
    for (const [id, axis] of this.axes()) {
      const unsent = this.unsent.get(id) ?? 0;
      if (axis.kind === "delta") {
        const amount = unsent + (this.analog.get(axis.stick ?? "") ?? 0);
        if (amount) changes.push([id, amount]);
        continue;
      }
      const value = this.position(id, axis) || clamp(unsent, -1, 1);
      if (value !== (this.sent.get(id) ?? 0)) changes.push([id, value]);
      this.sent.set(id, value);
    }
    this.unsent.clear();
    if (!changes.length) return;
    this.axesResting = true;
    void this.report({ axes: Object.fromEntries(changes) }).then(() => {
      setTimeout(() => {
        this.axesResting = false;
        this.sendAxes();
      }, tickMs(this.connection.state));
    });
  }

  /** After a snapshot the host holds nothing. An intent is not repeated, as it would act again. */
  private resend(): void {
    const pressed = [...this.down()].filter((id) => !INTENTS.includes(id));
    const at = [...this.held.values()].find((each) => each.at)?.at;
    if (pressed.length) void this.report({ pressed, at: at && [at.x, at.y] });
    // Not zero, so that an axis which is at rest by now is still sent as such.
    for (const [id, value] of this.sent) if (value) this.sent.set(id, Infinity);
    this.sendAxes();
  }

  private async report(report: Report): Promise<void> {
    const verb = this.connection.state.controls?.verb;
    if (verb) await this.send({ verb, args: { pressed: [], released: [], axes: {}, ...report } });
  }
}

/** A source that pushes no axis. */
const INERT: Source = { kind: "key", name: "" };
