// An island's heights, made from a seed.

import { seeded } from "../map/generate.js";
import type { RasterFile } from "./state.js";

const ISLAND = { rows: 300, cols: 440 };
const LATTICE = 64;
const SEA = -9999;

/**
 * The heights as an ESRI ASCII grid of 50 m cells.
 *
 * A link holds only the seed, so this must never change. It uses only arithmetic that every browser
 * rounds in the same way.
 */
export function island(seed: number): RasterFile {
  const { rows, cols } = ISLAND;
  const random = seeded(seed);
  const lattice = Float64Array.from({ length: LATTICE * LATTICE }, () => random(2001) / 1000 - 1);
  const lines = [`ncols ${cols}`, `nrows ${rows}`, "xllcorner 400000", "yllcorner 5000000"];
  lines.push("cellsize 50", `NODATA_value ${SEA}`);
  for (let row = 0; row < rows; row++) {
    const heights = Array.from({ length: cols }, (_, col) => heightAt(lattice, row, col));
    lines.push(heights.join(" "));
  }
  const name = "island.asc";
  return {
    name: [name],
    files: { [name]: new TextEncoder().encode(`${lines.join("\n")}\n`) },
    seed,
  };
}

function heightAt(lattice: Float64Array, row: number, col: number): number {
  const x = (2 * col) / ISLAND.cols - 1;
  const y = (2 * row) / ISLAND.rows - 1;
  let coast = 0;
  let ridges = 0;
  let weight = 1;
  // Each octave is turned, so that the lattice's rows do not show.
  let [u, v] = [col / 85, row / 85];
  for (let octave = 0; octave < 6; octave++) {
    coast += weight * noise(lattice, u + 20, v + 20);
    ridges += weight * Math.abs(noise(lattice, u + 40, v + 7));
    [u, v] = [1.6 * u - 1.2 * v, 1.2 * u + 1.6 * v];
    weight *= 0.48;
  }
  const land = 0.8 - Math.sqrt(x * x + y * y) + 0.16 * coast;
  if (land <= 0) return SEA;
  return Math.round(10 * land * (700 + 1100 * ridges)) / 10;
}

/** The lattice's values, blended smoothly between its points. */
function noise(lattice: Float64Array, x: number, y: number): number {
  const at = (col: number, row: number): number => {
    return lattice[(row & (LATTICE - 1)) * LATTICE + (col & (LATTICE - 1))];
  };
  const blend = (a: number, b: number, part: number): number => {
    return a + (b - a) * part * part * (3 - 2 * part);
  };
  const col = Math.floor(x);
  const row = Math.floor(y);
  const above = blend(at(col, row), at(col + 1, row), x - col);
  const below = blend(at(col, row + 1), at(col + 1, row + 1), x - col);
  return blend(above, below, y - row);
}
