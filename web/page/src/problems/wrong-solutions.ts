// A usual mistake for each problem, to try the check on.

export const ONE_CELL_BACK = `// Looks past a no-turn cell, but only past one.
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

export const ONE_COST_PER_CELL = `// Keeps one cost for each cell.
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

export const ANY_OLD_PATH = `// Takes any earlier walk for a way out.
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
