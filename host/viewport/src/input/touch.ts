import type { Controls } from "../protocol";
import { element, own } from "../support";
import { say } from "../words";
import { INTENTS } from "./actions";
import { labelOf } from "./bindings";
import type { Source } from "./bindings";
import type { Router } from "./router";
import { planTouch } from "./touch-plan";
import { Stick } from "./touch-stick";

/** On-screen controls for all that a finger on the picture cannot do: a stick, and buttons. */
export class TouchButtons {
  private signature = "";
  private sticks: Stick[] = [];
  private readonly held = new Set<Source>();

  constructor(
    private readonly root: HTMLElement,
    private readonly router: Router,
  ) {
    root.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Tells the style sheet how much room the panels must leave. */
  private readonly sizes = new ResizeObserver(() => {
    const sizeOf = (selector: string) => this.root.querySelector<HTMLElement>(selector);
    const [left, right] = [sizeOf(":scope > .pad"), sizeOf(".others")];
    const room = {
      height: Math.max(left?.offsetHeight ?? 0, right?.offsetHeight ?? 0),
      left: left?.offsetWidth ?? 0,
      right: right?.offsetWidth ?? 0,
    };
    for (const [name, pixels] of Object.entries(room)) {
      this.root.parentElement?.style.setProperty(`--touch-${name}`, `${pixels && pixels + 8}px`);
    }
  });

  update(controls: Controls | undefined): void {
    const { root, router } = this;
    root.hidden = router.device !== "touch";
    root.parentElement?.classList.toggle("by-touch", !root.hidden);
    root.classList.toggle("in-menu", !router.playing);
    if (root.hidden || !router.playing) for (const stick of this.sticks) stick.letGo();

    const plan = planTouch(controls);
    const buttons = plan.buttons.map(({ source, sign }) => ({
      source,
      label: [labelOf(controls, source.name), sign].filter(Boolean).join(" "),
      className: classOf(controls, source),
    }));
    const signature = JSON.stringify([plan, buttons, say("page.stick")]);
    if (signature === this.signature) return;
    this.signature = signature;

    // What is taken out of the page never hears that its finger has lifted.
    for (const stick of this.sticks) stick.letGo();
    for (const source of this.held) this.release(source);
    const [left, right] = [plan.left, plan.right].map((each) =>
      Object.keys(each).length ? new Stick(each, router) : undefined,
    );
    this.sticks = [left, right].filter((stick) => stick !== undefined);
    const others = element("div", "others");
    if (right) others.append(right.node);
    others.append(...buttons.map((each) => this.button(each.source, each.label, each.className)));
    root.replaceChildren(...(left ? [left.node] : []), others);
    this.sizes.disconnect();
    for (const child of root.children) this.sizes.observe(child);
  }

  private button(source: Source, label: string, className: string): HTMLElement {
    const button = element("button", className, label);
    button.tabIndex = -1;
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      this.held.add(source);
      this.router.press(source);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      button.addEventListener(type, () => this.release(source));
    }
    return button;
  }

  private release(source: Source): void {
    this.held.delete(source);
    this.router.release(source);
  }
}

/** Every game has `back`, which means nothing outside a menu unless the game asks for it. */
function classOf(controls: Controls | undefined, { kind, name }: Source): string {
  if (kind !== "action" || !INTENTS.includes(name)) return "";
  const action = own(controls?.actions, name);
  if (action?.touch) return "intent";
  const isBound = action?.keys?.length || action?.buttons?.length;
  return name === "back" || !isBound ? "intent for-menus" : "intent";
}
