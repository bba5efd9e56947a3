// The long lists of the state, which the host sends in parts.

import type { Change, Chunk } from "./protocol";

/** Gathers the chunks that come before the snapshot or frame to which they belong. */
export class ChunkedLists {
  private readonly lists = new Map<string, [Chunk["path"], number[]]>();

  add({ path, start, runs }: Chunk): void {
    const key = JSON.stringify(path);
    const numbers = this.lists.get(key)?.[1] ?? [];
    this.lists.set(key, [path, numbers]);
    numbers.length = start;
    let latest = 0;
    for (const run of runs) {
      if (run >= 0) numbers.push((latest = run));
      for (let repeat = run; repeat < 0; repeat++) numbers.push(latest);
    }
  }

  /** Each whole list, as a change. */
  take(): Change[] {
    const changes = [...this.lists.values()];
    this.lists.clear();
    return changes;
  }
}
