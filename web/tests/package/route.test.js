// `route` and `Router` give the command's answers on seeded cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, agreeOrRefuse, assertSame, command, QUIET } from "./command.js";
import { example, gridway } from "./installed.js";
import { Random } from "./random.js";

const { Router } = gridway;

const RULES = [
  { moves: 8 },
  { moves: 8, cutCorners: true },
  { moves: 8, grazeCorners: true },
  { moves: 8, diagonal: 1.5 },
  { moves: ["N", "NE", "E", "S", "SW", "W"] },
  { step: 0.3 },
  { step: 1e10 },
  { turn: 5 },
  { turn: 0.7 },
  { turn: { 90: 2, 180: Infinity } },
  { maxAngle: 90 },
  { minRun: 2 },
  { minRun: 3, freeEnds: true },
  { maxRun: 3 },
  { maxTurns: 4 },
  { oneWay: true },
  { body: [1, 2] },
  { clearance: 1 },
  { inflate: [2.5, 4] },
];
const TRIPS = [{}, { facing: "E" }, { endFacing: "S" }, { nearest: true }, { maxCost: 14 }];
const WEIGHTS = [0, 1, 2, 7, 0.5, 3.25, Math.PI, 2 ** 33, null];

function drawMap(random) {
  return random.map(random.between(6, 18), random.between(6, 18), ".".repeat(30) + "####+>v");
}

function drawEnds(random, grid) {
  return { from: random.cell(grid), to: random.cell(grid) };
}

/** Runs seeded cases, of which a good part must say more than that there is no route. */
function seeded(title, seed, cases, run) {
  test(title, () => {
    const random = new Random(seed);
    let telling = 0;
    for (let index = 0; index < cases; index++) {
      if (run(random)) telling++;
    }
    assert.ok(telling >= cases / 4, `only ${telling} of ${cases} cases had a route`);
  });
}

seeded("routes under mixed rules", 1, 150, (random) => {
  const grid = drawMap(random);
  const options = { ...random.mix(RULES, 3), ...random.mix(TRIPS, 2), ...drawEnds(random, grid) };
  return agreeOrRefuse("route", grid, options)?.reachable;
});

seeded("routes and fields over weights", 2, 50, (random) => {
  const grid = random.table(random.between(5, 20), random.between(5, 20), WEIGHTS);
  const charge = random.pick(["enter", "mean"]);
  const options = { ...random.mix(RULES, 1), ...drawEnds(random, grid), weighted: true, charge };
  return agreeOrRefuse("route", grid, { ...options, field: true })?.reachable;
});

seeded("roads over a GeoTIFF of heights", 3, 6, (random) => {
  const options = {
    dem: true,
    moves: 8,
    metric: true,
    maxGrade: random.between(12, 30),
    gradeCost: { 0: 1, 5: 2, 12: random.between(3, 9) },
    turn: random.between(0, 40),
    from: [random.between(90, 110), random.between(100, 120)],
    to: [random.between(120, 140), random.between(150, 170)],
  };
  const outputs = { profile: true, geojson: true, wgs84: true };
  return agree("route", example("dem/west.tif"), { ...options, ...outputs }).reachable;
});

seeded("stops, in order and in any order", 4, 40, (random) => {
  const grid = random.map(12, 12, ".".repeat(20) + "#");
  const via = random.cells(grid, random.between(1, 6));
  via[0].push(random.pick(["N", "E"]));
  const options = { ...random.mix(RULES, 1), ...random.pick([{}, { anyOrder: true }]), via };
  return agreeOrRefuse("route", grid, options)?.reachable;
});

seeded("a tour too long to prove", 5, 1, (random) => {
  const grid = random.map(30, 30, ".");
  const tour = agree("route", grid, { stops: random.cells(grid, 30), anyOrder: true, turn: 2 });
  return tour.optimal === false;
});

seeded("fields, guides and corridors as rasters", 6, 25, (random) => {
  const grid = drawMap(random);
  const options = { ...random.mix(RULES, 2), ...drawEnds(random, grid) };
  const outputs = { field: true, fieldTo: true, corridor: true };
  return agreeOrRefuse("route", grid, { ...options, ...outputs })?.reachable;
});

seeded("batches, apart or not", 7, 20, (random) => {
  const grid = drawMap(random);
  const lines = ["a", "b", "c", "d", "e"].map((id) => [id, random.cells(grid, 2)]);
  const queries = ["id,from_row,from_col,to_row,to_col", ...lines].join("\n");
  const kind = random.pick([{}, { costsOnly: true }, { apart: true, crossing: 3 }]);
  const answers = agreeOrRefuse("route", grid, { ...random.mix(RULES, 1), ...kind, queries });
  return answers?.some((answer) => answer.reachable);
});

