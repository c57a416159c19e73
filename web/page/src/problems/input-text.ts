// An input as its site writes it, and as the library does.

import type { ProblemId } from "./problems.js";

/** A row of Programmers' table of examples has the size before the array, and the result after. */
const SITE_ROW = /^\s*(?:(\d+)[\s,]+(\d+)[\s,]+)?(\[\s*\[[\d\s,[\]]*\])(?:\t\d+)?\s*$/;

/** What the library is given of an input, and the size that stood before it. */
export function splitInput(input: string): { grid: string; stated: string | null } {
  const [, rows, cols, array] = (SITE_ROW.exec(input) ?? []) as (string | undefined)[];
  if (array === undefined) return { grid: input, stated: null };
  return { grid: array, stated: rows === undefined ? null : `${Number(rows)} × ${Number(cols)}` };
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
