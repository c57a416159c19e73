// In the worker: the check of a pasted solution.

import { check, type Checked, cleanSource, type Run } from "../../../../package/src/internal.js";
import type { TaskContext } from "../../worker/protocol.js";
import { sizeOf } from "../input-text.js";
import type { ProblemId } from "../problems.js";
import { checkInRounds, rightRun } from "./rounds.js";
import { Runner } from "./runner.js";
import { Source } from "./source.js";

const OUT_OF_STACK = /call stack size|too much recursion/i;
/** A browser's stack holds a call for each of so many cells. The sites' stacks are far deeper. */
const CELLS_WITHIN_STACK = 2500;

export interface Submission {
  problem: ProblemId;
  code: string;
}

/** The input that the solution is about to be given, or null once it has answered. */
export type CheckProgress = string | null;

export type Judged =
  /** `tooDeep` counts the inputs that were let pass because the browser ran out of stack. */
  | (Checked & { tooDeep: number })
  | { verdict: "syntax error"; message: string }
  | { verdict: "refused"; message: string };

export async function checkSolution(
  { problem, code }: Submission,
  context: TaskContext,
): Promise<Judged> {
  const source = new Source(cleanSource(code));
  let runner: Runner;
  try {
    runner = new Runner(problem, source);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { verdict: "syntax error", message: source.describeSyntaxError(error) };
  }

  let tooDeep = 0;
  const report = (progress: CheckProgress): void => context.progress(progress);
  const finish = (input: string, run: Run): Run => {
    report(null);
    if (!isTooDeep(input, run)) return run;
    tooDeep += 1;
    return rightRun(problem, input);
  };
  let checked: Checked;
  if (source.waits) {
    checked = await checkInRounds(problem, async (input) => {
      report(input);
      return finish(input, await runner.runAndWait(input));
    });
  } else {
    checked = check(problem, (input) => {
      report(input);
      return finish(input, runner.run(input));
    });
  }
  if (runner.refusal !== null) return { verdict: "refused", message: runner.refusal };
  return { ...checked, tooDeep };
}

function isTooDeep(input: string, run: Run): boolean {
  const { rows, cols } = sizeOf(input);
  return rows * cols > CELLS_WITHIN_STACK && "crashed" in run && OUT_OF_STACK.test(run.crashed);
}
