import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  answer,
  cellPlaces,
  choose,
  command,
  copied,
  drag,
  hover,
  launch,
  link,
  openPage,
  PHONE,
  press,
  saved,
  savedRows,
  waitForColour,
} from "./browser.js";
import { drop, phoneFaults, pictureColours, runShownCommand } from "./checks.js";

const browser = await launch();
after(() => browser.close());

const ARROWS = [">>v#", "^<<.", "v>>^"];
const SIZE = [3, 4];

function openArrows(t, options) {
  return openPage(t, browser, { hash: link("flow", { arrows: ARROWS, moves: 4 }), ...options });
}

function example(name) {
  return fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));
}

/** Drops these files, and waits for the first to be the one that is shown. */
async function openRaster(t, files) {
  const page = await openPage(t, browser, { hash: "#1.flow" });
  await drop(page, files);
  await page.locator(".file-bar").getByText(Object.keys(files)[0]).waitFor();
  await answer(page);
  return page;
}

function asciiGrid(rows, corner = "xllcorner 0\nyllcorner 0\ncellsize 100") {
  const size = `ncols ${rows[0].split(" ").length}\nnrows ${rows.length}`;
  return `${size}\n${corner}\n${rows.join("\n")}\n`;
}

async function shownNumbers(page) {
  return (await answer(page))
    .replaceAll(",", "")
    .match(/\d[\d.]*/g)
    .map(Number);
}

async function assertTotalsAgree(t, page) {
  const shown = await shownNumbers(page);
  const { cells, outlets, loops } = await runShownCommand(t, page);
  assert.deepEqual(shown.slice(0, 3), [cells, outlets, loops]);
}

