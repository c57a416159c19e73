// Each problem's code. It lasts as long as the tab, so that a reload does not lose it.

import type { ProblemId } from "../problems.js";

export class Drafts {
  readonly #codes = new Map<ProblemId, string>();

  get(problem: ProblemId): string {
    try {
      return this.#codes.get(problem) ?? sessionStorage.getItem(keyOf(problem)) ?? "";
    } catch {
      return "";
    }
  }

  set(problem: ProblemId, code: string): void {
    this.#codes.set(problem, code);
    try {
      sessionStorage.setItem(keyOf(problem), code);
    } catch {
      // A browser may refuse to store anything. The code then lasts as long as the page.
    }
  }
}

function keyOf(problem: ProblemId): string {
  return `gridway solution ${problem}`;
}
