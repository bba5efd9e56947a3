import type { Connection } from "./connection";
import { byId } from "./support";
import { languageTag, say } from "./words";

/** Keeps the page's fixed labels in the player's language, and offers the browser's as a default. */
export function followLanguage(connection: Connection): void {
  connection.on("language", () => {
    byId("picture").setAttribute("aria-label", say("page.game"));
    for (const name of ["title", "aria-label"]) {
      byId("open-saves").setAttribute(name, say("saves.title"));
    }
  });
  connection.on("snapshot", ({ state }) => {
    const offered = state.text?.languages ?? [];
    const language = offered.length > 1 && bestLanguage(offered, navigator.languages);
    if (language) connection.send({ type: "prefer", settings: { language } });
  });
}

/** For the first wanted language that is offered at all, the closest in script and then region. */
function bestLanguage(offered: string[], wanted: readonly string[]): string | undefined {
  const localeOf = (name: string) => new Intl.Locale(languageTag(name) ?? "zxx");
  for (const want of wanted.map((name) => localeOf(name).maximize())) {
    const closeness = (name: string) => {
      const written = localeOf(name);
      const { language, script, region } = written.maximize();
      if (language !== want.language) return 0;
      // A file for no region suits a player better than one for another region.
      const nearness = written.region ? (region === want.region ? 3 : 1) : 2;
      return nearness + (script === want.script ? 4 : 0);
    };
    const [best] = [...offered].sort((left, right) => closeness(right) - closeness(left));
    if (best && closeness(best)) return best;
  }
  return undefined;
}
