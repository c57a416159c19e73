// Every option that the types declare reaches the library: it changes the answer, to the command's.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import ts from "typescript";
import { agree, QUIET } from "./command.js";
import { example, gridway, PROJECT } from "./installed.js";

const { Router } = gridway;

const OPEN = Array(6).fill(".......");
const PILLAR = [".......", ".......", "...#...", ".......", ".......", "......."];
const ACROSS = { from: [2, 0], to: [2, 6] };
const WEIGHTS = [
  [1, 9, 2],
  [6, 7, 3],
];
const HILL = [
  [0, 3, 0],
  [0, 0.5, 0],
];
const OVER = { to: [0, 2] };
const NETS = [
  { from: [1, 0], to: [1, 2] },
  { from: [0, 1], to: [2, 1], facing: "S", endFacing: "S" },
];
const ROS = {
  name: "map.yaml",
  files: {
    "map.yaml": `image: map.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0
occupied_thresh: 0.65\nfree_thresh: 0.196\n`,
    "map.pgm": "P2 3 1 255 254 205 254\n",
  },
};
/** A grid of 3 × 3 cells on longitude and latitude, whose top-left corner is at 10°E, 50°N. */
function placed(values) {
  const prj = `GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]`;
  const asc = `ncols 3\nnrows 3\nxllcorner 10\nyllcorner 47\ncellsize 1\n${values}\n`;
  return { name: "land.asc", files: { "land.asc": asc, "land.prj": prj } };
}
const LAND = placed("0 0 0 0 0 0 0 0 0");
const SLOPES = example("slopes.tif");
const ON_SLOPES = { weighted: true, from: [100, 100], to: [105, 110] };

// Each case is a grid, the option with its value, and any options that it needs beside it.
const ROUTE = [
  ["P2\n..\n", { format: "text" }, { open: "P", header: false }],
  [WEIGHTS, { nodata: 2 }, { weighted: true }],
  ["2 2\n1 5\n3 4\n", { header: false }, { weighted: true }],
  [OPEN, { xy: true }, { to: [1, 4] }],
  [OPEN, { moves: 8 }],
  [OPEN, { step: 2.5 }],
  [OPEN, { turn: { 45: 1, 90: 7 } }],
  [OPEN, { maxAngle: 45 }],
  [PILLAR, { minRun: 2 }, ACROSS],
  [OPEN, { maxRun: 2 }],
  [OPEN, { freeEnds: true }, { minRun: 3, to: [1, 1] }],
  [PILLAR, { maxTurns: 1 }, ACROSS],
  [OPEN, { diagonal: 1.25 }, { moves: 8 }],
  [[".#", ".."], { grazeCorners: true }, { moves: 8 }],
  [[".#", "#."], { cutCorners: true }, { moves: 8 }],
  [LAND, { metric: true }],
  [[".+."], { wall: "+" }],
  [[".#."], { open: "#" }],
  [[".#", "X."], { straight: "X" }, { facing: "S", to: [1, 0] }],
  [[".v."], { oneWay: true }],
  [PILLAR, { clearance: 1 }, ACROSS],
  [OPEN, { body: [2, 3] }],
  [PILLAR, { inflate: [3, 6] }, ACROSS],
  [OPEN, { overlay: PILLAR }, ACROSS],
  [WEIGHTS, { weighted: true }],
  [[".~."], { classCosts: { ".": 1, "~": 5 } }],
  [ROS, { unknown: 3 }],
  [WEIGHTS, { charge: "mean" }, { weighted: true }],
  [HILL, { dem: true }],
  [["...", "..."], { elevation: HILL }],
  [HILL, { maxGrade: 60 }, { dem: true, ...OVER }],
  [HILL, { gradeCost: { 0: 1, 50: 2, 300: 6, "-50": 0.5 } }, { dem: true, ...OVER }],
  [
    OPEN,
    {
      from: [
        [1, 1],
        [4, 4],
      ],
    },
  ],
  [OPEN, { to: [1, 1] }],
  [OPEN, { facing: "1.57rad" }, { turn: 1 }],
  [OPEN, { endFacing: "W" }, { turn: 1 }],
  [LAND, { lonlat: true }, { to: [11.5, 48.5] }],
  [
    OPEN,
    {
      via: [
        [5, 0],
        [0, 6, "E"],
      ],
    },
  ],
  [example("warehouse.txt"), { stops: example("picks.csv") }],
  [
    OPEN,
    { anyOrder: true },
    {
      via: [
        [4, 4],
        [1, 1],
      ],
    },
  ],
  [["..#."], { nearest: true }],
  [OPEN, { maxCost: 10 }],
  [OPEN, { picture: "svg" }],
  [OPEN, { field: true }],
  [OPEN, { fieldTo: true }],
  [OPEN, { directions: true }],
  [OPEN, { corridor: true }],
  [HILL, { profile: true }, { dem: true }],
  [OPEN, { geojson: true }],
  [SLOPES, { wgs84: true }, { ...ON_SLOPES, geojson: true }],
  [OPEN, { showKernel: true }],
  [OPEN, { queries: NETS }],
  [OPEN, { costsOnly: true }, { queries: NETS }],
  [OPEN, { apart: true }, { queries: NETS }],
  [OPEN, { crossing: 1 }, { queries: NETS, apart: true }],
];

