// Makes the page: one HTML file with its styles, its script and its worker inside.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { build } from "esbuild";

function beside(name) {
  return fileURLToPath(new URL(name, import.meta.url));
}

async function compile(entry) {
  const { outputFiles } = await build({
    entryPoints: [beside(entry)],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["es2022", "chrome114", "firefox125", "safari17"],
    write: false,
  });
  const { text } = outputFiles[0];
  if (/<!--|<\/script|<\/style/i.test(text)) throw new Error(`${entry} would end its element`);
  return text;
}

function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** No request is allowed. `unsafe-eval` is for the worker that runs a pasted solution. */
function policy(style, script) {
  return [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval' 'unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export async function bundlePage(outFile) {
  const [template, style, script, worker] = await Promise.all([
    readFile(beside("index.html"), "utf8"),
    compile("page.css"),
    compile("src/main.ts"),
    compile("src/worker/main.ts"),
  ]);
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy(style, script)}" />`,
    style: `<style>${style}</style>`,
    scripts: `<script id="worker-source" type="text/plain">${worker}</script>
    <script>${script}</script>`,
  };
  const html = template.replace(/<!-- bundle\.js: (\w+) -->/g, (_, name) => parts[name]);
  await mkdir(dirname(outFile), { recursive: true });
  await writeFile(outFile, html);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await bundlePage(process.argv[2] ?? beside("../dist/gridway.html"));
}
