// Draws arrows in the colours of their fates, with the loops and one cell's path.

import type { Cell } from "../../../package/src/index.js";
import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { DETAIL, strokePath, traceArrow, traceLine } from "../board/shapes.js";
import { FIRST_ARROW, type GridMap, isArrow, isOnMap, kindAt, STEPS } from "../map/grid-map.js";
import { ENDS, type Fates, pathFrom } from "./paths.js";
import { NO_DATA, PIT } from "./state.js";

export class ArrowDrawing {
  readonly #image = new CellImage();

  /** While the user paints, `fates` may be a moment older than `map`. */
  draw(frame: Frame, map: GridMap, fates: Fates | null, pointed: Cell | null): void {
    this.#image.draw(frame, [map, fates], (pixels) => {
      const palette = [0, ...ENDS.map((end) => frame.theme.pixel(`fate-${end}`))];
      const noData = frame.theme.pixel("wall");
      for (let index = 0; index < pixels.length; index++) {
        pixels[index] = map.cells[index] === NO_DATA ? noData : palette[fates?.fate[index] ?? 0];
      }
    });
    frame.drawGridLines();
    if (fates !== null && frame.cell >= 3) drawLoops(frame, fates.loops);
    if (pointed !== null && isOnMap(map, pointed)) drawPath(frame, map, pointed);
    if (frame.cell >= DETAIL) drawArrows(frame, map, 0.85);
  }
}

/** A band under the arrows, which stay legible on it. */
function bandWidth(frame: Frame): number {
  return Math.max(2, frame.cell * 0.62);
}

function drawLoops(frame: Frame, loops: readonly Cell[][]): void {
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  const inSight = ([row, col]: Cell): boolean => {
    return row >= firstRow && row < endRow && col >= firstCol && col < endCol;
  };
  for (const loop of loops) {
    if (!loop.some(inSight)) continue;
    traceLine(frame, loop);
    frame.context.closePath();
    strokePath(frame, "loop", bandWidth(frame));
  }
}

function drawPath(frame: Frame, map: GridMap, first: Cell): void {
  if (kindAt(map, first) === NO_DATA) return;
  // With its first cell twice, even a pit's path is a dot.
  traceLine(frame, [first, ...pathFrom(map, first)]);
  strokePath(frame, "start", bandWidth(frame) + 3);
  strokePath(frame, "ground", bandWidth(frame) - 1);
}

/** The arrows and the pits that are in sight. */
export function drawArrows(frame: Frame, map: GridMap, opacity: number): void {
  const { context } = frame;
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  context.globalAlpha = opacity;
  for (let row = firstRow; row < endRow; row++) {
    for (let col = firstCol; col < endCol; col++) {
      const kind = map.cells[row * map.cols + col];
      context.beginPath();
      if (isArrow(kind)) traceArrow(frame, [row, col], ...STEPS[kind - FIRST_ARROW]);
      if (kind === PIT) context.arc(...frame.centre([row, col]), frame.cell * 0.16, 0, 2 * Math.PI);
      strokePath(frame, "ink", Math.max(1.1, frame.cell * 0.05));
    }
  }
  context.globalAlpha = 1;
}
