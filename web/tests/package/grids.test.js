// Every way to give a grid or a list.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { agree } from "./command.js";
import { example, gridway } from "./installed.js";
import { toNpy } from "./npy.js";

const { flow, route } = gridway;

const ROWS = [".#...", ".#.#.", "...#."];
const NUMBERS = ROWS.map((row) => Array.from(row, (symbol) => Number(symbol === "#")));
const TEXT = ROWS.join("\n");
const BYTES = new TextEncoder().encode(TEXT);
const SIZE = { rows: 3, cols: 5 };

/** The same values as a view into the middle of a larger buffer. */
function view(array) {
  const padded = new array.constructor(array.length + 6);
  padded.set(array, 3);
  return padded.subarray(3, -3);
}

function cells(convert) {
  return NUMBERS.map((row) => row.map(convert));
}

const FORMS = {
  strings: ROWS,
  "nested numbers": NUMBERS,
  "nested booleans": cells(Boolean),
  "nested symbols": ROWS.map((row) => [...row]),
  "nested nulls": cells((wall) => (wall ? null : 0)),
  "nested NaNs": cells((wall) => (wall ? NaN : 0)),
  "a typed array for each row": NUMBERS.map((row) => Float32Array.from(row)),
  "a value for no data": {
    ...SIZE,
    data: Int16Array.from(NUMBERS.flat(), (wall) => -9 * wall),
    nodata: -9,
  },
  "a file as a string": TEXT,
  "a file as a view of bytes": view(BYTES),
  "a file as a Buffer": Buffer.from(TEXT),
  "a file as an ArrayBuffer": BYTES.buffer,
  JSON: JSON.stringify(NUMBERS),
  "a Moving AI map": `type octile\nheight 3\nwidth 5\nmap\n${TEXT.replaceAll("#", "@")}\n`,
  "an .npy": toNpy({ ...SIZE, data: Int32Array.from(NUMBERS.flat()) }),
  "a PGM": `P2 5 3 255 ${cells((wall) => (wall ? 0 : 255))
    .flat()
    .join(" ")}\n`,
  "a file among others": { name: "a.txt", files: { "b.txt": "..", "a.txt": BYTES } },
  "a typed array from another frame": runInNewContext(
    `({ rows: 3, cols: 5, data: new Uint8Array([${NUMBERS}]) })`,
  ),
};
for (const type of [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
]) {
  FORMS[type.name] = { ...SIZE, data: view(type.from(NUMBERS.flat())) };
}
for (const type of [BigInt64Array, BigUint64Array]) {
  FORMS[type.name] = { ...SIZE, data: view(type.from(NUMBERS.flat(), BigInt)) };
}

const expected = agree("route", ROWS);
for (const [form, grid] of Object.entries(FORMS)) {
  test(form, () => assert.deepEqual(route(grid), expected));
}

test("nested weights keep every digit, and a first row is never a header", () => {
  for (const weights of [
    [
      [2, 2],
      [5, 1],
      [7, 3],
    ],
    [
      [0, 1, 2],
      [5, 1, 4],
    ],
    [
      [0, 1e-7, 0.1 + 0.2],
      [Infinity, NaN, 1 / 3],
    ],
    [[3]],
  ]) {
    const data = Float64Array.from(weights.flat());
    const raster = { rows: weights.length, cols: weights[0].length, data };
    const options = { weighted: true, field: true };
    assert.deepEqual(route(weights, options), route(raster, options));
  }
});

test("a transform and a system place a typed array", () => {
  const place = { transform: [500000, 10, 0, 5000030, 0, -10], crs: "EPSG:32633" };
  const grid = { ...FORMS.Uint8Array, ...place };
  const found = route(grid, { xy: true, to: [500005, 5000005], field: true });
  assert.deepEqual(found.coordinates, [
    [500005, 5000025],
    [500005, 5000005],
  ]);
  assert.equal(found.length_m, 20);
  assert.deepEqual(found.field.transform, place.transform);
  assert.match(found.field.crs, /UTM zone 33N/);
  assert.equal(found.field.nodata, NaN);
});

test("a .vrt makes a mosaic of its companions", () => {
  const source = (name, left, cols) => `<SimpleSource>
    <SourceFilename relativeToVRT="1">${name}</SourceFilename><SourceBand>1</SourceBand>
    <SrcRect xOff="0" yOff="0" xSize="${cols}" ySize="240"/>
    <DstRect xOff="${left}" yOff="0" xSize="${cols}" ySize="240"/></SimpleSource>`;
  const files = { "west.tif": example("dem/west.tif"), "east.tif": example("dem/east.tif") };
  const { cols } = flow(files["west.tif"], { dem: true });
  files["both.vrt"] = `<VRTDataset rasterXSize="420" rasterYSize="240">
    <VRTRasterBand dataType="Float32" band="1">
    ${source("west.tif", 0, cols)}${source("east.tif", cols, 420 - cols)}
    </VRTRasterBand></VRTDataset>`;
  assert.equal(agree("flow", { name: "both.vrt", files }, { dem: true }).cols, 420);
});

test("several names are the tiles of a mosaic", () => {
  const files = { "west.tif": example("dem/west.tif"), "east.tif": example("dem/east.tif") };
  const name = Object.keys(files);
  const asked = { dem: true, at: [120, 210], metric: true, accumulation: true };
  assert.equal(agree("flow", { name, files }, asked).cols, 420);
  assert.throws(() => flow({ name, files }), /west\.tif and 1 more: .*looks like heights/);
  assert.throws(() => flow({ name: [], files }), /name at least one/);
  assert.throws(() => flow({ name: [7], files }), /`name` must be a file's name/);
  assert.throws(() => flow({ name: [...name, "north.tif"], files }), /north\.tif: .*not among/);
});

test("a list as CSV, as bytes or as GeoJSON", () => {
  const asked = { encoding: "esri", snap: "300m" };
  const csv = "id,lon,lat\nmouth,13.8253,45.2370\n";
  const geometry = { type: "Point", coordinates: [13.8253, 45.237] };
  const features = [{ type: "Feature", geometry, properties: { id: "mouth" } }];
  const traced = agree("flow", example("island.tif"), { ...asked, points: csv });
  for (const points of [Buffer.from(csv), { type: "FeatureCollection", features }]) {
    assert.deepEqual(flow(example("island.tif"), { ...asked, points }), traced);
  }
});

test("no array is shared with the caller", () => {
  const grid = { ...SIZE, data: Uint8Array.from(NUMBERS.flat()) };
  const router = new gridway.Router(grid);
  const { field } = route(grid, { field: true });
  const before = field.data.slice();
  grid.data.fill(1);
  // This makes the WebAssembly's memory grow, which would empty a view of it.
  route({ rows: 2000, cols: 2000, data: new Uint8Array(4e6) });
  assert.deepEqual(field.data, before);
  assert.deepEqual(router.route(), expected);
});
