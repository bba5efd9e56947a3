import type { Bytes, FromWorker, GameFiles, Replayed, Running, ToWorker } from "../messages";

/** As the command's `--hang-timeout`. */
const HANG_SECONDS = 10;
/** A large game may take long to open on a slow phone, outside any kit. */
const OPENING_SECONDS = 60;
/** A tick that has hung once need not be given so long again. */
const PROBE_SECONDS = 2;

/** Why a worker has ended. `running` is the kit's callback that it was in, if that is known. */
export type Failure =
  | { type: "crashed"; running?: Running; reason: string; lines: string[] }
  | { type: "hung"; running?: Running }
  | { type: "failed"; diagnostics: string[] };

/** A worker that is ended if it crashes or stops answering. */
export class SupervisedWorker {
  private readonly worker: Worker;
  private readonly watchdog: ReturnType<typeof setInterval>;
  private running: Running | undefined;
  private isOpen = false;
  /** Counted, and not timed, so that a computer that slept has not hung. */
  private silentSeconds = 0;

  constructor(
    request: Extract<ToWorker, { type: "play" | "replay" }>,
    onMessage: (message: FromWorker) => void,
    onFailure: (failure: Failure) => void,
  ) {
    const fail = (failure: Failure) => {
      this.end();
      onFailure(failure);
    };
    const script = request.files.get("player/worker.js")?.bytes ?? "";
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    this.worker.onerror = ({ message }) => fail({ type: "failed", diagnostics: [message] });
    this.worker.onmessage = ({ data: message }: MessageEvent<FromWorker>) => {
      this.silentSeconds = 0;
      this.isOpen ||= message.type === "report";
      if (message.type === "running") this.running = message.running;
      else if (message.type === "crashed" || message.type === "failed") fail(message);
      else onMessage(message);
    };
    const inKit = request.type === "replay" && request.probes ? PROBE_SECONDS : HANG_SECONDS;
    this.watchdog = setInterval(() => {
      const limit = this.running ? inKit : this.isOpen ? HANG_SECONDS : OPENING_SECONDS;
      if (document.hidden) return; // The browser may have frozen the worker.
      if (++this.silentSeconds > limit) fail({ type: "hung", running: this.running });
      else this.post({ type: "ping" });
    }, 1000);
    this.post(request);
  }

  post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  end(): void {
    clearInterval(this.watchdog);
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }
}

/** In a worker of its own. */
export function replay(
  files: GameFiles,
  recording: Bytes,
  probes = false,
): Promise<({ type: "replayed" } & Replayed) | Failure> {
  return new Promise((resolve) => {
    const hear = (message: FromWorker) => {
      if (message.type !== "replayed") return;
      worker.end();
      resolve(message);
    };
    const worker = new SupervisedWorker({ type: "replay", files, recording, probes }, hear, resolve);
  });
}
