import type { ToWorker } from "../messages";
import type { Library } from "./library";
import { post } from "./post";
import type { StorageMirror } from "./storage";
import type { World } from "./world";

const AUTOSAVE_MS = 30_000;
const SOONEST_DRAFT_MS = 250;
/** A large game drafts less often, so that drafting takes no more of the time than this. */
const DRAFTING_SHARE = 0.01;

/** Runs a world in real time for the page, and autosaves it. It begins paused. */
export class Player {
  private frameTimer: ReturnType<typeof setTimeout> | undefined;
  private draftTimer: ReturnType<typeof setTimeout> | undefined;
  private draftMs = SOONEST_DRAFT_MS;
  private lastFrame = 0;
  /** The page's latest `hold` message. */
  private hold: string | undefined;
  private nextAutosave = performance.now() + AUTOSAVE_MS;

  /** `guard` runs work that may trap. */
  constructor(
    private readonly library: Library,
    private readonly world: World,
    private readonly storage: StorageMirror,
    private readonly guard: (work: () => void) => void,
  ) {
    this.record();
    library.tracer.trace(() => {
      world.send(JSON.stringify({ type: "sync", chunks: true }));
      this.report(world.receive());
    });
  }

  handle(request: ToWorker): void {
    const { world, storage } = this;
    switch (request.type) {
      case "message":
        if ((JSON.parse(request.text) as { type: string }).type === "hold") this.hold = request.text;
        this.library.tracer.trace(() => world.send(request.text));
        // At once, so that the page has the command even if showing its result hangs.
        this.report([]);
        this.draftSoon();
        break;
      case "pause":
        clearTimeout(this.frameTimer);
        this.lastFrame = performance.now();
        if (request.paused) this.autosave();
        else this.runFrame();
        break;
      case "entries":
        if (!storage.refresh(request.entries, request.after)) return;
        this.listSavesAgain();
        break;
      case "store":
        if (request.bytes) storage.write(request.name, request.bytes, BigInt(Date.now()) * 10n ** 6n);
        else storage.remove(request.name);
        this.listSavesAgain();
        break;
      case "export": {
        const bytes = world.save();
        if (bytes) post({ type: "exported", bytes });
      }
    }
    this.report(world.receive());
  }

  /** The host lists them when a page begins to hold time, as it does while it shows them. */
  private listSavesAgain(): void {
    if (this.hold) this.world.send(this.hold);
  }

  private runFrame(): void {
    const { world } = this;
    const now = performance.now();
    const before = world.getInfo();
    if (!before.stopped) world.advance(now - this.lastFrame);
    this.lastFrame = now;
    if (now >= this.nextAutosave) this.autosave();
    this.report(world.receive());

    const { tick, rate, alpha } = world.getInfo();
    if (tick !== before.tick) this.draftSoon();
    const isHeld = tick === before.tick && alpha === before.alpha;
    const waitMs = (isHeld ? 1000 : 1000 * (1 - alpha)) / rate - (performance.now() - now);
    this.frameTimer = setTimeout(() => this.guard(() => this.runFrame()), Math.ceil(waitMs));
  }

  private autosave(): void {
    this.nextAutosave = performance.now() + AUTOSAVE_MS;
    if (this.world.getInfo().stopped) return;
    this.world.autosave();
    this.record(); // Anew, so that it stays short.
  }

  private record(): void {
    this.world.record();
    post({ type: "recording" });
  }

  private report(messages: string[]): void {
    const [changes, lines] = [this.storage.takeChanges(), this.world.takeLines()];
    if (!messages.length && !changes.length && !lines.length) return;
    post({ type: "report", tick: this.world.getInfo().tick, messages, changes, lines });
    if (changes.length) this.draft(); // The last one was made for other entries.
  }

  private draftSoon(): void {
    this.draftTimer ??= setTimeout(() => this.guard(() => this.draft()), this.draftMs);
  }

  private draft(): void {
    clearTimeout(this.draftTimer);
    this.draftTimer = undefined;
    const start = performance.now();
    post({ type: "draft", changes: this.storage.draft(() => this.world.draftAutosave()) });
    this.draftMs = Math.max(SOONEST_DRAFT_MS, (performance.now() - start) / DRAFTING_SHARE);
  }
}
