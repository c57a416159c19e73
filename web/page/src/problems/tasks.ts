// In the worker: the questions of the Problems view.

import {
  type Cell,
  count,
  type DearerArrival,
  type Files,
  judge,
  type Working,
} from "../../../package/src/index.js";
import {
  check,
  type Checked,
  cleanSource,
  generate,
  show,
  type Shown,
} from "../../../package/src/internal.js";
import { ENDS, type Fates } from "../flow/paths.js";
import {
  FIRST_ARROW,
  fitsPage,
  type GridMap,
  LONGEST_SIDE,
  NO_TURN,
  OPEN,
  toRows,
  WALL,
} from "../map/grid-map.js";
import type { TaskContext } from "../worker/protocol.js";
import { type ProblemId, splitInput } from "./problems.js";
import { Runner, syntaxError } from "./runner.js";

const QUIETLY = { onNote: () => undefined };
const MOST_INPUT_CELLS = 1 << 21;

/** A number for each cell, of the arrivals with one heading. NaN is none. */
export interface Arrivals {
  heading: "N" | "E" | "S" | "W";
  values: Float64Array;
}

export interface CountsWorking {
  kind: "counts";
  arrivals: Arrivals[];
  /** The share of the routes that pass each cell. */
  shares: Float64Array;
  /** The no-turn cells that some route passes. */
  passed: Cell[];
}

export interface CostsWorking {
  kind: "costs";
  arrivals: Arrivals[];
  waypoints: Cell[];
  dearer: DearerArrival[];
}

export interface FatesWorking extends Fates {
  kind: "fates";
}

export interface InputQuestion {
  problem: ProblemId;
  input: string;
}

export type Solved =
  | { map: GridMap; answer: number; working: CountsWorking | CostsWorking | FatesWorking }
  /** Cells that can be drawn but have no answer, such as a racetrack with no route. */
  | { map: GridMap; working: null; message: string };

export function solveInput({ problem, input }: InputQuestion, context: TaskContext): Solved {
  const { grid, stated } = splitInput(input);
  let explained;
  try {
    explained = judge(problem, grid, { explain: true, onNote: context.onNote });
  } catch (error) {
    const map = drawableMap(problem, grid);
    if (map === null || !(error instanceof Error)) throw error;
    return { map, working: null, message: error.message };
  }
  const { answer, explanation } = explained;
  const map = drawableMap(problem, grid, rowsOf(explanation));
  if (map === null) throw new Error(`the page draws up to ${LONGEST_SIDE} cells on a side`);
  const size = `${map.rows} × ${map.cols}`;
  if (stated !== null && stated !== size) {
    throw new Error(`the input states a size of ${stated}, but its array is ${size}`);
  }
  return { map, answer, working: workingOf(explanation, map) };
}

function rowsOf(explanation: Working): number {
  if ("ends" in explanation) return explanation.ends.length;
  return ("from_left" in explanation ? explanation.from_left : explanation.arriving.N).length;
}

function workingOf(explanation: Working, map: GridMap): NonNullable<Solved["working"]> {
  const flat = (table: (number | null)[][]): Float64Array => {
    return Float64Array.from(table.flat(), (value) => value ?? NaN);
  };
  if ("ends" in explanation) {
    const fate = Uint8Array.from(explanation.ends.flat(), (end) => ENDS.indexOf(end) + 1);
    return { kind: "fates", map, fate, loops: explanation.loop_cells };
  }
  if ("arriving" in explanation) {
    const { arriving, waypoints, dearer_arrivals: dearer } = explanation;
    const arrivals = (["N", "E", "S", "W"] as const).map((heading) => {
      return { heading, values: flat(arriving[heading]) };
    });
    return { kind: "costs", arrivals, waypoints, dearer };
  }
  const arrivals: Arrivals[] = [
    { heading: "S", values: flat(explanation.from_above) },
    { heading: "E", values: flat(explanation.from_left) },
  ];
  const shares = sharesOf(map);
  const passed: Cell[] = [];
  for (const [index, kind] of map.cells.entries()) {
    if (kind !== NO_TURN || !(shares[index] > 0)) continue;
    passed.push([Math.floor(index / map.cols), index % map.cols]);
  }
  return { kind: "counts", arrivals, shares, passed };
}