async function assertCatchmentAgrees(t, page, companions) {
  const shown = await answer(page);
  const [trace] = (await runShownCommand(t, page, companions)).traces;
  const number = (value) => {
    const digits = value < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
    return value.toLocaleString("en", digits);
  };
  const area = "upstream_km2" in trace ? `${number(trace.upstream_km2)} km² ` : "";
  assert.ok(shown.startsWith(`${area}${number(trace.upstream)} cell`), shown);
  assert.ok(shown.includes(`row ${trace.from[0]}, column ${trace.from[1]}`), shown);
  assert.ok(shown.includes(`runs ${number(trace.steps)} step`), shown);
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("turning an arrow opens a loop, and undo closes it", async (t) => {
  const page = await openArrows(t);
  const before = "11 cells 2 outlets 1 loop 1 off the edge 4 in a pit 0 into no data 6 in a loop";
  assert.equal(await answer(page), before);
  await waitForColour(page, SIZE, [0.35, 0.65], "fate-loop");
  await hover(page, SIZE, [0, 0]);
  await page.getByRole("img", { name: "Loops for ever on a loop of 6 cells" }).waitFor();
  await drag(page, SIZE, [0, 2], [0, 2]);
  await drag(page, SIZE, [0, 2]);
  assert.equal((await savedRows(page))[0], ">>^#");
  assert.match(await answer(page), /0 loops 7 off the edge/);
  await waitForColour(page, SIZE, [0.35, 0.65], "fate-edge");
  await press(page, "Undo");
  await press(page, "Undo");
  assert.equal(await answer(page), before);
});

test("the command gives the page's answer after each change to the arrows", async (t) => {
  const page = await openPage(t, browser, { hash: "#1.flow" });
  await assertTotalsAgree(t, page);
  await choose(page, "8 ways");
  await type(page, "Rows", "9");
  await press(page, "Random arrows");
  for (const [tool, row] of [
    ["Arrow", 1],
    ["Pit", 3],
    ["No data", 5],
  ]) {
    await choose(page, tool);
    await drag(page, [9, 22], [row, 2], [row + 3, 5]);
    await assertTotalsAgree(t, page);
  }
  await press(page, "All pits");
  assert.match(await answer(page), /^198 cells 198 outlets/);
  await assertTotalsAgree(t, page);
});

test("arrows in a text file can be edited, and a wrong letter is refused", async (t) => {
  const page = await openArrows(t);
  await drop(page, { "<img src=x>.txt": "RD\nUX\n" });
  assert.match(await page.getByRole("alert").textContent(), /<img src=x>\.txt.*X/);
  await drop(page, { "maze.txt": "2 2\nRD\nUL\n" });
  await page.locator("#headline", { hasText: "4 in a loop" }).waitFor();
  assert.deepEqual(await savedRows(page), [">v", "^<"]);
});

test("the island's catchments are the command's, snapped or not", async (t) => {
  const page = await openPage(t, browser, { hash: "#1.flow" });
  await press(page, "Island, from heights");
  await assertCatchmentAgrees(t, page);
  await drag(page, [300, 440], [200, 122]);
  assert.match(await command(page), /--dem --at \d+,\d+ --snap 4/);
  await assertCatchmentAgrees(t, page);
  await page.getByRole("switch").uncheck();
  assert.doesNotMatch(await command(page), /--snap/);
  await assertCatchmentAgrees(t, page);
  await page.getByRole("application").press("Delete");
  await assertTotalsAgree(t, page);
});

test("a GeoTIFF is told to be directions or heights, and is saved as it came", async (t) => {
  const page = await openArrows(t);
  for (const [path, reading] of [
    ["island.tif", ""],
    ["dem/west.tif", " --dem"],
  ]) {
    const name = path.split("/").at(-1);
    await page.locator("input[type=file]").setInputFiles(example(path));
    await page.locator(".file-bar", { hasText: name }).waitFor();
    assert.equal(await command(page), `gridway flow ${name}${reading}`);
    await assertTotalsAgree(t, page);
    await page.getByRole("application").click();
    await assertCatchmentAgrees(t, page);
    assert.deepEqual((await saved(page)).bytes, readFileSync(example(path)));
  }
});

test("the user settles the table of codes, or takes the values as heights", async (t) => {
  const page = await openRaster(t, { "codes.csv": "3,3,5\n3,3,5\n1,1,5\n" });
  assert.match(await answer(page), /^No answer .*several tables.*name it with “Table of codes”/);
  await page.getByLabel("Table of codes").selectOption("clockwise");
  assert.match(await answer(page), /^9 cells 1 outlet 0 loops/);
  await assertTotalsAgree(t, page);
  await page.getByLabel("Table of codes").selectOption("My own codes");
  await type(page, "E, SE, S … NE, pit", "3 4 5 6 7 8 9 2 1");
  assert.match(await command(page), /--encoding 3,4,5,6,7,8,9,2,1$/);
  assert.match(await answer(page), /^9 cells 3 outlets/);
  await assertTotalsAgree(t, page);
  await choose(page, "Heights");
  assert.equal(await command(page), "gridway flow codes.csv --dem");
  await assertTotalsAgree(t, page);
});

test("heights with an undeclared no-data value ask for it", async (t) => {
  const rows = ["510 520 530 540", "500 490 480 550", "470 460 -32768 450"];
  const page = await openRaster(t, { "dem.asc": asciiGrid(rows) });
  assert.match(await answer(page), /set “No-data value” to -32768/);
  await type(page, "No-data value", "-32768");
  assert.match(await answer(page), /^11 cells/);
  await assertTotalsAgree(t, page);
  await drag(page, SIZE, [2, 2]);
  assert.match(await answer(page), /^No answer The point 2,2 has no data/);
  await drag(page, SIZE, [2, 1]);
  await assertCatchmentAgrees(t, page);
});

test("a raster that cannot be measured has catchments in cells, and says why", async (t) => {
  const rows = ["1 1 1 4", "1 1 1 4", "1 1 1 0"];
  const files = {
    "wide.asc": asciiGrid(rows, "xllcorner 0\nyllcorner 0\ncellsize 1000000"),
    "wide.prj": "EPSG:32633",
  };
  const page = await openRaster(t, files);
  await drag(page, SIZE, [1, 3]);
  assert.match(await answer(page), /^8 cells upstream/);
  await page.getByText("The page cannot measure this raster").waitFor();
  await assertCatchmentAgrees(t, page, files);
});

test("tiles open with their .vrt, which can all be saved again", async (t) => {
  const source = (name, col) =>
    `<SimpleSource><SourceFilename relativeToVRT="1">${name}</SourceFilename>` +
    `<SrcRect xOff="0" yOff="0" xSize="2" ySize="3"/>` +
    `<DstRect xOff="${col}" yOff="0" xSize="2" ySize="3"/></SimpleSource>`;
  const files = {
    "both.vrt":
      `<VRTDataset rasterXSize="4" rasterYSize="3"><GeoTransform>0,100,0,300,0,-100</GeoTransform>` +
      `<VRTRasterBand dataType="Int32" band="1">${source("west.asc", 0)}${source("east.asc", 2)}` +
      `</VRTRasterBand></VRTDataset>`,
    "west.asc": asciiGrid(["1 1", "1 1", "1 1"]),
    "east.asc": asciiGrid(["2 4", "1 4", "1 0"], "xllcorner 200\nyllcorner 0\ncellsize 100"),
  };
  const page = await openRaster(t, files);
  await drag(page, SIZE, [2, 3]);
  assert.match(await answer(page), /^0.12 km² 12 cells upstream/);
  await assertCatchmentAgrees(t, page, files);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save east.asc"),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), files["east.asc"]);
});

test("loose tiles are one mosaic, in the command and in a link too", async (t) => {
  const files = {
    "west.asc": asciiGrid(["1 1", "1 1", "1 1"]),
    "west.prj": "EPSG:3857",
    "east.asc": asciiGrid(["2 4", "1 4", "1 0"], "xllcorner 200\nyllcorner 0\ncellsize 100"),
  };
  const page = await openRaster(t, files);
  await drag(page, SIZE, [2, 3]);
  const shown = await answer(page);
  assert.match(shown, /12 cells upstream/);
  assert.equal(await command(page), "gridway flow west.asc east.asc --at 2,3 --metric");
  await assertCatchmentAgrees(t, page, files);
  const { hash } = new URL(await copied(page, "Copy link"));
  assert.equal(await answer(await openPage(t, browser, { hash })), shown);
});

test("files that make no mosaic are refused with the cause", async (t) => {
  const page = await openArrows(t);
  await drop(page, { "a.txt": "RD\n", "b.txt": "UL\n" });
  await page.getByRole("alert").getByText("a.txt is not georeferenced").waitFor();
  const tile = { name: "dem.asc", mimeType: "text/plain", buffer: Buffer.from(asciiGrid(["1 0"])) };
  await page.locator("input[type=file]").setInputFiles([tile, tile]);
  await page.getByRole("alert").getByText("Two of the files are named dem.asc").waitFor();
});

test("a file's name stays text, in the page, the command and a link", async (t) => {
  const name = "-<img src=x> it's.asc";
  const page = await openRaster(t, { [name]: asciiGrid(["1 1 2 4", "1 1 1 4", "1 1 1 0"]) });
  await drag(page, SIZE, [1, 3]);
  const shown = await answer(page);
  assert.equal(await command(page), "gridway flow './-<img src=x> it'\\''s.asc' --at 1,3 --metric");
  const { hash } = new URL(await copied(page, "Copy link"));
  const other = await openPage(t, browser, { hash });
  assert.equal(await answer(other), shown);
  assert.equal(await other.locator(".file-bar b").textContent(), name);
  assert.equal(await other.locator("img").count(), 0);
});

test("version 1 links open", async (t) => {
  const links = [
    [
      "#1.flow.eJyrVkosKsovL1ayilaysytTVtJRirOx0VPSUSqzs4tTitVRys0vSy1WsjKpBQAVLwxi",
      /^11 cells 2 outlets 1 loop/,
    ],
    [
      "#1.flow.eJyrVsoszknMS1GyMtdRSknNVbIqKSpN1VEqyM_MK1GyijY0NdAxNjCI1VEqzkssgMkWJaZklhYrWZnUAgCPCRQs",
      /^1.79 km² 714 cells upstream All that drains through row 150, column 304/,
    ],
    [
      "#1.flow.eJw9zDEOwjAMRuG7_LOLgIihvkrIECUuRASnqtMyIO6OKiGmT295b0ylioG9R2pZ7JBsA8GRo8tVfwwjnXYRAiHLEzzFakIQTS0XvYGRakuPVzEBQdvS72Bda90jxx7Bw0iYW9EO9kc6B4JpnP-rJeayGth9vk5MLn8",
      /^3 cells upstream .* 2 steps, and ends off the edge/,
    ],
  ];
  for (const [hash, wanted] of links) {
    assert.match(await answer(await openPage(t, browser, { hash })), wanted);
  }
});

test("a link with a bad field is refused by that field's name", async (t) => {
  const raster = { island: 7, dem: true, snap: true, radius: 0 };
  const cases = [
    ["arrows", { arrows: [">+"], moves: 4 }],
    ["encoding", { ...raster, encoding: [1, 2] }],
    ["tiles", { ...raster, island: null, files: [["a.csv", "1"]], tiles: 2 }],
    ["files", { ...raster, island: null, files: [["../a.csv", "1"]] }],
  ];
  for (const [field, data] of cases) {
    const page = await openPage(t, browser, { hash: link("flow", data) });
    assert.match(await page.getByRole("alert").textContent(), new RegExp(`its "${field}"`));
  }
});

test("heights are told from a few cells that a sample would miss", async (t) => {
  const rows = Array.from({ length: 400 }, () => Array(400).fill(0));
  for (let col = 1; col < 15; col++) rows[0][col] = 300.5 + col;
  const page = await openRaster(t, { "coast.asc": asciiGrid(rows.map((row) => row.join(" "))) });
  assert.equal(await command(page), "gridway flow coast.asc --dem");
});

test("a link's raster that is too large for the page is refused", async (t) => {
  const files = [["wide.json", JSON.stringify([Array(8193).fill(1)])]];
  const hash = link("flow", { files, dem: true, snap: true, radius: 0 });
  assert.match(await answer(await openPage(t, browser, { hash })), /has 1 × 8193 cells/);
});

test("after its worker is stopped, a click is answered with no new survey", async (t) => {
  const page = await openRaster(t, { "d8.asc": asciiGrid(["1 1 2 4", "1 1 1 4", "1 1 1 0"]) });
  const tasks = await page.evaluateHandle(() => {
    const names = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      names.push(request.task);
      post.call(this, request);
    };
    return names;
  });
  // Leaving a view ends the work that it has begun, and with that the worker.
  await page.getByRole("application").evaluate((board) => {
    board.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    document.querySelector("#tabs button").click();
  });
  await press(page, "Flow");
  assert.match(await answer(page), /^0.01 km² 1 cell upstream/);
  await drag(page, SIZE, [2, 3]);
  assert.match(await answer(page), /^0.12 km² 12 cells upstream/);
  const asked = await tasks.jsonValue();
  assert.ok(asked.includes("findCatchment") && !asked.includes("surveyRaster"), asked.join());
});

