// The outputs that a call adds to its answer.

import type { Raster } from "./grids.js";

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array,
};

interface RasterForm {
  type: keyof typeof ARRAYS;
  rows: number;
  cols: number;
  nodata: string | null;
  transform: number[] | null;
  crs: string | null;
}

type Form = { type: "bytes" } | { type: "text" } | { type: "json" } | RasterForm;

/** `form` is JSON that says what the bytes are. */
export function decodeOutput(form: string, bytes: Uint8Array<ArrayBuffer>): unknown {
  const about = JSON.parse(form) as Form;
  switch (about.type) {
    case "bytes":
      return bytes;
    case "text":
      return new TextDecoder().decode(bytes);
    case "json":
      return JSON.parse(new TextDecoder().decode(bytes));
    default:
      return decodeRaster(about, bytes.buffer);
  }
}

function decodeRaster(form: RasterForm, buffer: ArrayBuffer): Raster {
  const raster: Raster = { rows: form.rows, cols: form.cols, data: new ARRAYS[form.type](buffer) };
  if (form.nodata !== null) {
    raster.nodata = Number(form.nodata);
  }
  if (form.transform !== null) {
    raster.transform = form.transform;
  }
  if (form.crs !== null) {
    raster.crs = form.crs;
  }
  return raster;
}
