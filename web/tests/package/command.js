// Puts the package's questions to the command, and compares the answers.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inspect } from "node:util";
import { gridway, PROJECT, ROOT } from "./installed.js";
import { fromNpy, toNpy } from "./npy.js";

const GRIDWAY = resolve(process.env.GRIDWAY ?? join(ROOT, "target/release/gridway"));

const POSITIONS = ["from", "to", "at"];
const GRIDS = ["overlay", "elevation", "weights"];
const LISTS = ["via", "stops", "matrix", "queries", "points", "sinks"];
const RASTERS = `field fieldTo directions corridor share fate basins accumulation distance watershed
  filled recode streams subbasins hand`.split(/\s+/);
const GEOJSON = ["geojson", "catchments", "longestPath"];
const TABLES = ["profile", "report"];

/** The extension of the file that an option writes, if it writes one. */
function extensionOf(name, value) {
  if (name === "picture") return value;
  if (GEOJSON.includes(name) || value === "geojson") return "geojson";
  if (TABLES.includes(name)) return "csv";
  if (RASTERS.includes(name)) return "npy";
  return undefined;
}

function readOutput(path) {
  const bytes = readFileSync(path);
  if (path.endsWith(".npy")) return fromNpy(bytes);
  if (path.endsWith(".geojson")) return JSON.parse(bytes);
  if (path.endsWith(".png")) return new Uint8Array(bytes);
  return bytes.toString();
}

function isContent(value) {
  return typeof value === "string" || value instanceof Uint8Array;
}

function gridFile(grid) {
  if (isContent(grid)) return grid;
  if (grid.data) return toNpy(grid);
  return typeof grid[0] === "string" ? grid.join("\n") : JSON.stringify(grid);
}

function listFile(list) {
  if (isContent(list)) return list;
  if (!Array.isArray(list)) return JSON.stringify(list);
  if (Array.isArray(list[0])) {
    // The package names a site by its position.
    const lines = list.map(([row, col, facing]) => [`"${row},${col}"`, row, col, facing]);
    return ["id,row,col,facing", ...lines].join("\n");
  }
  const lines = list.map((trip) => [trip.from, trip.to, trip.facing, trip.endFacing]);
  return ["from_row,from_col,to_row,to_col,facing,end_facing", ...lines].join("\n");
}

/** One run of the command, in a folder of its own. */
class Run {
  folder = mkdtempSync(join(PROJECT, "run-"));
  inputs = 0;
  /** The path of each output, by its option. */
  outputs = {};

  save(content) {
    const name = `input-${this.inputs++}`;
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  saveGrid(grid) {
    if (!grid.files) return this.save(gridFile(grid));
    for (const [name, content] of Object.entries(grid.files)) {
      writeFileSync(join(this.folder, name), content);
    }
    return grid.name;
  }

  /** What follows an option's flag, for each time that the flag is repeated. */
  values(name, value) {
    const extension = extensionOf(name, value);
    if (extension) {
      this.outputs[name] = join(this.folder, `${name}.${extension}`);
      return [this.outputs[name]];
    }
    if (POSITIONS.includes(name)) return Array.isArray(value[0]) ? value : [value];
    if (GRIDS.includes(name)) return [this.saveGrid(value)];
    if (LISTS.includes(name)) return [this.save(listFile(value))];
    if (name === "header") return [value ? "yes" : "no"];
    if (name === "body" && Array.isArray(value)) return [value.join("x")];
    if (name === "mean") {
      return Object.entries(value).map(([key, grid]) => `${key}=${this.saveGrid(grid)}`);
    }
    if (value.constructor === Object) return [Object.entries(value).map((pair) => pair.join("="))];
    return [value];
  }

  flags(options) {
    const flags = [];
    for (const [name, value] of Object.entries(options)) {
      const words = name === "via" ? "stops" : name.replace(/[A-Z]/g, "-$&").toLowerCase();
      for (const item of this.values(name, value)) {
        flags.push(item === true ? `--${words}` : `--${words}=${item}`);
      }
    }
    return flags;
  }
}

/** The command's `answer` with its output files added, or its `error`. `job` may be two words. */
export function command(job, grid, options = {}) {
  const run = new Run();
  // Like content given to the package, standard input has no name for a picture to bear.
  const input = grid.files ? undefined : gridFile(grid);
  const paths = grid.files ? [run.saveGrid(grid)].flat() : ["-"];
  const args = [...job.split(" "), ...paths, ...run.flags(options), "--json"];
  const done = spawnSync(GRIDWAY, args, { cwd: run.folder, input, encoding: "utf8" });
  assert.notEqual(done.status, null, `${GRIDWAY} did not finish: ${done.error ?? done.signal}`);
  if (done.status === 2) {
    const [, message] = done.stderr.match(/^error: (.*)/ms);
    return { error: message.trim() };
  }
  assert.ok(done.status === 0 || done.status === 1, done.stderr);
  const lines = done.stdout.trim().split("\n");
  const answer = options.queries ? lines.map((line) => JSON.parse(line)) : JSON.parse(done.stdout);
  for (const [name, path] of Object.entries(run.outputs)) {
    if (existsSync(path)) answer[name] = readOutput(path);
  }
  return { answer };
}

/** A message without the two things that differ: the names of files, and how options are spelt. */
export function gist(message) {
  const words = message
    .replace(/(input-\d+|standard input): /g, "")
    .replace(/`(\w+): true`/g, "$1");
  return words.replace(/[-`:" ]/g, "").toLowerCase();
}

function comparable(answer) {
  const copy = structuredClone(answer);
  for (const name of RASTERS) {
    // An .npy file holds the values alone.
    if (copy[name]?.data) {
      const { rows, cols, data } = copy[name];
      copy[name] = { rows, cols, data };
    }
  }
  for (const trip of Array.isArray(copy) ? copy : [copy]) {
    if (trip.reason) trip.reason = gist(trip.reason);
  }
  return copy;
}

export function assertSame(actual, expected, question) {
  try {
    assert.deepEqual(comparable(actual), comparable(expected));
  } catch (cause) {
    throw new Error(`the answers differ for ${inspect(question, { depth: 5 })}`, { cause });
  }
}

/** Keeps notes off the console. */
export const QUIET = { onNote() {} };

/** Checks that both give the same answer, and returns the package's; or that both refuse alike. */
export function agreeOrRefuse(job, grid, options = {}) {
  const { answer, error } = command(job, grid, options);
  const question = { job, grid, options };
  let actual;
  try {
    actual = gridway[job](grid, { ...options, ...QUIET });
  } catch (thrown) {
    assertSame({ error: gist(thrown.message) }, { error: gist(error ?? "none") }, question);
    return undefined;
  }
  assertSame(actual, answer ?? { error }, question);
  return actual;
}

/** Checks that both answer, and alike. Returns the package's answer. */
export function agree(job, grid, options = {}) {
  const actual = gridway[job](grid, { ...options, ...QUIET });
  const { answer, error } = command(job, grid, options);
  assertSame(actual, answer ?? { error }, { job, grid, options });
  return actual;
}
