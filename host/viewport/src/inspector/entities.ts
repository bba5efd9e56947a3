import { element, iconButton, setText } from "./dom";
import { entityName, EntityView, sceneName } from "./entity";
import { Filter } from "./filter";
import type { EntitySummary, Host } from "./host";
import { Listbox } from "./listbox";
import { Poll } from "./poll";
import type { Pane } from "./poll";

const PAGE_SIZE = 100;
/** The host does not filter, so a search reads its pages, and stops at this many. */
const MOST_REQUESTS = 25;

/** Where a page of the list begins. A new object means that answers in flight are stale. */
interface Cursor {
  scene: string;
  offset: number;
  previous?: Cursor;
}

interface Page {
  entities: EntitySummary[];
  end: number;
  total: number;
  requests: number;
}

/** Scenes, the entities of one of them, and the selected entity. */
export class EntitiesPane implements Pane {
  readonly element: HTMLElement;
  readonly polls: Poll[];
  readonly selection: EntityView;
  private readonly scenes = new Listbox("Scenes", (scene) => this.turnTo({ scene, offset: 0 }));
  private readonly entities = new Listbox("Entities", (key) => this.selection.select(Number(key)));
  private readonly filter = new Filter("Filter by name or component", () => this.rewindPages());
  private readonly range = element("span", { class: "in-muted in-grow" });
  private readonly previous = iconButton("‹", "Previous page", () => this.turnBack());
  private readonly next = iconButton("›", "Next page", () => this.turnOn());
  private readonly listing = new Poll(() => this.refreshEntities());
  private cursor: Cursor = { scene: "", offset: 0 };
  private following: Cursor | undefined;

  constructor(private readonly host: Host) {
    this.selection = new EntityView(host);
    this.polls = [new Poll(() => this.refreshScenes()), this.listing, this.selection.poll];
    const pager = element("div", { class: "in-pager" }, this.range, this.previous, this.next);
    const roster = element("div", {}, this.filter.element, this.entities.element, pager);
    const browser = element("div", { class: "in-browser" }, this.scenes.element, roster);
    this.element = element("div", {}, browser, this.selection.element);
  }

  reveal(handle: number, scene: string): void {
    this.selection.select(handle);
    this.turnTo({ scene, offset: 0 });
  }

  private turnTo(cursor: Cursor): void {
    this.cursor = cursor;
    this.following = undefined;
    this.entities.element.scrollTop = 0;
    this.listing.hurry();
  }

  private rewindPages(): void {
    this.turnTo({ scene: this.cursor.scene, offset: 0 });
  }

  private turnBack(): void {
    if (this.cursor.previous) this.turnTo(this.cursor.previous);
  }

  private turnOn(): void {
    if (this.following) this.turnTo(this.following);
  }

  private async refreshScenes(): Promise<void> {
    const scenes = await this.host.inspect("scenes");
    if (!scenes.some(({ id }) => id === this.cursor.scene)) this.turnTo({ scene: "", offset: 0 });
    const options = scenes.map(({ id, state, visible, entities }) => {
      const hidden = id === "" || visible || state === "dormant" ? "" : ", hidden";
      return { key: id, text: sceneName(id), detail: `${state}${hidden} · ${entities}`, state };
    });
    this.scenes.update(options, this.cursor.scene);
  }

  private async refreshEntities(): Promise<number> {
    const cursor = this.cursor;
    const page = await this.readPage(cursor);
    if (cursor !== this.cursor) return page.requests;
    if (cursor.previous && cursor.offset >= page.total) this.turnBack();
    else this.showPage(page);
    return page.requests;
  }

  private async readPage(cursor: Cursor): Promise<Page> {
    const page: Page = { entities: [], end: cursor.offset, total: Infinity, requests: 0 };
    const hasRoom = () => page.entities.length < PAGE_SIZE;
    while (hasRoom() && page.end < page.total && page.requests < MOST_REQUESTS) {
      const answer = await this.host.inspect("entities", { scene: cursor.scene, offset: page.end });
      page.requests++;
      page.total = answer.total;
      if (cursor !== this.cursor) break;
      for (const entity of answer.entities) {
        if (!hasRoom()) break;
        page.end++;
        const text = `${entityName(entity)} ${entity.label} ${entity.components.join(" ")}`;
        if (this.filter.passes(text)) page.entities.push(entity);
      }
    }
    return page;
  }

  private showPage({ entities, end, total }: Page): void {
    const { scene, offset, previous } = this.cursor;
    const options = entities.map((entity) => ({
      key: String(entity.handle),
      text: entityName(entity),
      detail: [...(entity.name ? [entity.label] : []), ...entity.components].join(" ").trim(),
    }));
    this.entities.update(options, this.selection.handle?.toString());
    const found = this.filter.isEmpty ? "" : `${entities.length} found in `;
    setText(this.range, total === 0 ? "No entities" : `${found}${offset + 1}–${end} of ${total}`);
    this.following = end < total ? { scene, offset: end, previous: this.cursor } : undefined;
    // A button that is really disabled would drop the focus.
    this.previous.ariaDisabled = String(!previous);
    this.next.ariaDisabled = String(!this.following);
  }
}
