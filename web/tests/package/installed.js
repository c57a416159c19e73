// The package as a user has it: the built tarball, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

const dist = join(ROOT, "web/dist");
const tarballs = readdirSync(dist).filter((name) => name.endsWith(".tgz"));
assert.equal(tarballs.length, 1, "run web/build first");

export const PROJECT = mkdtempSync(join(tmpdir(), "gridway-package-"));
process.on("exit", () => rmSync(PROJECT, { recursive: true }));

/** Writes a file of the user's project, and returns its path. */
export function write(name, content) {
  const path = join(PROJECT, name);
  writeFileSync(path, content);
  return path;
}

let modules = 0;

/** Runs source code as a new module of the user's project, and returns its exports. */
export function runModule(source) {
  return import(pathToFileURL(write(`module-${modules++}.js`, source)).href);
}

/** The bytes of a file in `examples/`. */
export function example(name) {
  return readFileSync(join(ROOT, "examples", name));
}

write("package.json", JSON.stringify({ private: true, type: "module" }));
const flags = ["--offline", "--no-audit", "--no-fund", "--cache", join(PROJECT, "cache")];
execFileSync("npm", ["install", ...flags, join(dist, tarballs[0])], { cwd: PROJECT });

export const gridway = await runModule('export * from "gridway";');
