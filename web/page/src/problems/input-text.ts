// An input as its site writes it, and as the library does.

import type { ProblemId } from "./problems.js";

/** The head of Programmers' table of examples, or the label of an input in the results of a run. */
const LABEL = /^\s*(?:board\s+result|m\s+n\s+city_map\s+answer|입력값\s*〉)/;
/** What those results say after the input. */
const RESULTS = /\n\s*기댓값\s*〉[^]*$/;
/** A row of that table has the size before the array, and the result after. */
const SITE_ROW =
  /^\s*(?:(\d+)[\s,]+(\d+)[\s,]+)?([[{]\s*[[{][\d\s,[\]{}]*?[\]}]\s*[\]}])(?:[^\S\n]+\d+)?\s*$/;

/** What the library is given of an input, and the size that stood before it. */
export function splitInput(input: string): { grid: string; stated: string | null } {
  const [, rows, cols, array] = siteRow(input) ?? [];
  if (array === undefined) return { grid: input, stated: null };
  return { grid: array, stated: rows === undefined ? null : `${Number(rows)} × ${Number(cols)}` };
}

/** Whether it is one example as Programmers shows it. */
export function isSiteRow(input: string): boolean {
  return siteRow(input) !== null;
}

function siteRow(input: string): (string | undefined)[] | null {
  return SITE_ROW.exec(input.replace(LABEL, "").replace(RESULTS, ""));
}

/** The numbers of one of the library's inputs, which is the line `ROWS COLS` and then the rows. */
export function boardOf(input: string): number[][] {
  const lines = input.trim().split("\n").slice(1);
  return lines.map((line) => line.split(" ").map(Number));
}

export function sizeOf(input: string): { rows: number; cols: number } {
  const [rows, cols] = input.split(/\s/, 2).map(Number);
  return { rows, cols };
}

/** One of the library's inputs in the form that can be pasted into the site as a test case. */
export function siteForm(problem: ProblemId, input: string): string {
  if (problem === "maze-escape") return input.trimEnd();
  return JSON.stringify(boardOf(input)).replaceAll("],", "],\n ");
}
