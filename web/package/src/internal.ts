// What the page needs beyond the public API. The package does not export it.

import type { Working } from "./answers.js";
import { Engine } from "./engine.js";
import type { Cell, Grid, Raster } from "./grids.js";
import type { Problem, ReadOptions, Rules } from "./options.js";
import type { Solution } from "./request.js";

export type { Run, Solution } from "./request.js";

/** What `gridway show --json` prints, with the cells. */
export interface Shown {
  format: string;
  rows: number;
  cols: number;
  type: string;
  /** Each distinct value, if they are few, with what it means on a plain map. */
  kinds: { value: string; meaning: string | null; cells: number }[];
  range: [number, number] | null;
  nodata: number | null;
  nodata_cells: number;
  georeferencing: { epsg: number | null; unit: string | null; bounds: number[] } | null;
  /** The values as the file holds them. Those of a text grid are code points. */
  raster: Raster;
}

/** How a file is understood. */
export function show(grid: Grid, options?: ReadOptions): Shown {
  const engine = Engine.current();
  return engine.call({ grid, options }, (native, request) => native.show(request)) as Shown;
}

/** A map's cells, whatever file they came from. */
export interface MapCells {
  /** One string for each row, of `.` open, `#` wall, `+` no turn, and arrows such as `>`. */
  symbols: string[];
  /** The `S` marks, and the `E` and `G` marks. */
  starts: Cell[];
  goals: Cell[];
  /** Present if the options make the values weights. A wall has NaN. */
  weights?: Raster<Float64Array>;
}

/** The cells as `route` and `count` understand them under these options. */
export function readMap(grid: Grid, options?: Rules): MapCells {
  const engine = Engine.current();
  return engine.call({ grid, options }, (native, request) => native.map(request)) as MapCells;
}

/** A valid input, as the line `ROWS COLS` and then the rows, with its answer. */
export interface Generated {
  input: string;
  answer: number;
}

/** As `gridway judge --generate`. */
export function generate(
  problem: Problem,
  kind: "random" | "tricky" | "largest",
  options?: { seed?: number; size?: readonly [number, number] },
): Generated {
  const given = { options, problem, kind };
  return Engine.current().call(given, (native, request) => native.generate(request)) as Generated;
}

/** What `gridway judge --check --json` prints. */
export type Checked = { verdict: "passed"; passed: number } | Failed;

export interface Failed {
  verdict: "wrong answer" | "crash";
  passed: number;
  /** The smallest input found that fails in the same way. */
  input: string;
  expected: number;
  /** What it gave, or how it crashed. */
  output: string;
  /** For a wrong answer to a small input. */
  explanation: Working | null;
  /** What the input was shrunk from; null for a published sample. */
  origin: { kind: string; seed: number } | null;
}

/** Gives `solution` inputs until it fails, and shrinks that one. It has no time limit. */
export function check(problem: Problem, solution: Solution, options?: { seed?: number }): Checked {
  const given = { options, problem, solution };
  return Engine.current().call(given, (native, request) => native.check(request)) as Checked;
}

/** Source code without what pasting it from a browser adds, such as non-breaking spaces. */
export function cleanSource(source: string): string {
  return Engine.current().call({ source }, (native, request) => native.clean(request)) as string;
}
