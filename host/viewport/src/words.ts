// The built-in messages, in the game's words for them or else in English.

import type { Command, Notice, Refusal, Translations } from "./protocol";
import { own } from "./support";
import ENGLISH from "./words.json";

export type Word = keyof typeof ENGLISH;
type Values = Record<string, unknown>;

let current: Translations | undefined;

export function useTranslations(translations: Translations | undefined): void {
  current = translations;
  document.documentElement.lang = languageTag(translations?.language) ?? "en";
}

export function say(word: Word, values?: Values): string {
  return translate(word, values) ?? fill(ENGLISH[word], values);
}

/** For a message whose English is not the page's own. */
export function sayIfTranslated(key: string): string | undefined {
  return translate(key);
}

export function sayNotice({ key, values, text }: Notice): string {
  return translate(key, values) ?? text;
}

/** The engine does the same for the verbs that a rule or a button calls. */
export function sayRefusal({ verb, args }: Command, { code, message }: Refusal): string {
  const kit = verb.replace(/\.?[^.]*$/, "");
  // A hook's reason for cancelling is the game's own text already.
  const owners = code === "cancelled" ? [] : [verb, kit, "refusals"];
  const texts = owners.map((owner) => translate(`${owner}.${code}`, { ...args }));
  return texts.find((text) => text !== undefined) ?? (message || code);
}

export function sayNumber(number: number, asPercent = false): string {
  return number.toLocaleString(locales(), { style: asPercent ? "percent" : "decimal" });
}

export function sayTime(date: Date): string {
  return date.toLocaleString(locales(), { dateStyle: "medium", timeStyle: "short" });
}

/** None for a file's name that is no language's code. */
export function languageTag(name: string | null | undefined): string | undefined {
  try {
    return name ? Intl.getCanonicalLocales(name.replaceAll("_", "-"))[0] : undefined;
  } catch {
    return undefined;
  }
}

/** The game's language, in the browser's region if the two languages agree. */
function locales(): string[] {
  const tag = languageTag(current?.language);
  return tag ? [...navigator.languages.filter((each) => each.startsWith(`${tag}-`)), tag] : [];
}

function translate(key: string | undefined, values?: Values): string | undefined {
  const text = own(current?.messages, key);
  return text === undefined ? undefined : fill(`${text}`, values);
}

function fill(text: string, values?: Values): string {
  return text.replace(/\{\{|\}\}|\{([\w-]+)\}/g, (written, name?: string) => {
    if (name === undefined) return written.slice(1);
    const value = own(values, name);
    if (typeof value === "number") return value.toLocaleString(locales());
    return typeof value === "string" ? value : written;
  });
}
