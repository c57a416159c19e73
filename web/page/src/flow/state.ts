// All that the user can change in Flow, and what it means to the library.

import type { Cell, FlowOptions } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";
import { type GridMap, OPEN, WALL } from "../map/grid-map.js";
import type { GridFiles } from "../shell/files.js";
import type { Store } from "../shell/store.js";

/** Among arrows, a map's open cell is a pit and its wall is no data, as in the `letters` table. */
export const PIT = OPEN;
export const NO_DATA = WALL;
export const MOST_SNAP = 1000;
export const LONGEST_ENCODING = 200;
/** Of a grid of arrows that can be edited. */
export const LONGEST_ARROW_SIDE = 1024;

export const ENCODINGS: readonly string[] = [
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
];

export interface RasterFile extends GridFiles {
  /** Of the example island, which a link holds in place of its heights. */
  readonly seed?: number;
}

/** How a file's values are understood. Null leaves the choice to the library. */
export interface Reading {
  readonly dem: boolean;
  /** One of `ENCODINGS`, or a list of codes as the user typed it. */
  readonly encoding: string | null;
  readonly north: "top" | "map" | null;
  readonly nodata: number | null;
}

export interface FlowState {
  /** The arrows, which are shown while there is no file. */
  readonly map: GridMap;
  /** The ways that a painted arrow may point. */
  readonly moves: 4 | 8;
  readonly file: RasterFile | null;
  readonly reading: Reading;
  /** Where the file's raster was clicked. */
  readonly point: Cell | null;
  readonly snap: boolean;
  /** How far, in cells, that click may move to reach a stream. */
  readonly radius: number;
}

export type FlowStore = Store<FlowState>;

export const DIRECTIONS: Reading = { dem: false, encoding: null, north: null, nodata: null };
export const HEIGHTS: Reading = { ...DIRECTIONS, dem: true };
export const NO_FILE = { file: null, reading: DIRECTIONS, point: null, radius: 0 } as const;

export function isEditable({ rows, cols }: Size): boolean {
  return Math.max(rows, cols) <= LONGEST_ARROW_SIDE;
}

export function readingOptions({ dem, encoding, north, nodata }: Reading): FlowOptions {
  const options: FlowOptions = {};
  if (dem) options.dem = true;
  if (!dem && encoding !== null) options.encoding = encoding;
  if (!dem && north !== null) options.north = north;
  if (nodata !== null) options.nodata = nodata;
  return options;
}

export function pointOptions(point: Cell, radius: number): FlowOptions {
  return radius > 0 ? { at: point, snap: radius } : { at: point };
}

export function snapRadius({ snap, radius }: FlowState): number {
  return snap ? radius : 0;
}

export function fileBytes(file: RasterFile | null): number {
  return Object.values(file?.files ?? {}).reduce((sum, bytes) => sum + bytes.length, 0);
}