seeded("matrices", 8, 20, (random) => {
  const grid = drawMap(random);
  const rules = random.mix(RULES, 1);
  const sites = random.cells(grid, 5);
  const matrix = agree("route", grid, { ...rules, matrix: sites });
  assert.deepEqual(new Router(grid, { ...rules, ...QUIET }).matrix(sites), matrix);
  return matrix.costs.flat().some((cost) => cost > 0);
});

/** What is the same for all of the best routes. Preparing may change which one is returned. */
function totals({ reachable, cost, steps, turns }) {
  return { reachable, cost, steps, turns };
}

seeded("a prepared router on a large map", 9, 6, (random) => {
  const grid = random.map(150, 170, "......#");
  const rules = { moves: random.pick([4, 8]), diagonal: 1.5, turn: random.pick([0, 3]) };
  const queries = Array.from({ length: 60 }, () => drawEnds(random, grid));
  const router = new Router(grid, { ...rules, ...QUIET });
  router.prepare();
  const found = queries.map((trip) => totals(router.route(trip)));
  assert.deepEqual(found, command("route", grid, { ...rules, queries }).answer.map(totals));
  return found.some((answer) => answer.reachable);
});

seeded("a range is the field up to a cost, the cheapest first", 10, 20, (random) => {
  const grid = drawMap(random);
  const rules = random.mix(RULES, 1);
  const from = random.cell(grid);
  const { field } = command("route", grid, { ...rules, from, field: true, maxCost: 6 }).answer;
  const { cells, costs } = new Router(grid, { ...rules, ...QUIET }).within(from, 6);
  const data = new Float64Array(field.data.length).fill(NaN);
  for (const [index, [row, col]] of cells.entries()) {
    data[row * field.cols + col] = costs[index];
  }
  assert.deepEqual(data, field.data);
  assert.deepEqual(
    costs,
    costs.toSorted((a, b) => a - b),
  );
  return cells.length > 1;
});

const ESRI = { 1: "E", 2: "SE", 4: "S", 8: "SW", 16: "W", 32: "NW", 64: "N", 128: "NE" };

seeded("a guide has the command's costs and directions", 11, 12, (random) => {
  const grid = random.map(9, 13, "......#");
  const rules = { moves: random.pick([4, 8]) };
  const to = random.cell(grid);
  const expected = command("route", grid, { ...rules, to, fieldTo: true, directions: true }).answer;
  const guide = new Router(grid, { ...rules, ...QUIET }).guide(to);
  assert.deepEqual(guide.costs().data, expected.fieldTo.data);
  assert.deepEqual(guide.directions().data, expected.directions.data);
  for (const [index, cost] of expected.fieldTo.data.entries()) {
    const cell = [Math.floor(index / 13), index % 13];
    assert.equal(guide.cost(cell), Number.isNaN(cost) ? null : cost);
    assert.equal(guide.next(cell), ESRI[expected.directions.data[index]] ?? null);
  }
  return expected.reachable;
});

const KINDS = { open: ".", wall: "#", straight: "+", E: ">", N: "^" };

seeded("after changes, a router answers for the changed map", 12, 8, (random) => {
  const cells = random.table(7, 8, [..."......#"]);
  const rules = { turn: 3, moves: random.pick([4, 8]), diagonal: 1.5 };
  const drawn = () => cells.map((row) => row.join(""));
  const router = new Router(drawn(), { ...rules, ...QUIET });
  router.prepare();
  let reached = false;
  for (let change = 0; change < 6; change++) {
    const kind = random.pick(Object.keys(KINDS));
    const changed = random.cells(cells, 3);
    router.set(changed, kind);
    for (const [row, col] of changed) {
      cells[row][col] = KINDS[kind];
    }
    const trip = drawEnds(random, cells);
    const { answer } = command("route", drawn(), { ...rules, ...trip });
    assertSame(totals(router.route(trip)), totals(answer), { grid: drawn(), rules, trip });
    reached ||= answer.reachable;
  }
  return reached;
});

test("a guide outlives its router, and later changes", () => {
  const router = new Router(["..."]);
  const guide = router.guide([0, 2]);
  router.set([0, 1], "wall");
  router.free();
  assert.equal(guide.cost([0, 0]), 2);
});

test("pictures are the command's", () => {
  for (const picture of ["svg", "png"]) {
    agree("route", example("warehouse.txt"), { oneWay: true, turn: 3, picture });
  }
});
