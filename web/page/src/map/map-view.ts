// What Route and Count have in common as views.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import type { Scene } from "../board/scene.js";
import { optionWords } from "../shell/command.js";
import type { Fields } from "../shell/fields.js";
import type { GridFiles } from "../shell/files.js";
import type { Keys } from "../shell/keys.js";
import { tipCard } from "../shell/readout.js";
import type { SavedFile } from "../shell/save.js";
import { Store } from "../shell/store.js";
import type { Shell } from "../shell/view.js";
import { MapDrawing } from "./drawing.js";
import { MapEditor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { FileControls } from "./file-controls.js";
import { gridFile, gridFileName } from "./grid-file.js";
import { fromLinkData, toLinkData } from "./link-data.js";
import { MapControls } from "./map-controls.js";
import { RuleControls } from "./rule-controls.js";
import type { MapStore } from "./state.js";

export function mapStore(): MapStore {
  return new Store(EXAMPLES[0].make(), (state) => state.map.cells.length);
}

export abstract class MapView {
  abstract readonly id: string;
  readonly history: MapStore;
  readonly tools: HTMLElement;
  readonly keys: Keys;
  readonly scene: Scene;
  protected readonly shell: Shell;
  protected readonly rules: RuleControls;
  protected readonly maps: MapControls;
  protected readonly file: FileControls;
  protected readonly drawing = new MapDrawing();
  readonly #editor: MapEditor;

  constructor(shell: Shell, store: MapStore, editing: { withStops: boolean }) {
    const editor = new MapEditor(store, editing);
    this.shell = shell;
    this.history = store;
    this.rules = new RuleControls(store);
    this.file = new FileControls(store, shell);
    this.maps = new MapControls(store, shell, () => this.file.close());
    this.tools = editor.toolbar.element;
    this.keys = editor.keys;
    this.#editor = editor;
    this.scene = {
      size: () => store.state.map,
      draw: (frame) => this.draw(frame),
      point: (cell) => this.point(cell),
      press: (at) => editor.press(at),
      cursor: (at) => editor.cursor(at),
      key: (key, cell) => editor.key(key, cell),
      describe: (cell) => editor.describe(cell),
    };
  }

  protected abstract draw(frame: Frame): void;
  protected abstract point(cell: Cell | null): void;
  /** Asks the library about the store's state. */
  protected abstract ask(): void;
  /** The library's options that decide the answer. */
  protected abstract options(): object;

  update(): void {
    this.#editor.update();
    this.rules.update();
    this.maps.update();
    this.ask();
  }

  shortcut(key: string): boolean {
    return this.#editor.toolbar.shortcut(key);
  }

  toLink(): object | null {
    return toLinkData(this.history.state);
  }

  fromLink(fields: Fields): void {
    this.history.set(fromLinkData(fields));
    this.file.close();
  }

  open(files: GridFiles): Promise<void> {
    return this.file.open(files);
  }

  gridFile(): SavedFile {
    return gridFile(this.history.state);
  }

  command(): string[] {
    return [this.id, gridFileName(this.history.state.map), ...optionWords(this.options())];
  }

  protected showTip(cell: Cell, content: readonly HTMLElement[], spoken?: string): void {
    this.shell.board.showTip(tipCard(cell, this.#editor.describe(cell), content, spoken));
  }
}
