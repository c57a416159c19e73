// In the worker: solving, opening and generating the problems' inputs.

import { judge } from "../../../package/src/index.js";
import { generate, show, type Shown } from "../../../package/src/internal.js";
import {
  FIRST_ARROW,
  fitsPage,
  type GridMap,
  LONGEST_SIDE,
  NO_TURN,
  OPEN,
  WALL,
} from "../map/grid-map.js";
import { type GridFiles, titleOf } from "../shell/files.js";
import type { TaskContext } from "../worker/protocol.js";
import { siteForm, splitInput } from "./input-text.js";
import type { ProblemId } from "./problems.js";
import { type DrawnWorking, rowsOf, workingOf } from "./working.js";

const QUIETLY = { onNote: () => undefined };
/** This view has no control for that option. */
const HEADER_ADVICE = /;[^;]*`header: \w+`.*/;
const MOST_INPUT_CELLS = 1 << 21;

export interface InputQuestion {
  problem: ProblemId;
  input: string;
}

export type Solved =
  | { map: GridMap; answer: number; working: DrawnWorking }
  /** Cells that can be drawn but have no answer, such as a racetrack with no route. */
  | { map: GridMap; working: null; message: string };

export function solveInput({ problem, input }: InputQuestion, context: TaskContext): Solved {
  const { grid, stated } = splitInput(input);
  let explained;
  try {
    explained = judge(problem, grid, { explain: true, onNote: context.onNote });
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const message = error.message.replace(HEADER_ADVICE, "");
    const map = drawableMap(problem, grid);
    if (map === null) throw new Error(message, { cause: error });
    return { map, working: null, message };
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
export function openInput(files: GridFiles, context: TaskContext): string {
  const shown = show(files, { onNote: context.onNote });
  const { rows, cols } = shown;
  if (rows * cols > MOST_INPUT_CELLS) {
    throw new Error(
      `${titleOf(files)} has ${rows} × ${cols} cells, too many to show the working for`,
    );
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
  const size = kind === "largest" ? undefined : SIZES[problem];
  return siteForm(problem, generate(problem, kind, { seed, size }).input);
}
