import { element, setText } from "./dom";
import type { Entity, EntitySummary, Host } from "./host";
import { Poll } from "./poll";
import { freeFormCard, recordCards } from "./tree";
import type { Write } from "./tree";

export function entityName({ name, label, handle }: Entity | EntitySummary): string {
  return name ?? (label || `#${handle}`);
}

export function sceneName(id: string | null): string {
  return id || "(world)";
}

/** The component stack and the fields of the entity that is selected. */
export class EntityView {
  readonly element = element(
    "section",
    { class: "in-scroll", "aria-label": "Selected entity" },
    element("p", { class: "in-empty" }, "Select an entity to see its components and fields."),
  );
  readonly poll = new Poll(async () => this.refresh?.());
  handle: number | undefined;
  private refresh: (() => Promise<void>) | undefined;

  constructor(private readonly host: Host) {}

  // Each entity gets new controls, so that a late answer or a draft cannot reach another.
  select(handle: number): void {
    if (handle === this.handle) return;
    this.handle = handle;
    const write: Write = async (path, value) => {
      await this.host.setPath(`self.${path}`, value, handle);
      this.poll.hurry();
    };
    const title = element("h3");
    const facts = element("span", { class: "in-muted" });
    const gone = element("p", { class: "in-fault", hidden: "" }, "This entity no longer exists.");
    const stack = element("div");
    const components = recordCards(stack, write);
    const fields = freeFormCard("Fields", "field", write);
    const header = element("header", { class: "in-title" }, title, facts);
    this.element.replaceChildren(header, gone, fields.element, stack);

    // After a load or a new game the handle may be another entity's, so the host goes by name.
    let known: { world: number; name: string } | undefined;
    const refresh = async () => {
      const entity = await this.host.inspect("entity", { handle, ...known });
      if (this.refresh !== refresh) return;
      gone.hidden = entity !== null;
      stack.inert = fields.element.inert = !entity;
      this.handle = entity ? handle : undefined;
      if (!entity) return;
      if (entity.handle !== handle) return this.select(entity.handle);
      const name = entity.name && entity.scene ? `${entity.scene}/${entity.name}` : entity.name;
      known = { world: entity.world, name: name ?? "" };
      const parent = entity.parent === null ? "" : `, child of ${entity.parent}`;
      setText(title, entityName(entity));
      setText(facts, `#${handle} in ${sceneName(entity.scene)}${parent}`);
      components.update(Object.entries(entity.components));
      fields.update(entity.fields ?? {});
    };
    this.refresh = refresh;
    this.poll.hurry();
  }
}
