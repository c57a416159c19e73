// Solutions to the three problems, in the forms that people paste.

/** Bellman-Ford over cells and axes. */
export const RACETRACK = `function solution(board) {
  const n = board.length;
  const best = board.map((row) => row.map(() => [Infinity, Infinity]));
  best[0][0] = [0, 0];
  const queue = [[0, 0, 0], [0, 0, 1]];
  for (const [r, c, axis] of queue) {
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
      if (board[y]?.[x] !== 0) continue;
      const next = y === r ? 0 : 1;
      const cost = best[r][c][axis] + (next === axis ? 100 : 600);
      if (cost >= best[y][x][next]) continue;
      best[y][x][next] = cost;
      console.log("improved", y, x, best);
      queue.push([y, x, next]);
    }
  }
  return Math.min(...best[n - 1][n - 1]);
}`;

export const PEDESTRIAN = `const solution = (m, n, map) => {
  const down = Array(n).fill(0);
  let ways = 0;
  for (let r = 0; r < m; r++) {
    let right = r === 0 ? 1 : 0;
    for (let c = 0; c < n; c++) {
      ways = map[r][c] === 1 ? 0 : down[c] + right;
      if (map[r][c] !== 2) down[c] = right = ways % 20170805;
    }
  }
  return ways % 20170805;
};`;

/** Defines `solve(lines)`, for any of `READERS` to call. */
export const MAZE = `function solve(lines) {
  const [n, m] = lines[0].split(" ").map(Number);
  const moves = { U: [-1, 0], R: [0, 1], D: [1, 0], L: [0, -1] };
  const out = Array(n * m).fill(null);
  for (let first = 0; first < n * m; first++) {
    let [r, c] = [Math.floor(first / m), first % m];
    const walk = [];
    const inside = () => r >= 0 && c >= 0 && r < n && c < m;
    while (inside() && out[r * m + c] === null) {
      out[r * m + c] = false;
      walk.push(r * m + c);
      const [down, across] = moves[lines[r + 1][c]];
      [r, c] = [r + down, c + across];
    }
    const escapes = !inside() || out[r * m + c];
    for (const cell of walk) out[cell] = escapes;
  }
  return out.filter(Boolean).length;
}`;

/** The same by recursion, which goes 250,000 calls deep on the longest maze. */
export const RECURSIVE_MAZE = `function solve(lines) {
  const [n, m] = lines[0].split(" ").map(Number);
  const moves = { U: [-1, 0], R: [0, 1], D: [1, 0], L: [0, -1] };
  const out = Array(n * m).fill(null);
  function escapes(r, c) {
    if (r < 0 || c < 0 || r >= n || c >= m) return true;
    if (out[r * m + c] !== null) return out[r * m + c];
    out[r * m + c] = false;
    const [down, across] = moves[lines[r + 1][c]];
    return (out[r * m + c] = escapes(r + down, c + across));
  }
  return out.filter((_, cell) => escapes(Math.floor(cell / m), cell % m)).length;
}`;

export const READERS = {
  readFileSync: `const path = process.platform === "linux" ? "/dev/stdin" : "input.txt";
    console.log(solve(require("fs").readFileSync(path).toString().trim().split("\\n")));`,
  "readline's events": `const lines = [];
    require("readline")
      .createInterface({ input: process.stdin, output: process.stdout })
      .on("line", (line) => lines.push(line))
      .on("close", () => {
        console.error("read", lines.length);
        console.log(solve(lines));
        process.exit();
      });`,
  "for await": `(async () => {
      const lines = [];
      const reader = require("readline").createInterface({ input: process.stdin });
      for await (const line of reader) lines.push(line);
      console.log(solve(lines));
      process.exit(0);
    })();`,
  "stdin's events": `text = "";
    process.stdin.on("data", (chunk) => (text += chunk));
    process.stdin.on("end", () => process.stdout.write(String(solve(text.split("\\n")))));`,
  "an ES module": `import * as readline from "node:readline";
    import { once as next } from "events";
    const lines = [];
    const reader = readline.createInterface({ input: process.stdin });
    reader.on("line", (line) => lines.push(line));
    await next(reader, "close");
    console.log(solve(lines));`,
};
