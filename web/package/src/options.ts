// The command's options, in camelCase. A string is read as the command would read it.

import type { Content, Facing, GeoJson, Grid, Heading, Position, Site } from "./grids.js";

/** A number of cells, or metres as in `"0.3m"`. */
export type Distance = number | string;

/** Numbers by key, as in `{ 45: 1, 90: 7 }` or `"45=1,90=7"`. */
export type CostTable = Readonly<Record<string, number>> | string;

/** What every call takes. */
export interface ReadOptions {
  /** The file's format, in place of what its content suggests. */
  format?: string;
  /** The value that means no data, in place of the file's own. */
  nodata?: number;
  /** Whether a text grid's first line is its size or column numbers. */
  header?: boolean;
  /** Hears what the command would say on standard error. By default it is `console.warn`. */
  onNote?: (note: string) => void;
}

/** What the cells mean, and how to move on them. */
export interface Rules extends ReadOptions {
  /** Positions are `[x, y]`: map coordinates if the grid has them, else column and row. */
  xy?: boolean;
  /** 4, 8, or a list of headings. */
  moves?: number | readonly Heading[] | string;
  /** The cost of a move of length 1. */
  step?: number;
  /** The cost of 90°, or by angle. */
  turn?: number | CostTable;
  /** Sharper turns are forbidden; in degrees. */
  maxAngle?: number;
  /** The shortest straight run: moves, or metres as in `"150m"`. */
  minRun?: Distance;
  /** The longest straight run. */
  maxRun?: Distance;
  /** `minRun` does not bind the first and last run. */
  freeEnds?: boolean;
  /** The most turns in a route. */
  maxTurns?: number;
  /** The length of a diagonal move; √2 by default. */
  diagonal?: number;
  /** A diagonal move may have one wall beside it, but not two. */
  grazeCorners?: boolean;
  /** A diagonal move may have any walls beside it. */
  cutCorners?: boolean;
  /** Moves are measured in metres on the ground. */
  metric?: boolean;
  /** Characters that are walls. */
  wall?: string;
  /** Characters that are open cells. */
  open?: string;
  /** Characters that are no-turn cells. */
  straight?: string;
  /** Arrows are aisles: any move but one against the arrow. */
  oneWay?: boolean;
  /** How far to keep from walls. */
  clearance?: Distance;
  /** The rows and columns that the traveller covers, from its top-left cell. */
  body?: number | readonly [number, number] | string;
  /** A radius and a cost: a weight that falls from that cost at a wall to 0 at the radius. */
  inflate?: readonly [Distance, number] | string;
  /** An aligned grid whose walls, no-turn cells and arrows are added. */
  overlay?: Grid;
  /** The numbers are weights; no data, NaN and infinity are walls. */
  weighted?: boolean;
  /** The weight of each class, as in `{ ".": 1, "~": 5 }`. */
  classCosts?: CostTable;
  /** What a ROS map's unknown cells are; a number is their weight. */
  unknown?: "wall" | "open" | number;
  /** A move pays the entered cell's weight, or the mean of both. */
  charge?: "enter" | "mean";
  /** The grid itself is the heights, on open ground. */
  dem?: boolean;
  /** Heights, aligned with the grid. */
  elevation?: Grid;
  /** Steeper moves are forbidden; in percent. */
  maxGrade?: number;
  /** A factor of a move's cost by its grade, as in `{ 0: 1, 5: 2, 12: 6 }`. */
  gradeCost?: CostTable;
}

/** Where a trip starts and ends. */
export interface Ends {
  /** One start or several. By default the `S` marks, or the top left. */
  from?: Position | readonly Position[];
  /** One goal or several. By default the `E` and `G` marks, or the bottom right. */
  to?: Position | readonly Position[];
  /** The heading at the start; free by default. */
  facing?: Facing;
  /** The heading at the goal; free by default. */
  endFacing?: Facing;
  /** Positions are `[longitude, latitude]` on WGS 84. */
  lonlat?: boolean;
}

/** Sites one by one, or a list as the command reads it: CSV or GeoJSON points. */
export type Sites = readonly Site[] | Content | GeoJson;

/** One trip. */
export interface Trip extends Ends {
  /** Cells to pass on the way. */
  via?: Sites;
  /** Another name for `via`. */
  stops?: Sites;
  /** The stops may be passed in any order. */
  anyOrder?: boolean;
  /** If no goal can be reached, go as near to one as can be. */
  nearest?: boolean;
  /** A dearer route is no route. */
  maxCost?: number;
}

/** Many trips: one by one, or the content of a `.scen` or of a CSV. */
export type Queries =
  readonly { from: Position; to: Position; facing?: Facing; endFacing?: Facing }[] | Content;

/** An option that names a file for the command asks here for a part of the answer. */
export interface Drawing {
  /** Adds `picture`: SVG as a string, or the bytes of a PNG. */
  picture?: "svg" | "png";
}

