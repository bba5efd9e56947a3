// libkithost-player, as embed.h specifies it.

import type { Bytes, GameFile, GameFiles } from "../messages";
import { Memory } from "./memory";
import type { Pointer, Runtime, Slot } from "./memory";
import type { StorageMirror } from "./storage";
import { Tracer } from "./tracer";

/** Emscripten puts this before the worker's own code. */
declare function createRuntime(options: { wasmBinary?: Bytes }): Promise<Runtime>;

const KH_OK = 0;
const KH_LOG_WARNING = 2;
const KITHOST_VIEWPORT_LOADS_ASSETS = 4;
const NO_TEXT = [0, 0];

/** An opened game. */
export class Library {
  readonly memory: Memory;
  readonly tracer: Tracer;
  /** The errors so far, laid out as for a terminal. */
  readonly errors: string[] = [];
  private game: Pointer = 0;

  private constructor(readonly runtime: Runtime) {
    this.memory = new Memory(runtime);
    this.tracer = new Tracer(runtime, this.memory);
  }

  /** Compiles the code, and runs none of the kits'. `open` then does. */
  static async load(files: GameFiles): Promise<{ library: Library; open: () => boolean }> {
    const kits = new Map<string, WebAssembly.Module>();
    const compiling = [...files].map(async ([path, { bytes }]) => {
      const id = /^kits\/(.*)\.wasm$/.exec(path)?.[1];
      if (id && bytes) kits.set(id, await WebAssembly.compile(bytes));
    });
    const wasmBinary = files.get("player/kithost.wasm")?.bytes;
    const [runtime] = await Promise.all([createRuntime({ wasmBinary }), ...compiling]);
    const library = new Library(runtime);
    return { library, open: () => library.open(files, kits) };
  }

  /** Whether the status is KH_OK. */
  call(name: string, ...args: Slot[]): boolean {
    return this.runtime[`_kithost_${name}`]?.(...args) === KH_OK;
  }

  createWorld(storage: StorageMirror, nextSeed: () => bigint): Pointer | undefined {
    const seeds = this.runtime.addFunction(nextSeed, "ji");
    const callbacks = this.storageCallbacks(storage);
    const [flags, save, folder] = [KITHOST_VIEWPORT_LOADS_ASSETS, NO_TEXT, NO_TEXT];
    const options = [nextSeed(), flags, ...save, ...folder, callbacks, 0, 0, seeds];
    const world = this.memory.putSlots(0);
    const isMade = this.call("create_world", this.game, this.memory.putStruct(...options), world);
    return isMade ? this.memory.pointerAt(world) : undefined;
  }

  replay(recording: Bytes): { world: Pointer; checked: number } | undefined {
    const { memory } = this;
    return memory.scope(() => {
      const [bytes, out] = [memory.putBytes(recording), memory.putSlots(0, 0)];
      if (!this.call("replay", this.game, bytes, BigInt(recording.length), out, out + 8)) return;
      return { world: memory.pointerAt(out), checked: Number(memory.integerAt(out + 8)) };
    });
  }

  private open(files: GameFiles, kits: Map<string, WebAssembly.Module>): boolean {
    const { runtime, memory, tracer } = this;
    const onDiagnostic = (_user: Pointer, diagnostic: Pointer) => {
      const [isError, text] = [memory.integerAt(diagnostic + 80), memory.textAt(diagnostic + 88)];
      if (isError) this.errors.push(text);
      console.warn(text);
    };
    const onLog = (_user: Pointer, level: number, kit: Pointer, message: Pointer) => {
      const write = level >= KH_LOG_WARNING ? "warn" : level ? "info" : "debug";
      console[write](`[${memory.textAt(kit)}] ${memory.textAt(message)}`);
    };
    // It is asked again when the game is opened without a faulty plugin.
    const loaded = new Map<string, Pointer>();
    const loadKit = (_user: Pointer, text: Pointer) => {
      const id = memory.textAt(text);
      const module = kits.get(id);
      if (module && !loaded.has(id)) {
        loaded.set(id, tracer.whileLoading(id, () => this.link(id, module)));
      }
      return loaded.get(id) ?? 0;
    };
    const options = memory.putStruct(
      tracer.user,
      runtime.addFunction(onDiagnostic, "vii"),
      runtime.addFunction(onLog, "viiii"),
      runtime.addFunction(loadKit, "iii"),
      this.fileCallbacks(files),
      ...[0, ...NO_TEXT, ...NO_TEXT, 0, 0], // flags, plugins, config and kit_paths.
      tracer.callback,
    );
    const game = memory.putSlots(0);
    const isOpen = this.call("open_bundle", memory.putText("game"), options, game);
    this.game = memory.pointerAt(game);
    return isOpen;
  }

  /** Gives the kit's kh_kit, or null. Nothing may be thrown through the library. */
  private link(id: string, module: WebAssembly.Module): Pointer {
    try {
      return this.runtime.loadWebAssemblyModule(module, {}).kithost_kit();
    } catch (error) {
      this.errors.push(`The kit "${id}" does not load: ${String(error)}`);
      return 0;
    }
  }

  private fileCallbacks(files: GameFiles): Pointer {
    const { runtime, memory } = this;
    const sizeOf = (_user: Pointer, path: Pointer) =>
      BigInt(files.get(memory.textAt(path))?.size ?? -1);
    const read = (_user: Pointer, path: Pointer, offset: bigint, into: Pointer, count: bigint) => {
      const file = files.get(memory.textAt(path));
      const bytes = file && (file.bytes ??= fetchNow(file));
      if (!bytes) return -1;
      memory.bytesAt(into, count).set(bytes.subarray(Number(offset), Number(offset + count)));
      return 0;
    };
    const callbacks = [runtime.addFunction(sizeOf, "jii"), runtime.addFunction(read, "iiijij")];
    return memory.putStruct(0, ...callbacks);
  }

  private storageCallbacks(storage: StorageMirror): Pointer {
    const { runtime, memory } = this;
    const list = (_user: Pointer, add: Pointer, entries: Pointer) => {
      const addEntry = runtime.wasmTable.get(add) as (...args: Slot[]) => void;
      for (const { name, bytes, modified } of storage.list()) {
        memory.scope(() => addEntry(entries, memory.putText(name), BigInt(bytes.length), modified));
      }
      return 0;
    };
    const read = (_user: Pointer, name: Pointer, into: Pointer, count: bigint) => {
      const bytes = storage.read(memory.textAt(name));
      if (bytes) memory.bytesAt(into, count).set(bytes);
      return bytes ? 0 : -1;
    };
    const write = (_user: Pointer, name: Pointer, from: Pointer, count: bigint, time: bigint) => {
      storage.write(memory.textAt(name), memory.bytesAt(from, count).slice(), time);
      return 0;
    };
    const remove = (_user: Pointer, name: Pointer) => {
      storage.remove(memory.textAt(name));
      return 0;
    };
    return memory.putStruct(
      0,
      runtime.addFunction(list, "iiii"),
      runtime.addFunction(read, "iiiij"),
      runtime.addFunction(write, "iiiijj"),
      runtime.addFunction(remove, "iii"),
    );
  }
}

/** The library waits for its callback, so this cannot be a promise. */
function fetchNow({ url, size }: GameFile): Bytes | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(request.response as ArrayBuffer);
  return request.status === 200 && bytes.length === size ? bytes : undefined;
}
