// In the worker: the questions of the Flow view.

import {
  type Cell,
  type Files,
  type Flow,
  flow,
  type FlowOptions,
  type Grid,
  type Raster,
  type Trace,
} from "../../../package/src/index.js";
import { show, type Shown } from "../../../package/src/internal.js";
import {
  FIRST_ARROW,
  fitsPage,
  type GridMap,
  LONGEST_SIDE,
  MOST_CELLS,
  toRows,
} from "../map/grid-map.js";
import type { TaskContext } from "../worker/protocol.js";
import { MOST_ARROWS } from "./link-data.js";
import { type Fates, nextCell } from "./paths.js";
import { type Region, regionOf, type Relief, reliefOf, riverLines, type Rivers } from "./shapes.js";
import { NO_DATA, PIT, pointOptions, type Reading, readingOptions } from "./state.js";

export type Totals = Pick<Flow, "cells" | "ends" | "outlets" | "loops" | "encoding">;

export interface ArrowsAnswer extends Fates {
  totals: Totals;
}

export function followArrows({ map }: { map: GridMap }, context: TaskContext): ArrowsAnswer {
  const options = { encoding: "letters", fate: true, listLoops: true, onNote: context.onNote };
  const found = flow(toRows(map), options);
  const fate = found.fate?.data as Uint8Array;
  return { map, fate, loops: found.loop_cells ?? [], totals: totalsOf(found) };
}

/** What a file turns out to be: letters that can be edited, or else a raster to click on. */
export function openFlow(files: Files): { map: GridMap } | { dem: boolean } {
  const shown = showFitting(files);
  const quietly = { onNote: () => undefined };
  if (shown.type === "text" && shown.rows * shown.cols <= MOST_ARROWS) {
    const found = inPageWords(files, { ...quietly, recode: true, toEncoding: "esri" });
    return { map: arrowsOf(found.recode as Raster, false) };
  }
  try {
    flow(files, quietly);
  } catch (error) {
    // Any other complaint is shown beside the controls that can settle it.
    return { dem: error instanceof Error && error.message.includes("`dem: true`") };
  }
  return { dem: false };
}

export interface RasterQuestion extends Reading {
  file: Files;
  /** Names this file under this reading. */
  key: number;
}

export interface Survey extends Fates {
  totals: Totals;
  upstream: Uint32Array;
  rivers: Rivers;
  /** For heights, their relief. For directions, a number for each cell that its basin shares. */
  ground: Relief | Uint8Array;
  /** Whether areas can be measured. */
  metric: boolean;
  southUp: boolean;
}

interface Directions {
  key: number;
  raster: Raster;
  options: FlowOptions;
  map: GridMap;
  metric: boolean;
}

/** The last file's directions, so that a click need not read the file or fill its hollows again. */
let kept: Directions | null = null;

export function surveyRaster(question: RasterQuestion, context: TaskContext): Survey {
  const { file, dem, key } = question;
  kept = null;
  const shown = showFitting(file);
  const found = inPageWords(file, {
    ...readingOptions(question),
    ...(dem ? { directions: true } : { recode: true, basins: true }),
    toEncoding: "esri",
    fate: true,
    accumulation: true,
    onNote: (note) => context.onNote(pageWords(note)),
  });
  const raster = (found.directions ?? found.recode) as Raster;
  const upstream = found.accumulation?.data as Uint32Array;
  const fate = found.fate?.data as Uint8Array;
  const southUp = (raster.transform?.[5] ?? 0) > 0;
  const flipped = southUp && !northIsTop(raster, upstream);
  const options: FlowOptions = { encoding: "esri" };
  if (southUp) options.north = flipped ? "map" : "top";
  const map = arrowsOf(raster, flipped);
  const metric = isMeasurable(raster);
  kept = { key, raster, options, map, metric };

  const rivers = riverLines(map, upstream, found.cells);
  const ground = dem
    ? reliefOf(shown.raster, fate)
    : Uint8Array.from(found.basins?.data as Uint32Array);
  context.transfer(upstream);
  context.transfer(fate);
  const totals = totalsOf(found);
  return { map, fate, loops: [], totals, upstream, rivers, ground, metric, southUp };
}

