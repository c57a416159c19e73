// In the worker: a raster's rivers, and the catchment of a point on it.

import type { Cell, Flow, FlowOptions, Raster, Trace } from "../../../package/src/index.js";
import type { GridMap } from "../map/grid-map.js";
import { requireFitting } from "../map/tasks.js";
import type { GridFiles } from "../shell/files.js";
import type { TaskContext } from "../worker/protocol.js";
import { arrowsOf, runFlow, type Totals, totalsOf } from "./library.js";
import { nextCell } from "./paths.js";
import { type Region, regionOf } from "./region.js";
import { reliefOf } from "./relief.js";
import { riverLines, type Rivers } from "./rivers.js";
import { pointOptions, type Reading, readingOptions } from "./state.js";

export interface RasterQuestion {
  file: GridFiles;
  reading: Reading;
}

export interface Survey {
  map: GridMap;
  /** As in `Fates`. */
  fate: Uint8Array;
  totals: Totals;
  upstream: Uint32Array;
  rivers: Rivers;
  /** For heights, their relief. For directions, a number for each cell that its basin shares. */
  ground: { kind: "relief" | "basins"; shades: Uint16Array };
  southUp: boolean;
  directions: Directions;
}

/**
 * What a click needs, so that it neither reads the file nor fills its hollows again. The page keeps
 * them, as the worker is ended whenever one click overtakes another.
 */
export interface Directions {
  raster: Raster;
  /** How to read `raster`. */
  options: FlowOptions;
}

export function surveyRaster({ file, reading }: RasterQuestion, context: TaskContext): Survey {
  const found = runFlow(file, {
    ...readingOptions(reading),
    ...(reading.dem ? { directions: true, filled: true } : { recode: true, basins: true }),
    toEncoding: "esri",
    fate: true,
    accumulation: true,
    onNote: context.onNote,
  });
  // A file from a link has not been checked yet.
  requireFitting(file, found);
  const raster = (found.directions ?? found.recode) as Raster;
  const upstream = found.accumulation?.data as Uint32Array;
  const fate = found.fate?.data as Uint8Array;
  const southUp = (raster.transform?.[5] ?? 0) > 0;
  const options: FlowOptions = { encoding: "esri" };
  if (southUp) options.north = northOf(raster, upstream);
  const directions = { raster, options };
  const map = mapOf(directions);

  const rivers = riverLines(map, upstream, found.cells);
  const ground: Survey["ground"] = found.filled
    ? { kind: "relief", shades: reliefOf(found.filled, fate) }
    : { kind: "basins", shades: new Uint16Array(found.basins?.data as Uint32Array) };
  for (const layer of [upstream, fate, ground.shades, map.cells, raster.data]) {
    context.transfer(layer);
  }
  return { map, fate, totals: totalsOf(found), upstream, rivers, ground, southUp, directions };
}

function mapOf({ raster, options }: Directions): GridMap {
  return arrowsOf(raster, options.north === "map");
}

/** How the library read a south-up raster, when it found this accumulation. */
function northOf(raster: Raster, upstream: Uint32Array): "top" | "map" {
  const asTop = runFlow(raster, { encoding: "esri", north: "top", accumulation: true });
  const same = upstream.every((cells, index) => cells === asTop.accumulation?.data[index]);
  return same ? "top" : "map";
}

export interface PointQuestion {
  directions: Directions;
  point: Cell;
  radius: number;
}

export interface Catchment {
  trace: Trace;
  region: Region;
  /** In pieces, if it crosses the seam of a whole globe. */
  path: Cell[][];
}

export function findCatchment(question: PointQuestion, context: TaskContext): Catchment {
  const { raster, options } = question.directions;
  const map = mapOf(question.directions);
  const point = pointOptions(question.point, question.radius);
  const found = measured(raster, { ...options, ...point, watershed: true }, context);
  const [trace] = found.traces as Trace[];
  const region = regionOf(found.watershed?.data as Uint32Array, map);
  return { trace, region, path: pathOf(map, trace) };
}

/** In metres if the raster can be measured, and else in cells, with a note that says why. */
function measured(raster: Raster, options: FlowOptions, { onNote }: TaskContext): Flow {
  if (raster.transform === undefined) return runFlow(raster, { ...options, onNote });
  try {
    return runFlow(raster, { ...options, metric: true, onNote });
  } catch (error) {
    if (error instanceof Error) onNote(error.message);
    return runFlow(raster, { ...options, onNote });
  }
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
