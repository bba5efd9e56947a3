import { element, Rows, setText } from "./dom";
import type { Row } from "./dom";
import { Filter } from "./filter";
import type { ExplainedLine, Host } from "./host";
import { Poll } from "./poll";
import type { Pane } from "./poll";

const MOST_LINES = 300;
const UNLISTED =
  "A rule that is not listed has not been tried. Its trigger has not come, its `match` did not " +
  "fit, or nothing that it is `on` is in a running scene. The Events tab shows what did come.";

/** Why each rule did or did not fire, in the order of the files. */
export function rulesPane(host: Host): Pane {
  const list = element("div", { role: "list", "aria-label": "Rules that were tried" });
  const rows = new Rows<ExplainedLine>(list, placeOf, lineRow);
  const poll = new Poll(async () => {
    const lines = (await host.inspect("explanations")).filter((line) =>
      filter.passes([placeOf(line), ...line.latest.map(({ message }) => message)].join(" ")),
    );
    rows.update(lines.slice(0, MOST_LINES));
    const more = lines.length - MOST_LINES;
    setText(note, more > 0 ? `Use the filter to see the other ${more}.` : UNLISTED);
  });
  const filter = new Filter("Filter rules", () => poll.hurry());
  const note = element("p", { class: "in-empty" });
  const bar = element("div", { class: "in-bar" }, filter.element);
  const body = element("div", { class: "in-scroll" }, list, note);
  return { element: element("div", {}, bar, body), polls: [poll] };
}

function placeOf({ file, line }: ExplainedLine): string {
  return line ? `${file}:${line}` : "(no file)";
}

function lineRow(first: ExplainedLine): Row<ExplainedLine> {
  const place = element("span", { class: "in-name" }, placeOf(first));
  const count = element("span", { class: "in-badge" });
  const messages = element("pre");
  const heading = element("div", {}, place, " ", count);
  return {
    element: element("div", { role: "listitem", class: "in-rule" }, heading, messages),
    update(line) {
      setText(count, line.count > 1 ? `×${line.count}` : "");
      const lines = line.latest.map(({ tick, message }) => `tick ${tick}: ${message}`);
      setText(messages, lines.join("\n"));
    },
  };
}