const COUNT = [
  [PILLAR, { cheapest: true }, ACROSS],
  [OPEN, { mod: 100 }],
  [OPEN, { coverage: true }],
  [OPEN, { sample: 2 }],
  [OPEN, { seed: 7 }, { sample: 2 }],
  [OPEN, { share: true }],
];

const MAZE = ["RDL", "ULU"];
const VALLEY = [
  [9, 8, 9, 9],
  [8, 5, 1, 8],
  [8, 4, 6, 7],
  [9, 2, 9, 9],
];
const DEM = { dem: true };
const SINK = "row,col\n1,2\n";
const RIVER = placed("2 4 8 1 4 16 1 4 16");
const ESRI = { encoding: "esri" };
const SOUTH_UP = {
  name: "up.pgm",
  files: { "up.pgm": "P2 1 2 255 64 0\n", "up.wld": "10\n0\n0\n10\n5\n5\n" },
};

const FLOW = [
  [
    [
      [1, 2],
      [4, 8],
    ],
    { encoding: "whitebox" },
  ],
  [SOUTH_UP, { north: "map" }, ESRI],
  [VALLEY, { dem: true }],
  [VALLEY, { sinks: SINK }, DEM],
  [VALLEY, { closed: true }, { ...DEM, sinks: SINK }],
  [RIVER, { metric: true }, { ...ESRI, accumulation: true }],
  [MAZE, { listLoops: true }],
  [MAZE, { xy: true }, { at: [1, 0] }],
  [RIVER, { lonlat: true }, { ...ESRI, at: [11.5, 48.5] }],
  [MAZE, { at: [1, 2] }],
  [VALLEY, { points: SINK }, DEM],
  [VALLEY, { snap: 2 }, { ...DEM, at: [1, 0] }],
  [
    MAZE,
    { skipBad: true },
    {
      at: [
        [0, 0],
        [7, 7],
      ],
    },
  ],
  [VALLEY, { mean: { height: VALLEY } }, { ...DEM, at: [3, 1] }],
  [MAZE, { fate: true }],
  [MAZE, { basins: true }],
  [MAZE, { accumulation: true }],
  [MAZE, { excludeSelf: true }, { accumulation: true }],
  [MAZE, { weights: WEIGHTS }, { accumulation: true }],
  [VALLEY, { distance: true }, DEM],
  [MAZE, { watershed: true }, { at: [0, 2] }],
  [VALLEY, { directions: true }, DEM],
  [VALLEY, { filled: true }, DEM],
  [MAZE, { recode: true }, { toEncoding: "esri" }],
  [VALLEY, { toEncoding: "ldd" }, { ...DEM, directions: true }],
  [VALLEY, { streams: true }, DEM],
  [VALLEY, { subbasins: "geojson" }, DEM],
  [VALLEY, { hand: true }, { ...DEM, minCells: 3 }],
  [VALLEY, { elevation: VALLEY }, { ...DEM, minCells: 12, hand: true }],
  [VALLEY, { minCells: 3 }, { ...DEM, streams: true }],
  [RIVER, { minArea: "20000km2" }, { ...ESRI, streams: true }],
  [MAZE, { catchments: true }],
  [VALLEY, { longestPath: true }, { ...DEM, at: [3, 1] }],
  [VALLEY, { report: true }, { ...DEM, at: [3, 1] }],
  [example("island.tif"), { wgs84: true }, { ...ESRI, at: [47, 156], longestPath: true }],
  [MAZE, { view: "basins" }, { picture: "svg" }],
];

function answerOrMessage(job, grid, options) {
  try {
    return gridway[job](grid, { ...options, ...QUIET });
  } catch (error) {
    return error.message;
  }
}

const CASES = { route: ROUTE, count: COUNT, flow: FLOW };

