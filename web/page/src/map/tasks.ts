// In the worker: maps on their way from files, and on their way to the library.

import type { Cell, Files, Grid, Rules } from "../../../package/src/index.js";
import { type MapCells, readMap, show, type Shown } from "../../../package/src/internal.js";
import type { TaskContext } from "../worker/protocol.js";
import {
  fitsPage,
  fromRows,
  type GridMap,
  LONGEST_SIDE,
  MOST_CELLS,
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

export interface OpenedMap {
  map: GridMap;
  starts: Cell[];
  goals: Cell[];
}

/** Reads a file as a plain map, a map with the page's terrain, or else as weights. */
export function openMap(files: Files, context: TaskContext): OpenedMap {
  const shown = show(files, { onNote: () => undefined });
  if (!fitsPage(shown)) {
    throw new Error(
      `${files.name} has ${shown.rows} × ${shown.cols} cells. The page takes up to ` +
        `${MOST_CELLS.toLocaleString("en")}, and ${LONGEST_SIDE} on a side. The command takes more`,
    );
  }
  const opened = readAs(files, shown, context);
  if (shown.georeferencing !== null) {
    context.onNote("The page measures in cells, and leaves out where the map lies");
  }
  context.transfer(opened.map.cells);
  return opened;
}

function readAs(files: Files, shown: Shown, context: TaskContext): OpenedMap {
  const values = new Set(shown.kinds.map((kind) => kind.value));
  const terrains = TERRAINS.filter(({ kind }) => values.has(SYMBOLS[kind]));
  if (terrains.length > 0) {
    // With its own kind as each terrain's weight, the weights tell where each one lies.
    const classes = terrains.map(({ kind }) => `${SYMBOLS[kind]}=${kind}`);
    const read = attempt(files, { classCosts: [".=0", ...classes].join(",") }, context);
    const opened = plainMap(read);
    for (const [index, weight] of read.weights?.data.entries() ?? []) {
      if (weight > 0) opened.map.cells[index] = weight;
    }
    return opened;
  }

  try {
    return plainMap(attempt(files, {}, context));
  } catch (error) {
    if (shown.range === null) throw error;
  }
  const read = attempt(files, { weighted: true }, context);
  context.onNote("The numbers are not those of a plain map, so each is taken as its cell's cost");
  return weightedMap(read);
}

/** A reading's notes are passed on only if it succeeds. */
function attempt(files: Files, rules: Rules, context: TaskContext): MapCells {
  const notes: string[] = [];
  const read = readMap(files, { ...rules, onNote: (note) => notes.push(note) });
  for (const note of notes) context.onNote(note);
  return read;
}

function plainMap({ symbols, starts, goals }: MapCells): OpenedMap {
  const map = fromRows(symbols);
  if (map === null) throw new Error("the page cannot show this map");
  return { map, starts, goals };
}

function weightedMap(read: MapCells): OpenedMap {
  const opened = plainMap(read);
  if (read.weights === undefined) return opened;
  // A wall needs a weight too, for when it is erased.
  const { least } = weightRange(read.weights.data);
  const weights = read.weights.data.map((weight) => (Number.isFinite(weight) ? weight : least));
  return { ...opened, map: { ...opened.map, weights } };
}
