// The three problems: their names, an input to open on, and a wrong solution to try.

import { ANY_OLD_PATH, ONE_CELL_BACK, ONE_COST_PER_CELL } from "./wrong-solutions.js";

export const MODULUS = 20170805;

export const PROBLEM_IDS = ["pedestrian", "racetrack", "maze-escape"] as const;
export type ProblemId = (typeof PROBLEM_IDS)[number];

export interface Problem {
  title: string;
  korean: string;
  site: string;
  statement: string;
  /** What the answer counts. */
  unit: string;
  example: string;
  /** What the site takes. */
  form: string;
  wrongSolution: string;
}

export const PROBLEMS: Readonly<Record<ProblemId, Problem>> = {
  pedestrian: {
    title: "Pedestrian Paradise",
    korean: "보행자 천국",
    site: "Programmers 1832",
    statement:
      `Count the routes from corner to corner that go only right or down, modulo ${MODULUS}. ` +
      "A 1 is closed, and a 2 allows no turn.",
    unit: "routes",
    example: `[[0,0,0,2,0,0,0],
 [0,2,0,0,0,1,0],
 [0,0,1,0,2,2,0],
 [1,0,0,2,0,0,0],
 [0,0,0,0,1,0,0]]`,
    form: "function solution(m, n, cityMap) { … }",
    wrongSolution: ONE_CELL_BACK,
  },
  racetrack: {
    title: "Racetrack Construction",
    korean: "경주로 건설",
    site: "Programmers 67259",
    statement:
      "Build the cheapest track from corner to corner, round the 1s. " +
      "Each step costs 100, and each corner 500 more.",
    unit: "least cost",
    example: `[[0,0,0,0,0,0],
 [0,0,1,0,1,0],
 [0,0,0,1,0,0],
 [0,1,0,0,0,1],
 [0,1,0,1,0,0],
 [0,0,0,1,1,0]]`,
    form: "function solution(board) { … }",
    wrongSolution: ONE_COST_PER_CELL,
  },
  "maze-escape": {
    title: "Maze Escape",
    korean: "미로 탈출하기",
    site: "Baekjoon 17090",
    statement:
      "Each cell sends you up, right, down or left: U, R, D or L. " +
      "Count the cells from which you end up outside the maze.",
    unit: "cells escape",
    example: `7 10
RRDLLURRDD
URRDULULRD
ULDDRRUDLR
DULLURRDUU
DRUULDLRRU
LLRDUDUDLL
URULLRULRD`,
    form: 'It is a whole program, as Baekjoon takes:\nrequire("fs").readFileSync("/dev/stdin") …',
    wrongSolution: ANY_OLD_PATH,
  },
};
