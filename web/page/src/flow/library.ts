// In the worker: the library's `flow`, in the page's terms.

import {
  type Flow,
  flow,
  type FlowOptions,
  type Grid,
  type Raster,
} from "../../../package/src/index.js";
import { FIRST_ARROW, type GridMap } from "../map/grid-map.js";
import { NO_DATA, PIT } from "./state.js";

export type Totals = Pick<Flow, "cells" | "ends" | "outlets" | "loops">;

/** ESRI's codes in the order of `HEADINGS`. */
const CODES = [64, 128, 1, 2, 4, 8, 16, 32];

/** Its errors and notes name the page's controls. Without an `onNote`, notes are dropped. */
export function runFlow(grid: Grid, options: FlowOptions): Flow {
  try {
    return flow(grid, { ...options, onNote: (note) => options.onNote?.(pageWords(note)) });
  } catch (error) {
    throw error instanceof Error ? new Error(pageWords(error.message), { cause: error }) : error;
  }
}

/** Whether an error of `runFlow` suggests that the values are heights. */
export function suggestsHeights(error: unknown): boolean {
  return error instanceof Error && error.message.includes("choose Heights");
}

function pageWords(message: string): string {
  return message
    .replace("pass `dem: true`", "choose Heights")
    .replace(/(?:pass|give) `nodata: ([^`]+)`/g, "set “No-data value” to $1")
    .replace(/`encoding: "(\w+)"`/g, "the table $1")
    .replaceAll("`nodata`", "“No-data value”")
    .replaceAll("`encoding`", "“Table of codes”")
    .replaceAll('`north: "top"`', "“The row above”")
    .replaceAll('`north: "map"`', "“Where y grows”")
    .replaceAll("`metric: true`", "the page")
    .replaceAll("`snap`", "snapping");
}

export function totalsOf({ cells, ends, outlets, loops }: Flow): Totals {
  return { cells, ends, outlets, loops };
}

/** From ESRI's codes. If `flipped`, their north is the row below. */
export function arrowsOf({ rows, cols, data }: Raster, flipped: boolean): GridMap {
  const kinds = new Uint8Array(256).fill(NO_DATA);
  kinds[0] = PIT;
  for (const [heading, code] of CODES.entries()) {
    const mirrored = (12 - heading) % 8;
    kinds[code] = FIRST_ARROW + (flipped ? mirrored : heading);
  }
  const codes = data as Uint8Array;
  const cells = new Uint8Array(codes.length);
  for (let index = 0; index < codes.length; index++) cells[index] = kinds[codes[index]];
  return { rows, cols, cells, weights: null };
}
