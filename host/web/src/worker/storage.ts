import { applyChange, byName } from "../messages";
import type { Bytes, Change, Entry } from "../messages";

/** A copy of the browser's storage. The library cannot wait for the real one, which the page keeps. */
export class StorageMirror {
  private entries: Map<string, Entry>;
  private changes: Change[] = [];
  /** How many lists of changes the page has been given. */
  private taken = 0;

  constructor(entries: Entry[]) {
    this.entries = byName(entries);
  }

  list(): Iterable<Entry> {
    return this.entries.values();
  }

  read(name: string): Bytes | undefined {
    return this.entries.get(name)?.bytes;
  }

  write(name: string, bytes: Bytes, modified: bigint): void {
    this.change(name, { name, bytes, modified });
  }

  remove(name: string): void {
    this.change(name, undefined);
  }

  takeChanges(): Change[] {
    if (this.changes.length) this.taken++;
    return this.changes.splice(0);
  }

  /**
   * Takes in what other tabs have stored, unless the page had yet to hear of a change of ours.
   * Gives whether anything was new.
   */
  refresh(entries: Entry[], after: number): boolean {
    if (after !== this.taken || this.changes.length) return false;
    const isKnown = ({ name, modified }: Entry) => this.entries.get(name)?.modified === modified;
    const isSame = entries.length === this.entries.size && entries.every(isKnown);
    this.entries = byName(entries);
    return !isSame;
  }

  /** Gives the changes that `work` makes, and undoes them. */
  draft(work: () => void): Change[] {
    const { entries, changes } = this;
    const drafted: Change[] = (this.changes = []);
    this.entries = new Map(entries);
    work();
    Object.assign(this, { entries, changes });
    return drafted;
  }

  private change(name: string, entry: Entry | undefined): void {
    const change = { name, entry, replaces: this.entries.get(name)?.modified };
    applyChange(this.entries, change);
    this.changes.push(change);
  }
}
