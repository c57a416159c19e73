// The three problems: their names, an input to open on, and a wrong solution to try.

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

const ONE_CELL_BACK = `// Looks past a no-turn cell, but only past one.
function solution(m, n, cityMap) {
  const ways = cityMap.map((row) => row.map(() => 0));
  const at = (r, c) => ways[r]?.[c] ?? 0;
  ways[0][0] = 1;
  for (let r = 0; r < m; r++) {
    for (let c = 0; c < n; c++) {
      if (cityMap[r][c] === 1 || r + c === 0) continue;
      const up = cityMap[r - 1]?.[c] === 2 ? 2 : 1;
      const left = cityMap[r][c - 1] === 2 ? 2 : 1;
      ways[r][c] = (at(r - up, c) + at(r, c - left)) % 20170805;
    }
  }
  return ways[m - 1][n - 1];
}
`;

const ONE_COST_PER_CELL = `// Keeps one cost for each cell.
function solution(board) {
  const n = board.length;
  const best = board.map((row) => row.map(() => Infinity));
  const moves = [[0, 1], [1, 0], [0, -1], [-1, 0]];
  const queue = [[0, 0, -1, 0]];
  for (const [r, c, heading, cost] of queue) {
    moves.forEach(([down, across], next) => {
      const [y, x] = [r + down, c + across];
      if (board[y]?.[x] !== 0) return;
      const straight = heading < 0 || heading === next;
      const total = cost + (straight ? 100 : 600);
      if (total > best[y][x]) return;
      best[y][x] = total;
      queue.push([y, x, next, total]);
    });
  }
  return best[n - 1][n - 1];
}
`;

const ANY_OLD_PATH = `// Takes any earlier walk for a way out.
const input = require("fs").readFileSync("/dev/stdin");
const [size, ...maze] = input.toString().trim().split("\\n");
const [n, m] = size.split(" ").map(Number);
const moves = { U: [-1, 0], R: [0, 1], D: [1, 0], L: [0, -1] };
const walkOf = new Array(n * m).fill(-1);
let escapes = 0;
for (let walk = 0; walk < n * m; walk++) {
  let [r, c] = [Math.floor(walk / m), walk % m];
  let length = 0;
  while (maze[r]?.[c] && walkOf[r * m + c] < 0) {
    walkOf[r * m + c] = walk;
    const [down, across] = moves[maze[r][c]];
    [r, c] = [r + down, c + across];
    length++;
  }
  if (!maze[r]?.[c] || walkOf[r * m + c] !== walk) escapes += length;
}
console.log(escapes);
`;

export const PROBLEMS: Readonly<Record<ProblemId, Problem>> = {
  pedestrian: {
    title: "Pedestrian Paradise",
    korean: "보행자 천국",
    site: "Programmers 1832",
    statement:
      "Count the routes from corner to corner that go only right or down, modulo 20170805. " +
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
      "Build the cheapest track from corner to corner, round the walls marked 1. " +
      "Each step costs 100, and each corner 500 more.",
    unit: "least cost",
    example: `[[0,0,0,0,0,1],
 [0,1,1,1,0,0],
 [0,0,0,1,0,1],
 [1,1,0,0,0,1],
 [0,0,0,1,0,1],
 [0,1,0,1,0,0]]`,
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
    form: 'A whole Node program:\nrequire("fs").readFileSync("/dev/stdin") …',
    wrongSolution: ANY_OLD_PATH,
  },
};

/** A row of Programmers' table of examples has the size before the array, and the result after. */
const SITE_ROW = /^\s*(?:(\d+)[\s,]+(\d+)[\s,]+)?(\[\s*\[[\d\s,[\]]*\])(?:\t\d+)?\s*$/;

/** What the library is given of an input, and the size that stood before it. */
export function splitInput(input: string): { grid: string; stated: string | null } {
  const [, rows, cols, array] = (SITE_ROW.exec(input) ?? []) as (string | undefined)[];
  if (array === undefined) return { grid: input, stated: null };
  return { grid: array, stated: rows === undefined ? null : `${Number(rows)} × ${Number(cols)}` };
}
