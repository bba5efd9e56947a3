import type { Renderer } from "../draw/renderer";
import { iconButton } from "./dom";

/** Selects a thing in the picture: with Alt and a click, or with its button and then a click. */
export class Picker {
  readonly element = iconButton("◎", "Pick a thing in the picture (Alt+click)", () =>
    this.arm(!this.isArmed),
  );
  private isArmed = false;

  constructor(
    private readonly picture: HTMLElement,
    renderer: Renderer,
    onPick: (handle: string) => void,
  ) {
    this.arm(false);
    const pick = (event: PointerEvent) => {
      if (event.target !== picture || !(this.isArmed || event.altKey)) return;
      event.stopPropagation(); // The game must not take it as a move.
      event.preventDefault();
      const handle = renderer.thingAt(event);
      if (handle === undefined) return;
      this.arm(false);
      onPick(handle);
    };
    addEventListener("pointerdown", pick, { capture: true });
  }

  private arm(isArmed: boolean): void {
    this.isArmed = isArmed;
    this.element.ariaPressed = String(isArmed);
    this.picture.style.cursor = isArmed ? "crosshair" : "";
  }
}
