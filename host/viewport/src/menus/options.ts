import type { Connection } from "../connection";
import type { Command, Item, Panel } from "../protocol";
import type { Option } from "../protocol/options";
import { own, readable } from "../support";
import { languageTag, say } from "../words";
import { button, dialog } from "./dialogs";
import type { Dialogs } from "./dialogs";
import type { ModsMenu } from "./mods";
import type { Rebinding } from "./rebinding";

/** The settings from 0 to 1 that bundled kits declare. */
const LEVELS = ["volume", "musicVolume", "screenShake"] as const;

/** The built-in options: whatever settings the game and its kits declare. */
export class OptionsMenu {
  private hasMusic = false;

  constructor(
    private readonly connection: Connection,
    private readonly dialogs: Dialogs,
    private readonly rebinding: Rebinding,
    private readonly mods: ModsMenu,
    private readonly send: (command: Command) => Promise<void>,
  ) {
    const listen = () => (this.hasMusic ||= Boolean(connection.state.music?.sound));
    connection.on("snapshot", listen);
    connection.on("frame", listen);
  }

  get available(): boolean {
    return this.rebinding.available || this.options().length > 0;
  }

  show(): void {
    this.dialogs.open(this.panel);
  }

  private readonly panel = (): Panel => {
    const items = this.options().map((option) => this.item(option));
    if (this.rebinding.available) {
      items.push(button("controls", `${say("controls.title")}…`, () => this.rebinding.show()));
    }
    items.push(...this.mods.buttons, button("back", say("saves.back"), this.dialogs.close));
    return dialog("options", say("options.title"), items, this.dialogs.close);
  };

  private options(): Option[] {
    const { options, text } = this.connection.state;
    const declared = options?.items ?? [];
    const usual = LEVELS.flatMap((setting): Option[] => {
      const value = own(options?.values, setting);
      if (typeof value !== "number") return [];
      // Every game has this setting, also one with no music.
      if (setting === "musicVolume" && !this.hasMusic && value === 1) return [];
      const games = declared.find((each) => each.setting === setting);
      const label = games?.label ?? say(`options.${setting}`);
      return [{ setting, type: "slider", min: 0, max: 1, step: 0.05, ...games, label }];
    });
    const choices = (text?.languages ?? []).map((value) => ({ value, label: ownName(value) }));
    if (choices.length > 1) {
      usual.push({ setting: "language", type: "choice", label: say("options.language"), choices });
    }
    const isListed = ({ setting }: Option) => usual.some((each) => each.setting === setting);
    return [...usual, ...declared.filter((each) => !isListed(each))];
  }

  private item({ setting, type, label, choices = [], ...range }: Option): Item {
    const { options, text } = this.connection.state;
    const value = setting === "language" ? text?.language : own(options?.values, setting);
    const choose = (chosen: unknown) =>
      this.send({ verb: "set_setting", args: { values: { [setting]: chosen } } });
    const item = { type, key: `setting:${setting}`, text: label || readable(setting) };
    if (type === "toggle") {
      return { ...item, selected: value === true, command: { verb: "", run: () => choose(!value) } };
    }
    if (type === "slider") {
      return { ...item, ...range, value: Number(value), command: { verb: "", run: choose } };
    }
    const words = choices.map((each) => each.label ?? readable(String(each.value)));
    // A regional code, such as fr-CH, stands for its language.
    const place = [value, String(value).split(/[-_]/)[0]]
      .map((wanted) => choices.findIndex((each) => each.value === wanted))
      .find((index) => index >= 0);
    const run = (index = 0) => choose(choices[index]?.value ?? null);
    return { ...item, choices: words, value: place ?? 0, command: { verb: "", run } };
  }
}

/** A language's name for itself, which its speakers can find from any other. */
function ownName(language: string): string {
  const tag = languageTag(language);
  const name = tag && new Intl.DisplayNames([tag], { type: "language" }).of(tag);
  return name ? name.replace(/^./u, (first) => first.toLocaleUpperCase(tag)) : language;
}
