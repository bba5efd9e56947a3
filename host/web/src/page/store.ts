import { applyChange, byName } from "../messages";
import type { Change, Entry } from "../messages";
import { findLeftChanges, leaveChanges } from "./parting";

const ENTRIES = "entries";
/** Some browsers never answer. */
const OPENING_MS = 5000;

export type Problem = "full" | "unavailable";

/** One game's saves and settings, in IndexedDB. What cannot be stored waits in memory. */
export class SaveStore {
  /** As they are once every change is made. */
  entries = new Map<string, Entry>();
  /** Whether the database has ever been read. */
  hasRead = false;
  private readonly unwritten = new Map<string, Change>();
  private database: IDBDatabase | undefined;
  private syncing: Promise<Problem | undefined> = Promise.resolve(undefined);

  constructor(private readonly gameId: string) {}

  /** How the latest `sync` ends. */
  get outcome(): Promise<Problem | undefined> {
    return this.syncing;
  }

  add(changes: Change[]): void {
    for (const change of changes) {
      applyChange(this.entries, change);
      const { replaces } = this.unwritten.get(change.name) ?? change;
      this.unwritten.set(change.name, { ...change, replaces });
    }
  }

  /** Writes the changes, and reads what other tabs have written. */
  sync(): Promise<Problem | undefined> {
    return (this.syncing = this.syncing.then(() => this.exchange().then(() => undefined, diagnose)));
  }

  /** For a page that is closing. The next `sync` of any page makes the changes. */
  leave(draft: Change[]): void {
    const changes = [...this.unwritten.values(), ...draft];
    if (changes.length && this.hasRead) leaveChanges(this.gameId, changes);
  }

  /** One transaction, so that no other tab comes between the reading and the writing. */
  private async exchange(): Promise<void> {
    const database = this.database ?? (await this.open());
    const transaction = database.transaction(ENTRIES, "readwrite", { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
    });
    const store = transaction.objectStore(ENTRIES);
    const [stored, left] = [store.getAll(), findLeftChanges(this.gameId)];
    let written: Change[] = [];
    stored.onsuccess = () => {
      this.hasRead = true;
      written = [...this.unwritten.values()];
      this.entries = byName(stored.result as Entry[]);
      for (const change of [...left.changes, ...written]) {
        for (const each of withoutLoss(change, this.entries.get(change.name))) {
          applyChange(this.entries, each);
          if (each.entry) store.put(each.entry);
          else store.delete(each.name);
        }
      }
    };
    await ended;
    left.forget();
    for (const change of written) {
      const latest = this.unwritten.get(change.name);
      if (latest === change) this.unwritten.delete(change.name);
      else if (latest) latest.replaces = change.entry?.modified;
    }
  }

  private open(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("no answer")), OPENING_MS);
      const request = indexedDB.open(`kithost:${this.gameId}`, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES, { keyPath: "name" });
      request.onerror = () => reject(request.error ?? new Error("refused"));
      request.onsuccess = () => {
        const database = (this.database = request.result);
        database.onclose = database.onversionchange = () => {
          database.close();
          this.database = undefined;
        };
        resolve(database);
      };
    });
  }
}

/**
 * What to do for a change, when `stored` is what really has its name. A save that another tab has
 * put there is kept as one of that slot's earlier saves, which are named SLOT@NUMBER.
 */
function withoutLoss(change: Change, stored: Entry | undefined): Change[] {
  if (!stored || stored.modified === change.replaces) return [change];
  if (!change.entry || stored.modified === change.entry.modified) return [];
  if (!change.name.endsWith(".save")) return [change];
  const isNewer = change.entry.modified > stored.modified;
  const older = isNewer ? stored : change.entry;
  const name = change.name.replace(/^([^@.]*)(@\d+)?/, `$1@${older.modified / 1000n}`);
  return [{ name, entry: { ...older, name } }, ...(isNewer ? [change] : [])];
}

function diagnose(error: unknown): Problem {
  console.warn("The browser's storage failed.", error);
  return (error as Error).name === "QuotaExceededError" ? "full" : "unavailable";
}
