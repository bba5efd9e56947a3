import { byId, element } from "../../../viewport/src/support";
import { say } from "../../../viewport/src/words";

export interface Choice {
  text: string;
  run: () => void;
}

export function reloadChoice(): Choice {
  return { text: say("web.reload"), run: () => location.reload() };
}

/** Lies over the game while it loads, or when it cannot go on. */
export class Cover {
  private readonly root = byId("cover");
  private readonly bar = byId("cover-bar") as HTMLProgressElement;
  private readonly text = byId("cover-text");
  private readonly details = byId("cover-details");
  private readonly choices = byId("cover-choices");
  private hasMessage = false;

  showProgress(received: number, total: number): void {
    if (this.hasMessage) return; // Other downloads go on after one has failed.
    Object.assign(this.bar, { max: total, value: received });
    const percent = Math.min(Math.floor((100 * received) / total), 100);
    this.text.textContent = say("web.progress", { percent });
  }

  showMessage(text: string, details = "", choices: Choice[] = []): void {
    this.hasMessage = true;
    this.root.hidden = false;
    this.bar.hidden = true;
    this.text.textContent = text;
    this.details.textContent = details;
    const buttons = choices.map(({ text, run }) => {
      return Object.assign(element("button", "", text), { onclick: run });
    });
    this.choices.replaceChildren(...buttons);
    // Not a button, which a key that was meant for the game would press at once.
    this.root.focus();
  }

  hide(): void {
    this.root.hidden = true;
    this.choices.replaceChildren();
  }
}
