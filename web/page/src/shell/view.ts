// How a view plugs in.
//
// 1. Write a function from `Shell` to `View`, and add it to the list in `../views.ts`.
// 2. Keep all that the user can change in a `Store`. The shell then gives it undo, keeps it in the
//    link, redraws the board and refreshes the command whenever it changes.
// 3. Call the library only in tasks, listed in `../worker/tasks.ts`, through `shell.worker`.
// 4. Put its styles in a CSS file beside `index.html`, imported by `page.css`.

import type { Board } from "../board/board.js";
import type { Scene } from "../board/scene.js";
import type { WorkerClient } from "../worker/client.js";
import type { Fields } from "./fields.js";
import type { GridFiles } from "./files.js";
import type { Keys } from "./keys.js";
import type { Notices } from "./notices.js";
import type { SavedFile } from "./save.js";
import type { History } from "./store.js";

/** What the shell does for a view. */
export interface Shell {
  readonly board: Board;
  /** Runs tasks off the main thread, with the busy sign and the Stop button. */
  readonly worker: WorkerClient;
  readonly notices: Notices;
  /** Has a screen reader say this, once it has stopped changing. */
  announce(text: string): void;
  /** Shows the command anew, for a view whose command depends on its answer. */
  showCommand(): void;
}

export interface View {
  /** Its name in links, which can never change. It is also the body's `data-view`. */
  readonly id: string;
  readonly title: string;
  /** Its store. Views may share one. */
  readonly history: History;
  readonly scene: Scene;

  /** Above the board: usually a `Toolbar`'s element. */
  readonly tools: HTMLElement;
  /** The answer and the main control. On a phone they lie just under the board. */
  readonly headline: HTMLElement;
  /** The other controls, as `section`s and `folded`s. */
  readonly panel: HTMLElement;
  readonly keys: Keys;

  /** Brings the controls and the answer up to date: when it is shown, and at each change then. */
  update(): void;
  /** A key with no modifier, pressed outside a text field. Returns whether it was used. */
  shortcut?(key: string): boolean;

  /** Its state as JSON data, or null if that is surely too large for a link. */
  toLink(): object | null;
  /** Sets the store from a link. Every field is read before anything is changed. */
  fromLink(fields: Fields): void;
  /** Opens what was picked, dropped or pasted, and shows any error or note. */
  open(files: GridFiles): Promise<void>;
  /** The grid, as a file that the command reads. */
  gridFile(): SavedFile;
  /** The words after `gridway` that give the same answer on that file, unquoted. */
  command(): string[];
}
