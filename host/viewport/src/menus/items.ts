import type { Assets } from "../assets";
import type { Paint } from "../draw/paint";
import { cropOf, drawPicture } from "../draw/paint";
import { drawSprite } from "../draw/sprites";
import type { Command, Item, State } from "../protocol";
import { clamp, context2d, element, own } from "../support";
import { Adjuster, adjusterOf, showToggle } from "./adjusters";

export interface Surroundings {
  state(): State;
  assets: Assets;
  /** A text in parts, of which every second is a hint. */
  withHints(text: string, isOnButton: boolean): string[];
  send(command: Command): unknown;
  /** Whether the player meant the latest press for this target. */
  isMeant(target: string): boolean;
  ask(question: string, answer: string, run: () => void): void;
}

/** Sprites of shapes have no pixels of their own, so icons are drawn at least this large. */
const ICON_PIXELS = 96;

/** Keeps elements in step with items. They are changed in place, so focus and clicks survive. */
export class ItemRenderer {
  private readonly items = new WeakMap<Element, Item>();
  private readonly texts = new WeakMap<Element, string>();
  private readonly icons = new Map<HTMLCanvasElement, { id: string; dueAt: number }>();

  constructor(private readonly surroundings: Surroundings) {}

  render(parent: HTMLElement, items: Item[]): void {
    const old = new Map([...parent.querySelectorAll<HTMLElement>(":scope > *")].map(byIdentity));
    const seen = new Map<string, number>();
    const wanted = items.flatMap((item) => {
      const kind = `${item.type}:${item.key ?? ""}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      const identity = `${kind}:${seen.get(kind)}`;
      const node = old.get(identity) ?? this.create(item.type);
      if (!node) return [];
      node.dataset.identity = identity;
      this.update(node, item);
      return [node];
    });
    arrange(parent, wanted);
  }

  /** Hints become keycaps, and all else stays text. */
  setText(node: HTMLElement, text: unknown): void {
    const whole = typeof text === "string" || typeof text === "number" ? `${text}` : "";
    const parts = this.surroundings.withHints(whole, node.closest("button") !== null);
    const signature = JSON.stringify(parts);
    if (this.texts.get(node) === signature) return;
    this.texts.set(node, signature);
    node.replaceChildren(...parts.map((part, at) => (at % 2 ? element("kbd", "", part) : part)));
    node.hidden = !parts.join("");
  }

  /** Has every icon drawn again, as when its image has come. */
  invalidateIcons(): void {
    for (const icon of this.icons.values()) icon.dueAt = 0;
  }

  animate(now: number): void {
    for (const [canvas, icon] of this.icons) {
      if (!canvas.isConnected) this.icons.delete(canvas);
      if (!canvas.isConnected || now < icon.dueAt) continue;
      icon.dueAt = Infinity;
      drawIcon(icon.id, {
        context: context2d(canvas),
        state: this.surroundings.state(),
        assets: this.surroundings.assets,
        time: now,
        changesIn: (milliseconds) => (icon.dueAt = now + milliseconds),
      });
    }
  }

  private create(type: string): HTMLElement | undefined {
    switch (type) {
      case "label":
        return withParts(element("p", "label"), "text");
      case "button":
      case "toggle":
      case "slider":
      case "number":
      case "choice": {
        const button = withParts(element("button", "button"), "text", "detail");
        button.classList.add(type);
        if (type !== "button" && type !== "toggle") {
          new Adjuster(button, type === "slider", (command) => this.surroundings.send(command));
        }
        button.addEventListener("click", (event) => this.press(button, event));
        return button;
      }
      case "bar":
      case "progress": {
        const bar = element("div", `bar ${type === "progress" ? type : ""}`);
        const track = element("div", "track");
        track.append(element("div", "fill"));
        bar.append(element("span", "text"), track);
        bar.setAttribute("role", type === "bar" ? "meter" : "progressbar");
        return bar;
      }
      case "row":
      case "column":
      case "grid":
        return element("div", type);
      default:
        return undefined;
    }
  }

  private press(button: HTMLElement, event: MouseEvent): void {
    const { surroundings } = this;
    const { command, enabled, confirm, key = "", text = "" } = this.items.get(button) ?? {};
    const panel = button.closest<HTMLElement>("[data-panel]");
    // A lone button, such as one that turns pages, is the same button whatever its key.
    const isLone = panel?.querySelectorAll("button").length === 1;
    if (!command || enabled === false) return;
    if (!surroundings.isMeant(`${panel?.dataset.panel}:${isLone ? text : key}`)) return;
    const adjuster = adjusterOf(button);
    if (adjuster) adjuster.click(event);
    else if (confirm) surroundings.ask(confirm, text, () => surroundings.send(command));
    else surroundings.send(command);
  }

  private update(node: HTMLElement, item: Item): void {
    this.items.set(node, item);
    if (item.type === "grid") {
      node.style.setProperty("--columns", `${clamp(Math.floor(item.columns ?? 0) || 4, 1, 64)}`);
    }
    if (["row", "column", "grid"].includes(item.type)) return this.render(node, item.items ?? []);

    this.setText(part(node, "text"), item.text);
    if (item.type === "bar") return setBar(node, item.value ?? 0, item.max ?? 1, item.color);
    if (item.type === "progress") {
      return setBar(node, Math.floor(100 * this.surroundings.assets.progress), 100);
    }
    this.setIcon(node, item.sprite);
    node.dataset.style = item.style ?? "normal";
    if (item.type === "label") return;
    this.setText(part(node, "detail"), item.detail);
    node.dataset.key = item.key ?? "";
    // Not `disabled`, which would drop the focus and keep a reader from what it says.
    node.setAttribute("aria-disabled", `${item.enabled === false}`);
    if (item.type === "toggle") showToggle(node, item.selected === true);
    else node.setAttribute("aria-current", `${item.selected === true}`);
    adjusterOf(node)?.update(item);
  }

  private setIcon(node: HTMLElement, id: string | undefined): void {
    let canvas = node.querySelector("canvas");
    const { sprites } = this.surroundings.state();
    if (!id || !(own(sprites, id) ?? this.surroundings.assets.isListedImage(id)))
      return canvas?.remove();
    if (!canvas) {
      canvas = element("canvas", "icon");
      canvas.setAttribute("aria-hidden", "true");
      node.prepend(canvas);
    }
    if (this.icons.get(canvas)?.id !== id) this.icons.set(canvas, { id, dueAt: 0 });
  }
}

/** Makes these the children, moving as few as it can, since a move loses focus. */
export function arrange(parent: HTMLElement, children: Element[]): void {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    const there = parent.children[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

function byIdentity(node: HTMLElement): [string | undefined, HTMLElement] {
  return [node.dataset.identity, node];
}

function withParts(node: HTMLElement, ...names: string[]): HTMLElement {
  node.append(...names.map((name) => element("span", name)));
  return node;
}

function part(node: HTMLElement, name: string): HTMLElement {
  return node.querySelector(`.${name}`) ?? node;
}

function setBar(node: HTMLElement, value: number, max: number, color = ""): void {
  node.setAttribute("aria-label", node.textContent);
  node.setAttribute("aria-valuenow", `${value}`);
  node.setAttribute("aria-valuemax", `${max}`);
  const { style } = part(node, "fill");
  style.width = `${max > 0 ? clamp(100 * (value / max), 0, 100) : 0}%`;
  style.backgroundColor = CSS.supports("color", color) ? color : "";
}

function drawIcon(id: string, paint: Paint): void {
  const { context } = paint;
  const sprite = own(paint.state.sprites, id);
  const picture = sprite ? undefined : paint.assets.picture(id);
  const art = sprite ?? picture;
  if (!art) return;
  const scale = Math.ceil(ICON_PIXELS / Math.max(art.width, art.height, 1));
  const box = { x: 0, y: 0, width: art.width * scale, height: art.height * scale };
  Object.assign(context.canvas, { width: box.width, height: box.height });
  if (sprite) drawSprite(paint, sprite, box);
  if (picture) drawPicture(context, picture, cropOf(picture), box);
}
