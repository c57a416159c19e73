// The keyboard's cursor. Arrows move it, Space or Enter clicks, and Shift with arrows drags.

import type { Cell } from "../../../package/src/index.js";
import { keyName } from "../shell/dom.js";
import type { Spot, Stroke } from "./scene.js";
import type { Surface } from "./surface.js";

export const ZOOM_STEP = 1.5;

const MOVES: Readonly<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -10],
  End: [0, 10],
};

export class KeyboardInput {
  readonly #surface: Surface;
  #last: Cell = [0, 0];
  #stroke: Stroke | null = null;

  constructor(surface: Surface) {
    this.#surface = surface;
    const { canvas } = surface;
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#press(event)) event.preventDefault();
    });
    canvas.addEventListener("keyup", (event) => {
      if (event.key === "Shift" && this.#endStroke()) this.#moveTo(this.#cursor);
    });
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.#moveTo(this.#cursor);
    });
    canvas.addEventListener("blur", () => {
      this.#endStroke();
      surface.pointAt(null, "keyboard");
    });
  }

  cancel(): void {
    this.#stroke?.cancel();
    this.#stroke = null;
  }

  get #cursor(): Cell {
    return this.#surface.camera.nearestCell(...(this.#surface.pointed ?? this.#last));
  }

  #press(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    const { camera, scene } = this.#surface;
    const cursor = this.#cursor;
    const move = MOVES[key];
    if (move !== undefined) {
      if (shiftKey) this.#stroke ??= scene?.press(spotOf(cursor)) ?? null;
      else this.#endStroke();
      const next = camera.nearestCell(cursor[0] + move[0], cursor[1] + move[1]);
      this.#stroke?.move(spotOf(next));
      this.#moveTo(next);
      return true;
    }

    if (key === " " || key === "Enter") this.#click(cursor);
    else if (key === "Escape") this.cancel();
    else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
    else if (key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (key === "0") camera.fit();
    else if (!scene?.key?.(keyName(event), cursor)) return false;
    this.#moveTo(cursor);
    return true;
  }

  #click(cell: Cell): void {
    if (this.#endStroke()) return;
    const { scene } = this.#surface;
    const stroke = scene?.press(spotOf(cell));
    if (stroke) stroke.end();
    else scene?.tap?.(cell);
  }

  /** Returns whether there was one. */
  #endStroke(): boolean {
    const stroke = this.#stroke;
    this.#stroke = null;
    stroke?.end();
    return stroke !== null;
  }

  #moveTo(cell: Cell): void {
    this.#last = cell;
    this.#surface.camera.reveal(cell);
    this.#surface.pointAt(cell, "keyboard", this.#stroke !== null);
    this.#surface.redraw();
  }
}

function spotOf(cell: Cell): Spot {
  return { cell, x: cell[1] + 0.5, y: cell[0] + 0.5, reach: 0 };
}
