import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

/** It knows no other type, so the site must not depend on one. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

/** A plain static file server on loopback, which lets browsers cache all they like. */
export class StaticServer {
  /** The path of each request. */
  readonly requests: string[] = [];
  /** An answer waits for this. */
  before: (path: string) => Promise<void> | undefined = () => undefined;

  private readonly server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", this.origin).pathname);
    const file = join(this.folder, path.endsWith("/") ? `${path}index.html` : path);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    const cache = type === "text/html" ? "no-cache" : "max-age=3600";
    this.requests.push(path);
    Promise.resolve(this.before(path))
      .then(() => readFile(file))
      .then(
        (bytes) => response.writeHead(200, { "Content-Type": type, "Cache-Control": cache }).end(bytes),
        () => response.writeHead(404).end(),
      );
  });

  constructor(private readonly folder: string) {}

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async start(): Promise<this> {
    await new Promise<void>((listening) => this.server.listen(0, "127.0.0.1", listening));
    return this;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }
}
