// In the worker: the library's rasters, turned into what is quick to draw.

import type { Cell, Raster } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";
import { type GridMap, indexOf } from "../map/grid-map.js";
import { isOnMap, nextCell } from "./paths.js";

/** More would slow the drawing, and hide the ground. */
const MOST_RIVER_CELLS = 12_000;
const RIVER_SHARE = 0.07;
export const RIVER_WIDTHS = 6;

/** The lines of each width, from the thinnest. A line is the indices of its cells. */
export type Rivers = number[][][];

export function riverLines(map: GridMap, upstream: Uint32Array, cells: number): Rivers {
  const least = riverThreshold(upstream, Math.min(MOST_RIVER_CELLS, cells * RIVER_SHARE));
  const most = upstream.reduce((a, b) => Math.max(a, b), least);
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
      const next = nextCell(map, [Math.floor(index / map.cols), index % map.cols]);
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
  for (const cells of upstream) {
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

/** Each cell's height and its light from the north-west, both from 0 to 255. */
export interface Relief {
  height: Uint8ClampedArray;
  light: Uint8ClampedArray;
}

export function reliefOf({ rows, cols, data }: Raster, fate: Uint8Array): Relief {
  const heights = Float32Array.from(data as ArrayLike<number>, Number);
  const slopes = new Float32Array(heights.length);
  let lowest = Infinity;
  let highest = -Infinity;
  let steepness = 0;
  let cells = 0;
  for (let index = 0; index < heights.length; index++) {
    if (fate[index] === 0) continue;
    const own = heights[index];
    const col = index % cols;
    const beside = (other: number): number => (fate[other] > 0 ? heights[other] : own);
    const east = col + 1 < cols ? beside(index + 1) : own;
    const west = col > 0 ? beside(index - 1) : own;
    slopes[index] = east - west + beside(index + cols) - beside(index - cols);
    lowest = Math.min(lowest, own);
    highest = Math.max(highest, own);
    steepness += Math.abs(slopes[index]);
    cells += 1;
  }
  // Slopes are measured against their mean, so the heights' unit does not matter.
  const usual = (2.5 * steepness) / cells || 1;
  const height = new Uint8ClampedArray(rows * cols);
  const light = new Uint8ClampedArray(rows * cols);
  for (let index = 0; index < heights.length; index++) {
    const slope = slopes[index] / usual;
    height[index] = (255 * (heights[index] - lowest)) / (highest - lowest);
    light[index] = 128 + (127 * slope) / Math.sqrt(1 + slope * slope);
  }
  return { height, light };
}

/** A set of cells. */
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
