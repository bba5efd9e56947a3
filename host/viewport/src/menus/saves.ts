import { RequestError } from "../connection";
import type { Connection } from "../connection";
import { idOf, isBound } from "../input/bindings";
import type { Source } from "../input/bindings";
import type { Item, Notice, Panel, Save, Saves } from "../protocol";
import { say, sayNotice, sayTime } from "../words";
import type { Word } from "../words";
import { button, dialog, local, muted } from "./dialogs";
import type { Dialogs } from "./dialogs";
import type { Notices } from "./messages";
import type { ModsMenu } from "./mods";
import type { OptionsMenu } from "./options";

/** Each opens the list, unless the game binds it. */
const SHORTCUTS = ["key:F4", "button:select", "button:r3"];
/** A stopped game has no use for these. */
const SHORTCUTS_WHEN_STOPPED = ["key:Enter", "key:Escape", "button:south", "button:start"];
/** A message that is closed sooner was closed by a press that was meant for the game. */
const LEAST_READING_MS = 1500;

const PROBLEMS: Record<string, Word> = {
  "newer-save": "saves.newer-save",
  "wrong-game": "saves.wrong-game",
  "unreadable-file": "saves.unreadable",
};

/** What the list also offers where the saves lie in the browser, out of the player's reach. */
export interface SaveFiles {
  /** With no save, the game as it is now. */
  download(save?: Save): void;
  /** Asks for a file, and gives it a slot. The slot is emptied again unless `load` succeeds. */
  upload(load: (slot: string) => Promise<boolean>): void;
  showLicences(): void;
}

/** The built-in dialogs: Continue, the list of saves, and what a player must know of a save. */
export class SavesMenu {
  private status: Saves | undefined;
  private offer = false;
  private open = false;
  private list: "main" | "earlier" | "download" = "main";
  private busy = false;
  private held = false;
  private messages: Notice[] = [];
  private messagesSince = 0;

  /** `changed` is called whenever `panels` may give something else. */
  constructor(
    private readonly connection: Connection,
    private readonly dialogs: Dialogs,
    private readonly options: () => OptionsMenu,
    private readonly mods: ModsMenu,
    private readonly notices: () => Notices,
    private readonly changed: () => void,
    private readonly files?: SaveFiles,
  ) {
    connection.on("snapshot", ({ offer = false }) => {
      this.offer = offer;
      this.hold();
    });
    connection.on("saves", (status) => {
      this.status = status;
      this.offer = status.offer;
      this.update();
    });
    connection.on("notice", (notice) => this.hear(notice));
    connection.on("language", () => this.changed());
    connection.on("status", (status) => {
      if (status !== "connected") this.held = false;
    });
  }

  /** Whether the host has saves to show. */
  get available(): boolean {
    return this.status !== undefined;
  }

  /** The player has yet to choose, and the host would take any command as a choice. */
  get offering(): boolean {
    return this.offer;
  }

  /** Every built-in dialog that is open, lowest first. */
  get panels(): Panel[] {
    if (this.messages.length) return [this.messagePanel()];
    return [this.listPanel() ?? [], this.dialogs.panels].flat();
  }

  private listPanel(): Panel | undefined {
    if (!this.status || !(this.offer || this.open)) return undefined;
    if (this.list === "download") return this.downloadPanel(this.status);
    return this.list === "earlier" ? this.earlierPanel(this.status) : this.mainPanel(this.status);
  }

  show(): void {
    this.open = true;
    this.update();
  }

  isShortcut(source: Source): boolean {
    if (!this.status || this.panels.length) return false;
    if (this.status.stopped && SHORTCUTS_WHEN_STOPPED.includes(idOf(source))) return true;
    return SHORTCUTS.includes(idOf(source)) && !isBound(this.connection.state.controls, source);
  }

  private close(): void {
    this.open = false;
    this.update();
  }

  /** Time stands still while any built-in dialog is open. */
  update(): void {
    if (!this.offer && !this.open) this.list = "main";
    this.hold();
    this.changed();
  }

  private hold(): void {
    const held = this.offer || this.open || this.dialogs.isOpen || this.messages.length > 0;
    if (held !== this.held && this.connection.send({ type: "hold", held })) this.held = held;
  }

  private hear(notice: Notice): void {
    if (notice.kind !== "not-saved" && notice.kind !== "changed") {
      return this.notices().show(sayNotice(notice), notice.kind === "saved" ? "notice" : "refusal");
    }
    // A game may have announced a save by itself, without knowing how it went.
    if (notice.kind === "not-saved") this.notices().clear();
    if (!this.messages.some(({ text }) => text === notice.text)) this.messages.push(notice);
    this.messagesSince = performance.now();
    this.update();
  }

