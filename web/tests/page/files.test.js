import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  answer,
  choose,
  command,
  copied,
  drag,
  folder,
  launch,
  link,
  mapData,
  openGrid,
  openPage,
  pick,
  press,
  runCommand,
  saved,
  savedRows,
} from "./browser.js";
import { drop } from "./checks.js";

const browser = await launch();
after(() => browser.close());

/** Saves the grid, runs the command that the page shows, and compares the answers. */
async function assertCommandAgrees(t, page) {
  const cwd = folder(t);
  const file = await saved(page);
  writeFileSync(join(cwd, file.name), file.bytes);
  const line = await command(page);
  const printed = runCommand(line, cwd);
  const shown = (await answer(page)).replaceAll(",", "");
  if ("count" in printed) {
    assert.equal(shown.split(" ")[0], printed.count, line);
  } else {
    const wanted = [Number(printed.cost.toFixed(2)), printed.steps, printed.turns];
    assert.deepEqual(shown.match(/[\d.]+/g).map(Number), wanted, line);
  }
}

test("the command gives the page's answer for every example", async (t) => {
  const page = await openPage(t, browser);
  const examples = page.locator("section", { hasText: "Examples" }).getByRole("button");
  const titles = await examples.allTextContents();
  assert.ok(titles.length > 0);
  for (const title of titles) {
    await press(page, "Route");
    await press(page, title);
    await assertCommandAgrees(t, page);
    await press(page, "Count");
    for (const mode of ["Toward the goal", "Cheapest"]) {
      await choose(page, mode);
      await assertCommandAgrees(t, page);
    }
  }
});

test("the command gives the page's answer after each stroke, under every rule", async (t) => {
  const rules = { turn: 1.5, moves: 8, facing: "S", endFacing: "E", maxAngle: 90, minRun: 2 };
  const data = mapData(openGrid(8, 9), { ...rules, maxTurns: 6, oneWay: true, cutCorners: true });
  const page = await openPage(t, browser, { hash: link("route", data) });
  await choose(page, "Terrain");
  const strokes = [
    ["Water", [0, 3], [7, 3]],
    ["Road", [7, 0], [7, 8]],
    ["Water", [6, 4], [7, 4]],
    ["Erase", [7, 2], [7, 4]],
    ["Wall", [5, 0], [5, 2]],
    ["No turn", [2, 0], [2, 1]],
    ["Arrow", [7, 6], [7, 7]],
  ];
  for (const [tool, from, to] of strokes) {
    await choose(page, tool);
    await drag(page, [8, 9], from, to);
    await assertCommandAgrees(t, page);
  }
});

test("a raster of numbers opens as weights, which the command reads again", async (t) => {
  const page = await openPage(t, browser);
  await pick(page, "costs.csv", "1.5,9,4\n2.25,#,7\n3,1,1\n");
  await page.getByText("each is its cell's cost").waitFor();
  assert.equal(await answer(page), "8.25 cost 4 steps 1 turn");
  await assertCommandAgrees(t, page);
  await drag(page, [3, 3], [2, 1]);
  assert.equal(await answer(page), "22 cost 4 steps 1 turn");
  await assertCommandAgrees(t, page);
});