export interface PointQuestion {
  key: number;
  point: Cell;
  radius: number;
}

export interface Catchment {
  trace: Trace;
  region: Region;
  /** In pieces, if it crosses the seam of a whole globe. */
  path: Cell[][];
}

/** Null if the worker no longer keeps that survey. */
export function findCatchment(question: PointQuestion, context: TaskContext): Catchment | null {
  if (kept?.key !== question.key) return null;
  const { raster, options, map, metric } = kept;
  const found = inPageWords(raster, {
    ...options,
    ...pointOptions(question.point, question.radius, metric),
    watershed: true,
    onNote: context.onNote,
  });
  const [trace] = found.traces as Trace[];
  const region = regionOf(found.watershed?.data as Uint32Array, map);
  return { trace, region, path: pathOf(map, trace) };
}

function pathOf(map: GridMap, { from, steps }: Trace): Cell[][] {
  const pieces = [[from]];
  let here = from;
  for (let step = 0; step < steps; step++) {
    const [row, col] = nextCell(map, here) ?? here;
    here = [row, (col + map.cols) % map.cols];
    if (here[1] !== col) pieces.push([]);
    pieces[pieces.length - 1].push(here);
  }
  return pieces;
}

function totalsOf({ cells, ends, outlets, loops, encoding }: Flow): Totals {
  return { cells, ends, outlets, loops, encoding };
}

function showFitting(files: Files): Shown {
  const shown = show(files, { onNote: () => undefined });
  if (fitsPage(shown)) return shown;
  throw new Error(
    `${files.name} has ${shown.rows} × ${shown.cols} cells. The page takes up to ` +
      `${MOST_CELLS.toLocaleString("en")}, and ${LONGEST_SIDE} on a side. The command takes more`,
  );
}

/** ESRI's codes in the order of `HEADINGS`. */
const CODES = [64, 128, 1, 2, 4, 8, 16, 32];

/** From ESRI's codes. If `flipped`, their north is the row below. */
function arrowsOf({ rows, cols, data }: Raster, flipped: boolean): GridMap {
  const kinds = new Uint8Array(256).fill(NO_DATA);
  kinds[0] = PIT;
  for (const [heading, code] of CODES.entries()) {
    kinds[code] = FIRST_ARROW + (flipped ? (12 - heading) % 8 : heading);
  }
  return { rows, cols, cells: (data as Uint8Array).map((code) => kinds[code]), weights: null };
}

/** Whether that is how the library read a south-up raster, when it found this accumulation. */
function northIsTop(raster: Raster, upstream: Uint32Array): boolean {
  const options = { encoding: "esri", north: "top", accumulation: true } as const;
  const asTop = flow(raster, { ...options, onNote: () => undefined }).accumulation?.data;
  return upstream.every((cells, index) => cells === asTop?.[index]);
}

/** Asks the library about one cell in the same place. */
function isMeasurable({ transform, crs }: Raster): boolean {
  if (transform === undefined) return false;
  const cell = { rows: 1, cols: 1, data: new Uint8Array(1), transform, crs };
  try {
    flow(cell, { encoding: "esri", at: [0, 0], metric: true, onNote: () => undefined });
    return true;
  } catch {
    return false;
  }
}

function inPageWords(grid: Grid, options: FlowOptions): Flow {
  try {
    return flow(grid, options);
  } catch (error) {
    throw error instanceof Error ? new Error(pageWords(error.message), { cause: error }) : error;
  }
}

/** A message with the page's controls in place of the package's options. */
function pageWords(message: string): string {
  return message
    .replace("pass `dem: true`", "choose Heights")
    .replaceAll("`encoding`", "“Table of codes”")
    .replaceAll("`north`", "“North is”")
    .replaceAll("`snap`", "snapping");
}
