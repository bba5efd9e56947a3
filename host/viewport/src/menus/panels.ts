import type { Panel } from "../protocol";
import { element, isInTool } from "../support";
import { arrange, ItemRenderer } from "./items";
import type { Surroundings } from "./items";
import { buttonsOf } from "./navigator";

const ANCHORS = [
  ...["top-left", "top", "top-right", "left", "center", "right"],
  ...["bottom-left", "bottom", "bottom-right"],
];

/** So few pixels out of sight are only padding. */
const UNSEEN = 6;

interface View {
  panel: Panel;
  node: HTMLElement;
  title: HTMLElement;
  body: HTMLElement;
  /** The button that last had the focus, and the buttons that it was among. */
  focused?: HTMLElement;
  buttons: HTMLElement[];
}

/**
 * Shows the state's panels, and keeps the focus in the topmost modal one.
 *
 * Dialogs are opened with `show`, and the rest of the game is made inert here: `showModal` would
 * disable tools such as the inspector too.
 */
export class Panels {
  readonly items: ItemRenderer;
  private readonly cells = new Map(ANCHORS.map((anchor) => [anchor, element("div", "anchor")]));
  private views = new Map<string, View>();
  private top: View | undefined;
  private readonly sizes = new ResizeObserver(() => {
    for (const { body } of this.views.values()) markOverflow(body);
  });

  /** `play` has the focus while no menu does. `notices` goes below the panels at the top. */
  constructor(
    root: HTMLElement,
    private readonly play: HTMLElement,
    private readonly notices: HTMLElement,
    private readonly surroundings: Surroundings,
  ) {
    this.items = new ItemRenderer(surroundings);
    for (const [anchor, cell] of this.cells) cell.dataset.anchor = anchor;
    for (const edge of ["top", "bottom"]) {
      const band = root.appendChild(element("div", `band ${edge}`));
      for (const [anchor, cell] of this.cells) if (anchor.startsWith(edge)) band.append(cell);
    }
    root.append(...[...this.cells.values()].filter((cell) => !cell.parentElement));
    this.cells.get("top")?.append(notices);
    ignoreStrayClicks();
  }

  get modal(): Panel | undefined {
    return this.top?.panel;
  }

  /** The panel that the navigator is to steer: the modal one, or one that was tabbed into. */
  get menu(): HTMLElement | undefined {
    const hasFocus = ({ node }: View) => node.contains(document.activeElement);
    return (this.top ?? [...this.views.values()].find(hasFocus))?.node;
  }

  /** `builtIn` lies over the game's own. */
  update(builtIn?: Panel): void {
    const focus = document.activeElement;
    const old = this.views;
    this.views = new Map();
    const panels = this.surroundings.state().panels ?? [];
    for (const panel of builtIn ? [...panels, builtIn] : panels) {
      let key = `${panel.modal === true}:${panel.id}`;
      while (this.views.has(key)) key += "+";
      const view = old.get(key) ?? this.create(panel);
      // A panel may cease to be modal while another covers it.
      view.focused ??= old.get(`${panel.modal !== true}:${panel.id}`)?.focused;
      this.views.set(key, view);
      this.fill(view, panel);
    }

    const views = [...this.views.values()];
    const wasModal = this.top !== undefined;
    this.top = views.filter(({ panel }) => panel.modal).at(-1);
    for (const [anchor, cell] of this.cells) {
      const nodes = views.filter(({ panel }) => anchorOf(panel) === anchor).map(({ node }) => node);
      arrange(cell, anchor === "top" ? [...nodes, this.notices] : nodes);
    }
    for (const view of views) this.stack(view);
    this.sizes.disconnect();
    for (const { body } of views) {
      for (const each of [body, ...body.children]) this.sizes.observe(each);
    }

    if (isInTool(focus) && focus instanceof HTMLElement) focus.focus({ preventScroll: true });
    else if (this.top) this.focusModal();
    else if (wasModal || document.activeElement === document.body) this.focusPlay();
  }

  focusPlay(): void {
    this.play.focus({ preventScroll: true });
  }

