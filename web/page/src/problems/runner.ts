// In the worker: runs a pasted solution as the problem's site would.

import type { Run } from "../../../package/src/internal.js";
import { Exit, inspect, NodeRun, Unsupported } from "./node.js";
import type { ProblemId } from "./problems.js";

/** Its name in stack traces. */
const SOURCE_NAME = "solution.js";
const READS_INPUT = /\b(stdin|readFileSync|readFile|readSync|readline)\b/;
const WAITS = /\bawait\b|\.then\(/;

type Call = (...values: unknown[]) => unknown;

/** Evaluates in the global scope, where none of this module's names are seen. */
const evaluate = globalThis.eval;

/** A syntax error in this source, with its line if the browser tells it. */
export function syntaxError(source: string): string | null {
  try {
    // This only defines a function. It starts on the first line, so the lines keep their numbers.
    evaluate(`(function () {${withoutShebang(source)}\n})`);
    return null;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return described(String(error), lineOfSyntaxError(error), source);
  }
}

function withoutShebang(source: string): string {
  return source.replace(/^#!/, "//");
}

/** The stack of such an error does not hold its line, but the event that reports it does. */
function lineOfSyntaxError(error: SyntaxError): number {
  let line = 0;
  const listener = (event: ErrorEvent): void => {
    line = event.lineno;
    event.preventDefault();
  };
  self.addEventListener("error", listener);
  reportError(error);
  self.removeEventListener("error", listener);
  return line;
}

function described(message: string, line: number, source: string): string {
  if (line < 1) return message;
  const lines = source.trimEnd().split("\n");
  const number = Math.min(line, lines.length);
  return `${message}\nLine ${number}: ${lines[number - 1].trim().slice(0, 200)}`;
}

export class Runner {
  /** Why the page cannot judge this solution, once a run has shown that. */
  refusal: string | null = null;
  readonly #problem: ProblemId;
  readonly #source: string;
  readonly #isProgram: boolean;
  readonly #load: Call;
  readonly #ownGlobals = new Set(Object.getOwnPropertyNames(globalThis));

  constructor(problem: ProblemId, source: string) {
    this.#problem = problem;
    this.#source = source;
    const reads = READS_INPUT.test(source);
    this.#isProgram = problem === "maze-escape" || (reads && !/\bsolution\b/.test(source));
    if (this.#isProgram && !reads) {
      this.refusal = "Baekjoon takes a whole program, which reads standard input and prints";
    }
    const names = Object.keys(new NodeRun("", false).globals).join();
    // The inner function lets the source declare any of those names for itself.
    this.#load = evaluate(
      `(function (${names}) { return (function () {${withoutShebang(source)}\n` +
        `;return typeof solution === "function" ? solution : null; })(); })\n` +
        `//# sourceURL=${SOURCE_NAME}`,
    ) as Call;
  }

  /** Never throws, as the library requires. */
  run(input: string): Run {
    const node = new NodeRun(input, this.#isProgram);
    try {
      if (this.refusal === null) return { printed: this.#answer(node, input) };
    } catch (error) {
      if (error instanceof Unsupported) {
        this.refusal = `${error.message}. The command runs it in Node itself`;
      } else if (!(error instanceof Exit)) {
        return { crashed: this.#describeCrash(error) };
      }
    } finally {
      this.#forgetGlobals();
    }
    return node.status ? { crashed: `Exit status ${node.status}` } : { printed: node.output };
  }

  #answer(node: NodeRun, input: string): string {
    const solution = this.#load(...Object.values(node.globals)) as Call | null;
    if (this.#isProgram) {
      node.drain();
      if (node.output === "" && WAITS.test(this.#source)) {
        throw new Unsupported("The page cannot run a program that waits for promises");
      }
      return node.output;
    }
    if (solution === null) {
      this.refusal = "The code has no function named solution";
      return "";
    }
    const lines = input.trim().split("\n");
    const [size, ...board] = lines.map((line) => line.split(" ").map(Number));
    const answer = this.#problem === "pedestrian" ? solution(...size, board) : solution(board);
    return typeof answer === "bigint" ? String(answer) : inspect(answer);
  }

  #describeCrash(error: unknown): string {
    if (!(error instanceof Error)) return `Uncaught ${inspect(error)}`;
    const line = Number(/solution\.js:(\d+)/.exec(error.stack ?? "")?.[1] ?? 0);
    return described(String(error), line, this.#source);
  }

  /** A variable that was assigned without being declared would outlive the run. */
  #forgetGlobals(): void {
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (!this.#ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
  }
}
