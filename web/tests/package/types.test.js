// The types serve a strict TypeScript project, and stop its mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";
import ts from "typescript";
import { gridway, write } from "./installed.js";

const SOURCE = `
import { count, flow, judge, route, Router } from "gridway";
import type { Cell, Grid, Guide, Heading, Raster, Route, Rules, Trip } from "gridway";

const grid: Grid = ["S..", ".#.", "..E"];
const rules: Rules = { moves: 8, turn: { 45: 1, 90: 7 }, inflate: ["0.3m", 2] };
const trip: Trip = { from: [0, 0], via: [[1, 0], [2, 1, "E"]], facing: "1.57rad" };

const found = route(grid, { ...rules, ...trip, field: true });
const perhaps: number | undefined = found.cost;
const told: Route | string = found.reachable ? found : found.reason;
const field: Raster<Float64Array> | undefined = found.field;
const costs: (number | null)[][] = route(grid, { matrix: [[0, 0], [2, 2]] }).costs;
const each: boolean[] = route(grid, { queries: [{ from: [0, 0], to: [2, 2] }] }).map((one) => one.reachable);
const exact: bigint = BigInt(count([[0, true], [null, 0]], { mod: 2n ** 61n - 1n }).count);
const river = flow({ rows: 1, cols: 2, data: new Float32Array(2) }, { dem: true, accumulation: true });
const upstream: number | undefined = river.accumulation?.data[0];
const printed: string = judge(67259, new Uint8Array());
const worked: number = judge("racetrack", grid, { explain: true }).answer;

const router = new Router(grid, rules);
router.set([[0, 1]], "wall");
const corners: Cell[] = router.route(trip).waypoints ?? [];
const guide: Guide = router.guide([2, 2]);
const next: Heading | null = guide.next([0, 0], "E");
flow(guide.directions());

// @ts-expect-error: a misspelt option
route(grid, { trun: 5 });
// @ts-expect-error: an option of another job
count(grid, { dem: true, anyOrder: true });
// @ts-expect-error: a wrong value
flow(grid, { view: "roads" });
// @ts-expect-error: no such heading
router.route({ facing: "up" });
// @ts-expect-error: a rule belongs to the router
router.route({ turn: 5 });
// @ts-expect-error: there may be no route
const certain: number = found.cost;
// @ts-expect-error: no such problem
judge("racecar", grid);
`;

const STRICT = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  verbatimModuleSyntax: true,
  target: "es2020",
  // Neither the browser's types nor Node's are needed.
  lib: ["es2020"],
  types: [],
};

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`with ${moduleResolution} resolution`, () => {
    const settings = ts.convertCompilerOptionsFromJson({ ...STRICT, module, moduleResolution });
    const program = ts.createProgram([write("consumer.ts", SOURCE)], settings.options);
    const faults = [...settings.errors, ...ts.getPreEmitDiagnostics(program)];
    assert.equal(ts.formatDiagnostics(faults, ts.createCompilerHost({})), "");
  });
}

test("it exports only the five public values", () => {
  assert.deepEqual(Object.keys(gridway), ["Router", "count", "flow", "judge", "route"]);
});
