import type { FromWorker } from "../messages";

export function post(message: FromWorker): void {
  postMessage(message);
}
