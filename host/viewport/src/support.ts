import type { Frame, State, Thing } from "./protocol";

/** Looks up a key that came from content, which may well be "constructor". */
export function own<T>(table: Record<string, T> | undefined, key?: string): T | undefined {
  return table && key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** An id as words, for what the game has given no label: "zoomIn" is "Zoom in". */
export function readable(id: string): string {
  const words = id.replace(/\p{Ll}\p{Lu}/gu, (pair) => [...pair.toLowerCase()].join(" "));
  return words.replace(/(.)[-_]/g, "$1 ").replace(/^./u, (first) => first.toUpperCase());
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  text = "",
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.textContent = text;
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function context2d(canvas: HTMLCanvasElement, alpha = true): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Whether this is in a tool, such as the inspector, whose keys are not the game's. */
export function isInTool(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("[data-no-game-input]") !== null;
}

export function touches(frame: Frame, ...channels: string[]): boolean {
  return (frame.changes ?? []).some(([[key]]) => key === undefined || channels.includes(`${key}`));
}

export function tickMs(state: State): number {
  return 1000 / (state.clock?.rate || 30);
}

/** The scene in which the world's own things stand. */
export function levelOf(state: State): string | undefined {
  if (state.stage?.level) return state.stage.level;
  if (!state.scenes?.length) return "main";
  const isWorld = (id: string) => (own(state.stage?.scenes, id)?.kind ?? "world") === "world";
  return visibleScenes(state).find(isWorld);
}

/** Bottom first. */
export function visibleScenes(state: State): string[] {
  if (!state.scenes?.length) return [state.stage?.level || "main"];
  return state.scenes.filter(({ visible }) => visible).map(({ id }) => id);
}

export function sceneOf(thing: Thing, level: string | undefined): string | undefined {
  return thing.scene || level;
}
