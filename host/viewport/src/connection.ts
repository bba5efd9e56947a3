import { ChunkedLists } from "./chunks";
import type { Link } from "./link";
import { PROTOCOL } from "./protocol";
import type {
  Change,
  Diagnostics,
  Frame,
  HostMessage,
  Notice,
  Refusal,
  Saves,
  Snapshot,
  State,
} from "./protocol";
import { touches } from "./support";
import { say, useTranslations } from "./words";

export type Status = "connecting" | "connected" | "lost" | "incompatible";

interface Events {
  snapshot: Snapshot;
  frame: Frame;
  diagnostics: Diagnostics;
  saves: Saves;
  notice: Notice;
  status: Status;
  /** The built-in messages may now have other words. */
  language: undefined;
}

type Listeners = { [Type in keyof Events]: ((event: Events[Type]) => void)[] };
type Container = Record<string | number, unknown>;

/** A refusal by the host, or `disconnected` if it could not answer. */
export class RequestError extends Error implements Refusal {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Keeps a copy of the host's state. */
export class Connection {
  state: State = {};
  tick = 0;
  inspect = false;
  status: Status = "connecting";

  private readonly listeners: Listeners = {
    snapshot: [],
    frame: [],
    diagnostics: [],
    saves: [],
    notice: [],
    status: [],
    language: [],
  };
  private readonly waiting = new Map<
    number,
    { resolve: (value: unknown) => void; reject: (refusal: RequestError) => void }
  >();
  private readonly chunks = new ChunkedLists();
  private nextId = 1;
  private awaitingSnapshot = true;

  constructor(readonly link: Link) {
    link.open({ receive: (message) => this.receive(message), lose: () => this.lose("lost") });
  }

  /** A listener runs after `state` and `tick` have been updated. */
  on<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void {
    this.listeners[type].push(listener);
  }

  /** Adds the id. Gives the result's value, or rejects with its `code` and `message`. */
  request(message: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      if (this.send({ ...message, id })) this.waiting.set(id, { resolve, reject });
      else reject(disconnected());
    });
  }

  /** Sends a message that needs no answer, and says whether there was a link to send it on. */
  send(message: object): boolean {
    return this.link.send(JSON.stringify(message));
  }

  private lose(status: Status): void {
    this.awaitingSnapshot = true;
    this.chunks.take();
    for (const { reject } of this.waiting.values()) reject(disconnected());
    this.waiting.clear();
    this.setStatus(status);
  }

  private receive(message: HostMessage): void {
    switch (message.type) {
      case "snapshot":
        return this.receiveSnapshot(message);
      case "frame":
        return this.receiveFrame(message);
      case "chunk":
        return this.chunks.add(message);
      case "result": {
        const waiter = this.waiting.get(message.id);
        this.waiting.delete(message.id);
        if (message.ok) waiter?.resolve(message.value);
        else waiter?.reject(new RequestError(message.code, message.message));
        return;
      }
      case "diagnostics":
        return this.emit("diagnostics", message);
      case "saves":
        return this.emit("saves", message);
      case "notice":
        return this.emit("notice", message);
      case "error":
        return console.error(`${message.code}: ${message.message}`);
    }
  }

  private receiveSnapshot(snapshot: Snapshot): void {
    if (snapshot.protocol !== PROTOCOL) {
      this.link.close();
      return this.lose("incompatible");
    }
    this.state = snapshot.state;
    for (const list of this.chunks.take()) this.apply(list);
    this.tick = snapshot.tick;
    this.inspect = snapshot.inspect;
    this.awaitingSnapshot = false;
    useTranslations(this.state.text);
    this.setStatus("connected");
    this.emit("snapshot", snapshot);
    this.emit("language", undefined);
  }

  private receiveFrame(frame: Frame): void {
    const lists = this.chunks.take();
    if (this.awaitingSnapshot) return;
    if (![...(frame.changes ?? []), ...lists].every((change) => this.apply(change))) {
      console.error("A change did not fit the state, so a snapshot was asked for.");
      this.awaitingSnapshot = true;
      this.send({ type: "sync" });
      return;
    }
    this.tick = frame.tick;
    if (touches(frame, "text")) {
      useTranslations(this.state.text);
      this.emit("language", undefined);
    }
    this.emit("frame", frame);
  }

  private apply(change: Change): boolean {
    const [path, value] = change;
    const last = path.at(-1);
    if (last === undefined) {
      this.state = value ?? {};
      return true;
    }
    let parent: unknown = this.state;
    for (const key of path.slice(0, -1)) {
      parent = isContainer(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
    }
    if (!isContainer(parent)) return false;
    if (change.length > 1) {
      // Keys come from content, and assigning to `__proto__` would not make one.
      const ordinary = { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(parent, last, { value, ...ordinary });
    } else if (Array.isArray(parent)) {
      parent.splice(Number(last), 1);
    } else {
      delete parent[last];
    }
    return true;
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.emit("status", status);
  }

  private emit<Type extends keyof Events>(type: Type, event: Events[Type]): void {
    for (const listener of this.listeners[type]) {
      try {
        listener(event);
      } catch (error) {
        reportError(error); // One failing part must not starve the others.
      }
    }
  }
}

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

function disconnected(): RequestError {
  return new RequestError("disconnected", say("page.disconnected"));
}
