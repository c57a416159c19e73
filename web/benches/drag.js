// How well the page keeps up with a drag on its 512 × 512 example.
//
//     node benches/drag.js
//
// The mouse is moved 60 times a second. A move's latency runs from its event to the end of the
// first drawing of the board with the route for that move, or for a later one.

import { setTimeout as sleep } from "node:timers/promises";
import { answer, cellPlaces, launch, PAGE, press, WIDE } from "../tests/page/browser.js";

const MOVES = 240;
const FRAME_MS = 1000 / 60;

/** Runs in the page before its own script, and notes when things happen. */
function record() {
  const log = { moves: [], frames: [], draws: [] };
  window.log = log;
  let askedAt = 0;
  let answeredFor = 0;

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (request.task === "findRoute") {
      // The request that is posted is always the latest, so it is that of the latest move.
      askedAt = log.moves.length;
      this.route = true;
    }
    post.call(this, request);
  };
  const listen = Worker.prototype.addEventListener;
  Worker.prototype.addEventListener = function (type, listener) {
    listen.call(this, type, (event) => {
      if (this.route) answeredFor = askedAt;
      listener(event);
    });
  };

  const onMove = (event) => {
    if (event.buttons !== 0) log.moves.push(event.timeStamp);
  };
  window.addEventListener("pointermove", onMove, true);

  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => {
    return nextFrame((time) => {
      draw(time);
      log.draws.push({ end: performance.now(), moves: answeredFor });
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
  const latencies = moves.flatMap((time, index) => {
    const drawn = draws.find((draw) => draw.moves > index);
    return drawn === undefined ? [] : [drawn.end - time];
  });
  console.log(`${title}: ${rate.toFixed(0)} frames a second; latency ${summary(latencies)}`);
}

/** `path` gives the mouse's place for each part of the drag, from 0 to 1. */
async function measure(browser, title, makePath) {
  const page = await browser.newPage(WIDE);
  await page.addInitScript(record);
  await page.goto(PAGE);
  await press(page, "City, 512 × 512");
  await answer(page);
  const path = makePath(await cellPlaces(page, 512, 512));
  await page.mouse.move(path(0).x, path(0).y);
  await sleep(1000);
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
  await sleep(100);
  report(title, await page.evaluate(() => window.log));
  await page.close();
}

const browser = await launch();
await measure(browser, "dragging the goal", (place) => (part) => {
  return place([511 - 250 * part, 511 - 200 * Math.abs(Math.sin(2 * Math.PI * part))]);
});
await measure(browser, "painting a wall", (place) => (part) => {
  return place([490 - 470 * part, 20 + 470 * part]);
});
await browser.close();
