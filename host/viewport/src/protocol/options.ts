// The channel `options`.

export interface Option {
  setting: string;
  type: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
  choices?: { value?: unknown; label?: string }[];
}

export interface Options {
  /** Every setting, also those that kits declare. */
  values?: Record<string, unknown>;
  /** The game's own. */
  items?: Option[];
}
