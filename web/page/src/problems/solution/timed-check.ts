// A check with a time limit for each input. Code cannot be stopped from inside its own worker, so
// the page keeps the time.

import type { WorkerClient } from "../../worker/client.js";
import type { CheckProgress, Judged, Submission } from "./tasks.js";

export const TIME_LIMIT_SECONDS = 2;

export type Verdict =
  | Judged
  | { verdict: "time-out"; input: string }
  | { verdict: "stopped" }
  | { verdict: "broken"; message: string };

/** Closing the worker stops it. `onRun` hears how many inputs the solution has been given. */
export async function timedCheck(
  worker: WorkerClient,
  submission: Submission,
  onRun: (runs: number) => void,
): Promise<Verdict> {
  let runs = 0;
  let timer: number | undefined;
  let overdue = null as string | null;
  const outcome = await worker.run("checkSolution", submission, (progress) => {
    const input = progress as CheckProgress;
    window.clearTimeout(timer);
    if (input === null) return;
    runs += 1;
    onRun(runs);
    timer = window.setTimeout(() => {
      overdue = input;
      worker.close();
    }, TIME_LIMIT_SECONDS * 1000);
  });
  window.clearTimeout(timer);
  // Nothing that the code has left behind may run on.
  worker.close();
  if (overdue !== null) return { verdict: "time-out", input: overdue };
  if (outcome.kind === "done") return outcome.value;
  if (outcome.kind === "failed") return { verdict: "broken", message: outcome.message };
  return { verdict: "stopped" };
}
