import type { Bytes } from "../messages";
import type { Library } from "./library";
import type { Pointer } from "./memory";

export interface Info {
  tick: number;
  rate: number;
  stopped: boolean;
  alpha: number;
}

/** A kithost_world. */
export class World {
  /** For what a call gives back. */
  private readonly out: Pointer;
  private readonly info: Pointer;
  private recorder: Pointer | undefined;
  private lines: string[] = [];

  constructor(
    private readonly library: Library,
    private readonly handle: Pointer,
  ) {
    this.out = library.memory.putSlots(0, 0);
    this.info = library.memory.putStruct(0, 0, 0, 0);
  }

  getInfo(): Info {
    this.library.call("get_info", this.handle, this.info);
    const { view } = this.library.memory;
    return {
      tick: Number(view.getBigUint64(this.info + 8, true)),
      rate: view.getUint32(this.info + 24, true),
      stopped: view.getUint32(this.info + 28, true) !== 0,
      alpha: view.getFloat64(this.info + 32, true),
    };
  }

  step(): boolean {
    return this.library.call("step", this.handle, 1n);
  }

  advance(milliseconds: number): void {
    this.library.call("advance", this.handle, BigInt(Math.round(milliseconds * 1e6)));
  }

  send(message: string): void {
    const { memory } = this.library;
    memory.scope(() => this.library.call("send_message", this.handle, memory.putText(message)));
  }

  receive(): string[] {
    const messages = [];
    while (this.library.call("receive_message", this.handle, this.out)) {
      messages.push(this.library.memory.textAt(this.out));
    }
    return messages;
  }

  autosave(): void {
    this.library.call("autosave", this.handle);
  }

  draftAutosave(): void {
    this.library.call("draft_autosave", this.handle);
  }

  save(): Bytes | undefined {
    const { memory } = this.library;
    if (!this.library.call("save", this.handle, this.out, this.out + 8)) return undefined;
    return memory.bytesAt(memory.pointerAt(this.out), memory.integerAt(this.out + 8)).slice();
  }

  hash(): string {
    this.library.call("hash", this.handle, this.out);
    return this.library.memory.integerAt(this.out).toString(16).padStart(16, "0");
  }

  /** Begins a new recording. */
  record(): void {
    const { runtime, memory } = this.library;
    const add = (_user: Pointer, text: Pointer) => void this.lines.push(memory.textAt(text));
    this.lines = [];
    this.library.call("record", this.handle, (this.recorder ??= runtime.addFunction(add, "vii")), 0);
  }

  /** What has been recorded since the last call. */
  takeLines(): string[] {
    return this.lines.splice(0);
  }
}
