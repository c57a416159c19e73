// How well the page keeps up with a drag on its 512 × 512 example.
//
//     node benches/drag.js
//
// The mouse is moved 60 times a second. A move's latency runs from its event to the end of the
// first drawing of the board with the answer for that move, or for a later one. A move that needs
// no new answer, as over a wall, is left out. Markers and walls do not wait for the answer: they
// are drawn in the next frame.

import { setTimeout as sleep } from "node:timers/promises";
import { answer, cellPlaces, launch, PAGE, press, WIDE } from "../tests/page/browser.js";

const MOVES = 240;
const FRAME_MS = 1000 / 60;

/** Runs in the page before its own script, and notes when things happen. */
function record() {
  const log = { moves: [], frames: [], draws: [] };
  window.log = log;
  /** The request that is running: its worker, and how many moves it takes account of. */
  let running = null;
  let answeredMoves = 0;

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (request.task === "findRoute" || request.task === "countRoutes") {
      running = { worker: this, moves: log.moves.length };
    }
    post.call(this, request);
  };
  const listen = Worker.prototype.addEventListener;
  Worker.prototype.addEventListener = function (type, listener) {
    listen.call(this, type, (event) => {
      const finished = running?.worker === this ? running : null;
      if (finished !== null) running = null;
      listener(event);
      // If the page asks nothing further, the moves since its request changed nothing.
      if (finished !== null) answeredMoves = running === null ? log.moves.length : finished.moves;
    });
  };

  const beforeMove = (event) => {
    if (event.buttons !== 0) log.moves.push(event.timeStamp);
  };
  const afterMove = (event) => {
    if (event.buttons !== 0 && running === null) log.moves.pop();
  };
  window.addEventListener("pointermove", beforeMove, { capture: true });
  window.addEventListener("pointermove", afterMove);

  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => {
    return nextFrame((time) => {
      draw(time);
      log.draws.push({ end: performance.now(), moves: answeredMoves });
    });
  };
  const tick = (time) => {
    log.frames.push(time);
    nextFrame(tick);
  };
  nextFrame(tick);
}

function summary(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (part) => sorted[Math.floor(part * (sorted.length - 1))].toFixed(0);
  return `median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms`;
}

function report(title, { moves, frames, draws }) {
  const during = frames.filter((time) => time >= moves[0] && time <= moves.at(-1));
  const rate = (1000 * (during.length - 1)) / (during.at(-1) - during[0]);
  const latencies = moves.map((time, index) => {
    return draws.find((draw) => draw.moves > index).end - time;
  });
  console.log(`${title}: ${rate.toFixed(0)} frames a second; latency ${summary(latencies)}`);
}

/** `cellAt` gives the mouse's cell for each part of the drag, from 0 to 1. */
async function measure(browser, title, view, cellAt) {
  const page = await browser.newPage(WIDE);
  await page.addInitScript(record);
  await page.goto(PAGE);
  await press(page, view);
  await press(page, "City, 512 × 512");
  await answer(page);
  const place = await cellPlaces(page, 512, 512);
  const path = (part) => place(cellAt(part));
  await page.mouse.move(path(0).x, path(0).y);
  // Pointing at a cell starts a search of its own, which is no part of the drag.
  await page.locator(".tip").waitFor();
  await page.mouse.down();
  const began = performance.now();
  const sent = [];
  for (let move = 1; move <= MOVES; move++) {
    const { x, y } = path(move / MOVES);
    sent.push(page.mouse.move(x, y));
    await sleep(Math.max(0, began + move * FRAME_MS - performance.now()));
  }
  await Promise.all(sent);
  await answer(page);
  await page.waitForFunction(() => window.log.draws.at(-1).moves === window.log.moves.length);
  report(title, await page.evaluate(() => window.log));
  await page.close();
}

/** From the example's goal, in two arcs. */
function goalAt(part) {
  return [470 - 250 * part, 481 - 200 * Math.abs(Math.sin(2 * Math.PI * part))];
}

/** Across the route, which must go ever further round. */
function wallAt(part) {
  return [511 - 470 * part, 20 + 470 * part];
}

const browser = await launch();
await measure(browser, "dragging the goal", "Route", goalAt);
await measure(browser, "painting a wall", "Route", wallAt);
await measure(browser, "painting a wall in Count", "Count", wallAt);
await browser.close();
