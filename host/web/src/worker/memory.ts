import type { Bytes } from "../messages";

export type Pointer = number;
/** Every member of the ABI's structs that is written here takes 8 bytes: see docs/web-abi.md. */
export type Slot = number | bigint;

/** What is used of Emscripten's runtime. */
export interface Runtime {
  wasmMemory: WebAssembly.Memory;
  wasmTable: WebAssembly.Table;
  /** In a signature, the result comes first. "i" is 32 bits, "j" is 64, and "v" is nothing. */
  addFunction(callback: (...args: never[]) => unknown, signature: string): Pointer;
  loadWebAssemblyModule(module: WebAssembly.Module, flags: object): { kithost_kit(): Pointer };
  _malloc(size: number): Pointer;
  _free(pointer: Pointer): void;
  _note_running_kit: (...args: never[]) => void;
  /** A function of embed.h, with "_" before its name. A kh_str argument is a pointer here. */
  [name: `_kithost_${string}`]: (...args: Slot[]) => number;
}

/** Passes values to and from the module's memory, which moves whenever it grows. */
export class Memory {
  private borrowed: Pointer[] | undefined;
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();

  constructor(private readonly runtime: Runtime) {}

  get view(): DataView {
    return new DataView(this.runtime.wasmMemory.buffer);
  }

  /** Frees what `work` has allocated. What is allocated outside any scope stays. */
  scope<Result>(work: () => Result): Result {
    const outer = this.borrowed;
    const own: Pointer[] = (this.borrowed = []);
    const result = work();
    for (const pointer of own) this.runtime._free(pointer);
    this.borrowed = outer;
    return result;
  }

  bytesAt(pointer: Pointer, size: Slot): Bytes {
    return new Uint8Array(this.runtime.wasmMemory.buffer, pointer, Number(size));
  }

  pointerAt(pointer: Pointer): Pointer {
    return this.view.getUint32(pointer, true);
  }

  integerAt(pointer: Pointer): bigint {
    return this.view.getBigUint64(pointer, true);
  }

  /** Of a kh_str. */
  textAt(pointer: Pointer): string {
    return this.decoder.decode(this.bytesAt(this.pointerAt(pointer), this.integerAt(pointer + 8)));
  }

  cStringAt(pointer: Pointer): string {
    const rest = new Uint8Array(this.runtime.wasmMemory.buffer, pointer);
    return this.decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  putBytes(bytes: Uint8Array): Pointer {
    const pointer = this.runtime._malloc(bytes.length + 1);
    if (!pointer) throw new RangeError("out of memory");
    this.borrowed?.push(pointer);
    this.bytesAt(pointer, bytes.length).set(bytes);
    return pointer;
  }

  putSlots(...slots: Slot[]): Pointer {
    return this.putBytes(new Uint8Array(BigUint64Array.from(slots, BigInt).buffer));
  }

  /** A struct that begins with its size. */
  putStruct(...members: Slot[]): Pointer {
    return this.putSlots(8 * (members.length + 1), ...members);
  }

  /** As a kh_str. */
  putText(text: string): Pointer {
    const bytes = this.encoder.encode(text);
    return this.putSlots(this.putBytes(bytes), bytes.length);
  }
}
