// `flow` gives the command's answers on seeded cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, agreeOrRefuse } from "./command.js";
import { example, gridway } from "./installed.js";
import { Random } from "./random.js";

const LAYERS = { fate: true, basins: true, accumulation: true, distance: true };
const RIVERS = { streams: "geojson", subbasins: true, catchments: true, longestPath: true };

test("mazes of letters", () => {
  const random = new Random(1);
  for (let index = 0; index < 25; index++) {
    const grid = random.map(random.between(2, 40), random.between(2, 40), "URDL");
    agree("flow", grid, { ...LAYERS, listLoops: true, at: random.cells(grid, 3), watershed: true });
  }
});

test("each table of codes, named or found", () => {
  const random = new Random(2);
  const names = "esri whitebox ldd grass taudem richdem saga degrees clockwise".split(" ");
  for (const encoding of [...names, [11, 12, 13, 14, 15, 16, 17, 18]]) {
    const heights = random.table(30, 25, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const derived = agree("flow", heights, { dem: true, directions: true, toEncoding: encoding });
    const { rows, cols, data } = derived.directions;
    const reread = agree("flow", { rows, cols, data }, { encoding, ...LAYERS });
    assert.equal(reread.largest_basin, derived.largest_basin);
    agreeOrRefuse("flow", { rows, cols, data });
  }
});

test("heights of each type, with flats, hollows and gaps", () => {
  const random = new Random(3);
  const kinds = [
    [Uint8Array, [1, 2, 3]],
    [Int16Array, [-40, 0, 7, 7, 7, 300]],
    [Uint32Array, [2 ** 31, 2 ** 31 + 1, 2 ** 31 - 1]],
    [BigInt64Array, [2n ** 40n, 2n ** 40n + 1n, 2n ** 40n + 5n]],
    [Float32Array, [0.1, 0.2, 0.2, 0.2, 1.7, 2, 3, 4, NaN]],
    [Float64Array, [1, 1 + 1e-12, 1 + 2e-12, 5]],
  ];
  for (const [type, values] of kinds) {
    for (const [rows, cols] of [
      [7, 9],
      [70, 131],
    ]) {
      const grid = { rows, cols, data: type.from(random.table(rows, cols, values).flat()) };
      const points = {
        at: [
          [3, 3],
          [5, 6],
        ],
        skipBad: true,
      };
      const outputs = { directions: true, filled: true, hand: true, ...LAYERS, ...RIVERS };
      agree("flow", grid, { dem: true, minCells: 4, ...points, ...outputs });
    }
  }
});

test("gauges and their catchments on a GeoTIFF of directions", () => {
  const gauges = {
    points: example("gauges.csv"),
    snap: "300m",
    mean: { rain: example("rain.tif") },
  };
  const options = { ...gauges, ...LAYERS, ...RIVERS, metric: true, minArea: "1km2", report: true };
  for (const frame of [{}, { wgs84: true }]) {
    const { traces } = agree("flow", example("island.tif"), { ...options, ...frame });
    assert.equal(traces[1].next_gauge, "mouth");
  }
});

test("a GeoTIFF of heights, and its picture", () => {
  const outputs = { filled: true, hand: true, catchments: true, picture: "png" };
  agree("flow", example("dem/west.tif"), { dem: true, minArea: "50ha", ...outputs });
});

test("a raster in an answer keeps its place, and serves as a grid", () => {
  const asked = { encoding: "esri", metric: true, at: [47, 156] };
  const { recode } = gridway.flow(example("island.tif"), {
    ...asked,
    recode: true,
    toEncoding: "ldd",
  });
  assert.deepEqual(recode.transform, [400000, 50, 0, 5012000, 0, -50]);
  assert.match(recode.crs, /^PROJCS\["WGS 84 \/ UTM zone 33N"/);
  const again = gridway.flow(recode, { ...asked, encoding: "ldd" });
  assert.deepEqual(again, { ...agree("flow", example("island.tif"), asked), encoding: "ldd" });
});