  private dismiss(): void {
    if (performance.now() - this.messagesSince < LEAST_READING_MS) {
      for (const each of this.messages) this.notices().show(sayNotice(each), "refusal");
    }
    this.messages = [];
    this.update();
  }

  private async choose(request: object): Promise<boolean> {
    if (this.busy) return false;
    this.busy = true;
    try {
      await this.connection.request(request);
      this.close();
      return true;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      // The host explains a failed load in a notice of its own.
      if (!("slot" in request)) this.notices().show(error.message, "refusal");
      return false;
    } finally {
      this.busy = false;
    }
  }

  private mainPanel({ saves, stopped }: Saves): Panel {
    const newest = this.offer || stopped ? saves.find(({ problem }) => !problem) : undefined;
    const others = saves.filter((save) => save !== newest && !isEarlier(save));
    const begin = () => void this.choose({ type: "new-game" });
    const newGame = button("new-game", say("saves.new-game"), begin);
    if (!stopped) newGame.confirm = say("saves.new-game-sure");
    const items: Item[] = [];
    if (newest) {
      const detail = [newest.label, timeOf(newest)].filter(Boolean).join(" · ");
      const text = say("saves.continue");
      items.push({ ...this.saveButton(newest), key: "continue", text, detail });
    }
    if (this.offer || stopped) items.push(newGame);
    else items.push(button("resume", say("saves.resume"), () => this.close()));

    if (!saves.length) items.push(muted(say("saves.none")));
    if (others.length) items.push(muted(say(newest ? "saves.others" : "saves.load")));
    items.push(...others.map((save) => this.saveButton(save)));
    if (saves.some(isEarlier)) {
      items.push(button("earlier", `${say("saves.earlier")}…`, () => this.showList("earlier")));
    }
    if (!items.includes(newGame)) items.push(newGame);
    // Until a game runs, the host takes no change of a setting.
    if (!this.offer && !stopped && this.options().available) {
      items.push(button("options", `${say("options.title")}…`, () => this.options().show()));
    }
    items.push(...this.mods.buttons, ...this.fileButtons());

    const title = say(stopped ? "saves.stopped" : this.offer ? "saves.welcome" : "saves.title");
    return dialog("saves", title, items, this.offer ? undefined : () => this.close());
  }

  private earlierPanel({ saves }: Saves): Panel {
    const back = () => this.showList("main");
    const items = saves.filter(isEarlier).map((save) => this.saveButton(save));
    items.unshift(button("back", say("saves.back"), back));
    return dialog("earlier", say("saves.earlier"), items, back);
  }

  private fileButtons(): Item[] {
    const { files } = this;
    if (!files) return [];
    const load = (slot: string) => this.choose({ type: "load", slot });
    return [
      button("download", `${say("saves.download")}…`, () => this.showList("download")),
      button("upload", `${say("saves.upload")}…`, () => files.upload(load)),
      button("licences", say("saves.licences"), () => files.showLicences()),
    ];
  }

  private downloadPanel({ saves, stopped }: Saves): Panel {
    const back = () => this.showList("main");
    const items = [button("back", say("saves.back"), back)];
    if (!this.offer && !stopped) {
      items.push(button("now", say("saves.download-now"), () => this.files?.download()));
    }
    for (const save of saves) {
      const command = local(() => this.files?.download(save));
      items.push({ ...this.saveButton(save), command, enabled: true });
    }
    return dialog("download", say("saves.download"), items, back);
  }

  private showList(list: SavesMenu["list"]): void {
    this.list = list;
    this.update();
  }

  private messagePanel(): Panel {
    const failed = this.messages.some(({ kind }) => kind === "not-saved");
    const items: Item[] = this.messages.map((each) => ({ type: "label", text: sayNotice(each) }));
    items.push(button("ok", say("saves.ok"), () => this.dismiss()));
    const title = say(failed ? "saves.not-saved" : "saves.changed");
    return dialog("message", title, items, () => this.dismiss());
  }

  private saveButton(save: Save): Item {
    const { slot, label, kind, problem } = save;
    const slotName = slot.replace(/^quick(?=@|$)/, () => say("saves.quick"));
    const name = kind === "autosave" ? say("saves.autosave") : slotName;
    const text = problem ? say(PROBLEMS[problem] ?? "saves.damaged") : label || name;
    const load = () => void this.choose({ type: "load", slot });
    const ask = () => this.dialogs.ask(say("saves.load-sure"), say("saves.load-it"), load);
    return {
      ...button(`slot:${slot}`, text, this.offer || this.status?.stopped ? load : ask),
      detail: text === name ? timeOf(save) : `${name} · ${timeOf(save)}`,
      enabled: !problem,
    };
  }
}

function isEarlier({ kind }: Save): boolean {
  return kind === "earlier" || kind === "backup";
}

function timeOf({ savedAt }: Save): string {
  return sayTime(new Date(1000 * savedAt));
}
