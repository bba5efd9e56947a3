/** The channel `text`. */
export interface Translations {
  language?: string | null;
  languages?: string[];
  /** The game's words for built-in messages, by key without its `kithost.`. */
  messages?: Record<string, string | number>;
}
