// Arrows that are made from a seed.

import type { Cell } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";
import { seeded } from "../map/generate.js";
import {
  cellAt,
  emptyMap,
  FIRST_ARROW,
  fromRows,
  type GridMap,
  indexOf,
  isOnMap,
  STEPS,
} from "../map/grid-map.js";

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
    if (symbol !== " ") settled.push(cellAt(map, index));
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
