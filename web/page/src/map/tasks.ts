// In the worker: maps on their way from files, and on their way to the library.

import type { Cell, Files, Grid, ReadOptions, Rules } from "../../../package/src/index.js";
import { readMap, show, type Shown } from "../../../package/src/internal.js";
import type { TaskContext } from "../worker/protocol.js";
import {
  fitsPage,
  fromRows,
  type GridMap,
  LONGEST_SIDE,
  MOST_CELLS,
  OPEN,
  SYMBOLS,
  type Terrain,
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
  files: Files;
  reading: Reading;
}

export interface OpenedMap {
  map: GridMap;
  starts: Cell[];
  goals: Cell[];
}

/** A file's cells, unless they are too many for the page. */
export function showFitting(files: Files, options: ReadOptions = {}): Shown {
  const shown = show(files, { ...options, onNote: () => undefined });
  if (!fitsPage(shown)) {
    throw new Error(
      `${files.name} has ${shown.rows} × ${shown.cols} cells. The page takes up to ` +
        `${MOST_CELLS.toLocaleString("en")}, and ${LONGEST_SIDE} on a side. The command takes more`,
    );
  }
  return shown;
}

export function openMap({ files, reading }: MapRequest, context: TaskContext): OpenedMap {
  const shown = showFitting(files, { nodata: reading.nodata, header: reading.header });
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

/** As the user says, or else as a map with the page's terrain, a plain map or weights. */
function readAsSuits(files: Files, reading: Reading, shown: Shown): Attempt {
  if (reading.weighted === true || reading.classCosts !== undefined) return read(files, reading);
  const taken = [reading.wall, reading.open, reading.straight].join("");
  const terrains = TERRAINS.filter(({ kind }) => {
    const symbol = SYMBOLS[kind];
    return !taken.includes(symbol) && shown.kinds.some(({ value }) => value === symbol);
  });
  if (terrains.length > 0) return readTerrain(files, reading, terrains);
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

function readTerrain(files: Files, reading: Reading, terrains: readonly Terrain[]): Attempt {
  // With its own kind as each terrain's weight, the weights tell where each one lies.
  const classes = terrains.map(({ kind }) => `${SYMBOLS[kind]}=${kind}`);
  const classCosts = [".=0", ...classes].join(",");
  const attempt = readCells(files, { ...reading, classCosts });
  const { map } = attempt;
  for (const [index, weight] of map.weights?.entries() ?? []) {
    if (weight > 0) map.cells[index] = weight;
  }
  return { ...attempt, map: { ...map, weights: null } };
}

/** A plain map, or one of weights. */
function read(files: Files, rules: Rules): Attempt {
  const attempt = readCells(files, rules);
  const { cells, weights } = attempt.map;
  if (weights === null) return attempt;
  if (cells.some((kind) => kind > WALL)) {
    throw new Error("the page cannot put arrows or no-turn cells on a map of costs");
  }
  // A wall needs a weight too, for when it is erased.
  const { least } = weightRange(weights);
  for (let index = 0; index < weights.length; index++) {
    if (!Number.isFinite(weights[index])) weights[index] = least;
  }
  return attempt;
}

/** The cells as the library gives them, where a wall's weight is NaN. */
function readCells(files: Files, rules: Rules): Attempt {
  const notes: string[] = [];
  const onNote = (note: string): void => void notes.push(note);
  const { symbols, starts, goals, weights } = readMap(files, { ...rules, onNote });
  const map = fromRows(symbols);
  if (map === null) throw new Error("the page cannot show this map");
  return { map: { ...map, weights: weights?.data ?? null }, starts, goals, notes };
}
