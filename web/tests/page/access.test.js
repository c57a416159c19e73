// Touch, the keyboard, a phone's width and dark mode.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  answer,
  cellPlaces,
  choose,
  command,
  launch,
  link,
  mapData,
  openGrid,
  openPage,
  PHONE,
  press,
  savedRows,
  waitForColour,
} from "./browser.js";
import { phoneFaults } from "./checks.js";

const browser = await launch();
after(() => browser.close());

const SIZE = [4, 5];
const hash = link("route", mapData(openGrid(...SIZE)));

/** Each step lists the cells that are under a finger. All are lifted at the end. */
async function touch(page, ...steps) {
  const place = await cellPlaces(page, ...SIZE);
  const session = await page.context().newCDPSession(page);
  let fingers = 0;
  for (const cells of steps) {
    const touchPoints = cells.map((cell, id) => ({ ...place(cell), id }));
    const type = cells.length > fingers ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    fingers = cells.length;
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a finger paints, and drags an end", async (t) => {
  const page = await openPage(t, browser, { hash, ...PHONE });
  await touch(page, [[1, 1]], [[1, 3]]);
  await touch(page, [[0, 0]], [[3, 0]]);
  assert.deepEqual(await savedRows(page), [".....", ".###.", ".....", "S...E"]);
});

test("a tap shows the compass", async (t) => {
  const page = await openPage(t, browser, { hash, ...PHONE });
  await choose(page, "Look");
  await touch(page, [[3, 2]]);
  await page.getByRole("img", { name: "facing N 2, E 2, S 2, W 2" }).waitFor();
});

test("a pinch zooms, and paints nothing", async (t) => {
  const grid = [".....", "..#..", ".....", "....."];
  const page = await openPage(t, browser, { hash: link("route", mapData(grid)), ...PHONE });
  const left = [1, 1.4];
  const right = [1, 2.6];
  await touch(
    page,
    [left],
    [left, right],
    [left, [1, 4]],
    [
      [1, 0],
      [1, 4],
    ],
  );
  await waitForColour(page, SIZE, [1.6, 2.6], "wall");
  assert.deepEqual(await savedRows(page), ["S....", "..#..", ".....", "....E"]);
});

test("the keyboard alone paints, moves the ends and adds a stop", async (t) => {
  const page = await openPage(t, browser, { hash });
  const onBoard = () => page.evaluate(() => document.activeElement.tagName === "CANVAS");
  for (let tabs = 0; tabs < 20 && !(await onBoard()); tabs++) await type(page, "Tab");
  await type(page, "ArrowDown", "Space", "ArrowRight", "ArrowRight");
  await page.keyboard.down("Shift");
  await type(page, "ArrowRight", "ArrowDown");
  await page.keyboard.up("Shift");
  await page.getByText("Row 2, column 3: wall.").waitFor();
  await type(page, "Home", "s", "PageUp", "End", "e", "ArrowLeft", "7", "Enter");
  assert.deepEqual(await savedRows(page), ["....E", "#.##.", "S..#.", "....."]);
  assert.match(await command(page), /--via 0,3$/);
  const spoken = page.locator("#announcer", { hasText: await answer(page) });
  await spoken.waitFor();
});

test("each view lists the keys that it has", async (t) => {
  const page = await openPage(t, browser);
  const keys = () => page.locator("#keys").textContent();
  assert.match(await keys(), /^1–7 Choose a tool.*Place the start/);
  await press(page, "Count");
  assert.match(await keys(), /^1–6 /);
  await press(page, "Flow");
  assert.match(await keys(), /^1–4 .*Make a pit/);
  await press(page, "Island, from heights");
  assert.match(await keys(), /^Ctrl Z.*Pick a catchment/);
  await press(page, "Three problems");
  assert.match(await keys(), /^1–3 Choose a problem.*Ctrl Enter/);
  assert.doesNotMatch(await keys(), /Space|Del|tool/);
  assert.match(await page.locator("#board-keys").textContent(), /Digits choose a problem/);
});

test("letter keys work with a Hangul layout", async (t) => {
  const page = await openPage(t, browser, { hash });
  const board = page.getByRole("application");
  await board.press("ArrowDown");
  await board.dispatchEvent("keydown", { key: "ㄴ", code: "KeyS" });
  assert.match(await command(page), /--from 1,0/);
  await board.dispatchEvent("keydown", { key: "ㅋ", code: "KeyZ", ctrlKey: true });
  assert.match(await command(page), /--from 0,0/);
});

test("Escape takes back a stroke that is under way", async (t) => {
  const page = await openPage(t, browser, { hash });
  await page.getByRole("application").focus();
  await page.keyboard.down("Shift");
  await type(page, "ArrowRight", "ArrowRight", "Escape");
  await page.keyboard.up("Shift");
  assert.match(await command(page), /--from 0,0/);
});

test("on a phone nothing scrolls sideways, and all that is pressed is 44 px", async (t) => {
  const page = await openPage(t, browser, PHONE);
  for (const view of ["Route", "Count"]) {
    await press(page, view);
    await press(page, "City, 512 × 512");
    await choose(page, "Terrain");
    await answer(page);
    assert.deepEqual(await phoneFaults(page), []);
  }
});

test("on a phone the board and the turn cost are in sight together", async (t) => {
  const page = await openPage(t, browser, PHONE);
  const slider = await page.getByRole("slider").boundingBox();
  const board = await page.getByRole("application").boundingBox();
  assert.ok(board.y >= 0 && board.height >= 220);
  assert.ok(slider.y + slider.height <= PHONE.viewport.height);
});

test("the canvas follows dark mode, and has the screen's density", async (t) => {
  const grid = [".....", "..#..", ".....", "....."];
  const page = await openPage(t, browser, { hash: link("route", mapData(grid)), ...PHONE });
  const canvas = page.getByRole("application");
  const ground = () => canvas.evaluate((it) => getComputedStyle(it).getPropertyValue("--ground"));
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await ground(), light);
  await waitForColour(page, SIZE, [2, 2], "ground");
  await waitForColour(page, SIZE, [1, 2], "wall");
  assert.equal(await canvas.getAttribute("width"), "720");
});
