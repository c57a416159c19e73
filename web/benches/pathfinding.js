// A prepared Router against PathFinding.js's A*, on the same trips and with equal answers.
//
//     node benches/pathfinding.js [MAP...]
//
// A map is a Moving AI `.map`. Its trips are spread evenly over the `.map.scen` beside it, or else
// drawn at random. With no map, it draws one of rooms.
//
// A* marks the nodes of its grid, so its manual has each search begin with `grid.clone()`. Its time
// is given with that, and without: on one grid, whose marks are wiped off the clock.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import PF from "pathfinding";
import { gridway } from "../tests/package/installed.js";
import { Random } from "../tests/package/random.js";

const TRIPS = 100;
const ROUNDS = 3;
/** A router's pass takes a few milliseconds, too few to time well, so a round has this many. */
const ROUTER_PASSES = 20;

/** Rooms of 15 × 15 cells, with a door in most of their walls. */
function drawRooms(side = 513, pitch = 16) {
  const random = new Random(1);
  const walls = Array.from({ length: side }, (_, row) => {
    return Array.from({ length: side }, (_, col) => Number(row % pitch === 0 || col % pitch === 0));
  });
  for (let line = pitch; line < side - 1; line += pitch) {
    for (let along = 0; along < side - 1; along += pitch) {
      if (random.fraction() < 0.8) walls[line][along + random.between(1, pitch - 1)] = 0;
      if (random.fraction() < 0.8) walls[along + random.between(1, pitch - 1)][line] = 0;
    }
  }
  return walls;
}

/** Nested arrays, with 1 for a wall. */
function readMap(path) {
  const lines = readFileSync(path, "utf8").trimEnd().split(/\r?\n/);
  const rows = lines.slice(lines.indexOf("map") + 1);
  assert.ok(rows.length < lines.length, `${path} is not a Moving AI map`);
  return rows.map((row) => Array.from(row, (symbol) => Number("@OTW".includes(symbol))));
}

function readTrips(path) {
  const lines = readFileSync(path, "utf8").trim().split(/\r?\n/).slice(1);
  const count = Math.min(TRIPS, lines.length);
  return Array.from({ length: count }, (_, index) => {
    const line = lines[Math.floor((index * lines.length) / count)];
    const [fromCol, fromRow, toCol, toRow] = line.split(/\s+/).slice(4).map(Number);
    return { from: [fromRow, fromCol], to: [toRow, toCol] };
  });
}

/** Only trips that have a route: A* would search all it can reach, and a router not at all. */
function drawTrips(walls) {
  const random = new Random(2);
  const router = new gridway.Router(walls);
  const trips = [];
  while (trips.length < TRIPS) {
    const trip = { from: random.cell(walls), to: random.cell(walls) };
    if (router.route(trip).reachable) trips.push(trip);
  }
  router.free();
  return trips;
}

function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

function medianTime(runs) {
  return runs.toSorted((a, b) => a.ms - b.ms)[Math.floor(runs.length / 2)].ms;
}

/** Removes a search's marks, so that the grid serves again with no garbage to collect. */
function wipe(grid) {
  for (const row of grid.nodes) {
    for (const node of row) {
      if (node.opened) {
        node.opened = false;
        node.closed = false;
        node.h = undefined;
        node.parent = undefined;
      }
    }
  }
}

/** Each trip's cost, and the mean time of a trip. Only with `clone` is a fresh grid paid for. */
function runAStar(walls, moves, trips, { clone }) {
  // Its heuristic is then Manhattan or octile. Neither library cuts a wall's corner.
  const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement;
  const finder = new PF.AStarFinder({
    diagonalMovement: moves === 4 ? Never : OnlyWhenNoObstacles,
  });
  const grid = new PF.Grid(walls);
  const costs = [];
  let total = 0;
  for (const { from, to } of trips) {
    const { result: path, ms } = timed(() => {
      return finder.findPath(from[1], from[0], to[1], to[0], clone ? grid.clone() : grid);
    });
    total += ms;
    costs.push(path.length > 0 ? PF.Util.pathLength(path) : undefined);
    if (!clone) wipe(grid);
  }
  return { costs, ms: total / trips.length };
}

/** Each trip's cost, and the mean time of a trip. */
function runGridway(route, trips, passes = 1) {
  let costs;
  const { ms } = timed(() => {
    for (let pass = 0; pass < passes; pass++) {
      costs = trips.map((trip) => route(trip).cost);
    }
  });
  return { costs, ms: ms / passes / trips.length };
}

function assertEqualCosts(runs, trips) {
  for (const { costs } of runs) {
    for (const [index, cost] of costs.entries()) {
      const other = runs[0].costs[index];
      const equal = cost === other || Math.abs(cost - other) <= 1e-6 * cost;
      assert.ok(equal, `${JSON.stringify(trips[index])} costs both ${cost} and ${other}`);
    }
  }
}

function print(label, ms, remark = "") {
  console.log(`  ${label.padEnd(28)}${ms.toFixed(3).padStart(10)} ms  ${remark}`.trimEnd());
}

function compare(name, walls, trips, moves) {
  const raster = { rows: walls.length, cols: walls[0].length, data: Uint8Array.from(walls.flat()) };
  const made = timed(() => new gridway.Router(raster, { moves }));
  const router = made.result;
  const prepared = timed(() => router.prepare());

  // They take turns, so that a busy spell of the machine falls on all.
  const runs = { router: [], single: [], cloned: [], alone: [] };
  for (let round = 0; round < ROUNDS; round++) {
    runs.alone.push(runAStar(walls, moves, trips, { clone: false }));
    runs.router.push(runGridway((trip) => router.route(trip), trips, ROUTER_PASSES));
    runs.single.push(runGridway((trip) => gridway.route(raster, { moves, ...trip }), trips));
    runs.cloned.push(runAStar(walls, moves, trips, { clone: true }));
  }
  router.free();
  assertEqualCosts(Object.values(runs).flat(), trips);

  const printRuns = (label, some) => {
    const ratio = medianTime(some) / medianTime(runs.router);
    print(label, medianTime(some), `${ratio.toFixed(0)}×`);
  };
  console.log(`${name}, ${raster.rows} × ${raster.cols}, ${moves} moves, ${trips.length} trips`);
  print("new Router", made.ms);
  print("router.prepare", prepared.ms);
  printRuns("router.route", runs.router);
  printRuns("route, with no router", runs.single);
  printRuns("A* without grid.clone", runs.alone);
  printRuns("A* with grid.clone", runs.cloned);
}

console.log(
  `Node ${process.version}. A trip's time is the mean, in the median of ${ROUNDS} rounds.`,
);
print("start-up, in the first call", timed(() => gridway.route([".."])).ms);

const paths = process.argv.slice(2);
const maps = paths.length > 0 ? paths.map(readMap) : [drawRooms()];
for (const [index, walls] of maps.entries()) {
  const path = paths[index];
  const trips = path && existsSync(`${path}.scen`) ? readTrips(`${path}.scen`) : drawTrips(walls);
  for (const moves of [4, 8]) {
    compare(path ? basename(path) : "rooms", walls, trips, moves);
  }
}
