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

export type Status = "connecting" | "connected" | "lost" | "incompatible";

interface Events {
  snapshot: Snapshot;
  frame: Frame;
  diagnostics: Diagnostics;
  saves: Saves;
  notice: Notice;
  status: Status;
}

type Listeners = { [Type in keyof Events]: ((event: Events[Type]) => void)[] };
type Container = Record<string | number, unknown>;

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** The host sends a frame every second, so this much silence is a dead link. */
const SILENCE_MS = 15000;

/** A refusal by the host, or `disconnected` if it could not answer. */
export class RequestError extends Error implements Refusal {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Keeps a copy of the host's state, and connects again whenever the link is lost. */
export class Connection {
  state: State = {};
  tick = 0;
  inspect = false;
  status: Status = "connecting";

  private socket: WebSocket | undefined;
  private readonly listeners: Listeners = {
    snapshot: [],
    frame: [],
    diagnostics: [],
    saves: [],
    notice: [],
    status: [],
  };
  private readonly waiting = new Map<
    number,
    { resolve: (value: unknown) => void; reject: (refusal: RequestError) => void }
  >();
  private nextId = 1;
  private retryMs = FIRST_RETRY_MS;
  private silence: ReturnType<typeof setTimeout> | undefined;
  private awaitingSnapshot = true;

  constructor() {
    this.open();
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
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  private open(): void {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    // The page's query goes along, since it may hold the token.
    this.socket = new WebSocket(`${scheme}://${location.host}/ws${location.search}`);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.expectMessage();
      this.receive(JSON.parse(data) as HostMessage);
    };
    this.socket.onclose = () => this.retry();
    this.expectMessage();
  }

  private expectMessage(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.retry(), SILENCE_MS);
  }

  private retry(): void {
    this.close("lost");
    setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
  }

  private close(status: Status): void {
    clearTimeout(this.silence);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = undefined;
    }
    this.awaitingSnapshot = true;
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
    if (snapshot.protocol !== PROTOCOL) return this.close("incompatible");
    this.state = snapshot.state;
    this.tick = snapshot.tick;
    this.inspect = snapshot.inspect;
    this.awaitingSnapshot = false;
    this.retryMs = FIRST_RETRY_MS;
    this.setStatus("connected");
    this.emit("snapshot", snapshot);
  }

  private receiveFrame(frame: Frame): void {
    if (this.awaitingSnapshot) return;
    if (!(frame.changes ?? []).every((change) => this.apply(change))) {
      console.error("A change did not fit the state, so a snapshot was asked for.");
      this.awaitingSnapshot = true;
      this.send({ type: "sync" });
      return;
    }
    this.tick = frame.tick;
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
  return new RequestError("disconnected", "There is no connection to the host.");
}
