import type { Connection } from "../connection";
import type { Point } from "../draw/camera";
import { MenuNavigator } from "../menus/navigator";
import type { Direction, Move } from "../menus/navigator";
import type { Panels } from "../menus/panels";
import type { Rebinding } from "../menus/rebinding";
import type { SavesMenu } from "../menus/saves";
import type { Command } from "../protocol";
import { isInTool, own, visibleScenes } from "../support";
import { INTENTS } from "./actions";
import type { Actions } from "./actions";
import { actionsOf, idOf, isBound } from "./bindings";
import type { Device, Source } from "./bindings";
import { DoublePresses } from "./doubles";

type MenuInput = Move | "confirm" | "back";

/** What steers every menu, whatever the game binds. */
const MENU_INPUTS: Record<MenuInput, string[]> = {
  up: ["key:ArrowUp", "key:KeyW", "button:up", "button:left-stick-up"],
  down: ["key:ArrowDown", "key:KeyS", "button:down", "button:left-stick-down"],
  left: ["key:ArrowLeft", "key:KeyA", "button:left", "button:left-stick-left"],
  right: ["key:ArrowRight", "key:KeyD", "button:right", "button:left-stick-right"],
  next: ["key:Tab"],
  previous: [],
  confirm: ["key:Enter", "key:NumpadEnter", "key:Space", "button:south"],
  back: ["key:Escape", "button:east"],
};

/** The game's actions whose bindings steer menus too. */
const MENU_ACTIONS: Record<string, Direction | "confirm" | "back"> = {
  back: "back",
  confirm: "confirm",
  interact: "confirm",
  up: "up",
  down: "down",
  left: "left",
  right: "right",
};

/** Gives each press to the menu that has the focus, or else to the game. */
export class Router {
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  /** Whether the page has the player's attention, since a gamepad can be read regardless. */
  attentive = true;
  readonly doubles = new DoublePresses();
  private readonly navigator: MenuNavigator;

  constructor(
    private readonly connection: Connection,
    readonly actions: Actions,
    private readonly panels: Panels,
    private readonly saves: SavesMenu,
    private readonly rebinding: Rebinding,
    private readonly send: (command: Command) => unknown,
    private readonly deviceChanged: () => void,
  ) {
    this.navigator = new MenuNavigator(() => panels.menu);
    const attend = (attentive: boolean) => {
      this.attentive = attentive;
      if (!attentive) this.releaseAll();
    };
    addEventListener("blur", () => attend(false));
    addEventListener("focus", () => attend(true));
    document.addEventListener("visibilitychange", () => attend(!document.hidden));
  }

  get playing(): boolean {
    return !this.panels.modal;
  }

  use(device: Device): void {
    this.attentive = true;
    if (device === this.device) return;
    this.device = device;
    this.deviceChanged();
  }

  /** Whether a press would mean anything just now. */
  takes(source: Source): boolean {
    const { controls } = this.connection.state;
    if (this.rebinding.awaits(source) || this.saves.isShortcut(source)) return true;
    return this.menuInput(source) !== undefined || isBound(controls, source);
  }

  press(source: Source, { at, reverse }: { at?: Point; reverse?: boolean } = {}): void {
    if (this.rebinding.awaits(source)) {
      return this.doubles.counts("binding") ? this.rebinding.answer(source) : undefined;
    }
    if (this.saves.isShortcut(source)) return this.saves.show();
    const { modal } = this.panels;
    const input = this.menuInput(source);
    if (!input && modal?.builtIn) return;
    if (!input && !modal) {
      return this.doubles.counts("play") ? this.actions.press(source, at) : undefined;
    }
    if ((!input || input === "next") && modal?.back && !modal.builtIn && this.closes(source)) {
      return void this.send(modal.back);
    }
    if (!input) return this.actions.press(source, at, this.menuActions());
    if (input === "back") return this.goBack(source);

    const focus = document.activeElement;
    if (modal && (isInTool(focus) || !this.panels.menu?.contains(focus))) this.panels.focusModal();
    if (input === "confirm") this.navigator.confirm();
    else this.navigator.hold(idOf(source), input === "next" && reverse ? "previous" : input);
  }

  release(source: Source, at?: Point): void {
    this.navigator.release(idOf(source));
    this.actions.release(source, at);
  }

  releaseAll(): void {
    this.navigator.release();
    this.actions.releaseAll();
  }

  /** For when a menu opens. A key that is still down when it closes is then still held. */
  interrupt(): void {
    this.navigator.release();
    this.actions.releasePointers();
  }

  /** The game's actions that work while one of its modal panels is open. */
  private menuActions(): string[] {
    const actions = Object.entries(this.connection.state.controls?.actions ?? {});
    return [...INTENTS, ...actions.filter(([, { always }]) => always).map(([id]) => id)];
  }

  /** Whether it opens the topmost scene. An action that works there too decides for itself. */
  private closes(source: Source): boolean {
    const { state } = this.connection;
    const top = visibleScenes(state).at(-1) ?? "";
    return actionsOf(state.controls, source).some(
      (id) =>
        own(state.controls?.actions, id)?.opens?.includes(top) && !this.menuActions().includes(id),
    );
  }

  private goBack(source: Source): void {
    const { modal } = this.panels;
    if (!modal) return this.panels.focusPlay();
    if (modal.back) return void this.send(modal.back);
    if (modal.builtIn) return;
    if (actionsOf(this.connection.state.controls, source).some((id) => INTENTS.includes(id))) {
      return this.actions.press(source, undefined, INTENTS);
    }
    const back: Source = { kind: "action", name: "back" };
    this.actions.press(back);
    this.actions.release(back);
  }

  private menuInput(source: Source): MenuInput | undefined {
    if (!this.panels.menu || (source.kind === "pointer" && this.playing)) return undefined;
    const inputs = Object.keys(MENU_INPUTS) as MenuInput[];
    const fixed = inputs.find((input) => MENU_INPUTS[input].includes(idOf(source)));
    // Tab leads out of a panel that is not modal.
    if (fixed) return fixed === "next" && this.playing ? undefined : fixed;
    const bound = actionsOf(this.connection.state.controls, source).map((id) =>
      own(MENU_ACTIONS, id),
    );
    // A click beside a menu must not press whichever button has the focus.
    return bound.find((input) => (source.kind === "pointer" ? input === "back" : input));
  }
}
