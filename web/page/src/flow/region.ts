// In the worker: a set of cells, in a form that is quick to fill and to outline.

import type { Cell } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";

export interface Region {
  /** Each run of cells in a row: the row, its first column and its length. */
  runs: [row: number, col: number, length: number][];
  /** The cells whose top side is on the border. Its other sides are the runs' ends. */
  tops: Cell[];
}

export function regionOf(inside: Uint32Array, { rows, cols }: Size): Region {
  const region: Region = { runs: [], tops: [] };
  for (let row = 0; row <= rows; row++) {
    let length = 0;
    for (let col = 0; col <= cols; col++) {
      const index = row * cols + col;
      const here = row < rows && col < cols && inside[index] > 0;
      const above = row > 0 && col < cols && inside[index - cols] > 0;
      if (here !== above) region.tops.push([row, col]);
      if (here) {
        length += 1;
      } else if (length > 0) {
        region.runs.push([row, col - length, length]);
        length = 0;
      }
    }
  }
  return region;
}
