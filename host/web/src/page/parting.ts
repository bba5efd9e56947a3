// The changes that a closing page had no time to make. Only localStorage can take them, since it
// needs no waiting. IndexedDB does not end a closing page's work in every browser.

import type { Change } from "../messages";

interface Written {
  name: string;
  replaces?: string;
  entry?: { base64: string; modified: string };
}

interface Left {
  changes: Change[];
  forget: () => void;
}

const prefixOf = (gameId: string) => `kithost:${encodeURIComponent(gameId)}:`;

export function leaveChanges(gameId: string, changes: Change[]): void {
  const written = changes.map(({ name, replaces, entry }): Written => {
    const text = entry && Array.from(entry.bytes, (byte) => String.fromCharCode(byte)).join("");
    const base64 = btoa(text ?? "");
    return { name, replaces: replaces?.toString(), entry: entry && { base64, modified: `${entry.modified}` } };
  });
  try {
    localStorage.setItem(`${prefixOf(gameId)}${Date.now()}${Math.random()}`, JSON.stringify(written));
  } catch (error) {
    console.warn("What was played since the last autosave could not be kept.", error);
  }
}

/** Oldest first. `forget` is for when they have been made. */
export function findLeftChanges(gameId: string): Left {
  try {
    return readLeftChanges(gameId);
  } catch (error) {
    console.warn("What a closing page left cannot be read.", error);
    return { changes: [], forget: () => undefined };
  }
}

function readLeftChanges(gameId: string): Left {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(gameId)));
  const written = keys.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]") as Written[]);
  const changes = written.map(({ name, replaces, entry }) => ({
    name,
    replaces: replaces === undefined ? undefined : BigInt(replaces),
    entry: entry && {
      name,
      bytes: Uint8Array.from(atob(entry.base64), (letter) => letter.charCodeAt(0)),
      modified: BigInt(entry.modified),
    },
  }));
  return { changes, forget: () => keys.forEach((key) => localStorage.removeItem(key)) };
}
