// The examples of Route and Count.

import { blocks, landscape } from "./generate.js";
import { fromRows, type GridMap } from "./grid-map.js";
import { type MapState, PLAIN_SETTINGS } from "./state.js";

export interface Example {
  title: string;
  make: () => MapState;
}

/** The short way winds through the lanes. As turns get dearer, three longer ways win in turn. */
const OLD_TOWN = `
  ..............................
  .##.#..####.##.######..##.##..
  ....#.........................
  ..#....######.#...#........##.
  ..#....######.#...#........##.
  ..#.##........................
  .......#.######...###...#####.
  .##.#..#......................
  .##.#..#......##...#.##..###..
  .##.......#........#..........
  .......##.#.#...##.....#.####.
  .###........#.#.##.##..#......
  ......#####.#.#...........##..
  .####.......#.#.####..#.#.....
  ......##.#....#.####..#.#.....
  .####.##.#..#...........#..##.
  ......##....#.#.###..##.......
  .##...##.##...#............##.
  ....................###.##....
  ..###..##..#######..###.##....
  ..............................`;

const WAREHOUSE = `
  ###########################
  #....>.....>.....>.....>..#
  #.##.##.##.##.##.##.##.##.#
  #^##v##^##v##^##v##^##v##^#
  #.##.##.##.##.##.##.##.##.#
  #.##.##.##.##.##.##.##.##.#
  #.##.##.##.##.##.##.##.##.#
  #.........+..+..+.........#
  #.##.##.##.##.##.##.##.##.#
  #.##.##.##.##.##.##.##.##.#
  #.##.##.##.##.##.##.##.##.#
  #^##v##^##v##^##v##^##v##^#
  #.##.##.##.##.##.##.##.##.#
  #..<.....<.....<.....<....#
  #.........................#
  #.........................#
  ###########################`;

const FLYOVERS = `
  .....................
  .....................
  ..##.......+.........
  ..##.......+...###...
  ......##...+...###...
  ......##...+.........
  ...........+.........
  ..++++++..###........
  ..........###..++++..
  ..........###........
  ....###..............
  ....###..+.....##....
  .........+.....##....
  .........+...........
  .....................`;

function drawn(text: string): GridMap {
  const map = fromRows(text.trim().split(/\s+/));
  if (map === null) throw new Error("an example is not a map");
  return map;
}

const PLAIN = { ...PLAIN_SETTINGS, stops: [] };

export const EXAMPLES: readonly Example[] = [
  {
    title: "Old town",
    make: () => ({ ...PLAIN, map: drawn(OLD_TOWN), start: [2, 2], goal: [18, 27], turn: 1 }),
  },
  {
    title: "Warehouse",
    make: () => ({
      ...PLAIN,
      map: drawn(WAREHOUSE),
      start: [15, 2],
      goal: [15, 24],
      stops: [
        [4, 22],
        [9, 7],
        [5, 10],
        [10, 16],
        [4, 1],
      ],
      anyOrder: true,
      oneWay: true,
      maxAngle: 90,
      turn: 2,
      compare: false,
    }),
  },
  {
    title: "Lakes",
    make: () => ({
      ...PLAIN,
      map: landscape({ rows: 32, cols: 46 }, 11),
      start: [3, 3],
      goal: [28, 42],
      moves: 8,
      turn: 6,
    }),
  },
  {
    title: "Flyovers",
    make: () => ({ ...PLAIN, map: drawn(FLYOVERS), start: [0, 0], goal: [14, 20], turn: 1 }),
  },
  {
    title: "City, 512 × 512",
    make: () => ({
      ...PLAIN,
      map: blocks({ rows: 512, cols: 512 }, 1),
      start: [40, 46],
      goal: [470, 481],
      turn: 5,
    }),
  },
];
