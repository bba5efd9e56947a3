import { RequestError } from "../connection";
import type { Connection } from "../connection";
import { binds, labelOf, nameOf } from "../input/bindings";
import type { Source } from "../input/bindings";
import type { Bindings, Item, Panel } from "../protocol";
import { own } from "../support";
import { say } from "../words";
import { button, dialog, muted } from "./dialogs";
import type { Dialogs } from "./dialogs";

/** Any of a gamepad's buttons may be the answer, so its way to cancel is to wait. */
const WAIT_MS = 8000;
/** All other actions go in the gap. */
const ORDER = ["up", "down", "left", "right", "", "pause", "back"];

type End = "negative" | "positive";
type Overrides = Record<string, Partial<Record<End, Bindings>> & Bindings>;

/** An action, or one end of an axis. */
interface Control {
  id: string;
  end?: End;
  label: string;
  bindings: Bindings;
}

/** The built-in list of bindings, where a press of a key or button changes one. */
export class Rebinding {
  private waiting: { control: Control; prompt: () => Panel } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly dialogs: Dialogs,
    private readonly refuse: (text: string) => void,
  ) {}

  get available(): boolean {
    const { controls, options } = this.connection.state;
    return controls !== undefined && own(options?.values, "bindings") !== undefined;
  }

  show(): void {
    if (this.available) this.dialogs.open(this.panel);
  }

  /** Whether this press would answer the prompt. Escape cancels it, as it does any dialog. */
  awaits({ kind, name }: Source): boolean {
    if (!this.waiting || !this.dialogs.has(this.waiting.prompt)) return false;
    return kind === "button" || (kind === "key" && name !== "Escape");
  }

  answer(source: Source): void {
    const control = this.waiting?.control;
    if (!control) return;
    this.dialogs.close();
    const rivals = this.others(control).filter(({ bindings }) => binds(bindings, source));
    const list = source.kind === "key" ? "keys" : "buttons";
    const before = control.bindings[list] ?? [];
    // A new button leaves the stick's direction bound, and the other way round.
    const isStick = (name: string) => name.includes("-stick-");
    const kept = before.filter((name) => isStick(name) !== isStick(source.name));
    const change: [Control, Bindings] = [control, { [list]: [source.name, ...kept] }];
    if (!rivals.length || binds(control.bindings, source)) return void this.bind([change]);

    const freed = before.filter((name) => !kept.includes(name));
    const moves = rivals.map((rival): [Control, Bindings] => {
      const left = (rival.bindings[list] ?? []).filter((name) => name !== source.name);
      return [rival, { [list]: left.length ? left : freed }];
    });
    const settle = (changes: [Control, Bindings][]) => () => {
      this.dialogs.close();
      void this.bind(changes);
    };
    const words = {
      input: nameOf(this.connection.state.controls, source.name),
      action: control.label,
      others: rivals.map(({ label }) => label).join(", "),
    };
    const items: Item[] = [
      { type: "label", text: say("controls.taken", words) },
      button("move", say("controls.move", words), settle([change, ...moves])),
      button("share", say("controls.share"), settle([change])),
      button("cancel", say("page.cancel"), this.dialogs.close),
    ];
    this.dialogs.open(() => dialog("conflict", control.label, items, this.dialogs.close));
  }

  private readonly panel = (): Panel => {
    const reset = button("reset", say("controls.reset"), () => void this.choose(null));
    const items = [
      muted(say("controls.help")),
      ...this.controls().map((control) => this.row(control)),
      { ...reset, confirm: say("controls.reset-sure") },
      button("back", say("saves.back"), this.dialogs.close),
    ];
    return dialog("controls", say("controls.title"), items, this.dialogs.close);
  };

  private row(control: Control): Item {
    const { keys = [], buttons = [] } = control.bindings;
    const names = (list: string[]) =>
      list.map((name) => nameOf(this.connection.state.controls, name)).join(", ");
    const rivals = this.others(control).filter(
      ({ bindings }) =>
        keys.some((name) => bindings.keys?.includes(name)) ||
        buttons.some((name) => bindings.buttons?.includes(name)),
    );
    const others = rivals.map(({ label }) => label).join(", ");
    const lines = [
      keys.length ? names(keys) : say("controls.no-key"),
      buttons.length ? say("controls.gamepad", { buttons: names(buttons) }) : "",
      others && say("controls.shared", { others }),
    ];
    return {
      ...button(`control:${control.end ?? ""}:${control.id}`, control.label, () => this.ask(control)),
      detail: lines.filter(Boolean).join("\n"),
      style: others ? "warning" : undefined,
    };
  }

  private ask(control: Control): void {
    const items: Item[] = [
      { type: "label", text: say("controls.press") },
      muted(say("controls.wait")),
      button("cancel", say("page.cancel"), this.dialogs.close),
    ];
    const prompt = () => dialog("press", control.label, items, this.dialogs.close);
    this.waiting = { control, prompt };
    this.dialogs.open(prompt);
    setTimeout(() => this.dialogs.has(prompt) && this.dialogs.close(), WAIT_MS);
  }

  private controls(): Control[] {
    const { controls, options } = this.connection.state;
    const chosen = own(options?.values, "bindings") as Overrides | undefined;
    const isSet = (bindings?: Bindings) => Boolean(bindings?.keys?.length || bindings?.buttons?.length);
    const axes = Object.entries(controls?.axes ?? {}).flatMap(([id, axis]) => {
      const ends = (["negative", "positive"] as const).filter(
        (end) => isSet(axis[end]) || own(chosen, id)?.[end],
      );
      return ends.map((end): Control => {
        const sign = ends.length < 2 ? "" : ` ${signOf(axis.stick, end)}`;
        return { id, end, label: labelOf(controls, id) + sign, bindings: axis[end] ?? {} };
      });
    });
    // An action of the pointer alone needs a place, which no key can give.
    const actions = Object.entries(controls?.actions ?? {})
      .filter(([id, action]) => !action.pointer || isSet(action) || own(chosen, id))
      .map(([id, bindings]) => ({ id, label: labelOf(controls, id), bindings }));
    const place = ({ id }: Control) => ORDER.indexOf(ORDER.includes(id) ? id : "");
    return [...axes, ...actions].sort((one, other) => place(one) - place(other));
  }

  private others({ id, end }: Control): Control[] {
    return this.controls().filter((each) => each.id !== id || each.end !== end);
  }

  private bind(changes: [Control, Bindings][]): Promise<void> {
    const chosen = new Map<string, object>();
    for (const [{ id, end }, bindings] of changes) {
      chosen.set(id, { ...chosen.get(id), ...(end ? { [end]: bindings } : bindings) });
    }
    return this.choose(Object.fromEntries(chosen));
  }

  private async choose(bindings: object | null): Promise<void> {
    try {
      const args = { values: { bindings } };
      await this.connection.request({ type: "command", verb: "set_setting", args });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.refuse(error.code === "bad-value" ? say("controls.unusable") : error.message);
    }
  }
}

function signOf(stick: string | undefined, end: End): string {
  const signs = stick?.endsWith("-x") ? "←→" : stick?.endsWith("-y") ? "↑↓" : "−+";
  return signs.charAt(end === "negative" ? 0 : 1);
}
