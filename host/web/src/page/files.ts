import type { SaveFiles } from "../../../viewport/src/menus/saves";
import type { Save } from "../../../viewport/src/protocol";
import { element } from "../../../viewport/src/support";
import { say } from "../../../viewport/src/words";
import type { Bytes } from "../messages";
import type { WorkerLink } from "./link";
import type { SaveStore } from "./store";

/** The worker's memory must hold a save several times over. */
const LARGEST_SAVE_BYTES = 256 * 2 ** 20;

export function download(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Moves saves between the browser's storage and the player's own files. */
export class BrowserSaveFiles implements SaveFiles {
  private readonly picker = Object.assign(element("input"), { type: "file", hidden: true });

  constructor(
    private readonly gameId: string,
    private readonly link: WorkerLink,
    private readonly store: SaveStore,
  ) {
    document.body.append(this.picker);
  }

  download(save?: Save): void {
    if (!save) return this.link.post({ type: "export" });
    const suffix = save.kind === "backup" ? ".backup.save" : ".save";
    const entry = this.store.entries.get(save.slot + suffix);
    if (entry) download(`${this.gameId}-${save.slot}.save`, entry.bytes);
  }

  upload(load: (slot: string) => Promise<boolean>): void {
    this.picker.onchange = () => {
      const file = this.picker.files?.[0];
      this.picker.value = "";
      if (file) void this.loadFile(file, load);
    };
    this.picker.click();
  }

  showLicences(): void {
    window.open("licences.txt", "_blank", "noopener");
  }

  private async loadFile(file: File, load: (slot: string) => Promise<boolean>): Promise<void> {
    const { link, store } = this;
    if (file.size > LARGEST_SAVE_BYTES) {
      return link.tell("not-loaded", say("web.file-too-large"));
    }
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) return link.tell("not-loaded", say("web.file-unreadable"));
    let number = 1;
    while (store.entries.has(`file-${number}.save`)) number++;
    const slot = `file-${number}`;
    link.post({ type: "store", name: `${slot}.save`, bytes: new Uint8Array(buffer) });
    if (!(await load(slot))) link.post({ type: "store", name: `${slot}.save` });
  }
}
