import { button, element, FaultLine } from "./dom";
import type { Host } from "./host";

/** Shown while the world is stopped. It goes back to before the failure, and reloads the files. */
export function retryButton(host: Host): HTMLElement {
  const fault = new FaultLine();
  const retry = button("Reload and try again", () => {
    fault.clear();
    host.control("retry").catch((error: unknown) => fault.show(error));
  });
  const root = element("span", { hidden: "" }, retry, fault.element);
  host.connection.on("saves", ({ stopped }) => (root.hidden = !stopped));
  return root;
}
