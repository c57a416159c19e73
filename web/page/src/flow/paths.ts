// How paths end, and the cells along one. The library says where each ends; the arrows are followed
// here only to draw the line.

import type { Cell, End } from "../../../package/src/index.js";
import {
  FIRST_ARROW,
  type GridMap,
  indexOf,
  isArrow,
  isOnMap,
  kindAt,
  STEPS,
} from "../map/grid-map.js";

/** In the order of the library's `fate` raster, from 1. */
export const ENDS: readonly End[] = ["edge", "pit", "nodata", "loop"];

export function fateCode(end: End): number {
  return ENDS.indexOf(end) + 1;
}

/** Arrows with the library's findings. */
export interface Fates {
  map: GridMap;
  /** Each cell's `fateCode`, or 0 for no data. */
  fate: Uint8Array;
  loops: Cell[][];
}

export function endAt({ map, fate }: Pick<Fates, "map" | "fate">, cell: Cell): End | undefined {
  return ENDS[fate[indexOf(map, cell)] - 1];
}

/** Where a cell's arrow points, even off the grid. Null if it has none. */
export function nextCell(map: GridMap, cell: Cell): Cell | null {
  const kind = kindAt(map, cell);
  if (!isArrow(kind)) return null;
  const [down, across] = STEPS[kind - FIRST_ARROW];
  return [cell[0] + down, cell[1] + across];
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