for (const [job, cases] of Object.entries(CASES)) {
  for (const [grid, option, beside] of cases) {
    test(`${job}: ${Object.keys(option)}`, () => {
      const answer = agree(job, grid, { ...beside, ...option });
      assert.ok(
        !isDeepStrictEqual(answer, answerOrMessage(job, grid, beside)),
        "it changed nothing",
      );
    });
  }
}

const declarations = join(PROJECT, "node_modules/gridway/options.d.ts");
const program = ts.createProgram([declarations], { noLib: true, types: [] });
const checker = program.getTypeChecker();

/** The options of a type in the installed package, with those that it inherits. */
function declared(typeName) {
  const { statements } = program.getSourceFile(declarations);
  const type = checker.getTypeAtLocation(statements.find((node) => node.name?.text === typeName));
  const names = type.getProperties().map((property) => property.name);
  return names.filter((name) => name !== "onNote");
}

function casesOf(cases) {
  return new Map(cases.map((entry) => [Object.keys(entry[1])[0], entry]));
}

test("each declared option has a case", () => {
  const types = { BatchOptions: [], CountOptions: COUNT, FlowOptions: FLOW };
  for (const [typeName, own] of Object.entries(types)) {
    const covered = casesOf([...ROUTE, ...own]);
    assert.deepEqual(
      declared(typeName).filter((name) => !covered.has(name)),
      [],
    );
  }
});

test("count takes each option that it shares with route", () => {
  const shared = casesOf(ROUTE);
  for (const name of declared("CountOptions").filter((name) => shared.has(name))) {
    const [grid, option, beside] = shared.get(name);
    agree("count", grid, { cheapest: true, ...beside, ...option });
  }
});

test("flow takes the options for reading", () => {
  assert.equal(agree("flow", VALLEY, { ...DEM, nodata: 9 }).cells, 10);
  assert.equal(agree("flow", "2 2\n1 5\n3 4\n", { ...DEM, header: false, format: "text" }).rows, 3);
});

test("a router takes each rule, and its route each option of a trip", () => {
  const cases = casesOf(ROUTE);
  const ofTrip = declared("Trip");
  for (const name of [...declared("Rules"), ...ofTrip]) {
    const [grid, option, beside] = cases.get(name);
    const options = { ...beside, ...option, ...QUIET };
    const rules = {};
    const trip = { explain: true };
    for (const [key, value] of Object.entries(options)) {
      (ofTrip.includes(key) ? trip : rules)[key] = value;
    }
    assert.deepEqual(new Router(grid, rules).route(trip), gridway.route(grid, options), name);
  }
});

test("the options of a router's other methods", () => {
  const router = new Router(LAND, { turn: 5, ...QUIET });
  const lonlat = true;
  const topLeft = [10.5, 49.5];
  const middle = [11.5, 48.5];
  const range = router.within(topLeft, 1, { lonlat, facing: "S" });
  assert.deepEqual(range, {
    cells: [
      [0, 0],
      [1, 0],
    ],
    costs: [0, 1],
  });

  assert.deepEqual(router.matrix([topLeft, middle], { lonlat }).costs, [
    [0, 7],
    [7, 0],
  ]);
  assert.equal(
    router.matrix(
      [
        [0, 0],
        [1, 1],
      ],
      { maxCost: 6 },
    ).costs[0][1],
    null,
  );

  const guide = router.guide(middle, { lonlat, endFacing: "S", maxCost: 8 });
  assert.equal(guide.next(topLeft), "E");
  assert.equal(guide.cost(topLeft, "E"), 7);
  assert.equal(guide.cost(topLeft, "S"), null);
  assert.equal(guide.costs("S").data[0], NaN);

  router.set([11.5, 49.5], "open", { lonlat, weight: 4 });
  assert.equal(router.route({ to: [0, 1] }).cost, 4);
});

test("explain names the rule to blame", () => {
  const router = new Router(OPEN, { maxTurns: 0 });
  assert.doesNotMatch(router.route().reason, /maxTurns/);
  assert.match(router.route({ explain: true }).reason, /without `maxTurns`/);
});

test("notes go to onNote, or else to the console", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const notes = [];
  const onNote = (note) => notes.push(note);
  const trip = {
    from: [
      [0, 0],
      [0, 1],
    ],
  };
  gridway.route(["#.."], { ...trip, onNote });
  new Router(["#.."], { onNote }).route(trip);
  assert.equal(notes.length, 2);
  assert.match(notes[0], /wall/);
  gridway.route(["#.."], trip);
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments),
    [[`gridway: ${notes[0]}`]],
  );
});
