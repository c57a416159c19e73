import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  answer,
  choose,
  copied,
  drag,
  hover,
  launch,
  link,
  mapData,
  openGrid,
  openPage,
  pick,
  press,
  waitForColour,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

function openCount(t, grid, changes, options) {
  return openPage(t, browser, { hash: link("count", mapData(grid, changes)), ...options });
}

test("the count and the shares change as a wall is painted", async (t) => {
  const page = await openCount(t, openGrid(3, 3));
  assert.equal(await answer(page), "6 routes");
  await hover(page, [3, 3], [1, 1]);
  await page.getByRole("img", { name: "66.67% of routes pass here" }).waitFor();
  await drag(page, [3, 3], [0, 1]);
  assert.equal(await answer(page), "3 routes");
  await waitForColour(page, [3, 3], [1, 0], "heat-3");
  await waitForColour(page, [3, 3], [0, 2], "ground");
});

test("cheapest routes may lead back, and heed the turn cost", async (t) => {
  const page = await openCount(t, ["...", "...", "##.", "..."], { goal: [3, 0] });
  assert.equal(await answer(page), "0 routes");
  await choose(page, "Cheapest");
  assert.equal(await answer(page), "3 cheapest routes, at cost 7");
  await page.getByRole("slider").press("End");
  assert.equal(await answer(page), "1 cheapest route, at cost 207");
});

test("a long count is shown and copied with every digit", async (t) => {
  const page = await openCount(t, openGrid(201, 201));
  let choices = 1n;
  for (let taken = 1n; taken <= 200n; taken++) choices = (choices * (200n + taken)) / taken;
  assert.equal(await answer(page), `${choices.toLocaleString("en")} routes (exact, in 120 digits)`);
  assert.equal(await copied(page, "Copy the number"), String(choices));
});

test("Route and Count show one map, with one history", async (t) => {
  const page = await openCount(t, openGrid(3, 3));
  await press(page, "Route");
  await drag(page, [3, 3], [1, 1]);
  await press(page, "Count");
  assert.equal(await answer(page), "2 routes");
  await press(page, "Undo");
  assert.equal(await answer(page), "6 routes");
});

/** Runs in the page. Its workers then never finish with a map of seven rows. */
function hangOnSevenRows() {
  const hang = "onmessage = ({ data }) => { while (data.input.map?.rows === 7); };\n";
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => create(new Blob([hang, blob], { type: blob.type }));
}

function openLongCount(t) {
  return openCount(t, openGrid(7, 7), {}, { settle: false, initScript: hangOnSevenRows });
}

test("long work can be stopped, and the page works afterwards", async (t) => {
  const page = await openLongCount(t);
  await press(page, "Stop");
  assert.match(await answer(page), /^Stopped/);
  assert.ok(await page.getByText("Working…").isHidden());
  await press(page, "Old town");
  assert.match(await answer(page), /^[\d,]+ routes$/);
});

test("long work that is out of date gives way to the new question", async (t) => {
  const page = await openLongCount(t);
  await page.getByText("Working…").waitFor();
  await press(page, "Old town");
  assert.match(await answer(page), /^[\d,]+ routes$/);
});

test("a file opens without waiting for long work", async (t) => {
  const page = await openLongCount(t);
  await page.getByText("Working…").waitFor();
  await pick(page, "small.txt", "...\n...\n");
  await page.getByText("--to 1,2").waitFor();
  assert.equal(await answer(page), "3 routes");
});

test("a wall shows as soon as it is painted, before the new count", async (t) => {
  const size = [100, 100];
  const page = await openCount(t, openGrid(...size));
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await drag(page, size, [50, 50]);
  await hover(page, size, [10, 10]);
  await waitForColour(page, size, [50, 50], "wall");
});

test("a count that needs too much memory says so, and the page works afterwards", async (t) => {
  const page = await openCount(t, openGrid(1500, 1500), { maxTurns: 300 });
  assert.match(await answer(page), /^No answer .* GiB of memory/);
  await press(page, "Old town");
  assert.match(await answer(page), /^[\d,]+ routes$/);
});
