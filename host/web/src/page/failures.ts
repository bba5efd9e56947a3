import { say } from "../../../viewport/src/words";
import type { Running } from "../messages";
import { reloadChoice } from "./cover";
import type { Choice, Cover } from "./cover";
import { download } from "./files";
import type { WorkerLink } from "./link";
import type { Site } from "./site";
import { replay } from "./supervisor";
import type { Failure } from "./supervisor";

/** Tells the player why the game has ended, and offers to go on. */
export async function showFailure(
  failure: Failure,
  { cover, link, site }: { cover: Cover; link: WorkerLink; site: Site },
): Promise<void> {
  if (failure.type === "failed") {
    const details = failure.diagnostics.join("\n");
    return cover.showMessage(say("web.cannot-start"), details, [reloadChoice()]);
  }
  let hasGoneOn = false;
  const goOn = () => {
    hasGoneOn = true;
    cover.showMessage(say("web.starting"));
    link.start();
  };
  const show = (running: Running | undefined) => {
    const choices: Choice[] = [{ text: say("web.go-on"), run: goOn }];
    const recording = link.recording(running?.tick ?? link.tick, "failed");
    if (recording) {
      const run = () => download(`${site.id}-crash.replay`, recording);
      choices.push({ text: say("web.download-replay"), run });
    }
    const text = running
      ? say(failure.type === "hung" ? "web.kit-hung" : "web.kit-crashed", { kit: running.kit })
      : say(failure.type === "hung" ? "web.hung" : "web.crashed");
    const place = running && `in ${running.what} ${running.name} at tick ${running.tick}`;
    const reason = failure.type === "crashed" && failure.reason;
    cover.showMessage(text, [place, reason].filter(Boolean).join("\n"), choices);
  };
  show(failure.running);

  // A worker that hung in a tick cannot say where. A replay does the same again, and is traced.
  const recording = link.recording(link.tick, "finished");
  if (failure.type !== "hung" || failure.running || !recording) return;
  const again = await replay(site.files, recording, true);
  if (again.type === "hung" && !hasGoneOn) show(again.running);
}
