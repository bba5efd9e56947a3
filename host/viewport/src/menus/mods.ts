import { RequestError } from "../connection";
import type { Connection } from "../connection";
import type { Diagnostic, Item, Panel } from "../protocol";
import type { Mod, ModOption, Mods } from "../protocol/mods";
import { readable } from "../support";
import { say, sayIfTranslated } from "../words";
import { button, dialog, local, muted } from "./dialogs";
import type { Dialogs } from "./dialogs";

/** The built-in list of mods, and each one's own dialog with its switch and its options. */
export class ModsMenu {
  private mods: Mods = { folder: null, list: [] };
  private queue = Promise.resolve();
  /** By option, the value that was chosen last. */
  private readonly latest = new Map<string, object>();

  constructor(
    private readonly connection: Connection,
    private readonly dialogs: Dialogs,
    private readonly notify: (text: string) => void,
  ) {
    connection.on("snapshot", ({ mods }) => (this.mods = mods ?? { folder: null, list: [] }));
  }

  /** The button that opens the list. None for a game that neither has mods nor can be given any. */
  get buttons(): Item[] {
    const { folder, list } = this.mods;
    if (!folder && !list.length) return [];
    const count = list.filter(({ skipped }) => skipped).length;
    const open = button("mods", `${say("mods.title")}…`, () => this.dialogs.open(this.listPanel));
    return [count ? { ...open, detail: say("mods.count-skipped", { count }) } : open];
  }

  private readonly listPanel = (): Panel => {
    const { folder, list } = this.mods;
    const items = list.map((mod): Item => {
      const state = say(mod.skipped ? "mods.skipped" : mod.enabled ? "options.on" : "options.off");
      const detail = [mod.version, state, mod.skipped?.message].filter(Boolean).join(" · ");
      const open = () => this.dialogs.open(() => this.modPanel(mod.id));
      return { ...button(`mod:${mod.id}`, mod.id, open), detail, style: mod.skipped ? "warning" : "normal" };
    });
    if (!list.length) items.push(muted(say("mods.none")));
    if (list.length > 1) items.push(muted(say("mods.order")));
    if (folder) {
      items.push(muted(say("mods.install")), { type: "label", text: folder });
      items.push(...this.copyButtons(say("mods.copy"), folder));
    }
    items.push(button("back", say("saves.back"), this.dialogs.close));
    return dialog("mods", say("mods.title"), items, this.dialogs.close);
  };

  private modPanel(id: string): Panel {
    const mod = this.mods.list.find((each) => each.id === id);
    const items: Item[] = [];
    if (mod?.summary) items.push(muted(mod.summary));
    if (mod?.skipped) items.push(...explain(mod.skipped));
    if (mod?.skipped?.code === "untrusted-plugin") {
      const command = /`(.+)`/.exec(mod.skipped.hint ?? "")?.[1];
      if (command) items.push(...this.copyButtons(say("mods.copy-command"), command));
    }
    if (mod?.version) items.push(...this.controls(mod));
    items.push(button("back", say("saves.back"), this.dialogs.close));
    return dialog("mod", [id, mod?.version].filter(Boolean).join(" "), items, this.dialogs.close);
  }

  private controls(mod: Mod): Item[] {
    const change = (request: object) => local(() => this.change({ mod: mod.id, ...request }));
    const items: Item[] = [
      {
        type: "toggle",
        key: "enabled",
        text: say("mods.enabled"),
        selected: mod.enabled,
        command: change({ enabled: !mod.enabled }),
      },
      ...(mod.options ?? []).flatMap((option) => this.optionItems(mod, option)),
    ];
    if (mod.configured) {
      items.push({ type: "button", key: "reset", text: say("mods.reset"), command: change({ reset: true }) });
    }
    const ordered = this.mods.list.filter(({ version }) => version);
    if (ordered.length < 2) return items;
    const move = (way: "earlier" | "later", end: Mod | undefined): Item => ({
      type: "button",
      key: way,
      text: say(`mods.${way}`),
      enabled: mod !== end,
      command: change({ move: way }),
    });
    return [
      ...items,
      muted(say("mods.place", { place: ordered.indexOf(mod) + 1, count: ordered.length })),
      { type: "row", items: [move("earlier", ordered[0]), move("later", ordered.at(-1))] },
    ];
  }

  private optionItems({ id }: Mod, option: ModOption): Item[] {
    const { key, type, value, choices = [], min, max, step } = option;
    const translate = (part: string) => sayIfTranslated(`config.${id}.${key}.${part}`);
    const choose = (chosen: unknown) => this.change({ mod: id, option: key, value: chosen }, `${id} ${key}`);
    const text = translate("title") ?? option.label ?? key.split(".").map(readable).join(": ");
    const item: Item = { type, key: `option:${key}`, text };
    if (type === "toggle") {
      Object.assign(item, { selected: value === true, command: local(() => choose(value !== true)) });
    } else if (type === "choice") {
      const words = choices.map(({ value, label }) => {
        return translate(`choices.${String(value)}`) ?? label ?? readable(String(value));
      });
      const place = Math.max(choices.findIndex((each) => each.value === value), 0);
      const command = local((index = 0) => choose(choices[index]?.value));
      Object.assign(item, { choices: words, value: place, command });
    } else {
      const range = { min: min ?? -Infinity, max: max ?? Infinity, step };
      Object.assign(item, range, { value: Number(value ?? min ?? 0), command: local(choose) });
    }
    const description = translate("description") ?? option.description;
    return description ? [item, muted(description)] : [item];
  }

  /** Each change opens the game again, so of one option's waiting values only the last is sent. */
  private change(request: object, option?: string): Promise<void> {
    if (option) this.latest.set(option, request);
    const isCurrent = () => !option || this.latest.get(option) === request;
    return (this.queue = this.queue.then(() => (isCurrent() ? this.send(request) : undefined)));
  }

  private async send(request: object): Promise<void> {
    try {
      const answer = await this.connection.request({ type: "mod", ...request });
      if (!(answer as { stored: boolean }).stored) this.notify(say("mods.not-stored"));
    } catch (error) {
      if (!(error instanceof RequestError)) return reportError(error);
      if (error.code === "disconnected") return;
      this.dialogs.tell(say("mods.not-changed"), error.message.split("\n"));
    }
  }

  /** None in a page that is not from this machine, which has no clipboard and no use for a path. */
  private copyButtons(label: string, text: string): Item[] {
    const copy = () =>
      void navigator.clipboard.writeText(text).then(
        () => this.notify(say("mods.copied")),
        () => this.notify(say("mods.not-copied")),
      );
    return isSecureContext ? [button("copy", label, copy)] : [];
  }
}

function explain({ message, hint, file, line }: Diagnostic): Item[] {
  const place = [file, line].filter(Boolean).join(":");
  const reason: Item = { type: "label", text: say("mods.why", { reason: message }) };
  return [reason, ...[hint ?? "", place].filter(Boolean).map(muted)];
}
