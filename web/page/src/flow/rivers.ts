// In the worker: the largest streams of a raster, as lines to draw.

import { cellAt, type GridMap, indexOf, isOnMap } from "../map/grid-map.js";
import { nextCell } from "./paths.js";

/** More would slow the drawing, and hide the ground. */
const USUAL_RIVER_CELLS = 12_000;
/** On a large raster, the rivers may together be so many times as long as its side. */
const SIDES_OF_RIVER = 12;
const RIVER_SHARE = 0.07;
const RIVER_WIDTHS = 6;

/** The lines of each width, from the thinnest. A line is the indices of its cells. */
export type Rivers = number[][][];

export function riverLines(map: GridMap, upstream: Uint32Array, cells: number): Rivers {
  const longest = Math.max(USUAL_RIVER_CELLS, SIDES_OF_RIVER * Math.sqrt(cells));
  const least = riverThreshold(upstream, Math.min(longest, cells * RIVER_SHARE));
  let most = least;
  for (let index = 0; index < upstream.length; index++) most = Math.max(most, upstream[index]);
  const scale = RIVER_WIDTHS / Math.log((most + 1) / least);
  const widthAt = (index: number): number => Math.floor(Math.log(upstream[index] / least) * scale);
  const rivers: Rivers = Array.from({ length: RIVER_WIDTHS }, () => []);
  const drawn = new Uint8Array(upstream.length);
  for (let first = 0; first < upstream.length; first++) {
    if (upstream[first] < least || drawn[first] === 1) continue;
    const width = widthAt(first);
    const line = [first];
    let index = first;
    while (drawn[index] === 0 && widthAt(index) === width) {
      drawn[index] = 1;
      const next = nextCell(map, cellAt(map, index));
      if (next === null || !isOnMap(map, next)) break;
      index = indexOf(map, next);
      line.push(index);
    }
    rivers[width].push(line);
  }
  return rivers;
}

/** An accumulation that no more than so many cells reach. */
function riverThreshold(upstream: Uint32Array, wanted: number): number {
  // Four classes to each doubling.
  const counts = new Uint32Array(4 * 33);
  for (let index = 0; index < upstream.length; index++) {
    const cells = upstream[index];
    if (cells > 1) counts[Math.floor(4 * Math.log2(cells))] += 1;
  }
  let level = counts.length - 1;
  let reached = 0;
  while (level > 4 && reached + counts[level - 1] <= wanted) {
    level -= 1;
    reached += counts[level];
  }
  return 2 ** (level / 4);
}
