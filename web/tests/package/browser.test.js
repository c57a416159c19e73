// The package runs in a browser with no setup, bundled or not.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { launch } from "../page/browser.js";
import { PROJECT, runModule, write } from "./installed.js";

/** Playwright answers each request itself, so no server is there. */
const ORIGIN = "http://localhost";
const PLAIN = "./node_modules/gridway/index.js";

const browser = await launch();
after(() => browser.close());

/** A module that asks one question of each kind, and then runs `last`. */
function program(specifier, last) {
  return `import { count, flow, judge, route, Router } from "${specifier}";
    const answers = [
      route(["S..", ".#.", "..E"], { turn: 5 }).cost,
      count(["000", "000", "000"]).count,
      flow(["RD", "UL"]).loops,
      judge("racetrack", "[[0,0,0],[0,0,0],[0,0,0]]"),
      new Router(["..."]).guide([0, 2]).next([0, 0]),
    ];
    ${last}`;
}
const ANSWERS = [9, "6", 1, "900", "E"];

function bundle(source, options) {
  const stdin = { contents: source, resolveDir: PROJECT };
  const built = buildSync({ stdin, bundle: true, minify: true, write: false, ...options });
  assert.deepEqual(built.warnings, []);
  return built.outputFiles[0].text;
}

/** Opens a page of the project. Returns what it gives to `report`, and the paths that it loads. */
async function open(html) {
  write("index.html", `<!doctype html><link rel="icon" href="data:,">${html}`);
  const page = await browser.newPage();
  const paths = [];
  await page.route("**", (request) => {
    const { pathname } = new URL(request.request().url());
    paths.push(pathname);
    return request.fulfill({ path: join(PROJECT, pathname) });
  });
  const answers = await new Promise((resolve, reject) => {
    page.on("pageerror", reject);
    page
      .exposeFunction("report", resolve)
      .then(() => page.goto(`${ORIGIN}/index.html`, { waitUntil: "commit" }))
      .catch(reject);
  });
  await page.close();
  return { answers, paths };
}

const PATIENCE = { timeout: 120_000 };

test("from a plain module script, on the main thread", PATIENCE, async () => {
  const { answers, paths } = await open(
    `<script type="module">${program(PLAIN, "report(answers);")}</script>`,
  );
  assert.deepEqual(answers, ANSWERS);
  assert.deepEqual(paths, ["/index.html", "/node_modules/gridway/index.js"]);
});

test("bundled, on the main thread", PATIENCE, async () => {
  write("bundle.js", bundle(program("gridway", "report(answers);")));
  const { answers, paths } = await open('<script src="bundle.js"></script>');
  assert.deepEqual(answers, ANSWERS);
  assert.deepEqual(paths, ["/index.html", "/bundle.js"]);
});

test("in a worker", PATIENCE, async () => {
  write("worker.js", program(PLAIN, "postMessage(answers);"));
  const { answers } = await open(`<script>
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = (event) => report(event.data);
  </script>`);
  assert.deepEqual(answers, ANSWERS);
});

test("bundled for Node", async () => {
  const source = program("gridway", "export { answers };");
  const { answers } = await runModule(bundle(source, { platform: "node", format: "esm" }));
  assert.deepEqual(answers, ANSWERS);
});

test("it brings no other package, and runs no script on being installed", () => {
  const manifest = JSON.parse(readFileSync(join(PROJECT, "node_modules/gridway/package.json")));
  assert.equal(manifest.dependencies, undefined);
  assert.equal(manifest.scripts, undefined);
});
