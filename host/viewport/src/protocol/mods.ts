// A snapshot's `mods`.

import type { Diagnostic } from ".";

export interface ModOption {
  key: string;
  type: string;
  value: unknown;
  label?: string;
  description?: string;
  min?: number;
  max?: number;
  step?: number;
  choices?: { value: unknown; label?: string }[];
}

export interface Mod {
  id: string;
  enabled: boolean;
  loaded: boolean;
  skipped: Diagnostic | null;
  /** These are missing when it cannot be read. */
  version?: string;
  summary?: string;
  options?: ModOption[];
  configured?: boolean;
}

export interface Mods {
  /** Where the player puts mods, if there is such a place. */
  folder: string | null;
  list: Mod[];
}
