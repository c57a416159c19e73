// Flow's state as a link's JSON. These names are part of the link's format.

import { fromRows, isArrow, LONGEST_SIDE, toRows } from "../map/grid-map.js";
import type { Fields } from "../shell/fields.js";
import { island } from "./island.js";
import {
  fileBytes,
  type FlowState,
  isEditable,
  LONGEST_ENCODING,
  MOST_SNAP,
  NO_DATA,
  NO_FILE,
  PIT,
  type RasterFile,
  type Reading,
} from "./state.js";

/** A larger file would hardly ever pack into a link. */
const MOST_LINKED_BYTES = 1 << 19;
const MOST_FILES = 16;

/** A file's name, and its bytes as the characters up to U+00FF. Those to read come first. */
type LinkedFile = [name: string, bytes: string];

export function toLinkData(state: FlowState): object | null {
  const { file, reading, point, snap, radius } = state;
  if (file === null) return { arrows: toRows(state.map), moves: state.moves };
  const settings = { ...reading, point, snap, radius };
  if (file.seed !== undefined) return { island: file.seed, ...settings };
  if (fileBytes(file) > MOST_LINKED_BYTES) return null;
  const names = new Set([...file.name, ...Object.keys(file.files)]);
  if (names.size > MOST_FILES) return null;
  const files = [...names].map((name): LinkedFile => {
    return [name, Array.from(file.files[name], (byte) => String.fromCharCode(byte)).join("")];
  });
  const tiles = file.name.length > 1 ? file.name.length : undefined;
  return { files, tiles, ...settings };
}

export function fromLinkData(fields: Fields): Partial<FlowState> {
  const state = fields.has("arrows") ? arrowsOf(fields) : rasterOf(fields);
  fields.finish();
  return state;
}

function arrowsOf(fields: Fields): Partial<FlowState> {
  const map = fromRows(fields.list("arrows", LONGEST_SIDE, (row) => typeof row === "string"));
  const known = (kind: number): boolean => isArrow(kind) || kind === PIT || kind === NO_DATA;
  if (map === null || !isEditable(map) || !map.cells.every(known)) {
    throw fields.invalid("arrows");
  }
  return { ...NO_FILE, map, moves: fields.oneOf("moves", [4, 8]) };
}

function rasterOf(fields: Fields): Partial<FlowState> {
  // The library refuses a point that is off the raster, whose size is not known yet.
  const largest = { rows: LONGEST_SIDE, cols: LONGEST_SIDE };
  return {
    file: fields.has("island") ? island(fields.integer("island", 0, 2 ** 32)) : fileOf(fields),
    reading: readingOf(fields),
    point: fields.has("point") ? fields.cell("point", largest) : null,
    snap: fields.boolean("snap"),
    radius: fields.integer("radius", 0, MOST_SNAP),
  };
}

function readingOf(fields: Fields): Reading {
  const largest = Number.MAX_VALUE;
  return {
    dem: fields.boolean("dem"),
    encoding: fields.has("encoding") ? fields.text("encoding", LONGEST_ENCODING) : null,
    north: fields.has("north") ? fields.oneOf("north", ["top", "map"]) : null,
    nodata: fields.has("nodata") ? fields.number("nodata", -largest, largest) : null,
  };
}

function fileOf(fields: Fields): RasterFile {
  const linked = fields.list("files", MOST_FILES, isLinkedFile);
  if (linked.length === 0) throw fields.invalid("files");
  const entries = linked.map(([name, bytes]) => {
    return [name, Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))] as const;
  });
  const tiles = fields.has("tiles") ? fields.integer("tiles", 1, linked.length) : 1;
  return { name: linked.slice(0, tiles).map(([name]) => name), files: Object.fromEntries(entries) };
}

function isLinkedFile(value: unknown): value is LinkedFile {
  if (!Array.isArray(value) || value.length !== 2) return false;
  const [name, bytes] = value as unknown[];
  if (typeof name !== "string" || !/^[^\p{Cc}/\\]{1,255}$/u.test(name)) return false;
  if (typeof bytes !== "string" || bytes.length > MOST_LINKED_BYTES) return false;
  return !/[\u0100-\uffff]/.test(bytes);
}
