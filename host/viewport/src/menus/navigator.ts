import { adjusterOf } from "./adjusters";

export type Direction = "up" | "down" | "left" | "right";
export type Move = Direction | "next" | "previous";

const REPEAT_AFTER_MS = 380;
const REPEAT_EVERY_MS = 90;

export function buttonsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll("button")];
}

/** Moves the focus about any menu, by where its buttons lie, whatever the device. */
export class MenuNavigator {
  private held: { source: string; timer: number } | undefined;

  constructor(private readonly menu: () => HTMLElement | undefined) {}

  /** Moves now, and again and again until this source lets go. */
  hold(source: string, move: Move): void {
    this.release();
    const menu = this.menu();
    if (!menu) return;
    const repeat = () => {
      if (this.menu() !== menu) return this.release();
      // Holding stops at the end, where a fresh press goes round.
      step(menu, move, false);
      this.held = { source, timer: setTimeout(repeat, REPEAT_EVERY_MS) };
    };
    step(menu, move, true);
    this.held = { source, timer: setTimeout(repeat, REPEAT_AFTER_MS) };
  }

  /** With no source, whichever is held. */
  release(source = this.held?.source): void {
    if (source !== this.held?.source) return;
    clearTimeout(this.held?.timer);
    this.held = undefined;
  }

  confirm(): void {
    const focus = document.activeElement;
    if (focus instanceof HTMLButtonElement && this.menu()?.contains(focus)) focus.click();
  }
}

function step(menu: HTMLElement, move: Move, wrap: boolean): void {
  const buttons = buttonsOf(menu);
  const from = buttons.find((button) => button === document.activeElement);
  const forward = move === "down" || move === "right" || move === "next" ? 1 : -1;
  const adjuster = adjusterOf(from ?? null);
  if (adjuster && (move === "left" || move === "right")) return adjuster.nudge(forward);
  let target = buttons[0];
  if (from && (move === "next" || move === "previous")) {
    target = buttons.at((buttons.indexOf(from) + forward) % buttons.length);
  } else if (from) {
    const vertical = move === "up" || move === "down";
    target = nearest(from, buttons, vertical, forward, false);
    if (!target && vertical && scroll(menu, forward)) return;
    if (wrap) target ??= nearest(from, buttons, vertical, forward, true);
  }
  if (target) target.focus();
  else if (!from) scroll(menu, forward);
}

/** Brings text beyond the last button into view, and says whether there was any. */
function scroll(menu: HTMLElement, forward: number): boolean {
  const body = menu.querySelector(".body") ?? menu;
  const before = body.scrollTop;
  body.scrollTop += (forward * body.clientHeight) / 3;
  return Math.abs(body.scrollTop - before) > body.clientHeight / 20;
}

/** The nearest button that way, or with `around` the farthest the other way. */
function nearest(
  from: HTMLElement,
  buttons: HTMLElement[],
  vertical: boolean,
  forward: number,
  around: boolean,
): HTMLElement | undefined {
  const spans = (button: HTMLElement) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const [start, end, low, high] = vertical
      ? [top, bottom, left, right]
      : [left, right, top, bottom];
    return forward > 0 ? { start, end, low, high } : { start: -end, end: -start, low, high };
  };
  const here = spans(from);
  let best: { button: HTMLElement; cost: number } | undefined;
  for (const button of buttons) {
    const there = spans(button);
    const isBeyond = around ? there.end <= here.start + 1 : there.start >= here.end - 1;
    const aside = Math.max(there.low - here.high, here.low - there.high, 0);
    // Sideways it keeps to its row. Up and down it takes each row in turn, so none is out of reach.
    if (button === from || !isBeyond || (!vertical && aside > 0)) continue;
    const cost =
      100 * Math.round(there.start - here.end) +
      10 * Math.min(aside, 9) +
      Math.abs(there.low - here.low) / 100;
    if (!best || cost < best.cost) best = { button, cost };
  }
  return best?.button;
}
