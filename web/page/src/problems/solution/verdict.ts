// A check's verdict in words.

import type { Failed } from "../../../../package/src/internal.js";
import { hint } from "../../shell/controls.js";
import { element } from "../../shell/dom.js";
import { counted, sentence } from "../../shell/words.js";
import { siteForm, sizeOf } from "../input-text.js";
import type { ProblemId } from "../problems.js";
import { TIME_LIMIT_SECONDS, type Verdict } from "./timed-check.js";

const LONGEST_OUTPUT = 400;
const LONGEST_FIGURE = 11;

/** An input on which the solution failed. */
export interface Failure {
  /** In the site's form. */
  input: string;
  /** What it gave, in a word or two. */
  gave: string;
  wrongAnswer: boolean;
}

export function failureOf(problem: ProblemId, verdict: Verdict): Failure | null {
  if (!("input" in verdict)) return null;
  const input = siteForm(problem, verdict.input);
  if (verdict.verdict !== "wrong answer") {
    return { input, gave: verdict.verdict, wrongAnswer: false };
  }
  return { input, gave: asFigure(verdict.output) ?? "other text", wrongAnswer: true };
}

/** A title and what follows it. */
export function verdictParts(verdict: Verdict): HTMLElement[] {
  switch (verdict.verdict) {
    case "passed":
      return aboutPass(verdict.passed, verdict.tooDeep);
    case "wrong answer":
      return [title("Wrong answer"), ...aboutOutput(verdict), aboutSearch(verdict)];
    case "crash":
      return [title("Crash"), quoted(verdict.output), aboutSearch(verdict)];
    case "time-out":
      return [
        title("Time-out"),
        hint(
          `It ran for more than ${TIME_LIMIT_SECONDS} seconds on the ${sizeText(verdict.input)} ` +
            "input that is now on the board. It is too slow, or it never ends.",
        ),
      ];
    case "syntax error":
      return [
        title("Syntax error"),
        quoted(verdict.message),
        hint("The page runs JavaScript. The command also takes Python, C++, Java and Rust."),
      ];
    case "refused":
      return [title("Not checked"), hint(sentence(verdict.message))];
    case "broken":
      return [title("The check broke off"), hint(sentence(verdict.message))];
    case "stopped":
      return [title("Stopped", "neutral"), hint("There is no verdict.")];
  }
}

function aboutPass(passed: number, tooDeep: number): HTMLElement[] {
  const right = `It was right on ${counted(passed - tooDeep, "input")}`;
  if (tooDeep === 0) {
    const kinds = "the samples, and tricky, random and largest ones";
    return [title("Passed", "passed"), hint(`${right}: ${kinds}.`)];
  }
  const rest =
    `On ${tooDeep} of the largest it ran out of stack, of which a browser has less than the ` +
    "site. The command checks those too.";
  return [title("No fault found", "passed"), hint(`${right}. ${rest}`)];
}

/** The output, unless it stands beside the right answer, with a word on debug prints. */
function aboutOutput({ output, expected }: Failed): HTMLElement[] {
  const parts = asFigure(output) === null ? [quoted(output)] : [];
  const lines = output.trim().split("\n");
  if (lines.length > 1) {
    const last = lines.at(-1)?.trim() === String(expected) ? "The last line is right. " : "";
    parts.push(hint(`${last}The site judges all that a program prints: remove debug prints.`));
  }
  return parts;
}

function aboutSearch({ passed, input }: Failed): HTMLElement {
  const before = passed === 0 ? "" : `It passed ${counted(passed, "input")} first. `;
  return hint(`${before}The board shows the smallest failing input found, ${sizeText(input)}.`);
}

/** Null if it is too long for one. */
function asFigure(output: string): string | null {
  const text = output.trim() || "nothing";
  return text.length <= LONGEST_FIGURE && !text.includes("\n") ? text : null;
}

function sizeText(input: string): string {
  const { rows, cols } = sizeOf(input);
  return `${rows}\u00a0×\u00a0${cols}`;
}

function title(text: string, tone: "failed" | "passed" | "neutral" = "failed"): HTMLElement {
  return element("strong", { class: tone }, text);
}

function quoted(text: string): HTMLElement {
  const shown = text.length > LONGEST_OUTPUT ? `${text.slice(0, LONGEST_OUTPUT)}…` : text;
  return element("pre", { tabindex: "0" }, shown);
}
