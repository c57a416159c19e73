import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import {
  answer,
  choose,
  command,
  copied,
  folder,
  launch,
  link,
  openPage,
  PHONE,
  press,
  runCommand,
} from "./browser.js";
import { drop, phoneFaults, pictureColours, runShownCommand } from "./checks.js";
import { MAZE, PEDESTRIAN, RACETRACK, READERS, RECURSIVE_MAZE } from "./solutions.js";

const browser = await launch();
after(() => browser.close());

const TITLES = {
  pedestrian: "Pedestrian Paradise 보행자 천국 · Programmers 1832",
  racetrack: "Racetrack Construction 경주로 건설 · Programmers 67259",
  "maze-escape": "Maze Escape 미로 탈출하기 · Baekjoon 17090",
};

async function openProblem(t, problem, options) {
  const page = await openPage(t, browser, { hash: "#1.problems", ...options });
  await choose(page, TITLES[problem].slice(0, 11));
  return page;
}

function inputBox(page) {
  return page.getByRole("textbox", { name: "The problem's input" });
}

function codeBox(page) {
  return page.getByRole("textbox", { name: "Your solution" });
}

async function verdict(page) {
  await page.locator(".verdict strong").waitFor({ timeout: 120_000 });
  return (await page.locator(".verdict").innerText()).replace(/\s+/g, " ");
}

async function check(page, code) {
  await codeBox(page).fill(code);
  await press(page, "Find a failing input");
  return verdict(page);
}

async function generate(page, kind) {
  const before = await inputBox(page).inputValue();
  await press(page, kind);
  const box = await inputBox(page).elementHandle();
  await page.waitForFunction(([box, before]) => box.value !== before, [box, before]);
}

async function assertCommandAgrees(t, page) {
  const shown = await answer(page);
  const printed = await runShownCommand(t, page);
  assert.equal(shown.split(" ")[0], String(printed.answer), await inputBox(page).inputValue());
}

/** Has the command check the same code, and compares the failing input and both answers. */
async function assertCommandFindsTheSame(t, page, problem) {
  const cwd = folder(t);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "save the code"),
  ]);
  await download.saveAs(join(cwd, download.suggestedFilename()));
  const found = runCommand(await page.locator(".verdict code").textContent(), cwd);
  const figures = `${found.expected} the right answer ${found.output.trim()} your solution`;
  assert.ok((await answer(page)).startsWith(figures), figures);
  const shown = await inputBox(page).inputValue();
  const lines = found.input.trim().split("\n");
  if (problem === "maze-escape") assert.deepEqual(shown.split("\n"), lines);
  else
    assert.deepEqual(
      JSON.parse(shown).map((row) => row.join(" ")),
      lines.slice(1),
    );
}

test("each problem has its Korean title, and the command gives its answers", async (t) => {
  const page = await openProblem(t, "pedestrian");
  for (const [problem, title] of Object.entries(TITLES)) {
    await choose(page, title);
    assert.equal(await command(page), `gridway judge ${problem} input.txt --explain`);
    await assertCommandAgrees(t, page);
    for (const kind of ["Random", "Tricky"]) {
      await generate(page, kind);
      await assertCommandAgrees(t, page);
    }
  }
  await generate(page, "Largest");
  assert.match(await inputBox(page).inputValue(), /^500 500\n/);
  await assertCommandAgrees(t, page);
});

test("a row of the site's table of examples is an input", async (t) => {
  const page = await openProblem(t, "pedestrian");
  const array = "[[0, 2, 0, 0, 0, 2],\u00a0[0, 0, 2, 0, 1, 0], [1, 0, 0, 2, 2, 0]]";
  await inputBox(page).fill(`3\t6\t${array}\t2`);
  assert.match(await answer(page), /^2 routes/);
  await assertCommandAgrees(t, page);
  await inputBox(page).fill(`6, 3, ${array}`);
  assert.match(await answer(page), /states a size of 6 × 3, but its array is 3 × 6/);
});

