// All that the user can change in Flow, and what it means to the library.

import type { Cell, Files, FlowOptions } from "../../../package/src/index.js";
import { type GridMap, OPEN, WALL } from "../map/grid-map.js";
import type { Store } from "../shell/store.js";

/** Among arrows, a map's open cell is a pit and its wall is no data, as in the `letters` table. */
export const PIT = OPEN;
export const NO_DATA = WALL;
export const MOST_SNAP = 1000;

export const ENCODINGS = [
  "esri",
  "whitebox",
  "ldd",
  "grass",
  "taudem",
  "richdem",
  "saga",
  "degrees",
  "clockwise",
  "letters",
] as const;

export interface RasterFile extends Files {
  readonly files: Readonly<Record<string, Uint8Array<ArrayBuffer>>>;
  /** Of the example island, which a link holds in place of its heights. */
  readonly seed?: number;
}

/** How a file's values are understood. Null leaves the choice to the library. */
export interface Reading {
  readonly dem: boolean;
  readonly encoding: (typeof ENCODINGS)[number] | null;
  readonly north: "top" | "map" | null;
}

export interface FlowState extends Reading {
  /** The arrows, which are shown while there is no file. */
  readonly map: GridMap;
  /** The ways that a painted arrow may point. */
  readonly moves: 4 | 8;
  readonly file: RasterFile | null;
  /** Where the file's raster was clicked. */
  readonly point: Cell | null;
  readonly snap: boolean;
  /** How far, in cells, that click may move to reach a stream. */
  readonly radius: number;
}

export type FlowStore = Store<FlowState>;

export const NO_FILE = {
  file: null,
  dem: false,
  encoding: null,
  north: null,
  point: null,
  radius: 0,
} as const;

export function readingOptions({ dem, encoding, north }: Reading): FlowOptions {
  if (dem) return { dem };
  const options: FlowOptions = {};
  if (encoding !== null) options.encoding = encoding;
  if (north !== null) options.north = north;
  return options;
}

export function pointOptions(point: Cell, radius: number, metric: boolean): FlowOptions {
  const options: FlowOptions = { at: point };
  if (radius > 0) options.snap = radius;
  if (metric) options.metric = true;
  return options;
}

export function snapRadius({ snap, radius }: FlowState): number {
  return snap ? radius : 0;
}

export function fileBytes(file: RasterFile | null): number {
  return Object.values(file?.files ?? {}).reduce((sum, bytes) => sum + bytes.length, 0);
}