test("the picture shows loops, or a catchment and rivers, in dark mode too", async (t) => {
  const page = await openArrows(t, { colorScheme: "dark" });
  const colours = ["loop", "accent", "river"];
  assert.deepEqual(await pictureColours(page, colours), ["loop"]);
  await press(page, "Island, from heights");
  await answer(page);
  assert.deepEqual(await pictureColours(page, colours), ["accent", "river"]);
});

test("the keyboard alone turns an arrow, makes a pit and picks a catchment", async (t) => {
  const page = await openArrows(t);
  await page.getByRole("application").focus();
  for (const key of ["Space", "ArrowRight", "Delete", "ArrowDown", "4", "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await savedRows(page), ["v.v#", "^#<.", "v>>^"]);
  await drop(page, { "d8.asc": asciiGrid(["1 1 2 4", "1 1 1 4", "1 1 1 0"]) });
  await page.locator("#headline", { hasText: "12 cells" }).waitFor();
  await page.getByRole("application").press("Space");
  assert.match(await answer(page), /2 cells upstream All that drains through row 1, column 1/);
});

test("on a phone a tap turns an arrow or picks a catchment, and all fits", async (t) => {
  const page = await openArrows(t, PHONE);
  const { x, y } = (await cellPlaces(page, ...SIZE))([2, 0]);
  await page.touchscreen.tap(x, y);
  assert.equal((await savedRows(page))[2], "<>>^");
  assert.deepEqual(await phoneFaults(page), []);
  await press(page, "Island, from heights");
  const before = await answer(page);
  await page.getByRole("application").tap();
  assert.notEqual(await answer(page), before);
  await choose(page, "Directions");
  await page.getByLabel("Table of codes").selectOption("My own codes");
  await answer(page);
  assert.deepEqual(await phoneFaults(page), []);
});
