// The map that Route and Count share. A map is never changed in place.

import type { Cell, Heading } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";

export const MOST_CELLS = 1 << 24;
export const LONGEST_SIDE = 8192;

export const HEADINGS: readonly Heading[] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** The rows and columns of one move, for each of `HEADINGS`. */
export const STEPS: readonly Cell[] = [
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, -1],
];

/** A cell's kind is its place in this list, which is also how a text file writes it. */
export const SYMBOLS = ".#+^↗>↘v↙<↖=:t~";
export const OPEN = 0;
export const WALL = 1;
export const NO_TURN = 2;
/** The arrows follow in the order of `HEADINGS`. */
export const FIRST_ARROW = 3;
export const ROAD = 11;
export const SAND = 12;
export const FOREST = 13;
export const WATER = 14;

export const TERRAINS = [
  { kind: ROAD, name: "road", label: "Road" },
  { kind: SAND, name: "sand", label: "Sand" },
  { kind: FOREST, name: "forest", label: "Forest" },
  { kind: WATER, name: "water", label: "Water" },
] as const;

export type Terrain = (typeof TERRAINS)[number];

export interface GridMap extends Size {
  /** Each cell's kind, row by row. */
  readonly cells: Uint8Array;
  /** On a map of numbers, each cell's weight. Its cells are then only open or walls. */
  readonly weights: Float64Array | null;
}

export function emptyMap({ rows, cols }: Size): GridMap {
  return { rows, cols, cells: new Uint8Array(rows * cols), weights: null };
}

export function fitsPage({ rows, cols }: Size): boolean {
  return rows * cols <= MOST_CELLS && Math.max(rows, cols) <= LONGEST_SIDE;
}

export function indexOf(size: Size, [row, col]: Cell): number {
  return row * size.cols + col;
}

/** The reverse of `indexOf`. */
export function cellAt({ cols }: Size, index: number): Cell {
  return [Math.floor(index / cols), index % cols];
}

export function isOnMap({ rows, cols }: Size, [row, col]: Cell): boolean {
  return row >= 0 && col >= 0 && row < rows && col < cols;
}

export function kindAt(map: GridMap, cell: Cell): number {
  return map.cells[indexOf(map, cell)];
}

export function isArrow(kind: number): boolean {
  return kind >= FIRST_ARROW && kind < FIRST_ARROW + HEADINGS.length;
}

/** The first and the last cell that is no wall, since many maps have walls all round. */
export function openCorners(map: GridMap): { start: Cell; goal: Cell } {
  const { cells } = map;
  const first = cells.findIndex((kind) => kind !== WALL);
  const last = cells.findLastIndex((kind) => kind !== WALL);
  return { start: cellAt(map, Math.max(0, first)), goal: cellAt(map, Math.max(0, last)) };
}

/** The same map if nothing changes. */
export function painted(map: GridMap, cells: readonly Cell[], kind: number): GridMap {
  if (cells.every((cell) => kindAt(map, cell) === kind)) return map;
  const changed = map.cells.slice();
  for (const cell of cells) changed[indexOf(map, cell)] = kind;
  return { ...map, cells: changed };
}

/** Cut or extended at the bottom and the right. New cells are open, and as cheap as any. */
export function resized(map: GridMap, { rows, cols }: Size): GridMap {
  const cells = new Uint8Array(rows * cols);
  const weights = map.weights && new Float64Array(rows * cols).fill(weightRange(map.weights).least);
  for (let row = 0; row < Math.min(rows, map.rows); row++) {
    const begin = row * map.cols;
    const end = begin + Math.min(cols, map.cols);
    cells.set(map.cells.subarray(begin, end), row * cols);
    if (map.weights !== null) weights?.set(map.weights.subarray(begin, end), row * cols);
  }
  return { rows, cols, cells, weights };
}

/** Of the finite weights; 1 if there is none. */
export function weightRange(weights: Float64Array): { least: number; most: number } {
  let least = Infinity;
  let most = 0;
  for (const weight of weights) {
    if (weight < least) least = weight;
    if (weight > most && weight < Infinity) most = weight;
  }
  return least === Infinity ? { least: 1, most: 1 } : { least, most };
}

const knownTerrains = new WeakMap<Uint8Array, Terrain[]>();

export function terrainsIn({ cells }: GridMap): Terrain[] {
  let found = knownTerrains.get(cells);
  if (found === undefined) {
    found = TERRAINS.filter((terrain) => cells.includes(terrain.kind));
    knownTerrains.set(cells, found);
  }
  return found;
}

const CODES = Uint16Array.from(SYMBOLS, (symbol) => symbol.charCodeAt(0));

/** A string of `SYMBOLS` for each row. */
export function toRows({ rows, cols, cells }: GridMap): string[] {
  const decoder = new TextDecoder("utf-16le");
  const codes = new Uint16Array(cols);
  return Array.from({ length: rows }, (_, row) => {
    for (let col = 0; col < cols; col++) codes[col] = CODES[cells[row * cols + col]];
    return decoder.decode(codes);
  });
}

/** The reverse of `toRows`. Null if these are not the rows of a map that the page can hold. */
export function fromRows(lines: readonly string[]): GridMap | null {
  const size = { rows: lines.length, cols: lines.at(0)?.length ?? 0 };
  if (size.cols === 0 || !fitsPage(size)) return null;
  const map = emptyMap(size);
  for (const [row, line] of lines.entries()) {
    if (line.length !== size.cols) return null;
    for (let col = 0; col < size.cols; col++) {
      const kind = SYMBOLS.indexOf(line[col]);
      if (kind < 0) return null;
      map.cells[row * size.cols + col] = kind;
    }
  }
  return map;
}
