// In the worker: maps on their way from files, and on their way to the library.

import type { Cell, Grid, Rules } from "../../../package/src/index.js";
import { readMap, show, type Shown } from "../../../package/src/internal.js";
import type { Size } from "../board/scene.js";
import { type GridFiles, titleOf } from "../shell/files.js";
import type { TaskContext } from "../worker/protocol.js";
import {
  fitsPage,
  fromRows,
  type GridMap,
  LONGEST_SIDE,
  MOST_CELLS,
  OPEN,
  SYMBOLS,
  TERRAINS,
  toRows,
  WALL,
  weightRange,
} from "./grid-map.js";

export function libraryGrid(map: GridMap): Grid {
  if (map.weights === null) return toRows(map);
  const data = map.weights.map((weight, index) => (map.cells[index] === WALL ? NaN : weight));
  return { rows: map.rows, cols: map.cols, data };
}

/** What the user may say about a file. With no `weighted`, the page works that out. */
export type Reading = Pick<
  Rules,
  "weighted" | "classCosts" | "nodata" | "wall" | "open" | "straight" | "header" | "unknown"
>;

export interface MapRequest {
  files: GridFiles;
  reading: Reading;
}

export interface OpenedMap {
  map: GridMap;
  starts: Cell[];
  goals: Cell[];
}

/** A file's cells, unless they are too many for the page. */
export function showFitting(files: GridFiles, { nodata, header }: Reading = {}): Shown {
  const shown = show(files, { nodata, header, onNote: () => undefined });
  requireFitting(files, shown);
  return shown;
}

export function requireFitting(files: GridFiles, size: Size): void {
  if (fitsPage(size)) return;
  throw new Error(
    `${titleOf(files)} has ${size.rows} × ${size.cols} cells. The page takes up to ` +
      `${MOST_CELLS.toLocaleString("en")}, and ${LONGEST_SIDE} on a side. The command takes more`,
  );
}

export function openMap({ files, reading }: MapRequest, context: TaskContext): OpenedMap {
  const shown = showFitting(files, reading);
  const { notes, ...opened } = readAsSuits(files, reading, shown);
  for (const note of notes) context.onNote(note);
  if (opened.starts.length > 1 || opened.goals.length > 1) {
    context.onNote("The file marks several starts or goals. The page uses the first of each");
  }
  if (shown.georeferencing !== null) {
    context.onNote("The page measures in cells, and leaves out where the map lies");
  }
  context.transfer(opened.map.cells);
  return opened;
}

/** One reading of a file. It keeps its notes, as another reading may take its place. */
interface Attempt extends OpenedMap {
  notes: string[];
}

/** As the user says, or else as a map with the page's terrain, a plain map or costs. */
function readAsSuits(files: GridFiles, reading: Reading, shown: Shown): Attempt {
  if (reading.weighted === true || reading.classCosts !== undefined) return read(files, reading);
  const symbols = terrainSymbols(shown, reading);
  if (symbols.length > 0) return readTerrain(files, reading, shown, symbols);
  if (reading.weighted === false || shown.range === null) return read(files, reading);

  try {
    const plain = read(files, reading);
    // A raster of ones is more likely even ground than solid wall.
    if (plain.map.cells.includes(OPEN)) return plain;
  } catch {
    // If the numbers are no weights either, that reading's error is the one to show.
  }
  const weighted = read(files, { ...reading, weighted: true });
  weighted.notes.push("The numbers are not those of a plain map, so each is its cell's cost");
  return weighted;
}

/** The symbols of the page's terrain that a file holds, and that the user gave no other meaning. */
function terrainSymbols(shown: Shown, { wall, open, straight }: Reading): string[] {
  const taken = [wall, open, straight].join("");
  const held = new Set(shown.kinds.map((kind) => kind.value));
  const symbols = TERRAINS.map(({ kind }) => SYMBOLS[kind]);
  return symbols.filter((symbol) => held.has(symbol) && !taken.includes(symbol));
}

/** The library reads the terrain as open ground, and the file's own symbols tell where it lies. */
function readTerrain(files: GridFiles, reading: Reading, shown: Shown, symbols: string[]): Attempt {
  const attempt = read(files, { ...reading, open: [reading.open, ...symbols].join("") });
  const { cells } = attempt.map;
  for (const symbol of symbols) {
    const code = symbol.charCodeAt(0);
    const kind = SYMBOLS.indexOf(symbol);
    for (let index = 0; index < cells.length; index++) {
      if (shown.raster.data[index] === code) cells[index] = kind;
    }
  }
  return attempt;
}

function read(files: GridFiles, rules: Rules): Attempt {
  const notes: string[] = [];
  const onNote = (note: string): void => void notes.push(note);
  const { symbols, starts, goals, weights } = readMap(files, { ...rules, onNote });
  const plain = fromRows(symbols);
  if (plain === null) throw new Error("the page cannot show this map");
  const map = weights === undefined ? plain : withWeights(plain, weights.data);
  return { map, starts, goals, notes };
}

function withWeights(map: GridMap, weights: Float64Array): GridMap {
  if (map.cells.some((kind) => kind > WALL)) {
    throw new Error("the page cannot put arrows or no-turn cells on a map of costs");
  }
  // A wall needs a weight too, for when it is erased.
  const { least } = weightRange(weights);
  return { ...map, weights: weights.map((weight) => (Number.isFinite(weight) ? weight : least)) };
}
