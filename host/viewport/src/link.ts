import type { HostMessage } from "./protocol";

export interface LinkListener {
  receive(message: HostMessage): void;
  /** If the link comes back, it begins with a snapshot. */
  lose(): void;
}

/** Carries the protocol's messages and the game's assets, over a socket or from a worker. */
export interface Link {
  open(listener: LinkListener): void;
  /** Says whether there was a host to send it to. */
  send(text: string): boolean;
  /** For good. */
  close(): void;
  fetchAsset(id: string, signal: AbortSignal): Promise<Response>;
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
