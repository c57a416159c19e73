// The buttons at the top of the page, which act on the view that is shown.

import { button, iconOnly } from "./controls.js";
import { element } from "./dom.js";
import { copyButton } from "./save.js";
import type { History } from "./store.js";

const UNDO = "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-4";
const REDO = "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 000 11h4";
const OPEN = "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z";
const SAVE = "M12 4v11M7 10l5 5 5-5M4 20h16";
const LINK =
  "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 016.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 015 12.5L6.5 11";

export interface Handlers {
  undo: () => void;
  redo: () => void;
  open: () => void;
  savePicture: () => void;
  saveGrid: () => void;
  link: () => Promise<string | null>;
}

export class Actions {
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;

  constructor(host: HTMLElement, handlers: Handlers) {
    this.#undo = iconOnly(button("Undo", handlers.undo, UNDO), "Undo (Ctrl+Z)");
    this.#redo = iconOnly(button("Redo", handlers.redo, REDO), "Redo (Ctrl+Shift+Z)");
    const open = button("Open", handlers.open, OPEN);
    open.title = "Open a file. You can also drop or paste one.";

    const menu = element(
      "div",
      { class: "menu", popover: "" },
      button("Save the picture", handlers.savePicture),
      button("Save the grid", handlers.saveGrid),
    );
    menu.addEventListener("click", () => menu.hidePopover());
    const save = button("Save", () => placeUnder(menu, save), SAVE);
    save.popoverTargetElement = menu;

    const link = copyButton("Copy link", handlers.link, LINK);
    host.append(this.#undo, this.#redo, open, save, menu, link);
    for (const each of host.querySelectorAll("button")) each.classList.add("plain");
  }

  show(history: History): void {
    // Unlike `disabled`, this lets a button keep the focus when the last step is undone.
    this.#undo.setAttribute("aria-disabled", String(!history.canUndo));
    this.#redo.setAttribute("aria-disabled", String(!history.canRedo));
  }
}

function placeUnder(menu: HTMLElement, opener: HTMLElement): void {
  const box = opener.getBoundingClientRect();
  menu.style.top = `${String(box.bottom + 4)}px`;
  menu.style.right = `${String(document.documentElement.clientWidth - box.right)}px`;
}
