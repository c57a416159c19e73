// The Flow view: arrows to turn, or a raster to click on.

import type { Scene } from "../board/scene.js";
import { button, hint, row, section } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import type { Fields } from "../shell/fields.js";
import type { GridFiles } from "../shell/files.js";
import type { Keys } from "../shell/keys.js";
import type { SavedFile } from "../shell/save.js";
import { Store } from "../shell/store.js";
import type { Shell, View } from "../shell/view.js";
import { ArrowMode } from "./arrow-mode.js";
import { whirlpools } from "./examples.js";
import { island } from "./island.js";
import { fromLinkData, toLinkData } from "./link-data.js";
import type { Mode } from "./mode.js";
import { RasterMode } from "./raster-mode.js";
import {
  DIRECTIONS,
  fileBytes,
  type FlowState,
  type FlowStore,
  HEIGHTS,
  NO_FILE,
} from "./state.js";

const ISLAND = { seed: 7, point: [70, 238], radius: 6 } as const;
/** Steps share their file, so each counts only a part of it against the memory for undo. */
const STEPS_PER_FILE = 16;

export class FlowView implements View {
  readonly id = "flow";
  readonly title = "Flow";
  readonly history: FlowStore;
  readonly tools = element("div");
  readonly headline = element("div");
  readonly panel: HTMLElement;
  readonly scene: Scene;
  readonly #shell: Shell;
  readonly #arrows: Mode;
  readonly #raster: Mode;
  readonly #controls = element("div");

  constructor(shell: Shell) {
    this.#shell = shell;
    this.history = new Store<FlowState>(
      { ...NO_FILE, map: whirlpools(), moves: 4, snap: true },
      ({ map, file }) => map.cells.length + fileBytes(file) / STEPS_PER_FILE,
    );
    this.#arrows = new ArrowMode(shell, this.history);
    this.#raster = new RasterMode(shell, this.history);
    this.scene = {
      size: () => this.#mode.size(),
      draw: (frame) => this.#mode.draw(frame),
      press: (at) => this.#mode.press(at),
      tap: (cell) => this.#mode.tap?.(cell),
      point: (cell) => {
        const other = this.#mode === this.#arrows ? this.#raster : this.#arrows;
        other.point?.(null);
        this.#mode.point?.(cell);
      },
      describe: (cell) => this.#mode.describe(cell),
      cursor: (at) => this.#mode.cursor?.(at) ?? "crosshair",
      key: (key, cell) => this.#mode.key?.(key, cell) ?? false,
    };
    const examples = row(
      button("Whirlpools", () => this.#load({ map: whirlpools() })),
      button("Island, from heights", () => {
        const { seed, point, radius } = ISLAND;
        this.#load({ file: island(seed), reading: HEIGHTS, point: [...point], radius, snap: true });
      }),
    );
    const formats = hint(
      "Or open, drop or paste flow directions or an elevation model: GeoTIFF, ESRI ASCII, " +
        "NumPy, CSV or arrows as text. Several tiles are one mosaic.",
    );
    this.panel = element("div", {}, this.#controls, section("Examples", examples, formats));
  }

  get keys(): Keys {
    return this.#mode.keys;
  }

  update(): void {
    const mode = this.#mode;
    if (this.tools.firstChild !== mode.tools) {
      this.tools.replaceChildren(mode.tools);
      this.headline.replaceChildren(mode.headline);
      this.#controls.replaceChildren(mode.panel);
      this.scene.point?.(null);
      this.#shell.board.showTip(null);
    }
    mode.update();
  }

  shortcut(key: string): boolean {
    return this.#mode.shortcut?.(key) ?? false;
  }

  toLink(): object | null {
    return toLinkData(this.history.state);
  }

  fromLink(fields: Fields): void {
    this.history.set(fromLinkData(fields));
  }

  async open(files: GridFiles): Promise<void> {
    const { notices, worker } = this.#shell;
    const outcome = await worker.run("openFlow", files);
    if (outcome.kind === "failed") notices.error(outcome.message);
    if (outcome.kind !== "done") return;
    const opened = outcome.value;
    if ("map" in opened) {
      this.#load(opened);
      return;
    }
    this.#load({ file: files, reading: opened.dem ? HEIGHTS : DIRECTIONS });
    if (opened.dem)
      notices.notes(["The values are not direction codes, so they are taken as heights"]);
  }

  gridFile(): SavedFile {
    return this.#mode.gridFile();
  }

  command(): string[] {
    return this.#mode.command();
  }

  get #mode(): Mode {
    return this.history.state.file === null ? this.#arrows : this.#raster;
  }

  #load(change: Partial<FlowState>): void {
    const { board, notices } = this.#shell;
    this.history.set({ ...NO_FILE, ...change });
    notices.clear();
    board.reveal();
  }
}
