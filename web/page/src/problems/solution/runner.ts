// In the worker: runs a pasted solution as the problem's site would.

import type { Run } from "../../../../package/src/internal.js";
import { boardOf } from "../input-text.js";
import type { ProblemId } from "../problems.js";
import { Exit, NodeRun, Unsupported } from "./node.js";
import { inspect } from "./printing.js";
import type { Call, Source } from "./source.js";

const NO_FUNCTION = "The code has no function named solution, and reads no input";
const NO_PROGRAM =
  "The code reads no input. Baekjoon takes a whole program, which reads standard input and " +
  "prints the answer";
const REDEFINED = /redefine|unconfigurable/;
const NOT_AFRESH =
  "The code defines a property that the page cannot remove between inputs. Give it " +
  "configurable: true, or use the command";

export class Runner {
  /** Why the page cannot judge this solution, once a run has shown that. */
  refusal: string | null = null;
  readonly #problem: ProblemId;
  readonly #source: Source;
  readonly #load: Call;
  readonly #ownGlobals = new Set(Object.getOwnPropertyNames(globalThis));
  #runs = 0;

  /** Throws a `SyntaxError`. */
  constructor(problem: ProblemId, source: Source) {
    this.#problem = problem;
    this.#source = source;
    this.#load = source.compile(Object.keys(new NodeRun("").globals));
  }

  /** Never throws, as the library requires. */
  run(input: string): Run {
    const node = this.#begin(input);
    try {
      const solution = this.#load(...Object.values(node.globals)) as Call | null;
      for (const callback of node.queue) callback();
      return { printed: this.#answer(node, solution, input) };
    } catch (error) {
      return this.#interrupted(node, error);
    } finally {
      this.#forgetGlobals();
    }
  }

  /** The same for a source that `waits`. */
  async runAndWait(input: string): Promise<Run> {
    const node = this.#begin(input);
    try {
      let solution = null as Call | null;
      const loading = this.#load(...Object.values(node.globals)) as Promise<Call | null>;
      void loading.then((found) => (solution = found));
      await promisesSettled();
      for (const callback of node.queue) {
        callback();
        await promisesSettled();
      }
      return { printed: this.#answer(node, solution, input) };
    } catch (error) {
      return this.#interrupted(node, error);
    } finally {
      this.#forgetGlobals();
    }
  }

  #begin(input: string): NodeRun {
    this.#runs += 1;
    return new NodeRun(input);
  }

  /** What `solution` returns or, for a whole program, what it has printed. */
  #answer(node: NodeRun, solution: Call | null, input: string): string {
    const { wasRead } = node.input;
    const takesProgram = this.#problem === "maze-escape";
    if (!wasRead && takesProgram && solution !== null) throw new Unsupported(NO_PROGRAM);
    if (!wasRead && !takesProgram && solution === null) throw new Unsupported(NO_FUNCTION);
    if (!takesProgram && solution !== null) {
      const values = this.#arguments(input);
      // In a whole program, a function with other parameters only shares the name.
      if (!wasRead || solution.length === values.length) {
        const answer = solution(...values);
        return typeof answer === "bigint" ? String(answer) : inspect(answer);
      }
    }
    node.end();
    return node.output;
  }

  #arguments(input: string): unknown[] {
    const board = boardOf(input);
    return this.#problem === "pedestrian" ? [board.length, board[0].length, board] : [board];
  }

  #interrupted(node: NodeRun, error: unknown): Run {
    if (error instanceof Unsupported) this.refusal = error.message;
    if (this.#runs > 1 && error instanceof TypeError && REDEFINED.test(error.message))
      this.refusal = NOT_AFRESH;
    if (!(error instanceof Exit)) return { crashed: this.#source.describeCrash(error) };
    return node.status ? { crashed: `Exit status ${node.status}` } : { printed: node.output };
  }

  /** A variable that was assigned without being declared would outlive the run. */
  #forgetGlobals(): void {
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (!this.#ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
  }
}

/** Lets all promises go as far as they can, and throws what one of them left uncaught. */
async function promisesSettled(): Promise<void> {
  const uncaught: unknown[] = [];
  const listener = (event: PromiseRejectionEvent): void => {
    uncaught.push(event.reason);
    event.preventDefault();
  };
  self.addEventListener("unhandledrejection", listener);
  // The browser queues that event once the promises have run, which is after the first timer is set.
  await new Promise((resolve) => setTimeout(resolve));
  await new Promise((resolve) => setTimeout(resolve));
  self.removeEventListener("unhandledrejection", listener);
  if (uncaught.length > 0) throw uncaught[0];
}
