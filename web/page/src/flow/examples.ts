// Arrows and heights that are made from a seed.

import type { Cell } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";
import { seeded } from "../map/generate.js";
import { emptyMap, FIRST_ARROW, fromRows, type GridMap, indexOf, STEPS } from "../map/grid-map.js";
import { isOnMap } from "./paths.js";
import type { RasterFile } from "./state.js";

/** Where paths end. The blanks are filled with arrows that lead to these. */
const OUTLETS = [
  "              ^       ",
  "                      ",
  "    >>>v              ",
  "   >^  >v            >",
  "   ^    v             ",
  "   ^<  v<             ",
  "    ^<<<      .       ",
  "                      ",
  "                      ",
  "                      ",
  "       ##        >>v  ",
  "<     ####       ^ v  ",
  "      ###        ^<<  ",
  "                      ",
  "                      ",
];

/** Arrows with every kind of end: two loops, a pit, a lake of no data and three ways out. */
export function whirlpools(): GridMap {
  const map = fromRows(OUTLETS.map((line) => line.replaceAll(" ", ".")));
  if (map === null) throw new Error("the example is no map");
  const symbols = [...OUTLETS.join("")];
  const settled: Cell[] = [];
  for (const [index, symbol] of symbols.entries()) {
    if (symbol !== " ") settled.push([Math.floor(index / map.cols), index % map.cols]);
  }
  const random = seeded(5);
  // Each pass points blanks at cells that already lead somewhere, so the basins grow outward.
  while (symbols.includes(" ")) {
    for (const [row, col] of [...settled]) {
      const heading = 2 * random(4);
      const from: Cell = [row - STEPS[heading][0], col - STEPS[heading][1]];
      if (!isOnMap(map, from) || symbols[indexOf(map, from)] !== " ") continue;
      symbols[indexOf(map, from)] = "*";
      map.cells[indexOf(map, from)] = FIRST_ARROW + heading;
      settled.push(from);
    }
  }
  return map;
}

export function randomArrows(size: Size, moves: 4 | 8, seed: number): GridMap {
  const random = seeded(seed);
  const map = emptyMap(size);
  return { ...map, cells: map.cells.map(() => FIRST_ARROW + (8 / moves) * random(moves)) };
}

const ISLAND = { rows: 300, cols: 440 };
const LATTICE = 64;
const SEA = -9999;

/**
 * An island's heights as an ESRI ASCII grid of 50 m cells.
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
  const encoder = new TextEncoder();
  const name = "island.asc";
  return { name, files: { [name]: encoder.encode(`${lines.join("\n")}\n`) }, seed };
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
