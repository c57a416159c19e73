// Files that come in by the button, by a drop or by pasting. They are passed on as bytes.

import { element, takesText } from "./dom.js";
import type { GridFiles } from "./files.js";
import type { Notices } from "./notices.js";

const MOST_BYTES = 512 << 20;
/** Files that name others, and so come before them. */
const LEADING = /\.(ya?ml|vrt)$/i;
/** Files that only describe another. */
const COMPANION = /\.(prj|aux\.xml|msk|ovr|wld|tfw|tifw|tiffw|pgw|pngw|bpw|bmpw)$/i;

export class Opener {
  readonly #picker = element("input", { type: "file", multiple: "", hidden: "" });
  readonly #notices: Notices;
  readonly #onOpen: (files: GridFiles) => Promise<void>;

  constructor(notices: Notices, onOpen: (files: GridFiles) => Promise<void>) {
    this.#notices = notices;
    this.#onOpen = onOpen;
    document.body.append(this.#picker);
    this.#picker.addEventListener("change", () => {
      void this.#open([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    document.addEventListener("paste", (event) => this.#paste(event));
    this.#listenForDrops();
  }

  pick(): void {
    this.#picker.click();
  }

  #listenForDrops(): void {
    const { classList } = document.body;
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      classList.add("dropping");
    });
    document.addEventListener("dragleave", (event) => {
      if (event.relatedTarget === null) classList.remove("dropping");
    });
    document.addEventListener("drop", (event) => {
      classList.remove("dropping");
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void this.#open(files);
    });
  }

  #paste(event: ClipboardEvent): void {
    if (event.clipboardData === null || takesText(event.target)) return;
    event.preventDefault();
    // A spreadsheet offers its cells both as text and as a picture of them.
    const text = event.clipboardData.getData("text/plain");
    const files = [...event.clipboardData.files];
    const namesFiles = files.some((file) => text.includes(file.name));
    if (text.trim() === "" || namesFiles) void this.#open(files);
    else void this.#open([new File([text], "pasted text")]);
  }

  async #open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      this.#notices.error("The page opens up to 512 MiB. The gridway command takes larger files.");
      return;
    }
    const twice = files.find((file, index) => {
      return files.findIndex((other) => other.name === file.name) < index;
    });
    if (twice !== undefined) {
      this.#notices.error(`Two of the files are named ${twice.name}. Rename one of them.`);
      return;
    }
    const contents: [string, Uint8Array<ArrayBuffer>][] = [];
    for (const file of files) {
      try {
        contents.push([file.name, new Uint8Array(await file.arrayBuffer())]);
      } catch {
        this.#notices.error(`${file.name} cannot be read. If it is a folder, open its files.`);
        return;
      }
    }
    this.#notices.clear();
    await this.#onOpen({ name: gridNames(files), files: Object.fromEntries(contents) });
  }
}

/** Those of the files that are to be read. Several are the tiles of a mosaic. */
function gridNames(files: readonly File[]): string[] {
  const names = files.map((file) => file.name);
  const leading = names.filter((name) => LEADING.test(name));
  if (leading.length > 0) return leading;
  const grids = names.filter((name) => !COMPANION.test(name));
  return grids.length > 0 ? grids : names;
}