export interface RouteOptions extends Rules, Trip, Drawing {
  /** Adds the cheapest cost from the starts to every cell. */
  field?: boolean;
  /** Adds the cheapest cost from every cell to the goals. */
  fieldTo?: boolean;
  /** Adds each cell's first move toward the goals, in ESRI codes. */
  directions?: boolean;
  /** Adds the cost of the cheapest route through each cell. */
  corridor?: boolean;
  /** Adds a CSV of the route's cells with distance, height and grade. */
  profile?: boolean;
  /** Adds the route as a line. */
  geojson?: boolean;
  /** That line is in longitude and latitude. */
  wgs84?: boolean;
  /** Adds the name of the search that found the route. */
  showKernel?: boolean;
}

export interface BatchOptions extends RouteOptions {
  queries: Queries;
  /** Each answer has a cost and no route. */
  costsOnly?: boolean;
  /** No two routes share a cell. */
  apart?: boolean;
  /** With `apart`, routes may cross at a right angle, at this cost. */
  crossing?: number;
}

export interface MatrixOptions {
  maxCost?: number;
  lonlat?: boolean;
}

export interface CountOptions extends Rules, Ends, Drawing {
  /** Counts only the cheapest routes. */
  cheapest?: boolean;
  /** Counts modulo this. */
  mod?: number | bigint | string;
  /** Adds `cells_on_routes`. */
  coverage?: boolean;
  /** Adds so many routes, drawn at random. */
  sample?: number;
  seed?: number | bigint;
  /** Adds the mean number of visits that a route pays to each cell. */
  share?: boolean;
}

export interface FlowOptions extends ReadOptions, Drawing {
  /** The table of direction codes: `"esri"`, `"letters"`, … or the codes of E, SE, … NE. */
  encoding?: string | readonly number[];
  /** On a south-up raster, whether north is the row above or the way that y grows. */
  north?: "top" | "map";
  /** The values are heights, from which the arrows follow. */
  dem?: boolean;
  /** Points that are kept as pits; a list as for `points`. */
  sinks?: Content | GeoJson;
  /** The sinks are the only outlets. */
  closed?: boolean;
  /** Accumulation is in km² and distance in metres. */
  metric?: boolean;
  /** Adds `loop_cells`. */
  listLoops?: boolean;

  xy?: boolean;
  lonlat?: boolean;
  /** Points to trace downstream, and whose catchments to measure. */
  at?: Position | readonly Position[];
  /** The same for a list of gauges: CSV or GeoJSON points. */
  points?: Content | GeoJson;
  /** How far each point may move to reach its stream. */
  snap?: Distance;
  /** A point off the raster or on no data is set aside. */
  skipBad?: boolean;
  /** Rasters to average over each catchment, by name. */
  mean?: Readonly<Record<string, Grid>>;

  /** Adds how each path ends: 0 no data, 1 edge, 2 pit, 3 into no data, 4 loop. */
  fate?: boolean;
  /** Adds basin ids, from 1. */
  basins?: boolean;
  /** Adds the cells that drain through each cell. */
  accumulation?: boolean;
  /** The accumulation leaves the cell itself out. */
  excludeSelf?: boolean;
  /** The accumulation sums these values in place of ones. */
  weights?: Grid;
  /** Adds the moves to the outlet. */
  distance?: boolean;
  /** Adds 1, 2, … for the first point that each cell drains through, else 0. */
  watershed?: boolean;
  /** Adds the arrows that follow from the heights. */
  directions?: boolean;
  /** Adds the filled heights. */
  filled?: boolean;
  /** Adds the same arrows in the table of `toEncoding`. */
  recode?: boolean;
  toEncoding?: string | readonly number[];
  /** Adds the streams: their Strahler order, or their links as lines. */
  streams?: boolean | "geojson";
  /** Adds the first link that each cell drains into: a raster, or polygons. */
  subbasins?: boolean | "geojson";
  /** Adds each cell's height above the first stream cell on its path. */
  hand?: boolean;
  /** The heights for `hand`, in place of the filled ones. */
  elevation?: Grid;
  /** The accumulation at which a stream begins. */
  minCells?: number;
  /** The same as an area, such as `"10km2"`. */
  minArea?: string;
  /** Adds polygons of each point's catchment, or with no points of each basin. */
  catchments?: boolean;
  /** Adds lines of the longest flow path into each point. */
  longestPath?: boolean;
  /** Adds a CSV with a line for each point. */
  report?: boolean;
  /** GeoJSON is in longitude and latitude. */
  wgs84?: boolean;
  /** What the picture shows. */
  view?: "fate" | "basins" | "rivers" | "watershed";
}

/** One of the three judge problems, by name or number. */
export type Problem =
  "pedestrian" | "racetrack" | "maze-escape" | 1832 | 67259 | 17090 | "1832" | "67259" | "17090";
