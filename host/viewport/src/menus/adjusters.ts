import type { Command, Item } from "../protocol";
import { clamp, element } from "../support";
import { say, sayNumber } from "../words";

/** How far a pointer moves before it drags, so that a finger can begin to scroll on a slider. */
const DRAG_PIXELS = 6;

const adjusters = new WeakMap<Element, Adjuster>();

export function adjusterOf(node: Element | null): Adjuster | undefined {
  return node ? adjusters.get(node) : undefined;
}

/** Makes a button into a slider, a number or a choice, whose value left and right change. */
export class Adjuster {
  private item: Item = { type: "" };
  /** What the player has chosen and the host has yet to answer, so that quick steps add up. */
  private wanted: number | undefined;
  private unanswered = 0;
  private isGrabbed = false;
  private readonly reading = element("span", "reading");
  private readonly rail = element("span", "rail");

  constructor(
    private readonly node: HTMLElement,
    isSlider: boolean,
    private readonly send: (command: Command) => unknown,
  ) {
    adjusters.set(node, this);
    node.append(...(isSlider ? [this.rail] : []), this.reading);
    if (!isSlider) return;
    node.setAttribute("role", "slider");
    let from: number | undefined;
    // On the button, since a browser moves a touch to the nearest thing that can be clicked.
    node.addEventListener("pointerdown", (event) => {
      const { left, right } = this.rail.getBoundingClientRect();
      from = event.x;
      this.isGrabbed = event.x >= left - DRAG_PIXELS && event.x <= right + DRAG_PIXELS;
      if (this.isGrabbed) node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (event) => {
      if (!this.isGrabbed || !node.hasPointerCapture(event.pointerId)) return;
      if (from !== undefined && Math.abs(event.x - from) < DRAG_PIXELS) return;
      from = undefined;
      this.moveTo(event.x);
    });
  }

  update(item: Item): void {
    this.item = item;
    const { value, min, max } = this.range();
    const isFraction = min === 0 && max === 1 && (item.step ?? 0) < 1;
    const text = item.choices ? (item.choices[value] ?? "") : sayNumber(value, isFraction);
    if (this.reading.textContent !== text) this.reading.textContent = text;
    if (item.type !== "slider") return;
    const share = max > min ? clamp((value - min) / (max - min), 0, 1) : 0;
    this.rail.style.setProperty("--share", `${100 * share}%`);
    for (const [name, each] of Object.entries({ min, max, now: value, text })) {
      this.node.setAttribute(`aria-value${name}`, `${each}`);
    }
  }

  click({ detail, x }: MouseEvent): void {
    if (this.item.choices) this.nudge(1);
    else if (this.item.type === "number") this.nudge(detail && this.isLeftOfMiddle(x) ? -1 : 1);
    else if (detail && this.isGrabbed) this.moveTo(x);
  }

  /** A choice goes round, and a slider stops at its ends. */
  nudge(steps: number): void {
    const { value, step } = this.range();
    const count = this.item.choices?.length;
    void this.choose(count ? (value + steps + count) % count : value + steps * step);
  }

  private range() {
    const { value = 0, min = 0, max = 1, step = 0.05, choices } = this.item;
    const range = choices ? { min: 0, max: choices.length - 1, step: 1 } : { min, max, step };
    return { ...range, value: this.wanted ?? value };
  }

  private isLeftOfMiddle(x: number): boolean {
    const { left, width } = this.reading.getBoundingClientRect();
    return x < left + width / 2;
  }

  private moveTo(x: number): void {
    const { left, width } = this.rail.getBoundingClientRect();
    const { min, max } = this.range();
    void this.choose(min + ((max - min) * (x - left)) / width);
  }

  private async choose(number: number): Promise<void> {
    const { value: before, min, max, step } = this.range();
    const from = Number.isFinite(min) ? min : 0;
    const stepped = number < max && step > 0 ? from + Math.round((number - from) / step) * step : number;
    const value = clamp(Number(stepped.toFixed(9)), min, max);
    const { command, enabled } = this.item;
    if (!command || enabled === false || value === before) return;
    this.wanted = value;
    this.update(this.item);
    this.unanswered++;
    await this.send({ ...command, args: { ...command.args, value } });
    if (--this.unanswered === 0) this.wanted = undefined;
    this.update(this.item);
  }
}

export function showToggle(node: HTMLElement, isOn: boolean): void {
  const reading = node.querySelector(".reading") ?? node.appendChild(element("span", "reading"));
  const text = say(isOn ? "options.on" : "options.off");
  if (reading.textContent !== text) reading.textContent = text;
  reading.setAttribute("aria-hidden", "true");
  node.setAttribute("role", "switch");
  node.setAttribute("aria-checked", `${isOn}`);
}
