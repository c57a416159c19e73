// What a view gives the board: how to draw its grid, and what pressing on it does.
// A mouse, a finger and the keyboard's cursor all arrive here in the same way.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "./frame.js";

export interface Size {
  readonly rows: number;
  readonly cols: number;
  /** For a scene that writes in its cells: their side when there is room, in CSS pixels. */
  readonly roomyCell?: number;
}

/** Where a press or a drag is. */
export interface Spot {
  /** The nearest cell of the grid. */
  cell: Cell;
  /** The exact place, in cells from the top left corner. */
  x: number;
  y: number;
  /** How far away, in cells, a marker may be and still be grabbed. */
  reach: number;
}

/** From a press to its release. */
export interface Stroke {
  /** A quick drag skips cells: `cellsBetween` gives them. */
  move(to: Spot): void;
  end(): void;
  /** Escape was pressed, or a second finger began to pinch. */
  cancel(): void;
}

export interface Scene {
  /** When this changes, the board fits the grid anew. */
  size(): Size;
  /** Draws the board, and the saved picture too. The ground is already drawn. */
  draw(frame: Frame): void;
  /** Begins a stroke. With null, a drag pans the board and a click is a `tap`. */
  press(at: Spot): Stroke | null;
  tap?(cell: Cell): void;
  /** The cell that is pointed at, or null. Answer with `Board.showTip`, now or later. */
  point?(cell: Cell | null): void;
  /** What is in a cell, for a screen reader. */
  describe(cell: Cell): string;
  /** The CSS cursor over this spot; a crosshair by default. */
  cursor?(at: Spot): string;
  /** A key in lower case, with the keyboard's cursor on this cell. Returns whether it was used. */
  key?(key: string, cell: Cell): boolean;
}

export function sameCell(a: Cell | null, b: Cell | null): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

/** The cells of a straight line, without its first. Each touches the one before it. */
export function cellsBetween(from: Cell, to: Cell): Cell[] {
  const down = to[0] - from[0];
  const across = to[1] - from[1];
  const steps = Math.max(Math.abs(down), Math.abs(across));
  const cells: Cell[] = [];
  for (let step = 1; step <= steps; step++) {
    const part = step / steps;
    cells.push([from[0] + Math.round(down * part), from[1] + Math.round(across * part)]);
  }
  return cells;
}
