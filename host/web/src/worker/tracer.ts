import type { Running } from "../messages";
import type { Memory, Pointer, Runtime } from "./memory";
import { post } from "./post";

/** A callback that is called more often than this, in one tick or request, is not traced. So a kit
 * that calls another in an endless loop is named, and does not flood the page. */
const MOST_CALLS = 50;

/**
 * Knows which kit is running. After a trap the worker reads that from memory. A hang leaves nobody
 * to read it, so while tracing, the page is told of each change. That is too slow for every tick.
 */
export class Tracer {
  /** A `Running` of running_kit.c, and the function that fills it. */
  readonly user: Pointer;
  readonly callback: Pointer;
  private readonly onChange: Pointer;
  private readonly calls = new Map<string, number>();
  private stack: { key: string; quiet: boolean }[] = [];
  private loading: Running | undefined;

  constructor(
    runtime: Runtime,
    private readonly memory: Memory,
  ) {
    this.user = memory.putSlots(0, 0, 0, 0, 0);
    this.callback = runtime.addFunction(runtime._note_running_kit, "viiiij");
    this.onChange = runtime.addFunction(() => this.report(), "v");
  }

  get running(): Running | undefined {
    const { memory, user } = this;
    if (!memory.pointerAt(user)) return this.loading;
    const text = (offset: number) => memory.cStringAt(memory.pointerAt(user + offset));
    return { kit: text(0), what: text(8), name: text(16), tick: Number(memory.integerAt(user + 24)) };
  }

  trace<Result>(work: () => Result): Result {
    this.calls.clear();
    this.memory.view.setUint32(this.user + 32, this.onChange, true);
    const result = work();
    this.memory.view.setUint32(this.user + 32, 0, true);
    return result;
  }

  /** A kit's constructors run before any of its callbacks. */
  whileLoading<Result>(kit: string, load: () => Result): Result {
    post({ type: "running", running: (this.loading = { kit, what: "loading", name: "", tick: 0 }) });
    const result = load();
    post({ type: "running", running: (this.loading = undefined) });
    return result;
  }

  private report(): void {
    const { running, stack } = this;
    const key = running ? `${running.kit} ${running.what} ${running.name}` : "";
    let quiet = false;
    if (!running) {
      this.stack = [];
    } else if (stack.at(-2)?.key === key) {
      quiet = stack.pop()?.quiet ?? false;
    } else {
      this.calls.set(key, (this.calls.get(key) ?? 0) + 1);
      quiet = stack.length > 0 && (this.calls.get(key) ?? 0) > MOST_CALLS;
      stack.push({ key, quiet });
    }
    if (!quiet) post({ type: "running", running });
  }
}
