import type { Command, Item, Panel } from "../protocol";
import { say } from "../words";

/** The page's own dialogs that lie over one another. Each is built anew whenever it is shown. */
export class Dialogs {
  private stack: (() => Panel)[] = [];

  constructor(private readonly changed: () => void) {}

  get isOpen(): boolean {
    return this.stack.length > 0;
  }

  /** Lowest first. */
  get panels(): Panel[] {
    return this.stack.map((build) => build());
  }

  has(build: () => Panel): boolean {
    return this.stack.includes(build);
  }

  open(build: () => Panel): void {
    if (!this.has(build)) this.stack.push(build);
    this.changed();
  }

  /** Closes the topmost. */
  readonly close = (): void => {
    this.stack.pop();
    this.changed();
  };

  tell(title: string, lines: string[]): void {
    const items = lines.map((text): Item => ({ type: "label", text }));
    items.push(button("ok", say("saves.ok"), this.close));
    this.open(() => dialog("told", title, items, this.close));
  }

  /** Cancel comes first, so that it has the focus. */
  ask(question: string, answer: string, run: () => void): void {
    const agree = () => {
      this.close();
      run();
    };
    const items: Item[] = [
      { type: "label", text: question },
      button("cancel", say("page.cancel"), this.close),
      button("agree", answer, agree),
    ];
    this.open(() => dialog("confirm", say("page.sure"), items, this.close));
  }
}

export function local(run: Command["run"]): Command {
  return { verb: "", run };
}

export function button(key: string, text: string, run: () => void): Item {
  return { type: "button", key, text, command: local(run) };
}

export function muted(text: string): Item {
  return { type: "label", style: "muted", text };
}

export function dialog(id: string, title: string, items: Item[], back?: () => void): Panel {
  return { id: `kithost:${id}`, title, modal: true, builtIn: true, items, back: back && local(back) };
}
