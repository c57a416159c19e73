import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  answer,
  command,
  copied,
  drag,
  launch,
  link,
  mapData,
  openGrid,
  openPage,
  pick,
  press,
  savedRows,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** A link as it was first written. Never change it: every release must open it. */
const VERSION_1 =
  "#1.route.eJw9jE1KxEAQhe_yXFo0mckEtWAEEd0KKrgIWRSTTiaQVIf-cRxEl57B83kS6eBYm8f3Pl69o_dDC65hzJkxIJjz-Jlzy9c_X99Lkw8N4WCHfh8DWNM4EkIUH8F1QUVD6J2M4LqkTZOVmwO4rsvs6oI2TUOIySt4bSrC5F5tAF8SOtkN2oNxB4LV9v7ETyBM8naj_WjBqzKvBn1MCl4t5jl5DeArglP7Ikdw9MkSdineOq_Wh1PjnbTgwqwrQhBtwSWhc96GCK4IB4nWgy8IoscH32b4--WmWbz9x72VeVl1Mgb78QuOI2Hm";

test("a version 1 link opens with all its settings", async (t) => {
  const page = await openPage(t, browser, { hash: VERSION_1 });
  assert.deepEqual(await savedRows(page), ["S.#..", ".+t~.", "=:>↘.", "....E"]);
  assert.equal(
    await command(page),
    "gridway route map.txt --turn 2.5 --moves 8 --cut-corners --max-angle 135 --min-run 1 " +
      "--max-turns 9 --one-way --class-costs '.=1,==0.25,:=3,t=5,~=7' --from 0,0 --to 3,4 " +
      "--facing E --end-facing S --via 3,0 --via 0,4 --any-order",
  );
});

test("the address follows each change, and opens the same state again", async (t) => {
  const page = await openPage(t, browser, { hash: VERSION_1 });
  await drag(page, [4, 5], [3, 2]);
  await page.waitForFunction((old) => location.hash !== old, VERSION_1);
  const again = await openPage(t, browser, { hash: new URL(page.url()).hash });
  assert.deepEqual(await savedRows(again), ["S.#..", ".+t~.", "=:>↘.", "..#.E"]);
  assert.equal(await command(again), await command(page));
});

test("a copied link holds the view and a map of weights", async (t) => {
  const data = mapData(["..", ".#"], { weights: [1, 2.5, 3, 1], goal: [0, 1], cheapest: true });
  const page = await openPage(t, browser, { hash: link("route", data) });
  await press(page, "Count");
  const { hash } = new URL(await copied(page, "Copy link"));
  const again = await openPage(t, browser, { hash });
  assert.equal(await answer(again), "1 cheapest route, at cost 2.5");
});

test("a reload keeps the other views and a pasted solution, which does not run", async (t) => {
  const page = await openPage(t, browser, { hash: link("route", mapData(["...", "#.."])) });
  await press(page, "Flow");
  await press(page, "All pits");
  await press(page, "Three problems");
  const code = page.getByRole("textbox", { name: "Your solution" });
  await code.fill("for (;;);");
  await page.waitForFunction(() => location.hash.includes("problems") && history.state.length > 1);
  await page.reload();
  await answer(page);
  assert.equal(await code.inputValue(), "for (;;);");
  assert.equal(await page.locator(".verdict").textContent(), "");
  await press(page, "Flow");
  assert.match(await answer(page), /^330 cells 330 outlets/);
  await press(page, "Count");
  assert.deepEqual(await savedRows(page), ["S..", "#.E"]);
});

test("a new hash is followed, and can be undone", async (t) => {
  const page = await openPage(t, browser);
  const before = await answer(page);
  await page.evaluate((hash) => (location.hash = hash), link("route", mapData(["..."])));
  await page.getByText("--to 0,2").waitFor();
  assert.equal(await answer(page), "2 cost 2 steps 0 turns");
  await press(page, "Undo");
  assert.equal(await answer(page), before);
});

test("Back from a link leads to the page as it opened", async (t) => {
  const page = await openPage(t, browser);
  const before = await answer(page);
  await page.goto(page.url() + link("count", mapData(openGrid(3, 3))));
  await page.locator("#headline", { hasText: "6 routes" }).waitFor();
  await page.goBack();
  await page.locator("#command-text", { hasText: "gridway route" }).waitFor();
  assert.equal(await answer(page), before);
});

test("a bad link is refused with its cause, and changes nothing", async (t) => {
  const page = await openPage(t, browser);
  const before = await command(page);
  const changed = (changes) => link("route", mapData(openGrid(2, 2), changes));
  const cases = [
    ["#2.route.abcd", "version 2, and needs a newer"],
    [VERSION_1.slice(0, -3), "cannot be unpacked"],
    ["#<img src=x>", "not in the form"],
    ["#1.teleport", 'no view named "teleport"'],
    [link("route", [1]), "no settings"],
    [link("route", { grid: " ".repeat(9 << 20) }), "more than a link may hold"],
    [`#1.route.${"A".repeat(70_000)}`, "too long"],
    [changed({ grid: ["..", "."] }), '"grid"'],
    [changed({ start: [2, 0] }), '"start"'],
    [changed({ grid: ["<b>", "..."] }), '"grid"'],
    [changed({ stops: [[0, 0.5]] }), '"stops"'],
    [changed({ turn: "1; ls" }), '"turn"'],
    [changed({ facing: "E; ls" }), '"facing"'],
    [changed({ turn: -1 }), '"turn"'],
    [changed({ weights: [1, 2, 3] }), '"weights"'],
    [changed({ script: "alert(1)" }), "settings that this page lacks"],
  ];
  for (const [hash, cause] of cases) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.getByRole("alert").filter({ hasText: cause }).waitFor();
    assert.equal(await command(page), before);
  }
});

test("the page says when a grid is too large for a link", async (t) => {
  const page = await openPage(t, browser);
  let state = 1;
  const noise = () => "01"[((state = (state * 48271) % 2147483647) >> 9) & 1];
  const line = () => Array.from({ length: 800 }, noise).join("");
  await pick(page, "noise.txt", Array.from({ length: 800 }, line).join("\n"));
  await page.getByText("too large for a link").waitFor();
  assert.equal(new URL(page.url()).hash, "#1.route");
});
