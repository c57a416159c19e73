// Bad input throws an Error that says what is wrong, and the module works afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, agreeOrRefuse, QUIET } from "./command.js";
import { example, gridway } from "./installed.js";
import { openGrid, Random } from "./random.js";

const { count, flow, judge, route, Router } = gridway;

const OPEN = ["...", "...", "..."];
const MAZE = ["RD", "UL"];
const kept = new Router(OPEN);

function assertWorks() {
  assert.equal(route(OPEN, { turn: 5 }).cost, 9);
  assert.equal(kept.route().cost, 4);
}

function assertRefused(call, message) {
  assert.throws(call, (error) => {
    assert.match(error.message, message);
    return error instanceof Error;
  });
  assertWorks();
}

test("the command's refusals, in its words", () => {
  const cases = [
    ["route", ""],
    ["route", ["..", "."]],
    ["route", [".?"]],
    [
      "route",
      [
        [0, 7],
        [0, 0],
      ],
    ],
    ["route", [[1, -2]], { weighted: true }],
    ["route", OPEN, { to: [3, 0] }],
    ["route", OPEN, { from: [0.5, 1] }],
    ["route", OPEN, { step: -1 }],
    ["route", OPEN, { turn: 1e21 }],
    ["route", OPEN, { turn: 1, directions: true }],
    ["route", OPEN, { stops: "row,col\n1,x\n" }],
    ["count", OPEN, { moves: 4 }],
    [
      "flow",
      [
        [1, 2],
        [3, 500],
      ],
      { encoding: "esri" },
    ],
    ["flow", MAZE, { at: [5, 5] }],
    ["flow", example("island.tif").subarray(0, 5000)],
  ];
  for (const [job, grid, options] of cases) {
    assert.equal(agreeOrRefuse(job, grid, options), undefined);
    assertWorks();
  }
});

test("what is no grid", () => {
  assertRefused(() => route(), /`grid` is missing/);
  assertRefused(() => route([]), /empty/);
  assertRefused(() => route([0, 0, 1]), /a flat array has no size/);
  assertRefused(() => route([null, "."]), /row 0 is not a string/);
  assertRefused(() => route([[0, 0], ".."]), /row 1 is not an array/);
  assertRefused(() => route(Promise.resolve(OPEN)), /not this Promise/);
  assertRefused(() => route(new Float32Array(9)), /{ rows, cols, data }/);
  assertRefused(() => route({ rows: 1, cols: 1, data: [0] }), /must be a typed array/);
  assertRefused(() => route({ ...openGrid(3, 3), cols: 4 }), /9 values do not fill a 3×4/);
  assertRefused(() => route({ ...openGrid(3, 3), noData: 0 }), /write `nodata`, not `noData`/);
  assertRefused(() => route({ name: "a", files: {} }), /not among the files/);
  assertRefused(() => route([[0, [0, 0]]]), /cell 0,1 is of type Array/);
  assertRefused(() => route([[0], Array(1)]), /cell 1,0 is of type Undefined/);
});

test("a path in place of a file's content", () => {
  assertRefused(() => route("maps/level.png"), /`grid`: this looks like a path/);
  assertRefused(() => route(["......."], { elevation: "dem.tif" }), /`elevation`: this looks like/);
  assertRefused(() => flow(MAZE, { points: "gauges.csv" }), /`points`: this looks like a path/);
});

test("wrong options and arguments", () => {
  const circular = [];
  circular.push(circular);
  assertRefused(() => route(OPEN, { trun: 1 }), /`trun` is not an option/);
  assertRefused(() => route(OPEN, { max_angle: 90 }), /write `maxAngle`/);
  assertRefused(() => route(OPEN, { oneWay: "no" }), /`oneWay`: "no" is not true or false/);
  assertRefused(() => route(OPEN, { step: NaN }), /`step`.*NaN/);
  assertRefused(() => route(OPEN, { turn: () => 5 }), /`turn`: it cannot be a Function/);
  assertRefused(() => route(OPEN, { from: { x: 1, y: 1 } }), /`from`.*such as \[2, 5\]/);
  assertRefused(() => route(OPEN, { from: circular }), /`from`: it is nested too deeply/);
  assertRefused(() => route(OPEN, { to: [] }), /`to` lists no position/);
  assertRefused(() => route(OPEN, { queries: [{ from: [0, 0] }] }), /trip 0: `to` is missing/);
  assertRefused(() => route(OPEN, { onNote: true }), /`onNote` must be a function/);
  assertRefused(() => judge("racecar", OPEN), /`racecar` is not pedestrian/);
  assertRefused(() => kept.route([0, 0], [1, 1]), /the ends in one object/);
  assertRefused(() => route(OPEN, [0, 0]), /the options must be an object/);
  assertRefused(() => kept.route({ turn: 1 }), /`turn` is not an option here/);
  assertRefused(() => kept.set([0, 1], "door"), /'open', 'wall', 'straight' or an arrow/);
  assertRefused(() => kept.within([0, 0]), /`maxCost` is missing/);
  assertRefused(() => kept.guide().next([3, 3]), /outside the 3×3 grid/);
});

