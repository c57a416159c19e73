// A colour for each cell, kept as an image with one pixel to a cell. Drawing it is one call,
// however many cells there are.

import type { Frame } from "./frame.js";

export class CellImage {
  readonly #canvas = document.createElement("canvas");
  #sources: readonly unknown[] = [];

  /**
   * `fill` writes the pixels row by row, from `Theme.pixel` or `Theme.ramp`; 0 is transparent.
   * It is called again only when the theme, the size or one of `sources` is another.
   */
  draw(frame: Frame, sources: readonly unknown[], fill: (pixels: Uint32Array) => void): void {
    const { rows, cols } = frame.size;
    const all = [frame.theme, rows, cols, ...sources];
    if (all.length !== this.#sources.length || all.some((each, at) => each !== this.#sources[at])) {
      const image = new ImageData(cols, rows);
      fill(new Uint32Array(image.data.buffer));
      if (this.#canvas.width !== cols) this.#canvas.width = cols;
      if (this.#canvas.height !== rows) this.#canvas.height = rows;
      this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
      this.#sources = all;
    }

    const { context, cell } = frame;
    const { firstRow, endRow, firstCol, endCol } = frame.visible;
    const width = endCol - firstCol;
    const height = endRow - firstRow;
    if (width <= 0 || height <= 0) return;
    // Where cells are finer than pixels, averaging keeps thin walls in sight.
    context.imageSmoothingEnabled = cell * frame.ratio < 1;
    context.imageSmoothingQuality = "medium";
    const [x, y] = [frame.x(firstCol), frame.y(firstRow)];
    const source = [firstCol, firstRow, width, height] as const;
    context.drawImage(this.#canvas, ...source, x, y, width * cell, height * cell);
  }
}
