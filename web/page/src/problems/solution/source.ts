// In the worker: a pasted source as a function, and its errors with their lines.

import { inspect } from "./printing.js";

export type Call = (...values: unknown[]) => unknown;

const IMPORT = /^[ \t]*import\s+([\w$*{][^;"']*?)\s*from\s*("[^"\n]*"|'[^'\n]*')/gm;
const EXPORT = /^[ \t]*export[ \t]+(default[ \t]+)?/gm;
const WAITS = /\b(async|await|Promise)\b|\.then\(/;
const LONGEST_LINE = 200;

/** Evaluates in the global scope, where none of this module's names are seen. */
const evaluate = globalThis.eval;

export class Source {
  /** Whether it may use promises, and so be unfinished when its call returns. */
  readonly waits: boolean;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
    this.waits = WAITS.test(text);
  }

  /**
   * A function of these names, which runs the top level and returns `solution` or null, in a
   * promise if the source `waits`. Throws a `SyntaxError`.
   */
  compile(names: readonly string[]): Call {
    // The inner function lets the source declare any of those names for itself. It starts on the
    // first line, so the lines keep their numbers.
    const inner = this.waits ? "async function" : "function";
    return evaluate(
      `(function (${names.join()}) { return (${inner} () {${asScript(this.#text)}\n` +
        `;return typeof solution === "function" ? solution : null; })(); })\n` +
        `//# sourceURL=solution.js`,
    ) as Call;
  }

  /** What `compile` threw, with its line if the browser tells it. */
  describeSyntaxError(wrapped: SyntaxError): string {
    const error = this.#bareSyntaxError() ?? wrapped;
    return this.#withLine(String(error), lineOfSyntaxError(error));
  }

  describeCrash(error: unknown): string {
    if (!(error instanceof Error)) return `Uncaught ${inspect(error)}`;
    const line = Number(/solution\.js:(\d+)/.exec(error.stack ?? "")?.[1] ?? 0);
    return this.#withLine(String(error), line);
  }

  /** Within a function, a bracket too many or too few is blamed on that function's own text. */
  #bareSyntaxError(): SyntaxError | null {
    try {
      evaluate(`throw null; ${asScript(this.#text)}`);
    } catch (error) {
      // Node allows these two at the top level, and `eval` does not.
      if (error instanceof SyntaxError && !/return|await/.test(error.message)) return error;
    }
    return null;
  }

  #withLine(message: string, line: number): string {
    if (line < 1) return message;
    const lines = this.#text.trimEnd().split("\n");
    const number = Math.min(line, lines.length);
    return `${message}\nLine ${number}: ${lines[number - 1].trim().slice(0, LONGEST_LINE)}`;
  }
}

/** With `require` for `import`, and with no `export` or `#!`. The lines keep their numbers. */
function asScript(text: string): string {
  return text
    .replace(/^#!/, "//")
    .replace(EXPORT, "")
    .replace(IMPORT, (_, names: string, module: string) => {
      const pattern = names.replace(/\*\s*as\s/, "").replace(/\sas\s/g, ": ");
      return `const ${pattern} = require(${module})`;
    });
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
