import type { Connection } from "../connection";
import type { Renderer } from "../draw/renderer";
import { byId } from "../support";
import { button, element, iconButton } from "./dom";
import { EntitiesPane } from "./entities";
import { EventsPane } from "./events";
import { globalsPane } from "./globals";
import { Host } from "./host";
import { Picker } from "./picker";
import { retryButton } from "./retry";
import { rulesPane } from "./rules";
import { systemsPane } from "./systems";
import { Tabs } from "./tabs";
import { Timeline } from "./timeline";
import { verbsPane } from "./verbs";

const KEY = "F2";
const MOST_SUGGESTIONS = 200;

export function mountInspector(connection: Connection, renderer: Renderer, parent: HTMLElement): void {
  const host = new Host(connection);
  const timeline = new Timeline(host);
  const entities = new EntitiesPane(host);
  const panes = {
    Entities: entities,
    Globals: globalsPane(host),
    Events: new EventsPane(host),
    Rules: rulesPane(host),
    Verbs: verbsPane(host, {
      names: () => shownNames(connection),
      selected: () => entities.selection.handle,
    }),
    Systems: systemsPane(host),
  };
  const tabs = new Tabs(panes, updatePolls);
  const picker = new Picker(byId("picture"), renderer, (handle) => {
    entities.reveal(Number(handle), connection.state.things?.[handle]?.scene ?? "");
    setOpen(true);
    tabs.choose(0);
  });
  byId("diagnostics").prepend(retryButton(host));
  const opener = button("Inspector", () => setOpen(true));
  opener.className = "in-opener";
  opener.title = `Open the inspector (${KEY})`;
  opener.ariaKeyShortcuts = KEY;
  const closer = iconButton("×", `Close the inspector (${KEY})`, () => setOpen(false));
  const panel = element(
    "aside",
    { class: "in-panel", "aria-label": "Inspector", tabindex: "-1", hidden: "" },
    element("div", { class: "in-head" }, tabs.element, picker.element, closer),
    ...Object.values(panes).map((pane) => pane.element),
    timeline.element,
  );
  const root = element("div", { class: "inspector", "data-no-game-input": "" }, opener, panel);
  parent.append(root);
  let lastInGame: HTMLElement | undefined;

  function updatePolls(): void {
    const isConnected = connection.status === "connected" && connection.inspect;
    const isLive = isConnected && !panel.hidden && !document.hidden;
    panel.classList.toggle("in-offline", !isConnected);
    for (const pane of [timeline, ...Object.values(panes)]) {
      for (const poll of pane.polls) poll.setActive(isLive && !pane.element.hidden);
    }
  }

  function focusGame(): void {
    lastInGame?.focus();
    if (document.activeElement === lastInGame) return;
    parent.querySelector<HTMLElement>("dialog[open] button, canvas")?.focus();
  }

  function setOpen(isOpen: boolean): void {
    panel.hidden = !isOpen;
    opener.hidden = isOpen;
    updatePolls();
    if (isOpen) tabs.focus();
    else focusGame();
  }

  root.addEventListener("focusin", ({ relatedTarget: left }) => {
    if (left instanceof HTMLElement && !root.contains(left)) lastInGame = left;
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.stopPropagation(); // The game would take it as going back.
    focusGame();
  });
  const toggleOnKey = (event: KeyboardEvent) => {
    if (event.key !== KEY || event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
    setOpen(Boolean(panel.hidden));
  };
  addEventListener("keydown", toggleOnKey, { capture: true });
  document.addEventListener("visibilitychange", updatePolls);
  connection.on("status", updatePolls);
}

function shownNames(connection: Connection): string[] {
  const names = Object.values(connection.state.things ?? {}).flatMap(({ name }) => name ?? []);
  return [...new Set(names)].sort().slice(0, MOST_SUGGESTIONS);
}
