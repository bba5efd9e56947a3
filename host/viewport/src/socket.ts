import { encodePath } from "./link";
import type { Link, LinkListener } from "./link";
import type { HostMessage } from "./protocol";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** The host sends a frame every second, so this much silence is a dead link. */
const SILENCE_MS = 15000;

/** The page's query goes along with each request, since it may hold the token. */
export function assetUrl(id: string): string {
  return `/assets/${encodePath(id)}${location.search}`;
}

/** The link to `kithost play`, which connects again whenever it is lost. */
export class SocketLink implements Link {
  private socket: WebSocket | undefined;
  private retryMs = FIRST_RETRY_MS;
  private silence: ReturnType<typeof setTimeout> | undefined;

  open(listener: LinkListener): void {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const query = `${location.search}${location.search ? "&" : "?"}chunks=1`;
    this.socket = new WebSocket(`${scheme}://${location.host}/ws${query}`);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.retryMs = FIRST_RETRY_MS;
      this.expectMessage(listener);
      listener.receive(JSON.parse(data) as HostMessage);
    };
    this.socket.onclose = () => this.retry(listener);
    this.expectMessage(listener);
  }

  send(text: string): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(text);
    return true;
  }

  close(): void {
    clearTimeout(this.silence);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  fetchAsset(id: string, signal: AbortSignal): Promise<Response> {
    return fetch(assetUrl(id), { signal, cache: "no-cache" });
  }

  private expectMessage(listener: LinkListener): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.retry(listener), SILENCE_MS);
  }

  private retry(listener: LinkListener): void {
    this.close();
    listener.lose();
    setTimeout(() => this.open(listener), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
  }
}
