// In the worker: the library's check, for a solution that answers later.
//
// The library wants each answer at once, but its choice of inputs depends only on the answers so
// far. So it is first told the right answer to each new input, which lists the inputs that it would
// try. The solution is then run on those until it gets one wrong, and the check starts again with
// what is now known. A round in which it gets all of them right is the true check.

import { judge } from "../../../../package/src/index.js";
import { check, type Checked, type Run } from "../../../../package/src/internal.js";
import type { ProblemId } from "../problems.js";

export function rightRun(problem: ProblemId, input: string): { printed: string } {
  return { printed: judge(problem, input, { header: true }) };
}

export async function checkInRounds(
  problem: ProblemId,
  solution: (input: string) => Promise<Run>,
): Promise<Checked> {
  const known = new Map<string, Run>();
  for (;;) {
    const assumed = new Map<string, { printed: string }>();
    const checked = check(problem, (input) => {
      const run = known.get(input);
      if (run !== undefined) return run;
      const right = rightRun(problem, input);
      assumed.set(input, right);
      return right;
    });
    let allRight = true;
    for (const [input, right] of assumed) {
      const run = await solution(input);
      known.set(input, run);
      allRight = "printed" in run && run.printed.trim() === right.printed;
      if (!allRight) break;
    }
    if (allRight) return checked;
  }
}
