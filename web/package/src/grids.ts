// What goes in and out as cells.

/** Any typed array of numbers. */
export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** Cells in row-major order: `data[row * cols + col]`. */
export interface Raster<Data extends NumberArray = NumberArray> {
  rows: number;
  cols: number;
  data: Data;
  /** The value that means no data. */
  nodata?: number;
  /** Where it lies: six numbers, in GDAL's order. */
  transform?: readonly number[];
  /** The system of `transform`: `EPSG:n`, well-known text or a PROJ string. */
  crs?: string;
}

/** A file's content. */
export type Content = string | Uint8Array | ArrayBuffer;

/** A file with its companions, such as a ROS map with its image, or a grid with its `.prj`. */
export interface Files {
  /** The one to read, or several that are the tiles of one mosaic. */
  name: string | readonly string[];
  files: Readonly<Record<string, Content>>;
}

/** One row of nested arrays. `true` is a wall, and `null` is no data. */
export type Row = readonly (number | boolean | string | null)[] | NumberArray;

/** A string for each row, nested arrays, a typed array with its size, or a file's content. */
export type Grid = readonly string[] | readonly Row[] | Raster | Content | Files;

/** `[row, col]` from 0, unless `xy` or `lonlat` says otherwise. */
export type Position = readonly [number, number];

/** `[row, col]` from 0. */
export type Cell = [row: number, col: number];

/** N is the row above. */
export type Heading = "N" | "NE" | "E" | "SE" | "S" | "SW" | "W" | "NW";

/** A heading, or a yaw such as `"1.57rad"`. */
export type Facing = Heading | `${number}rad`;

/** A position, with the heading there unless that is free. */
export type Site = Position | readonly [number, number, Facing];

/** As much of GeoJSON as a caller needs to pass it on. */
export interface GeoJson {
  type: "FeatureCollection";
  features: {
    type: "Feature";
    geometry: { type: string; coordinates: unknown } | null;
    properties: Record<string, unknown> | null;
  }[];
}
