// A call's arguments as JSON, with each array and file set aside as an attachment.
//
// This only tells the forms of a value apart. `crates/gridway-js` reads and checks them.

const GRIDS = new Set(["grid", "overlay", "elevation", "weights"]);
const LISTS = new Set(["via", "stops", "sites", "matrix", "queries", "points", "sinks"]);
/** The options of 64 bits, in which every digit counts. */
const EXACT = new Set(["mod", "seed"]);
/** One line with a file's extension. Read as content, it would get a puzzling error, or none. */
const PATH = /^.*\.(asc|bmp|csv|geojson|json|map|npy|pgm|png|scen|tiff?|txt|vrt|ya?ml)$/i;
const RASTER_OPTIONS = ["nodata", "transform", "crs"];
/** No option nests more deeply, so a value that does probably holds itself. */
const MOST_DEPTH = 8;

/** A value's built-in type. Unlike `instanceof`, it holds for a value from another frame too. */
function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeOf(value) === "Object";
}

function isList(value: unknown): value is Iterable<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && typeOf(value) !== "DataView");
}

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** A file's content, if `value` is one. */
function contentOf(value: unknown): Uint8Array | undefined {
  if (typeof value === "string") {
    if (PATH.test(value)) {
      throw new TypeError("this looks like a path; read the file, and give its content");
    }
    return new TextEncoder().encode(value);
  }
  switch (typeOf(value)) {
    case "ArrayBuffer":
      return new Uint8Array(value as ArrayBuffer);
    case "Uint8Array":
      return value as Uint8Array;
    default:
      return undefined;
  }
}

function pastedCell(cell: unknown): string | undefined {
  if (typeof cell === "number" || typeof cell === "boolean" || typeof cell === "bigint") {
    return String(cell);
  }
  if (typeof cell === "string" || cell === null) {
    return JSON.stringify(cell);
  }
  return undefined;
}

/** Nested arrays as they would be pasted into a file, so that a fault gets the usual message. */
function pasted(rows: Iterable<unknown>): string {
  const lines = [];
  for (const row of rows) {
    if (!isList(row)) {
      throw new TypeError(`row ${lines.length} is not an array, though the first is`);
    }
    const cells = [];
    for (const cell of row) {
      const text = pastedCell(cell);
      if (text === undefined) {
        throw new TypeError(
          `cell ${lines.length},${cells.length} is of type ${typeOf(cell)}; ` +
            "give a number, a boolean, a symbol in a string, or null",
        );
      }
      cells.push(text);
    }
    lines.push(`[${cells.join(",")}]`);
  }
  return `[${lines.join(",\n")}]`;
}

/** A value as JSON can hold it, with nothing dropped in silence. */
function plain(value: unknown, depth = 0): unknown {
  if (value === undefined || value === null) {
    return null;
  }
  if (typeof value === "number") {
    return Number.isFinite(value) ? value : String(value);
  }
  if (typeof value === "bigint") {
    return String(value);
  }
  if (typeof value === "boolean") {
    return value;
  }
  if (typeof value === "string") {
    return wellFormed(value);
  }
  if (depth > MOST_DEPTH) {
    throw new TypeError("it is nested too deeply");
  }
  if (isList(value)) {
    return Array.from(value, (item) => plain(item, depth + 1));
  }
  if (isRecord(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, depth + 1)]));
  }
  throw new TypeError(`it cannot be a ${typeOf(value)}`);
}

/** Rust's strings cannot hold half of a surrogate pair. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

export class Encoder {
  readonly attachments: Uint8Array[] = [];

  encode(values: Record<string, unknown>): string {
    const encoded = [];
    for (const [name, value] of Object.entries(values)) {
      try {
        encoded.push([name, this.#argument(name, value)]);
      } catch (error) {
        if (!(error instanceof TypeError)) {
          throw error;
        }
        throw new TypeError(`\`${name}\`: ${error.message}`, { cause: error });
      }
    }
    return JSON.stringify(Object.fromEntries(encoded));
  }

  #argument(name: string, value: unknown): unknown {
    if (value === undefined || value === null) {
      return null;
    }
    if (GRIDS.has(name)) {
      return this.#grid(value);
    }
    if (LISTS.has(name)) {
      return this.#list(value);
    }
    if (EXACT.has(name) && typeof value === "number" && value > Number.MAX_SAFE_INTEGER) {
      throw new TypeError("a number from 2^53 on may have been rounded; give a BigInt");
    }
    if (name === "mean" && isRecord(value)) {
      const grids = Object.entries(value).map(([key, grid]) => [key, this.#grid(grid)]);
      return Object.fromEntries(grids);
    }
    return plain(value);
  }

  #attach(bytes: Uint8Array): number {
    return this.attachments.push(bytes) - 1;
  }

  #list(value: unknown): unknown {
    const content = contentOf(isRecord(value) ? JSON.stringify(value) : value);
    return content ? { content: this.#attach(content) } : plain(value);
  }

  #grid(value: unknown): unknown {
    if (Array.isArray(value)) {
      return this.#rows(value);
    }
    const content = contentOf(value);
    if (content) {
      return { content: this.#attach(content) };
    }
    if (isRecord(value) && "data" in value) {
      return this.#raster(value);
    }
    if (isRecord(value) && "name" in value && isRecord(value.files)) {
      return this.#files([value.name].flat(), value.files);
    }
    throw new TypeError(
      "give an array of strings, nested arrays, { rows, cols, data } or a file's bytes, " +
        `not this ${typeOf(value)}`,
    );
  }

  #rows(rows: unknown[]): unknown {
    if (isList(rows[0])) {
      return this.#grid(pasted(rows));
    }
    if (typeof rows[0] === "number") {
      throw new TypeError("a flat array has no size; give { rows, cols, data } with a typed array");
    }
    const stray = rows.findIndex((row) => typeof row !== "string");
    if (stray >= 0) {
      throw new TypeError(
        `row ${stray} is not a string; give all rows as strings or all as arrays`,
      );
    }
    return { rows: plain(rows) };
  }

  #raster(raster: Record<string, unknown>): unknown {
    // A caller's own keys are let be, but a `noData` that was passed over would change the answer.
    for (const key of Object.keys(raster)) {
      const usual = key.toLowerCase().replace("_", "");
      if (key !== usual && RASTER_OPTIONS.includes(usual)) {
        throw new TypeError(`write \`${usual}\`, not \`${key}\``);
      }
    }
    const { rows, cols, data, nodata, transform, crs } = raster;
    if (!ArrayBuffer.isView(data)) {
      throw new TypeError("`data` must be a typed array, such as a Uint8Array");
    }
    const fields = { rows, cols, nodata, transform, crs, type: typeOf(data) };
    return { array: plain({ ...fields, data: this.#attach(bytesOf(data)) }) };
  }

  #files(names: unknown[], files: Record<string, unknown>): unknown {
    if (names.some((name) => typeof name !== "string")) {
      throw new TypeError("`name` must be a file's name, or an array of the names of tiles");
    }
    const attached = [];
    for (const [fileName, file] of Object.entries(files)) {
      const content = contentOf(file);
      if (!content) {
        throw new TypeError(`the file ${fileName} must be a string or bytes`);
      }
      attached.push([fileName, this.#attach(content)]);
    }
    return { files: plain({ names, files: attached }) };
  }
}