test("a number that JavaScript has rounded is no modulus or seed", () => {
  assertRefused(() => count(OPEN, { mod: 2 ** 61 - 1 }), /`mod`.*give a BigInt/);
  assertRefused(() => count(OPEN, { sample: 1, seed: 2 ** 53 + 1 }), /`seed`.*give a BigInt/);
});

// WebAssembly's sizes have 32 bits. Cut down to those, this would be 1.
const WRAPS = 2 ** 32 + 1;

test("a huge position or size does not wrap round", () => {
  const outside = /4294967297.* is outside the grid/;
  assertRefused(() => route(OPEN, { to: [WRAPS, 1] }), outside);
  assertRefused(() => route(OPEN, { to: [WRAPS, 1], xy: true }), outside);
  assertRefused(() => route(OPEN, { via: `row,col\n1,${WRAPS}\n` }), outside);
  assertRefused(() => flow(MAZE, { at: [WRAPS, 0] }), outside);
  assertRefused(() => kept.set([0, WRAPS], "wall"), outside);
  assertRefused(() => route({ ...openGrid(1, 1), rows: WRAPS }), /too large/);
  assertRefused(() => route({ ...openGrid(1, 65536), rows: 65537 }), /too large|do not fill/);
  assertRefused(() => route("P5 65536 65536 255 0"), /65536×65536/);
  for (const name of ["maxTurns", "minRun", "maxRun", "body", "sample"]) {
    assertRefused(() => count(OPEN, { [name]: WRAPS }), new RegExp(`\`${name}\`.*${WRAPS}`));
  }
});

test("a huge limit or radius has the command's effect", () => {
  const grid = [".#..", "....", "...."];
  for (const huge of [2 ** 31, 2 ** 32 - 1]) {
    for (const name of ["maxTurns", "minRun", "maxRun", "body"]) {
      agreeOrRefuse("route", grid, { [name]: huge });
      agreeOrRefuse("count", grid, { [name]: huge });
    }
  }
  agree("route", grid, { clearance: WRAPS });
  agree("route", grid, { inflate: [WRAPS, 1], maxCost: WRAPS });
  agree("flow", ["RRD"], { at: [0, 0], snap: WRAPS, minCells: WRAPS, streams: true });
});

test("work that would not fit in memory", () => {
  const options = { moves: 8, maxRun: 900, field: true };
  assertRefused(() => route(openGrid(1000, 1000), options), /WebAssembly sets this limit/);
  assertRefused(() => count(OPEN, { sample: 2 ** 31 }), /WebAssembly sets this limit/);
  // Nothing reads or writes this array, so the system never has to find room for it.
  assertRefused(() => route(openGrid(50_000, 50_000)), /memory/);
});

test("a damaged file gets an answer or a message, and never stops the WebAssembly", () => {
  const random = new Random(1);
  const { picture } = route(["."], { picture: "png" });
  let refusals = 0;
  for (const file of [example("rain.tif"), picture]) {
    for (let index = 0; index < 300; index++) {
      const bytes = Uint8Array.from(file);
      bytes[random.between(8, 260)] = random.pick([0, 1, 127, 128, 255]);
      try {
        route(bytes, { weighted: true, to: [0, 0], ...QUIET });
      } catch (error) {
        assert.equal(error.cause, undefined, error.message);
        refusals++;
      }
    }
  }
  assert.ok(refusals > 0);
  assertWorks();
});

test("a stack that overflows inside a call", () => {
  const router = new Router(OPEN);
  // On the way back from the stack's end, each try gets a little further into the call.
  function descend() {
    try {
      descend();
    } catch {
      try {
        router.set([1, 1], "wall");
      } catch (error) {
        if (error instanceof RangeError) throw error;
      }
    }
  }
  descend();
  // Whether any try ended inside the WebAssembly depends on the sizes of the engine's frames.
  let outcome;
  try {
    outcome = router.route({ to: [1, 1] }).reason;
  } catch (error) {
    outcome = error.message;
  }
  assert.match(outcome, /the goal 1,1 is a wall|an earlier call on it stopped midway/);
  assertWorks();
});

test("an onNote that throws, or that asks again", () => {
  const trip = {
    from: [
      [0, 0],
      [0, 1],
    ],
  };
  const fail = () => assert.fail("mine");
  assertRefused(() => route(["#.."], { ...trip, onNote: fail }), /mine/);
  const costs = [];
  const router = new Router(["#.."], {
    onNote: () => costs.push(router.route({ from: [0, 2] }).cost),
  });
  assert.equal(router.route(trip).cost, 1);
  assert.deepEqual(costs, [0]);
});

test("a freed router or guide", () => {
  const router = new Router(OPEN);
  const guide = router.guide();
  for (const freed of [router, guide, router, guide]) {
    freed.free();
  }
  assertRefused(() => router.route(), /it has been freed/);
  assertRefused(() => guide.next([0, 0]), /it has been freed/);
});

test("a change of cells with one off the map changes none", () => {
  const router = new Router(OPEN);
  const cells = [
    [0, 1],
    [1, 0],
    [9, 9],
  ];
  assertRefused(() => router.set(cells, "wall"), /the cell 9,9 is outside/);
  assert.equal(router.route().cost, 4);
});
