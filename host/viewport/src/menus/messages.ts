import type { Connection } from "../connection";
import type { Diagnostic } from "../protocol";
import { element } from "../support";
import { say } from "../words";

const MOST_NOTICES = 4;
const MOST_DIAGNOSTICS = 50;

/** Short messages that go by themselves. */
export class Notices {
  private readonly shown = new Map<string, { node: HTMLElement; timer: number }>();

  constructor(
    private readonly root: HTMLElement,
    private readonly setText: (node: HTMLElement, text: string) => void,
  ) {}

  /** One that is showing already just stays longer. */
  show(text: string, kind: "notice" | "refusal" = "notice"): void {
    const old = this.shown.get(text);
    clearTimeout(old?.timer);
    const node = old?.node ?? this.root.appendChild(element("p", kind));
    this.setText(node, text);
    const readingMs = Math.min(2500 + 50 * text.length, 10000);
    this.shown.set(text, { node, timer: setTimeout(() => this.remove(text), readingMs) });
    for (const oldest of [...this.shown.keys()].slice(0, -MOST_NOTICES)) this.remove(oldest);
  }

  clear(): void {
    for (const text of [...this.shown.keys()]) this.remove(text);
  }

  private remove(text: string): void {
    const notice = this.shown.get(text);
    clearTimeout(notice?.timer);
    notice?.node.remove();
    this.shown.delete(text);
  }
}

export function showStatus(root: HTMLElement, connection: Connection): void {
  connection.on("status", (status) => {
    root.textContent = status === "connected" ? "" : say(`page.${status}`);
    root.hidden = status === "connected";
  });
}

/** The files' faults stay until they are mended, and those of play until they are dismissed. */
export function showDiagnostics(
  root: HTMLElement,
  connection: Connection,
  showSaves: () => void,
  done: () => void,
): void {
  let files: Diagnostic[] = [];
  let play: Diagnostic[] = [];
  const list = element("ul");
  const dismiss = element("button");
  const load = Object.assign(element("button"), { hidden: true });
  root.append(dismiss, load, list);

  const render = () => {
    dismiss.textContent = say("page.dismiss");
    load.textContent = say("saves.load");
    const all = [...files, ...play];
    list.replaceChildren(...all.slice(0, MOST_DIAGNOSTICS).map(describe));
    if (all.length > MOST_DIAGNOSTICS) {
      const count = all.length - MOST_DIAGNOSTICS;
      list.append(element("li", "", say("page.more-faults", { count })));
    }
    if (!all.length && root.contains(document.activeElement)) done();
    root.hidden = !all.length;
  };
  const clear = () => {
    files = [];
    play = [];
    render();
  };
  dismiss.addEventListener("click", clear);
  load.addEventListener("click", () => {
    load.blur();
    showSaves();
  });
  connection.on("status", (status) => status === "lost" && clear());
  connection.on("language", render);
  connection.on("saves", ({ stopped }) => {
    if (!stopped && !load.hidden) play = [];
    load.hidden = !stopped;
    render();
  });
  connection.on("diagnostics", ({ source, diagnostics, forAuthor }) => {
    // The player is told of these in a notice.
    if (forAuthor && !connection.inspect) return;
    if (source === "watch") {
      files = diagnostics;
      play = [];
    } else {
      // Loading before any save is a player's slip, and no fault of the game.
      const faults = diagnostics.filter(({ code }) => code !== "empty-slot");
      const fresh = new Set(faults.map(({ message }) => message));
      play = [...faults, ...play.filter(({ message }) => !fresh.has(message))];
      play = play.slice(0, MOST_DIAGNOSTICS);
    }
    render();
  });
}

function describe({ severity = "error", code, message, file, line, column, hint }: Diagnostic) {
  const item = element("li", severity === "error" ? "error" : "warning");
  const place = [file, line, column].filter(Boolean).join(":");
  item.append(element("b", "", `${severity} ${code}`), " ", element("span", "place", place));
  item.append(element("p", "", message));
  if (hint) item.append(element("p", "hint", hint));
  return item;
}
