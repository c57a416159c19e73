// The command's JSON objects, and the parts that options add to them.

import type { Cell, GeoJson, Heading, Raster } from "./grids.js";

export interface Route {
  /** In a batch whose list has ids. */
  id?: string;
  reachable: true;
  cost: number;
  steps: number;
  turns: number;
  /** The start, each turn and stop, and the goal. */
  waypoints: Cell[];
  /** On a georeferenced grid, the waypoints as x and y. */
  coordinates?: [x: number, y: number][];
  length_m?: number;
  /** On a georeferenced grid, the heading at each waypoint in radians. */
  yaws?: number[];
  /** On a grid with heights. */
  climb_m?: number;
  descent_m?: number;
  steepest_grade?: number;
  /** With `anyOrder`, the stops' indices as they are passed, and whether that is proven best. */
  order?: number[];
  optimal?: boolean;
  /** With stops, the cost of each leg. */
  leg_costs?: number[];
  /** With `nearest`, the distance in cells from the end to a goal. */
  short_by?: number;
  crossings?: number;
  kernel?: string;
}

/** A route's keys may be read before `reachable` is tested, and are then possibly undefined. */
type Absent = Partial<Record<Exclude<keyof Route, "id" | "reachable">, undefined>>;

/** It is an answer, and no error. */
export interface NoRoute extends Absent {
  id?: string;
  reachable: false;
  reason: string;
}

/** What a batch gives with `costsOnly`. */
export type CostOnly = Pick<Route, "id" | "reachable" | "cost">;

export interface Picture {
  picture?: string | Uint8Array;
}

/** In a raster of costs, NaN is no route. */
export interface RouteOutputs extends Picture {
  field?: Raster<Float64Array>;
  fieldTo?: Raster<Float64Array>;
  directions?: Raster<Uint8Array>;
  corridor?: Raster<Float64Array>;
  profile?: string;
  geojson?: GeoJson;
}

export interface Matrix {
  ids: string[];
  /** `costs[from][to]`; null for no route. */
  costs: (number | null)[][];
}

/** Cells and their costs, the cheapest first. */
export interface Range {
  cells: Cell[];
  costs: number[];
}

export interface Count {
  id?: string;
  /** In decimal digits, as a number would round it. `BigInt(count)` is exact. */
  count: string;
  modulus?: string;
  /** With `cheapest`; null if there is no route. */
  cost?: number | null;
  cells_on_routes?: number;
  samples?: Cell[][];
}

export interface CountOutputs extends Picture {
  share?: Raster<Float64Array>;
}

/** How a path ends: off the edge, in a pit, into no data or in a loop. */
export type End = "edge" | "pit" | "nodata" | "loop";

/** The path from a point, and the catchment above it. */
export interface Trace {
  id?: string;
  from: Cell;
  end: End;
  last: Cell;
  steps: number;
  /** The cells of its catchment. */
  upstream: number;
  touches_edge: boolean;
  upstream_km2?: number;
  distance_m?: number;
  snap_distance?: number;
  next_gauge?: string | null;
  means?: Record<string, number | null>;
}

/** Directions, in the narrowest type that holds their table. */
type Codes = Raster<Uint8Array | Int16Array | Int32Array>;

export interface Flow extends Picture {
  rows: number;
  cols: number;
  encoding: string;
  /** The cells with data. */
  cells: number;
  /** The cells whose paths end in each way. */
  ends: Record<End, number>;
  outlets: number;
  loops: number;
  largest_basin: number;
  traces?: Trace[];
  skipped?: { id: string; status: "no_position" | "off_raster" | "no_data" }[];
  loop_cells?: Cell[][];

  fate?: Raster<Uint8Array>;
  basins?: Raster<Uint32Array>;
  /** Of floats with `weights` or `metric`. */
  accumulation?: Raster<Uint32Array | Float64Array>;
  distance?: Raster<Float64Array>;
  watershed?: Raster<Uint32Array>;
  directions?: Codes;
  /** Of the heights' own type. */
  filled?: Raster;
  recode?: Codes;
  streams?: Raster<Uint8Array> | GeoJson;
  subbasins?: Raster<Uint32Array> | GeoJson;
  hand?: Raster<Float64Array>;
  catchments?: GeoJson;
  longestPath?: GeoJson;
  report?: string;
}

/** A list for each row. */
type Table = (number | null)[][];

/** Pedestrian Paradise: the routes that arrive at each cell; null on a closed one. */
export interface CountWorking {
  from_left: Table;
  from_above: Table;
}

/** A cell where the cheapest route arrives at more than that cell's least cost, and must. */
export interface DearerArrival {
  cell: Cell;
  heading: Heading;
  cost: number;
  cheapest_heading: Heading;
  cheapest_cost: number;
}

/** Racetrack Construction: the least cost of arriving with each heading, and a cheapest route. */
export interface CostWorking {
  arriving: Record<"N" | "E" | "S" | "W", Table>;
  waypoints: Cell[];
  dearer_arrivals: DearerArrival[];
}

/** Maze Escape: how each cell's path ends, and the loops. */
export interface FateWorking {
  ends: End[][];
  loop_cells: Cell[][];
}

export type Working = CountWorking | CostWorking | FateWorking;

export interface Explained {
  answer: number;
  explanation: Working;
}
