// NumPy's file format, which carries a raster to and from the command with every bit kept.

const ARRAYS = {
  "|i1": Int8Array,
  "|u1": Uint8Array,
  "<i2": Int16Array,
  "<u2": Uint16Array,
  "<i4": Int32Array,
  "<u4": Uint32Array,
  "<i8": BigInt64Array,
  "<u8": BigUint64Array,
  "<f4": Float32Array,
  "<f8": Float64Array,
};
/** The signature, the version, and two bytes for the header's length. */
const PREFIX = "\x93NUMPY\x01\x00\x00\x00";

export function toNpy({ rows, cols, data }) {
  const type = Object.keys(ARRAYS).find((key) => data instanceof ARRAYS[key]);
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${rows}, ${cols}), }\n`;
  const start = Buffer.from(PREFIX + header, "latin1");
  start.writeUInt16LE(header.length, PREFIX.length - 2);
  return Buffer.concat([start, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]);
}

export function fromNpy(bytes) {
  const end = PREFIX.length + bytes.readUInt16LE(PREFIX.length - 2);
  const header = bytes.toString("latin1", PREFIX.length, end);
  const [, type] = header.match(/'descr': '(.+?)'/);
  const [, rows, cols] = header.match(/'shape': \((\d+), (\d+)/);
  const data = new ARRAYS[type](new Uint8Array(bytes.subarray(end)).buffer);
  return { rows: Number(rows), cols: Number(cols), data };
}
