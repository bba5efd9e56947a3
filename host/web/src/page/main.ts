// The page of a site that `kithost pack --web` wrote.

import type { Translations } from "../../../viewport/src/protocol";
import { byId } from "../../../viewport/src/support";
import { startViewport } from "../../../viewport/src/viewport";
import { say, useTranslations } from "../../../viewport/src/words";
import type { Bytes } from "../messages";
import { Cover, reloadChoice } from "./cover";
import { showFailure } from "./failures";
import { BrowserSaveFiles, download } from "./files";
import { WorkerLink } from "./link";
import { Site, SiteError } from "./site";
import { SaveStore } from "./store";
import { replay } from "./supervisor";

/** index.html chooses these, for what is said before the game has started. */
declare const siteWords: Translations;
useTranslations(siteWords);

const cover = new Cover();

/** So that index.html can speak the player's language at the next visit. */
function rememberLanguage(game: string, { language, languages = [] }: Translations): void {
  try {
    if (language && languages.length > 1) localStorage.setItem(`kithost-language:${game}`, language);
  } catch {
    // The browser's own language is then used.
  }
}

/** From `?seed=N`. */
function givenSeed(): bigint | undefined {
  const digits = new URLSearchParams(location.search).get("seed") ?? "";
  return /^\d{1,20}$/.test(digits) ? BigInt.asUintN(64, BigInt(digits)) : undefined;
}

async function start(): Promise<void> {
  const site = await Site.open();
  if (site.playerVersion !== byId("player").dataset.version) {
    throw new SiteError(say("web.updated"));
  }
  const store = new SaveStore(site.id);
  await Promise.all([site.download((...sizes) => cover.showProgress(...sizes)), store.sync()]);

  const link: WorkerLink = new WorkerLink(site, store, givenSeed(), {
    exported: (bytes) => download(`${site.id}.save`, bytes),
    failed: (failure) => void showFailure(failure, { cover, link, site }),
  });
  const viewport = startViewport(link, new BrowserSaveFiles(site.id, link, store));
  const { connection, assets } = viewport;
  let isWaiting = true;
  const playWhenReady = () => {
    if (!isWaiting || connection.status !== "connected" || !assets.picturesSettled) return;
    isWaiting = false;
    cover.hide();
    link.play();
  };
  connection.on("status", (status) => (isWaiting ||= status === "lost"));
  connection.on("snapshot", playWhenReady);
  connection.on("language", () => rememberLanguage(site.id, connection.state.text ?? {}));
  assets.onProgress(playWhenReady);
  link.start();

  // For the browser's console, and for tests.
  const replayHere = (recording: Bytes) => replay(site.files, recording);
  Object.assign(window, { kithost: { ...viewport, replay: replayHere } });
}

start().catch((error: unknown) => {
  if (error instanceof SiteError) cover.showMessage(error.message, "", [reloadChoice()]);
  else cover.showMessage(say("web.cannot-start-here"), String(error), [reloadChoice()]);
});
