// Which part of the grid the board shows. Lengths are CSS pixels from the board's top left.

import type { Cell } from "../../../package/src/index.js";
import type { Placement } from "./frame.js";
import type { Size, Spot } from "./scene.js";

const LARGEST_FITTED_CELL = 72;
const LARGEST_CELL = 120;
/** So much of the grid stays in sight, however far it is panned. */
const KEPT_IN_SIGHT = 60;
/** Round a fitted grid, there is room for a marker on its edge, and if wide for the zoom buttons. */
const NARROW_MARGIN = { x: 10, y: 10 };
const WIDE_MARGIN = { x: 62, y: 28 };
const WIDEST_PHONE = 450;

export class Camera {
  #size: Size = { rows: 1, cols: 1 };
  #width = 1;
  #height = 1;
  #ratio = 1;
  #left = 0;
  #top = 0;
  /** The side of a cell before it is rounded to pixels, so that small zooms add up. */
  #scale = 1;
  #fitted = true;

  get placement(): Placement {
    const snap = (length: number): number => Math.round(length * this.#ratio) / this.#ratio;
    return { left: snap(this.#left), top: snap(this.#top), cell: this.#cell };
  }

  get #cell(): number {
    const pixels = this.#scale * this.#ratio;
    return pixels < 8 ? this.#scale : Math.floor(pixels) / this.#ratio;
  }

  setViewport(width: number, height: number, ratio: number): void {
    this.#width = width;
    this.#height = height;
    this.#ratio = ratio;
    if (this.#fitted) this.fit();
    else this.pan(0, 0);
  }

  /** A grid of another size is fitted. */
  setGrid({ rows, cols, roomyCell }: Size): void {
    const old = this.#size;
    if (rows === old.rows && cols === old.cols && roomyCell === old.roomyCell) return;
    this.#size = { rows, cols, roomyCell };
    this.fit();
  }

  fit(): void {
    this.#scale = this.#fittingScale();
    this.#left = (this.#width - this.#size.cols * this.#cell) / 2;
    this.#top = (this.#height - this.#size.rows * this.#cell) / 2;
    this.#fitted = true;
  }

  pan(dx: number, dy: number): void {
    const keep = (edge: number, extent: number, room: number): number => {
      const kept = Math.min(KEPT_IN_SIGHT, extent);
      return clamp(edge, kept - extent, room - kept);
    };
    this.#left = keep(this.#left + dx, this.#size.cols * this.#cell, this.#width);
    this.#top = keep(this.#top + dy, this.#size.rows * this.#cell, this.#height);
    this.#fitted = false;
  }

  /** The place under x and y stays there. */
  zoom(factor: number, x = this.#width / 2, y = this.#height / 2): void {
    const before = this.#cell;
    this.#scale = clamp(this.#scale * factor, this.#fittingScale() / 2, LARGEST_CELL);
    const growth = this.#cell / before - 1;
    this.pan((this.#left - x) * growth, (this.#top - y) * growth);
  }

  /** Pans just enough to show a cell. */
  reveal([row, col]: Cell): void {
    const cell = this.#cell;
    const x = this.#left + col * cell;
    const y = this.#top + row * cell;
    const dx = clamp(x, 0, this.#width - cell) - x;
    const dy = clamp(y, 0, this.#height - cell) - y;
    if (dx !== 0 || dy !== 0) this.pan(dx, dy);
  }

  /** `reach` is in pixels here. */
  spotAt(pixelX: number, pixelY: number, reach: number): Spot {
    const { left, top, cell } = this.placement;
    const x = (pixelX - left) / cell;
    const y = (pixelY - top) / cell;
    return { cell: this.nearestCell(Math.floor(y), Math.floor(x)), x, y, reach: reach / cell };
  }

  nearestCell(row: number, col: number): Cell {
    return [clamp(row, 0, this.#size.rows - 1), clamp(col, 0, this.#size.cols - 1)];
  }

  isOnGrid({ x, y }: Spot): boolean {
    return x >= 0 && y >= 0 && x < this.#size.cols && y < this.#size.rows;
  }

  #fittingScale(): number {
    const margin = this.#width < WIDEST_PHONE ? NARROW_MARGIN : WIDE_MARGIN;
    const across = Math.max(1, this.#width - 2 * margin.x) / this.#size.cols;
    const down = Math.max(1, this.#height - 2 * margin.y) / this.#size.rows;
    return Math.min(this.#size.roomyCell ?? LARGEST_FITTED_CELL, across, down);
  }
}

function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}
