import type { Link, LinkListener } from "../../../viewport/src/link";
import type { HostMessage, Notice } from "../../../viewport/src/protocol";
import { say } from "../../../viewport/src/words";
import type { Bytes, Change, FromWorker, ToWorker } from "../messages";
import type { Site } from "./site";
import type { Problem, SaveStore } from "./store";
import { SupervisedWorker } from "./supervisor";
import type { Failure } from "./supervisor";

export interface LinkEvents {
  exported(bytes: Bytes): void;
  failed(failure: Failure): void;
}

/** The link to the host in a worker. It also stores what that host saves. */
export class WorkerLink implements Link {
  /** The tick of the latest report. */
  tick = 0;
  private listener: LinkListener | undefined;
  private worker: SupervisedWorker | undefined;
  private isPlaying = false;
  private lines: string[] = [];
  private draft: Change[] = [];
  /** How many lists of changes this worker has sent. */
  private heard = 0;
  /** Whether a worker has failed, and its successor has yet to come as far as an autosave. */
  private hasFailed = false;
  /** Whether this worker began before the saves could be read. */
  private isBlind = false;
  private toldProblem: Problem | undefined;

  constructor(
    private readonly site: Site,
    private readonly store: SaveStore,
    private readonly seed: bigint | undefined,
    private readonly events: LinkEvents,
  ) {
    document.addEventListener("visibilitychange", () => this.followVisibility());
    addEventListener("focus", () => void this.sync());
    addEventListener("pagehide", () => store.leave(this.draft.splice(0)));
  }

  /** Also after a failure. Time stands still until `play`. */
  start(): void {
    const [files, entries] = [this.site.files, [...this.store.entries.values()]];
    Object.assign(this, { isPlaying: false, lines: [], draft: [], heard: 0, tick: 0 });
    this.isBlind = !this.store.hasRead;
    this.worker = new SupervisedWorker(
      { type: "play", files, entries, seed: this.seed },
      (message) => this.hear(message),
      (failure) => this.fail(failure),
    );
  }

  play(): void {
    this.isPlaying = true;
    this.followVisibility();
  }

  post(message: ToWorker): void {
    this.worker?.post(message);
  }

  /** What led up to the latest failure, as a replay that ends at `tick`. */
  recording(tick: number, end: "finished" | "failed"): Bytes | undefined {
    if (!this.lines.length) return undefined;
    return new TextEncoder().encode(`${this.lines.join("")}${JSON.stringify({ tick, end })}\n`);
  }

  open(listener: LinkListener): void {
    this.listener = listener;
  }

  send(text: string): boolean {
    this.post({ type: "message", text });
    return this.worker !== undefined;
  }

  close(): void {
    this.worker?.end();
    this.worker = undefined;
  }

  fetchAsset(id: string, signal: AbortSignal): Promise<Response> {
    return this.site.fetchAsset(id, signal, (text) => this.tell("not-loaded", text));
  }

  tell(kind: string, text: string): void {
    this.listener?.receive({ type: "notice", kind, text });
  }

  private tellProblem(problem: Problem): void {
    this.tell("not-saved", `${say(`web.storage-${problem}`)} ${say("web.storage-advice")}`);
  }

  private followVisibility(): void {
    if (this.isPlaying) this.post({ type: "pause", paused: document.hidden });
    if (!document.hidden) void this.sync();
  }

  private hear(message: FromWorker): void {
    if (message.type === "recording") {
      this.hasFailed &&= !this.lines.length;
      this.lines = [];
    }
    if (message.type === "draft") this.draft = message.changes;
    if (message.type === "exported") this.events.exported(message.bytes);
    if (message.type !== "report") return;
    this.tick = message.tick;
    this.lines.push(...message.lines);
    if (message.changes.length) {
      this.heard++;
      this.store.add(message.changes);
      void this.sync();
    }
    for (const text of message.messages) {
      const each = JSON.parse(text) as HostMessage;
      if (each.type === "notice" && each.kind === "saved") void this.confirmSave(each);
      else this.listener?.receive(each);
    }
  }

  /** The host has saved only to the worker's copy. */
  private async confirmSave(notice: Notice): Promise<void> {
    const problem = await this.store.outcome;
    if (problem) return this.tellProblem(problem);
    this.listener?.receive(notice);
    // So that the browser does not clear it when the disk runs low. It may refuse.
    navigator.storage?.persist?.().catch(() => false);
  }

  private async sync(): Promise<void> {
    const problem = await this.store.sync();
    if (this.isBlind && this.store.hasRead && this.worker) this.meetSaves();
    this.post({ type: "entries", entries: [...this.store.entries.values()], after: this.heard });
    if (!this.isPlaying) return;
    // Once is enough, since every autosave will fail in the same way.
    if (problem && problem !== this.toldProblem) this.tellProblem(problem);
    this.toldProblem = problem;
  }

  /** A game that began anew only for want of its saves must not become the one to continue. */
  private meetSaves(): void {
    this.isBlind = false;
    if (!this.store.entries.size) return;
    if (this.heard) return this.tell("changed", say("web.saves-back"));
    this.close();
    this.listener?.lose();
    this.start();
  }

  private fail(failure: Failure): void {
    this.worker = undefined;
    if (failure.type === "crashed") this.lines.push(...failure.lines);
    // Not twice running, or trying again and again would push every older autosave out.
    const draft = this.draft.splice(0);
    if (!this.hasFailed) this.store.add(draft);
    this.hasFailed = true;
    void this.store.sync();
    this.listener?.lose();
    this.events.failed(failure);
  }
}
