// In the worker: heights as a shaded relief.

import type { Raster } from "../../../package/src/index.js";

/** Each cell's height and its light from the north-west, both from 0 to 255. */
export interface Relief {
  height: Uint8ClampedArray;
  light: Uint8ClampedArray;
}

export function reliefOf({ rows, cols, data }: Raster, fate: Uint8Array): Relief {
  const heights = new Float32Array(data.length);
  for (let index = 0; index < data.length; index++) heights[index] = Number(data[index]);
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
