// The inspector's requests in docs/protocol.md.

import type { Connection } from "../connection";
import type { Json, JsonMap } from "./json";

export interface SceneSummary {
  id: string;
  state: string;
  visible: boolean;
  entities: number;
}

export interface EntitySummary {
  handle: number;
  name: string | null;
  label: string;
  components: string[];
}

export interface Entity {
  handle: number;
  name: string | null;
  label: string;
  /** Changes when handles come to mean other entities. */
  world: number;
  scene: string | null;
  parent: string | number | null;
  components: Record<string, JsonMap>;
  fields: JsonMap | null;
}

export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  default?: Json;
  enum?: Json[];
  refersTo?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Verb {
  name: string;
  kit: string;
  kind: string;
  summary: string;
  schema: Schema;
}

export interface SystemTime {
  kit: string;
  name: string;
  phase: string;
  calls: number;
  nanoseconds: number;
}

export interface LoggedEvent {
  number: number;
  kit: string;
  name: string;
  tick: number;
  data: Json;
}

/** What kits have decided at one line of the game's files. */
export interface ExplainedLine {
  file: string;
  line: number;
  count: number;
  latest: { tick: number; message: string }[];
}

interface Answers {
  explanations: ExplainedLine[];
  scenes: SceneSummary[];
  entities: { total: number; entities: EntitySummary[] };
  entity: Entity | null;
  globals: { variables: JsonMap | null; kits: Record<string, JsonMap> };
  verbs: Verb[];
  systems: SystemTime[];
  events: LoggedEvent[];
  history: { earliest: number | null; tick: number };
}

export class Host {
  constructor(readonly connection: Connection) {}

  inspect<What extends keyof Answers>(what: What, details: object = {}): Promise<Answers[What]> {
    return this.connection.request({ type: "inspect", what, ...details }) as Promise<Answers[What]>;
  }

  call(verb: string, args: Json, self?: Json): Promise<unknown> {
    return this.connection.request({ type: "command", tool: true, verb, args, self });
  }

  setPath(path: string, value: Json, self?: number): Promise<unknown> {
    return this.call("host.set_path", { path, value }, self);
  }

  control(action: "pause" | "resume" | "step" | "rewind" | "retry", tick?: number): Promise<unknown> {
    return this.connection.request({ type: "control", action, tick });
  }
}
