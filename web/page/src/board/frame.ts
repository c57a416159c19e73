// One drawing of a grid. Lengths are CSS pixels, and cell edges lie on the screen's own pixels.

import type { Cell } from "../../../package/src/index.js";
import type { Size } from "./scene.js";
import { currentTheme } from "./theme.js";

/** Where a grid lies on a canvas. */
export interface Placement {
  left: number;
  top: number;
  /** The side of a cell. */
  cell: number;
}

export class Frame {
  readonly context: CanvasRenderingContext2D;
  readonly theme = currentTheme();
  readonly size: Size;
  /** The side of a cell. */
  readonly cell: number;
  /** The screen's pixels in one CSS pixel. */
  readonly ratio: number;
  /** The cells in sight. The ends are exclusive. */
  readonly visible: { firstRow: number; endRow: number; firstCol: number; endCol: number };
  readonly #placement: Placement;

  constructor(context: CanvasRenderingContext2D, size: Size, placement: Placement, ratio: number) {
    const { left, top, cell } = placement;
    this.context = context;
    this.size = size;
    this.cell = cell;
    this.ratio = ratio;
    this.#placement = placement;
    this.visible = {
      firstRow: Math.max(0, Math.floor(-top / cell)),
      endRow: Math.min(size.rows, Math.ceil((context.canvas.height / ratio - top) / cell)),
      firstCol: Math.max(0, Math.floor(-left / cell)),
      endCol: Math.min(size.cols, Math.ceil((context.canvas.width / ratio - left) / cell)),
    };
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
  }

  /** The left edge of a column. */
  x(col: number): number {
    return this.#placement.left + col * this.cell;
  }

  /** The top edge of a row. */
  y(row: number): number {
    return this.#placement.top + row * this.cell;
  }

  centre([row, col]: Cell): [x: number, y: number] {
    return [this.x(col + 0.5), this.y(row + 0.5)];
  }

  /** Fills the canvas, and lays the grid's empty ground on it. */
  drawGround(): void {
    const { context, theme, cell, size } = this;
    context.fillStyle = theme.colour("table");
    context.fillRect(0, 0, context.canvas.width / this.ratio, context.canvas.height / this.ratio);
    context.fillStyle = theme.colour("edge");
    context.fillRect(this.x(0) - 1, this.y(0) - 1, size.cols * cell + 2, size.rows * cell + 2);
    context.fillStyle = theme.colour("ground");
    context.fillRect(this.x(0), this.y(0), size.cols * cell, size.rows * cell);
  }

  /** Fine lines between the cells, if there is room for them. */
  drawGridLines(): void {
    if (this.cell < 7) return;
    const { context } = this;
    const { firstRow, endRow, firstCol, endCol } = this.visible;
    const thickness = Math.max(1, Math.floor(this.ratio)) / this.ratio;
    const width = (endCol - firstCol) * this.cell;
    const height = (endRow - firstRow) * this.cell;
    context.fillStyle = this.theme.colour("ink");
    context.globalAlpha = this.cell < 14 ? 0.045 : 0.07;
    for (let row = Math.max(1, firstRow); row < endRow; row++) {
      context.fillRect(this.x(firstCol), this.y(row), width, thickness);
    }
    for (let col = Math.max(1, firstCol); col < endCol; col++) {
      context.fillRect(this.x(col), this.y(firstRow), thickness, height);
    }
    context.globalAlpha = 1;
  }
}