function sharesOf(map: GridMap): Float64Array {
  const none = new Float64Array(map.cells.length);
  if (map.cells[0] === WALL || map.cells.at(-1) === WALL) return none;
  return count(toRows(map), { share: true, ...QUIETLY }).share?.data ?? none;
}

const KINDS: Readonly<Record<ProblemId, Readonly<Record<string, number | undefined>>>> = {
  pedestrian: { 0: OPEN, 1: WALL, 2: NO_TURN },
  racetrack: { 0: OPEN, 1: WALL },
  "maze-escape": { U: FIRST_ARROW, R: FIRST_ARROW + 2, D: FIRST_ARROW + 4, L: FIRST_ARROW + 6 },
};

/** Null unless the cells are the problem's own. `rows` tells whether line 1 was the size. */
function drawableMap(problem: ProblemId, grid: string, rows?: number): GridMap | null {
  let shown: Shown;
  try {
    shown = show(grid, QUIETLY);
    if (rows !== undefined && rows !== shown.rows) {
      shown = show(grid, { header: rows < shown.rows, ...QUIETLY });
    }
  } catch {
    return null;
  }
  if (!fitsPage(shown)) return null;
  const kinds = valuesOf(shown).map((value) => KINDS[problem][value.toUpperCase()]);
  if (kinds.includes(undefined)) return null;
  return { rows: shown.rows, cols: shown.cols, cells: Uint8Array.from(kinds), weights: null };
}

function valuesOf({ type, raster }: Shown): string[] {
  return Array.from(raster.data as ArrayLike<number>, (value) => {
    return type === "text" ? String.fromCodePoint(value) : String(value);
  });
}

/** Any file's cells as text: the line `ROWS COLS` and then the rows. */
export function openInput(files: Files, context: TaskContext): string {
  const shown = show(files, { onNote: context.onNote });
  const { rows, cols } = shown;
  if (rows * cols > MOST_INPUT_CELLS) {
    throw new Error(`${files.name} has ${rows} × ${cols} cells, too many to show the working for`);
  }
  const values = valuesOf(shown);
  const lines = Array.from({ length: rows }, (_, row) => {
    return values.slice(row * cols, (row + 1) * cols).join(shown.type === "text" ? "" : " ");
  });
  return `${rows} ${cols}\n${lines.join("\n")}\n`;
}

export interface InputRequest {
  problem: ProblemId;
  kind: "random" | "tricky" | "largest";
  seed: number;
}

/** Small enough for each cell's numbers to be read. */
const SIZES = { pedestrian: [6, 8], racetrack: [7, 7], "maze-escape": [10, 14] } as const;

export function generateInput({ problem, kind, seed }: InputRequest): string {
  return generate(problem, kind, kind === "largest" ? { seed } : { seed, size: SIZES[problem] })
    .input;
}

/** The input that the solution is about to be given, or null once it has answered. */
export type CheckProgress = string | null;

export type Judged = Checked | { verdict: "syntax error" | "refused"; output: string };

export function checkSolution(
  question: { problem: ProblemId; source: string },
  context: TaskContext,
): Judged {
  const source = cleanSource(question.source);
  const fault = syntaxError(source);
  if (fault !== null) return { verdict: "syntax error", output: fault };
  const runner = new Runner(question.problem, source);
  const checked = check(question.problem, (input) => {
    context.progress(input satisfies CheckProgress);
    const run = runner.run(input);
    context.progress(null satisfies CheckProgress);
    return run;
  });
  return runner.refusal === null ? checked : { verdict: "refused", output: runner.refusal };
}