/** Types in one of the fields under "How the file is read". */
async function readWith(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

test("an error that names an option is mended with that option's field", async (t) => {
  const page = await openPage(t, browser);
  await pick(page, "map.txt", "S?t\n._E\n");
  await page.getByRole("alert").filter({ hasText: "? is not a known symbol" }).waitFor();
  await readWith(page, "Wall symbols", "?t");
  await page.getByRole("alert").filter({ hasText: "_ is not a known symbol" }).waitFor();
  await readWith(page, "No-turn symbols", "_");
  await page.getByText("--to 1,2").waitFor();
  assert.deepEqual(await savedRows(page), ["S##", ".+E"]);

  await pick(page, "costs.csv", "4,-2,4\n4,4,5\n");
  await page.getByRole("alert").filter({ hasText: "nodata: -2" }).waitFor();
  assert.equal(await page.getByLabel("Wall symbols").inputValue(), "");
  await readWith(page, "No data is", "-2");
  await page.getByText("--weighted").waitFor();
  assert.deepEqual(await savedRows(page), ["[[4,null,4],", " [4,4,5]]"]);
});

test("the same numbers are read as a plain map, as costs or as classes", async (t) => {
  const page = await openPage(t, browser);
  await pick(page, "map.csv", "0,2,0\n1,0,0\n0,0,0\n");
  await page.getByText("--to 2,2").waitFor();
  assert.deepEqual(await savedRows(page), ["S+.", "#..", "..E"]);
  await page.getByText("How the file is read").click();
  await page.getByLabel("Numbers are").selectOption("Costs");
  await page.getByText("--weighted").waitFor();
  assert.equal(await answer(page), "2 cost 4 steps 1 turn");
  await readWith(page, "Classes cost", "0=3,1=inf,2=5");
  await page.locator(".figure", { hasText: "15 cost" }).waitFor();
  await assertCommandAgrees(t, page);
});

test("a raster of ones opens as even ground, and not as walls", async (t) => {
  const page = await openPage(t, browser);
  await pick(page, "ones.json", "[[1,1,1],[1,null,1]]");
  await page.getByText("--weighted").waitFor();
  assert.equal(await answer(page), "4 cost 3 steps 1 turn");
});

test("a saved grid opens as it was", async (t) => {
  const page = await openPage(t, browser);
  const rows = ["~~~~~", ".S#+=", ":t^↙.", "<v>E."];
  await pick(page, "map.txt", rows.join("\n"));
  await page.getByText("--from 1,1").waitFor();
  assert.deepEqual(await savedRows(page), rows);
});

test("terrain opens among digits and commas too", async (t) => {
  const page = await openPage(t, browser);
  await pick(page, "map.csv", "0,1,t\n2,~,0\n");
  await page.getByText("--to 1,2").waitFor();
  assert.deepEqual(await savedRows(page), ["S#t", "+~E"]);
});

test("a ROS map is dropped together with its image", async (t) => {
  const page = await openPage(t, browser);
  await drop(page, {
    "lab.pgm": "P2\n3 2\n255\n0 254 254\n254 0 254\n",
    "lab.yaml":
      "image: lab.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n" +
      "occupied_thresh: 0.65\nfree_thresh: 0.196\n",
  });
  await page.getByText("leaves out where the map lies").waitFor();
  assert.deepEqual(await savedRows(page), ["#S.", ".#E"]);
});

test("pasted text opens, with the library's notes", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(() => navigator.clipboard.writeText("My first map\n0 0 1\n2 0 0\n"));
  await page.keyboard.press("Control+v");
  await page.locator(".notice", { hasText: "line 1 is skipped" }).waitFor();
  assert.deepEqual(await savedRows(page), ["S.#", "+.E"]);
});

test("a bad file's error is shown as text, and the map stays", async (t) => {
  const page = await openPage(t, browser);
  const before = await answer(page);
  await drop(page, { "<img src=x onerror=alert(1)>.txt": "...\n..\n...\n" });
  assert.match(await page.getByRole("alert").textContent(), /<img src=x.*line 2/);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await answer(page), before);
});

test("the picture is a PNG of the whole grid with its route", async (t) => {
  const page = await openPage(t, browser, { hash: link("route", mapData(["....."])) });
  await press(page, "Zoom in");
  const { name, bytes } = await saved(page, "Save the picture");
  assert.equal(name, "gridway-route.png");
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
  const middle = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, -image.width / 2, -image.height / 2);
    return [...context.getImageData(0, 0, 1, 1).data];
  }, Array.from(bytes));
  assert.deepEqual(middle, [0xd2, 0x40, 0x0f, 255]);
});

test("the command is copied as it is shown", async (t) => {
  const page = await openPage(t, browser);
  assert.equal(await copied(page, "Copy command"), await command(page));
});