  /** Puts the focus where it last was in the modal panel, or as near to that as is left. */
  focusModal(): void {
    const view = this.top;
    if (!view) return this.focusPlay();
    const buttons = buttonsOf(view.node);
    let target = view.focused;
    if (!target || !buttons.includes(target)) {
      const key = target?.dataset.key;
      const isSameMenu = view.buttons.some((button) => buttons.includes(button));
      const place = target && isSameMenu ? view.buttons.indexOf(target) : -1;
      target =
        buttons.find((button) => key && button.dataset.key === key) ??
        buttons[Math.min(place, buttons.length - 1)] ??
        buttons.find((button) => button.getAttribute("aria-disabled") !== "true") ??
        buttons[0];
    }
    view.buttons = buttons;
    view.focused = target;
    if (document.activeElement !== (target ?? view.node)) (target ?? view.node).focus();
  }

  private create(panel: Panel): View {
    const node: HTMLElement = element(panel.modal ? "dialog" : "section", "panel");
    const view: View = {
      panel,
      node,
      title: element("h2"),
      body: element("div", "body"),
      buttons: [],
    };
    node.append(view.title, view.body);
    node.dataset.panel = panel.id;
    view.body.addEventListener("scroll", () => markOverflow(view.body));
    // A click acts, and leaves the keyboard where it was.
    node.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (isInTool(document.activeElement)) this.focusModal();
    });
    if (!panel.modal) return view;

    node.tabIndex = -1;
    node.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLButtonElement) view.focused = target;
    });
    const focusPointed = ({ target }: PointerEvent) => {
      if (isInTool(document.activeElement) || !(target instanceof Element)) return;
      target.closest("button")?.focus({ preventScroll: true });
    };
    node.addEventListener("pointerdown", focusPointed);
    node.addEventListener("pointermove", (event) => {
      if (event.movementX || event.movementY) focusPointed(event);
    });

    // The pointer's way to go back. Keyboards and gamepads have their own.
    const close = element("span", "close");
    close.setAttribute("aria-hidden", "true");
    close.addEventListener("click", () => {
      if (view.panel.back) this.surroundings.send(view.panel.back);
    });
    node.append(close);
    return view;
  }

  private fill(view: View, panel: Panel): void {
    const { node, title, body } = view;
    view.panel = panel;
    this.items.setText(title, panel.title);
    this.items.render(body, panel.items ?? []);
    node.setAttribute("aria-label", title.textContent || panel.id);
    node.dataset.style = panel.style === "plain" ? "plain" : "box";
    node.classList.toggle("has-back", Boolean(panel.back));
    // With no cross to close it, a finger may need the actions that a keyboard would leave it by.
    const isOverScene = (this.surroundings.state().scenes?.length ?? 0) > 1;
    const mayTrap = isOverScene || !body.querySelector("button");
    node.classList.toggle("needs-exit", panel.back ? panel.style === "plain" : mayTrap);
  }

  private stack(view: View): void {
    const { node, panel } = view;
    const isCovered = this.top !== undefined && view !== this.top;
    node.inert = isCovered;
    if (!(node instanceof HTMLDialogElement)) {
      node.hidden = !panel.title && !panel.items?.length;
      return;
    }
    node.setAttribute("aria-modal", `${!isCovered}`);
    // Opening and closing move the focus, which must not count as the player's choice.
    const { focused } = view;
    if (isCovered && this.top && anchorOf(this.top.panel) === anchorOf(panel)) node.close();
    else if (!node.open) node.show();
    view.focused = focused;
  }
}

/** A phone shows no scroll bar at rest, so the style sheet shows which way there is more. */
function markOverflow({ parentElement, scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
  parentElement?.classList.toggle("more-above", scrollTop > UNSEEN);
  parentElement?.classList.toggle("more-below", scrollHeight - clientHeight - scrollTop > UNSEEN);
}

/** A browser clicks whatever is under a finger as it lifts, even a button that has just come. */
function ignoreStrayClicks(): void {
  const partOf = ({ target }: Event) =>
    target instanceof Element ? target.closest(".panel button, .panel") : null;
  let pressed: Element | null | undefined;
  addEventListener("pointerdown", (event) => (pressed = partOf(event)), { capture: true });
  addEventListener(
    "click",
    (event) => {
      const part = partOf(event);
      // A key's click has no count, and a screen reader's may follow no press.
      if (part && event.detail && pressed !== undefined && !pressed?.contains(part)) {
        event.stopPropagation();
        event.preventDefault();
      }
      pressed = undefined;
    },
    { capture: true },
  );
}

function anchorOf({ anchor = "", modal }: Panel): string {
  if (ANCHORS.includes(anchor)) return anchor;
  return modal ? "center" : "top-left";
}
