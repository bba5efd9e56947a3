import { execFileSync, spawn } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../../..");
export const buildFolder = resolve(root, process.env.KITHOST_BUILD_DIR ?? "build");
export const command = join(buildFolder, "bin/kithost");

/** By path in the game's folder. An object is written as JSON, which is YAML too. */
export type Files = Record<string, string | Uint8Array | object>;

/** A real `kithost play`, on a copy of a game. */
export class Host {
  readonly folder: string;
  url = "";
  /** All that it has written to stderr. */
  log = "";
  private process: ChildProcess | undefined;
  private ended = Promise.resolve("");

  /** `game` is a path from the top of the repository. `scratch` is for this host alone. */
  constructor(
    game: string,
    readonly scratch: string,
  ) {
    this.folder = join(scratch, basename(game));
    const filter = (path: string) => !["saved", "__pycache__"].includes(basename(path));
    cpSync(resolve(root, game), this.folder, { recursive: true, filter });
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      // By renaming, so that `--watch` never sees half a file.
      const draft = join(this.scratch, "draft");
      writeFileSync(draft, isRaw ? content : JSON.stringify(content));
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      renameSync(draft, join(this.folder, path));
    }
  }

  /** Once it has had a port, it takes that one again. */
  async start(args: string[] = []): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(command, ["play", this.folder, "--port", port, ...args], this.options);
    this.process = child;
    let output = "";
    child.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    this.ended = new Promise((done) => child.on("close", () => done(output)));
    this.url = await new Promise((found, failed) => {
      child.stdout.on("data", (chunk: Buffer) => {
        output += chunk.toString();
        const url = /^(http:\S+)\n/m.exec(output)?.[1];
        if (url) found(url);
      });
      child.on("error", failed);
      child.on("close", () => failed(new Error(`kithost play did not start:\n${this.log}`)));
    });
  }

  /** Ends it as Ctrl-C would, and gives its stdout. */
  async stop(): Promise<string> {
    const child = this.process;
    if (!child) return this.ended;
    this.process = undefined;
    child.kill("SIGINT");
    const impatience = setTimeout(() => child.kill("SIGKILL"), 20_000);
    const output = await this.ended;
    clearTimeout(impatience);
    if (child.exitCode !== 0) {
      throw new Error(
        `kithost play ended with ${child.exitCode ?? child.signalCode}:\n${this.log}`,
      );
    }
    return output;
  }

  /** Runs another subcommand in `scratch`, and gives its stdout. */
  run(...args: string[]): string {
    return execFileSync(command, args, { ...this.options, encoding: "utf8", maxBuffer: Infinity });
  }

  private get options() {
    return {
      cwd: this.scratch,
      env: {
        ...process.env,
        XDG_CONFIG_HOME: join(this.scratch, "config"),
        XDG_DATA_HOME: join(this.scratch, "data"),
      },
    };
  }
}
