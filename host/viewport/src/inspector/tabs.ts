import { button, element, indexAfter, newId } from "./dom";
import type { Pane } from "./poll";

/** Shows one pane at a time. */
export class Tabs {
  readonly element = element("div", { role: "tablist", "aria-label": "Inspector" });
  private readonly tabs: { tab: HTMLElement; pane: Pane }[];
  private index = 0;

  constructor(
    panes: Record<string, Pane>,
    private readonly onChange: () => void,
  ) {
    this.tabs = Object.entries(panes).map(([title, pane], index) => {
      const tab = button(title, () => this.choose(index));
      tab.role = "tab";
      pane.element.role = "tabpanel";
      pane.element.ariaLabel = title;
      pane.element.id = newId();
      tab.setAttribute("aria-controls", pane.element.id);
      this.element.append(tab);
      return { tab, pane };
    });
    this.element.addEventListener("keydown", (event) => {
      const index = indexAfter(event.key, this.index, this.tabs.length);
      if (index === undefined) return;
      event.preventDefault();
      this.choose(index);
    });
    this.render();
  }

  focus(): void {
    this.tabs[this.index]?.tab.focus();
  }

  choose(index: number): void {
    this.index = index;
    this.render();
    this.focus();
    this.onChange();
  }

  private render(): void {
    this.tabs.forEach(({ tab, pane }, index) => {
      const isChosen = index === this.index;
      tab.ariaSelected = String(isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
      pane.element.hidden = !isChosen;
    });
  }
}
