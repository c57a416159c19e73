// Loaded before a JavaScript solution: `node --require driver.cjs SOURCE TASK`. The task is
// `program`, or the problem whose `solution` a line at the end of the source gives to gridwayCall.
"use strict";

const fs = require("fs");
const path = require("path");
const { inspect } = require("util");

const SHOWN_FRAMES = 5;
const source = path.basename(process.argv[1]);
const task = process.argv.pop();
const { readFileSync } = fs;

// Baekjoon's programs read standard input by these names. Windows has none of them.
const STDIN_NAMES = ["/dev/stdin", "./dev/stdin", "dev/stdin"];
fs.readFileSync = (file, options) => readFileSync(STDIN_NAMES.includes(file) ? 0 : file, options);

/** An error with the first of the user's own frames. */
function described(error) {
  if (!(error instanceof Error)) {
    return `Uncaught ${inspect(error)}`;
  }
  const lines = String(error.stack).split("\n");
  const frames = lines.filter((line) => line.startsWith("    at ") && line.includes(source));
  // Below the driver's frame is only the line that was added to the source.
  const driver = lines.findIndex((line) => line.includes("gridwayCall"));
  const own = driver < 0 ? frames : frames.filter((line) => lines.indexOf(line) < driver);
  return [String(error), ...own.slice(0, SHOWN_FRAMES)].join("\n");
}

process.on("uncaughtException", (error) => {
  fs.writeSync(2, `\n${described(error)}\n`);
  process.exit(1);
});

function gridwayCall(solution) {
  const lines = readFileSync("gridway-input", "utf8").trim().split("\n");
  const unread = lines.map((line) => line.split(" ").map(Number));
  let answer;
  while (unread.length > 0) {
    const [rows, cols] = unread.shift();
    const board = unread.splice(0, rows);
    answer = task === "pedestrian" ? solution(rows, cols, board) : solution(board);
  }
  const isNumber = typeof answer === "number" || typeof answer === "bigint";
  fs.writeFileSync("gridway-answer", isNumber ? String(answer) : inspect(answer));
  process.exit(0);
}

if (task !== "program") {
  globalThis.gridwayCall = gridwayCall;
  // Nobody reads debug prints, so they need not take time.
  for (const method of ["debug", "dir", "error", "info", "log", "table", "trace", "warn"]) {
    console[method] = () => {};
  }
}