test("an example is an input with its table's head, or as a run's results show it", async (t) => {
  const page = await openProblem(t, "racetrack");
  const array = "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]";
  const results = "\n기댓값 〉\t900\n실행 결과 〉\t실행한 결괏값 800이 기댓값 900과 다릅니다.";
  for (const text of [
    `board\tresult\n${array}\t900`,
    `${array} 900`,
    `입력값 〉\t${array}${results}`,
  ]) {
    await inputBox(page).fill(text);
    assert.match(await answer(page), /^900 least cost/, text);
  }
  await assertCommandAgrees(t, page);
  await choose(page, TITLES.pedestrian);
  for (const text of [
    `m\tn\tcity_map\tanswer\n3\t3\t${array}\t6`,
    "3, 3, {{0,0,0},{0,0,0},{0,0,0}}",
  ]) {
    await inputBox(page).fill(text);
    assert.match(await answer(page), /^6 routes/, text);
  }
  await drop(page, { "copied.txt": "입력값 〉\t2, 2, [[0, 0], [0, 0]]" });
  await page.locator(".figure", { hasText: "2 routes" }).waitFor();
});

test("a maze that was cut short is refused with no word of an option", async (t) => {
  const page = await openProblem(t, "maze-escape");
  await inputBox(page).fill("3 3\nDDR\nDLU");
  assert.match(await answer(page), /the size as 3×3, but the grid below it is 2×3\.$/);
});

test("a bad input is refused with its place, as text, and undo brings the last back", async (t) => {
  const page = await openProblem(t, "racetrack");
  await inputBox(page).fill("[[0,1],[1,0]]");
  assert.match(await answer(page), /^No answer Walls cut the goal off/);
  await inputBox(page).fill("[[0,0],[7,0]]");
  assert.match(await answer(page), /1,0.*7 is not 0 or 1/);
  await inputBox(page).fill('[[0,"<img src=x>"],[0,0]]');
  assert.match(await answer(page), /^No answer/);
  assert.equal(await page.locator("img").count(), 0);
  for (let step = 0; step < 3; step++) await press(page, "Undo");
  assert.match(await answer(page), /^3700 least cost.*At 3,4 a dearer arrival wins/);
});

