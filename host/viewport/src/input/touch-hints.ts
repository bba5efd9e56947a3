import type { Controls } from "../protocol";
import { planTouch } from "./touch-plan";

export function isOnStick(controls: Controls | undefined, id: string): boolean {
  return Object.values(planTouch(controls).left).includes(id);
}

/**
 * On a touch screen a hint is a button's label, which the text beside it often says again. This
 * takes out such echoes. `parts` are texts, with a hint between each two.
 */
export function withoutEchoes(parts: string[]): string[] {
  const kept = parts.slice(0, 1);
  for (let at = 1; at < parts.length; at += 2) {
    const [hint = "", after = ""] = parts.slice(at);
    // The four ways of one stick.
    if (kept.at(-2) === hint && !kept.at(-1)?.trim()) kept.splice(-2);
    const text = after.trimStart();
    const rest = text.slice(hint.length);
    const isEcho =
      text.slice(0, hint.length).toLowerCase() === hint.toLowerCase() && !/^[\p{L}\p{N}]/u.test(rest);
    kept.push(hint, isEcho ? rest : after);
  }
  return kept;
}

/** A finger presses the button itself, so it needs no hint, unless that is all that it says. */
export function withoutHints(parts: string[]): string[] {
  const text = parts.filter((_, at) => at % 2 === 0).join("");
  return [text.trim() || parts.join("")];
}
