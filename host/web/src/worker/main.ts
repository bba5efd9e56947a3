// The worker, which plays a game or replays one recording.

import type { Bytes, Entry, ToWorker } from "../messages";
import { Library } from "./library";
import { Player } from "./player";
import { post } from "./post";
import { StorageMirror } from "./storage";
import { World } from "./world";

/** More than a world can have caught up on since its last report. */
const PROBED_TICKS = 300;

let library: Library | undefined;
let world: World | undefined;
let player: Player | undefined;
let hasCrashed = false;

/** After a trap the library's memory may be in any state, so it is never called again. */
function guard(work: () => void): void {
  try {
    if (!hasCrashed) work();
  } catch (error) {
    crash(error);
  }
}

function crash(error: unknown): void {
  hasCrashed = true;
  const [running, lines] = [library?.tracer.running, world?.takeLines() ?? []];
  post({ type: "crashed", running, reason: String(error), lines });
}

function play(library: Library, entries: Entry[], seed: bigint | undefined): void {
  const storage = new StorageMirror(entries);
  const nextSeed = () => seed ?? BigInt(crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
  const handle = library.tracer.trace(() => library.createWorld(storage, nextSeed));
  if (!handle) return post({ type: "failed", diagnostics: library.errors });
  world = new World(library, handle);
  player = new Player(library, world, storage, guard);
}

function replay(library: Library, recording: Bytes, probes: boolean): void {
  const start = performance.now();
  const result = library.replay(recording);
  const milliseconds = performance.now() - start;
  const ended = result && new World(library, result.world);
  const [checked, hash] = [result?.checked ?? 0, ended?.hash()];
  for (let left = probes ? PROBED_TICKS : 0; ended && left > 0; left--) {
    if (!library.tracer.trace(() => ended.receive() && ended.step())) break;
  }
  post({ type: "replayed", checked, hash, milliseconds, diagnostics: library.errors });
}

async function begin(request: Extract<ToWorker, { type: "play" | "replay" }>): Promise<void> {
  const { library: loaded, open } = await Library.load(request.files);
  library = loaded;
  if (!loaded.tracer.trace(open)) return post({ type: "failed", diagnostics: loaded.errors });
  if (request.type === "play") play(loaded, request.entries, request.seed);
  else replay(loaded, request.recording, request.probes);
}

onmessage = ({ data: request }: MessageEvent<ToWorker>) => {
  if (request.type === "ping") post({ type: "pong" });
  else if (request.type === "play" || request.type === "replay") begin(request).catch(crash);
  else guard(() => player?.handle(request));
};