test("the keyboard chooses a problem, reads the working and starts a check", async (t) => {
  const page = await openProblem(t, "racetrack");
  await page.getByRole("application").focus();
  await page.keyboard.press("1");
  assert.match(await answer(page), /^\d+ routes/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await page
    .getByText("Row 1, column 1: no turn. Routes that arrive from above 1 from the left 1")
    .waitFor();
  await codeBox(page).fill("const solution = () => 6;");
  await page.keyboard.press("Control+Enter");
  assert.match(await verdict(page), /^Wrong answer It passed 1 input first/);
});

test("a usual mistake fails on the command's own board, at the cell that matters", async (t) => {
  const page = await openProblem(t, "pedestrian");
  const cells = {
    pedestrian: /No turn is allowed at 1,0 and 1,1/,
    racetrack: /At 3,3 a dearer arrival wins: 2300 moving down/,
    "maze-escape": /3 cells are on or lead into the loop at 0,2/,
  };
  for (const [problem, title] of Object.entries(TITLES)) {
    await choose(page, title);
    await press(page, "Try a wrong solution");
    assert.match(await verdict(page), /^Wrong answer/);
    assert.match(await answer(page), cells[problem]);
    await assertCommandFindsTheSame(t, page, problem);
  }
  await press(page, "Undo");
  assert.doesNotMatch(await answer(page), /your solution/);
  await press(page, "Show that input again");
  assert.match(await answer(page), /your solution/);
});

test("a right function passes, with debug prints and non-breaking spaces", async (t) => {
  const page = await openProblem(t, "racetrack");
  const pasted = `\u200b${RACETRACK.replaceAll(" ", "\u00a0")}\nconsole.log(solution([[0]]));`;
  assert.match(await check(page, pasted), /^Passed It was right on 58 inputs/);
  await choose(page, TITLES.pedestrian);
  assert.equal(await codeBox(page).inputValue(), "");
  assert.match(await check(page, `export ${PEDESTRIAN}`), /^Passed/);
});

test("a right function may assign a browser's names, and name what it never calls", async (t) => {
  const page = await openProblem(t, "racetrack");
  const start = 'const { writeFileSync } = require("fs");\nlocation = [4];\nlocation.pop();';
  assert.match(await check(page, `${start}\n${RACETRACK}`), /^Passed/);
});

test("a right program passes, however it reads its input", async (t) => {
  const page = await openProblem(t, "maze-escape");
  for (const [way, reader] of Object.entries(READERS)) {
    assert.match(await check(page, `${reader}\n${MAZE}`), /^Passed/, way);
  }
});

test("a program that awaits is shrunk to the command's own board", async (t) => {
  const page = await openProblem(t, "maze-escape");
  const wrong = MAZE.replace("c < m;", "c < Math.min(m, 6);");
  assert.match(await check(page, `${READERS["for await"]}\n${wrong}`), /^Wrong answer/);
  await assertCommandFindsTheSame(t, page, "maze-escape");
});

test("the browser's shallow stack is no fault, but endless recursion is", async (t) => {
  const page = await openProblem(t, "maze-escape");
  const deep = `${READERS.readFileSync}\n${RECURSIVE_MAZE}`;
  assert.match(await check(page, deep), /^No fault found .* largest it ran out of stack/);
  const endless = deep.replace("out[r * m + c] = false;", "");
  assert.match(await check(page, endless), /^Crash RangeError.* 3 × 3/);
});

test("a wrong answer that is one slip from right is named", async (t) => {
  const page = await openProblem(t, "maze-escape");
  const chatty = `console.log("<img src=x>");\n${READERS.readFileSync}\n${MAZE}`;
  assert.match(await check(page, chatty), /^Wrong answer <img src=x> 9 The last line is right/);
  assert.equal(await page.locator("img").count(), 0);
  await choose(page, TITLES.pedestrian);
  const unreduced = PEDESTRIAN.replace("return ways % 20170805", "return ways");
  assert.match(await check(page, unreduced), /^Wrong answer .* 21 × 11/);
  assert.match(await answer(page), /At 20,10 the sum first reaches 20170805/);
});

test("a throw is reported with its line, also from within a promise", async (t) => {
  const page = await openProblem(t, "racetrack");
  const crash = "function solution(board) {\n  return board[99][0];\n}";
  assert.match(await check(page, crash), /^Crash TypeError: .* Line 2: return board\[99\]\[0\];/);
  assert.match(await answer(page), /^900 the right answer crash your solution/);
  assert.match(await check(page, 'function solution() { throw "no"; }'), /^Crash Uncaught 'no'/);
  await choose(page, TITLES["maze-escape"]);
  const late = `${READERS["for await"]}\nfunction solve() { return missing; }`;
  assert.match(await check(page, late), /^Crash ReferenceError: missing is not defined Line 8/);
  assert.match(await check(page, "process.exit(3)"), /^Crash Exit status 3/);
});

test("a syntax error is reported with its line", async (t) => {
  const page = await openProblem(t, "racetrack");
  const cases = [
    ["function solution(board) {\n  let 9;\n}", /Line 2: let 9;/],
    ["function solution(board) {\n  return 900;", /Unexpected end of input/],
    ["function solution(board) {\n}\n}\nlet more;", /Unexpected token '}' Line 3/],
    ["def solution(board):\n    return 900", /Line 1: def .* also takes Python/],
  ];
  for (const [code, message] of cases) {
    const shown = await check(page, code);
    assert.match(shown, /^Syntax error/);
    assert.match(shown, message);
  }
});

test("code that cannot be judged is refused, and not called wrong", async (t) => {
  const page = await openProblem(t, "racetrack");
  assert.match(await check(page, "function solve() {}"), /^Not checked .*no function named/);
  assert.match(await check(page, 'require("zlib")'), /^Not checked .*no module "zlib"/);
  const timed = `process.hrtime.bigint();\n${RACETRACK}`;
  assert.match(await check(page, timed), /^Not checked .*no process\.hrtime\.bigint/);
  const lasting = `Object.defineProperty(Array.prototype, "last", { get() {} });\n${RACETRACK}`;
  assert.match(await check(page, lasting), /^Not checked .*configurable: true/);
  await choose(page, TITLES["maze-escape"]);
  assert.match(await check(page, "function solution(maze) {}"), /^Not checked .*whole program/);
});

test("an endless loop is a time-out, and the next check works", async (t) => {
  const page = await openProblem(t, "racetrack");
  const endless = "function solution(board) { while (board.length > 3); return 900; }";
  assert.match(await check(page, endless), /^Time-out .* 8 × 8 input/);
  assert.match(await answer(page), /^3800 the right answer time-out your solution/);
  assert.match(await check(page, "const solution = () => 1;"), /^Wrong answer/);
});

test("a check can be stopped, and the page answers while it runs", async (t) => {
  const page = await openProblem(t, "racetrack");
  // With the page's clock at a stand, the time limit cannot end it first.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await codeBox(page).fill("for (;;);");
  await press(page, "Find a failing input");
  await page.getByText("Running input 1…").waitFor();
  await inputBox(page).fill("[[0,0,0],[0,0,0],[0,0,0]]");
  assert.match(await answer(page), /^900 least cost/);
  await press(page, "Stop");
  assert.match(await verdict(page), /^Stopped/);
});

test("a dropped file is an input or code, and code is not run", async (t) => {
  const page = await openProblem(t, "maze-escape");
  await drop(page, { "maze.txt": "2 2\r\nRL\r\nDD\r\n" });
  await page.getByText("2 cells are on or lead into the loop at 0,0").waitFor();
  await assertCommandAgrees(t, page);
  await drop(page, { "main.js": "for (;;);" });
  await page.getByText("It has not been run").waitFor();
  assert.equal(await codeBox(page).inputValue(), "for (;;);");
  assert.equal(await page.locator(".verdict").textContent(), "");
});

test("a version 1 link opens", async (t) => {
  const hash =
    "#1.problems.eJwFwbENgDAMBMBdvv7iSZlVLBcgXESCYIVQIXbn7kWOazviREXGHvccbe0gWs9nosJMLJTTRLE4baEod3w_VgER7g";
  const page = await openPage(t, browser, { hash });
  assert.match(await answer(page), /^2 routes/);
  assert.equal(await inputBox(page).inputValue(), "[[0,2,0],[0,0,2],[1,0,0]]");
});

test("a link holds the failing input, and neither holds nor takes code", async (t) => {
  const page = await openProblem(t, "racetrack");
  await check(page, "const solution = () => 1;");
  const url = await copied(page, "Copy link");
  const data = JSON.parse(inflateSync(Buffer.from(url.split(".").at(-1), "base64url")));
  assert.deepEqual(data, { problem: "racetrack", input: "[[0,0,0],\n [0,0,0],\n [0,0,0]]" });

  const hash = link("problems", { ...data, code: "for (;;);" });
  const other = await openPage(t, browser, { hash });
  assert.match(await other.getByRole("alert").textContent(), /settings that this page lacks/);
  assert.equal(await codeBox(other).inputValue(), "");
});

test("the picture shows the route and the cell that matters, in dark mode too", async (t) => {
  const page = await openProblem(t, "racetrack", { colorScheme: "dark" });
  await answer(page);
  assert.deepEqual(await pictureColours(page, ["track", "start", "loop"]), ["track", "start"]);
});

test("on a phone a tap reads a cell, a verdict comes into sight, and all fits", async (t) => {
  const page = await openProblem(t, "racetrack", PHONE);
  await press(page, "Try a wrong solution");
  await verdict(page);
  await answer(page);
  assert.ok((await page.getByRole("application").boundingBox()).y >= 0);
  await page.getByRole("application").tap({ position: { x: 180, y: 20 } });
  await page.getByRole("img", { name: "moving right 200" }).waitFor();
  assert.deepEqual(await phoneFaults(page), []);
  await check(page, "function solution() { return missing; }");
  const { y, height } = await page.locator(".verdict pre").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  assert.deepEqual(await phoneFaults(page), []);
});
