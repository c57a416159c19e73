// One function for each of the command's jobs.

import type {
  CostOnly,
  Count,
  CountOutputs,
  Explained,
  Flow,
  Matrix,
  NoRoute,
  Route,
  RouteOutputs,
} from "./answers.js";
import { Engine } from "./engine.js";
import type { Grid } from "./grids.js";
import type {
  BatchOptions,
  CountOptions,
  FlowOptions,
  MatrixOptions,
  Problem,
  Queries,
  ReadOptions,
  RouteOptions,
  Rules,
  Sites,
} from "./options.js";

/** The cost of each of many trips. */
export function route(
  grid: Grid,
  options: BatchOptions & { costsOnly: true },
): (CostOnly | NoRoute)[];
/** The cheapest route for each of many trips. */
export function route(grid: Grid, options: BatchOptions): (Route | NoRoute)[] & RouteOutputs;
/** The cost from each site to each. */
export function route(grid: Grid, options: Rules & MatrixOptions & { matrix: Sites }): Matrix;
/**
 * The cheapest route. Of equally cheap ones, it has the fewest turns and then the fewest steps.
 *
 * ```js
 * route(["S..", ".#.", "..E"], { turn: 5 }).cost; // 9
 * ```
 */
export function route(grid: Grid, options?: RouteOptions): (Route | NoRoute) & RouteOutputs;
export function route(grid: Grid, options?: object): unknown {
  return Engine.current().call({ grid, options }, (native, request) => native.route(request));
}

/** The number of routes for each of many trips. */
export function count(
  grid: Grid,
  options: CountOptions & { queries: Queries },
): Count[] & CountOutputs;
/**
 * The exact number of routes that move only toward the goal, or of the cheapest routes.
 *
 * ```js
 * count(["000", "000", "000"]).count; // "6"
 * ```
 */
export function count(grid: Grid, options?: CountOptions): Count & CountOutputs;
export function count(grid: Grid, options?: object): unknown {
  return Engine.current().call({ grid, options }, (native, request) => native.count(request));
}

/**
 * Where each cell's arrow finally leads.
 *
 * ```js
 * flow(["RD", "UL"]).loops; // 1
 * ```
 */
export function flow(grid: Grid, options?: FlowOptions): Flow {
  const engine = Engine.current();
  return engine.call({ grid, options }, (native, request) => native.flow(request)) as Flow;
}

/** The answer to one of the three judge problems, with what a solver's tables should hold. */
export function judge(
  problem: Problem,
  input: Grid,
  options: ReadOptions & { explain: true },
): Explained;
/**
 * The answer to one of the three judge problems, as the command prints it.
 *
 * ```js
 * judge("racetrack", "[[0,0,0],[0,0,0],[0,0,0]]"); // "900"
 * ```
 */
export function judge(
  problem: Problem,
  input: Grid,
  options?: ReadOptions & { explain?: false },
): string;
export function judge(problem: Problem, input: Grid, options?: object): unknown {
  const given = { grid: input, options, problem };
  return Engine.current().call(given, (native, request) => native.judge(request));
}
