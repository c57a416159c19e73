// How paths end, and the cells along one. The library says where each ends; the arrows are followed
// here only to draw the line.

import type { Cell, End } from "../../../package/src/index.js";
import { FIRST_ARROW, type GridMap, indexOf, isArrow, kindAt, STEPS } from "../map/grid-map.js";

/** In the order of the library's `fate` raster, from 1. */
export const ENDS: readonly End[] = ["edge", "pit", "nodata", "loop"];

export const END_WORDS: Readonly<Record<End, string>> = {
  edge: "off the edge",
  pit: "in a pit",
  nodata: "into no data",
  loop: "in a loop",
};

/** Arrows with the library's findings. */
export interface Fates {
  map: GridMap;
  /** 0 for no data, or 1 more than the place in `ENDS`. */
  fate: Uint8Array;
  loops: Cell[][];
}

export function endAt({ map, fate }: Fates, cell: Cell): End | undefined {
  return ENDS[fate[indexOf(map, cell)] - 1];
}

/** Where a cell's arrow points, even off the grid. Null if it has none. */
export function nextCell(map: GridMap, cell: Cell): Cell | null {
  const kind = kindAt(map, cell);
  if (!isArrow(kind)) return null;
  const [down, across] = STEPS[kind - FIRST_ARROW];
  return [cell[0] + down, cell[1] + across];
}

export function isOnMap({ rows, cols }: GridMap, [row, col]: Cell): boolean {
  return row >= 0 && col >= 0 && row < rows && col < cols;
}

/** Up to a cell that has no arrow, lies off the grid, or comes for the second time. */
export function pathFrom(map: GridMap, first: Cell): Cell[] {
  const path = [first];
  const passed = new Set<number>();
  let here: Cell | null = first;
  while (here !== null && isOnMap(map, here) && !passed.has(indexOf(map, here))) {
    passed.add(indexOf(map, here));
    here = nextCell(map, here);
    if (here !== null) path.push(here);
  }
  return path;
}
