// In the worker: heights as a shaded relief.

import type { Raster } from "../../../package/src/index.js";

/** For each cell, its height in the high byte and its light from the north-west in the low one. */
export function reliefOf({ cols, data }: Raster, fate: Uint8Array): Uint16Array {
  const heights = new Float32Array(data.length);
  for (let index = 0; index < data.length; index++) heights[index] = Number(data[index]);
  const slopes = new Float32Array(heights.length);
  const heightOr = (own: number, index: number): number => (fate[index] > 0 ? heights[index] : own);
  let lowest = Infinity;
  let highest = -Infinity;
  let steepness = 0;
  let cells = 0;
  for (let index = 0; index < heights.length; index++) {
    if (fate[index] === 0) continue;
    const own = heights[index];
    const col = index % cols;
    const east = col + 1 < cols ? heightOr(own, index + 1) : own;
    const west = col > 0 ? heightOr(own, index - 1) : own;
    slopes[index] = east - west + heightOr(own, index + cols) - heightOr(own, index - cols);
    lowest = Math.min(lowest, own);
    highest = Math.max(highest, own);
    steepness += Math.abs(slopes[index]);
    cells += 1;
  }
  // Slopes are measured against their mean, so the heights' unit does not matter.
  const usual = (2.5 * steepness) / cells || 1;
  const range = highest - lowest || 1;
  const shades = new Uint16Array(heights.length);
  for (let index = 0; index < heights.length; index++) {
    const slope = slopes[index] / usual;
    const height = (255 * (heights[index] - lowest)) / range;
    const light = 128 + (127 * slope) / Math.sqrt(1 + slope * slope);
    shades[index] = (height << 8) | light;
  }
  return shades;
}
