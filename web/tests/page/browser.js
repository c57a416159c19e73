// Drives the built page from disk, as a user would. Any request or console error fails the test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

const WEB = new URL("../../", import.meta.url);
export const PAGE = new URL("dist/gridway.html", WEB).href;
const GRIDWAY = resolve(
  process.env.GRIDWAY ?? fileURLToPath(new URL("../target/release/gridway", WEB)),
);

export const WIDE = { viewport: { width: 1440, height: 900 } };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser");
  return chromium.launch({ executablePath });
}

/** Opens the page for one test, and waits for its first answer unless `settle` is false. */
export async function openPage(test, browser, options = {}) {
  const { hash = "", settle = true, initScript, ...device } = options;
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ ...WIDE, ...device, permissions });
  // Only a page that is stuck should fail, however loaded the machine is.
  context.setDefaultTimeout(120_000);
  const faults = [];
  context.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(PAGE) && !url.startsWith("blob:")) faults.push(`request: ${url}`);
  });
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  if (initScript !== undefined) await page.addInitScript(initScript);
  await page.goto(PAGE + hash);
  if (settle) await page.locator('#headline [aria-busy="false"]').waitFor();
  return page;
}

/** The words of the answer, once there is one for the page as it stands. */
export async function answer(page) {
  const text = await page.locator('#headline [aria-busy="false"]').textContent();
  return text.replace("Copy the number", "").trim();
}

export function command(page) {
  return page.locator("#command-text").textContent();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Presses a button that copies, and returns what the clipboard then holds. */
export async function copied(page, name) {
  // The button says so only for a moment, which a test on a loaded machine could miss.
  const said = await page.getByRole("button", { name }).evaluateHandle((button) => {
    const words = [];
    const observer = new MutationObserver(() => words.push(button.lastChild.textContent));
    observer.observe(button, { childList: true, subtree: true });
    return words;
  });
  await press(page, name);
  await page.waitForFunction((words) => words.includes("Copied"), said);
  return page.evaluate(() => navigator.clipboard.readText());
}

export function choose(page, name) {
  return page.getByRole("radio", { name }).check();
}

/** A version 1 link, written with Node's zlib and not with the page's own code. */
export function link(view, data) {
  return `#1.${view}.${deflateSync(JSON.stringify(data)).toString("base64url")}`;
}

/** The fields of a link to Route or Count, from the top left to the bottom right. */
export function mapData(grid, changes = {}) {
  return {
    grid,
    start: [0, 0],
    goal: [grid.length - 1, grid[0].length - 1],
    stops: [],
    turn: 0,
    moves: 4,
    maxAngle: 180,
    oneWay: false,
    cutCorners: false,
    road: 0.5,
    sand: 2,
    forest: 4,
    water: 8,
    anyOrder: false,
    compare: true,
    cheapest: false,
    ...changes,
  };
}

export function openGrid(rows, cols) {
  return Array.from({ length: rows }, () => ".".repeat(cols));
}

/** Opens a file with the Open button. */
export async function pick(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Uses the Save menu, and returns the file's name and bytes. */
export async function saved(page, item = "Save the grid") {
  await press(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, item)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function savedRows(page) {
  return (await saved(page)).bytes.toString().trimEnd().split("\n");
}

/** A folder that is removed after the test. */
export function folder(test) {
  const path = mkdtempSync(join(tmpdir(), "gridway-page-"));
  test.after(() => rmSync(path, { recursive: true }));
  return path;
}

/** Has a shell run a command line in a folder, with `--json` added. */
export function runCommand(line, cwd) {
  const script = `gridway() { "$GRIDWAY" "$@"; }; ${line} --json || [ $? = 1 ]`;
  const env = { ...process.env, GRIDWAY };
  return JSON.parse(
    execFileSync("sh", ["-c", script], {
      cwd,
      env,
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: "pipe",
    }),
  );
}

const [cameraModule] = buildSync({
  entryPoints: [fileURLToPath(new URL("page/src/board/camera.ts", WEB))],
  format: "esm",
  write: false,
}).outputFiles;
const { Camera } = await import(`data:text/javascript,${encodeURIComponent(cameraModule.text)}`);

/** A function from a cell to its centre in the window, while a grid of this size is fitted. */
export async function cellPlaces(page, rows, cols) {
  const box = await page.locator("#board canvas").boundingBox();
  const camera = new Camera();
  camera.setGrid({ rows, cols });
  camera.setViewport(box.width, box.height, await page.evaluate(() => devicePixelRatio));
  const { left, top, cell } = camera.placement;
  return ([row, col]) => ({
    x: box.x + left + (col + 0.5) * cell,
    y: box.y + top + (row + 0.5) * cell,
  });
}

/** Drags the mouse through these cells. One cell is a click. */
export async function drag(page, [rows, cols], ...cells) {
  const [first, ...rest] = cells.map(await cellPlaces(page, rows, cols));
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

export async function hover(page, [rows, cols], cell) {
  const { x, y } = (await cellPlaces(page, rows, cols))(cell);
  await page.mouse.move(x, y);
}

/** Waits until the canvas shows a colour of the style sheet at the centre of a cell. */
export async function waitForColour(page, [rows, cols], cell, name) {
  const point = (await cellPlaces(page, rows, cols))(cell);
  await page.waitForFunction(
    ({ x, y, name }) => {
      const canvas = document.querySelector("#board canvas");
      const box = canvas.getBoundingClientRect();
      const probe = new OffscreenCanvas(2, 1).getContext("2d");
      probe.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${name}`);
      probe.fillRect(0, 0, 1, 1);
      const left = Math.floor((x - box.x) * devicePixelRatio);
      const top = Math.floor((y - box.y) * devicePixelRatio);
      probe.drawImage(canvas, left, top, 1, 1, 1, 0, 1, 1);
      const [wanted, drawn] = new Uint32Array(probe.getImageData(0, 0, 2, 1).data.buffer);
      return wanted === drawn;
    },
    { ...point, name },
  );
}
