import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  answer,
  choose,
  command,
  drag,
  hover,
  launch,
  link,
  mapData,
  openGrid,
  openPage,
  press,
  savedRows,
  waitForColour,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

const SIZE = [4, 5];

function openRoute(t, changes, grid = openGrid(...SIZE)) {
  return openPage(t, browser, { hash: link("route", mapData(grid, changes)) });
}

test("the first example trades steps for turns as the slider moves", async (t) => {
  const page = await openPage(t, browser);
  assert.equal(await answer(page), "50 cost 45 steps 5 turns");
  assert.match(await page.locator(".remark").textContent(), /free turns: 41 steps, 12 turns/);
  await page.getByRole("slider").press("Home");
  assert.equal(await answer(page), "41 cost 41 steps 12 turns");
});

test("a painted wall is drawn, and the route is drawn round it", async (t) => {
  const page = await openRoute(t, { goal: [0, 4] });
  await waitForColour(page, SIZE, [0, 2], "accent");
  await drag(page, SIZE, [0, 2], [2, 2]);
  assert.equal(await answer(page), "10 cost 10 steps 2 turns");
  await waitForColour(page, SIZE, [0, 2], "wall");
  await waitForColour(page, SIZE, [3, 2], "accent");
});

test("each tool paints its own kind of cell", async (t) => {
  const page = await openRoute(t);
  await drag(page, SIZE, [0, 1], [0, 4]);
  await choose(page, "No turn");
  await drag(page, SIZE, [1, 0], [1, 1]);
  await choose(page, "Arrow");
  await drag(page, SIZE, [2, 2], [2, 0], [3, 0]);
  await choose(page, "Terrain");
  await drag(page, SIZE, [1, 3]);
  await choose(page, "Water");
  await drag(page, SIZE, [1, 4], [2, 4]);
  await choose(page, "Erase");
  await drag(page, SIZE, [0, 3]);
  assert.deepEqual(await savedRows(page), ["S##.#", "++.t~", "v<<.~", "v...E"]);
});

test("a click clears a wall, and turns an arrow", async (t) => {
  const page = await openRoute(t, {}, [".#...", ".>...", ".....", "....."]);
  await drag(page, SIZE, [0, 1]);
  await choose(page, "Arrow");
  await drag(page, SIZE, [1, 1]);
  assert.deepEqual(await savedRows(page), ["S....", ".v...", ".....", "....E"]);
});

test("the ends are dragged, but not onto a wall, and no wall is built on them", async (t) => {
  const page = await openRoute(t, {}, ["...#.", ".....", ".....", "....."]);
  await drag(page, SIZE, [0, 0], [0, 3]);
  await drag(page, SIZE, [3, 4], [2, 2]);
  await drag(page, SIZE, [2, 1], [2, 3]);
  assert.deepEqual(await savedRows(page), ["..S#.", ".....", ".#E#.", "....."]);
  assert.equal(await answer(page), "2 cost 2 steps 0 turns");
});

test("stops are added, reordered, dragged and removed", async (t) => {
  const page = await openRoute(t, { goal: [0, 4] });
  await choose(page, "Stop");
  await drag(page, SIZE, [0, 3]);
  await drag(page, SIZE, [0, 1]);
  assert.match(await answer(page), /^8 cost/);
  await page.getByLabel("Pass them in any order").check();
  assert.match(await answer(page), /^4 cost/);
  await drag(page, SIZE, [0, 1], [2, 1]);
  await drag(page, SIZE, [0, 3]);
  assert.match(await command(page), /--to 0,4 --via 2,1$/);
  assert.match(await answer(page), /^8 cost/);
});

test("pointing at a cell shows its cost to the goal for each heading", async (t) => {
  const page = await openRoute(t, { turn: 5 });
  await hover(page, SIZE, [3, 1]);
  await page.getByRole("img", { name: "to the goal, facing N 8, E 3, S 8, W 13" }).waitFor();
  await drag(page, SIZE, [3, 2]);
  await hover(page, SIZE, [3, 1]);
  await page.getByRole("img", { name: "to the goal, facing N 15, E 20, S 25, W 20" }).waitFor();
});

test("with no route, the library's reason is shown", async (t) => {
  const page = await openRoute(t);
  await drag(page, SIZE, [0, 2], [3, 2]);
  assert.match(await answer(page), /^No route .*wall/i);
});

test("a stroke is one step of undo, by button and by key", async (t) => {
  const page = await openRoute(t);
  const undo = page.getByRole("button", { name: "Undo" });
  assert.ok(await undo.isDisabled());
  await drag(page, SIZE, [1, 0], [1, 1], [1, 3]);
  await drag(page, SIZE, [3, 0]);
  await undo.click();
  assert.deepEqual(await savedRows(page), ["S....", "####.", ".....", "....E"]);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await savedRows(page), ["S....", ".....", ".....", "....E"]);
  await page.keyboard.press("Control+Shift+z");
  await press(page, "Redo");
  assert.deepEqual(await savedRows(page), ["S....", "####.", ".....", "#...E"]);
});

test("the route follows a drag of the slider, which is one step of undo", async (t) => {
  const page = await openRoute(t, { turn: 1 });
  const { x, y, width, height } = await page.getByRole("slider").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 5 });
  assert.equal(await answer(page), "107 cost 7 steps 1 turn");
  await page.mouse.up();
  await press(page, "Undo");
  assert.equal(await answer(page), "8 cost 7 steps 1 turn");
});

test("a grid is resized with its cells, and made anew", async (t) => {
  const page = await openRoute(t, {}, [".#...", ".....", ".....", "....."]);
  await page.getByText("New grid").click();
  await page.getByLabel("Rows", { exact: true }).fill("2");
  await page.getByLabel("Columns").fill("7");
  await page.keyboard.press("Enter");
  assert.deepEqual(await savedRows(page), ["S#.....", "....E.."]);
  await press(page, "Empty");
  assert.deepEqual(await savedRows(page), ["S......", "......E"]);
});

test("every generated grid of blocks, and every maze, has a route", async (t) => {
  const page = await openRoute(t, {}, openGrid(20, 31));
  await page.getByText("New grid").click();
  for (const fill of ["Blocks", "Maze"]) {
    await press(page, fill);
    assert.match((await savedRows(page)).join(""), /#/);
    assert.match(await answer(page), /^\d+ cost/);
  }
});
