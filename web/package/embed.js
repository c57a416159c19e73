// Turns what wasm-bindgen wrote in `generated/` into one module with the WebAssembly inside it.

import { readFile, writeFile } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";
import { transform } from "esbuild";

const generated = new URL("../generated/", import.meta.url);

const TYPES = `export const deflated: string;
export function newBindings(): typeof import("./gridway_js.js");
`;

export async function embedWasm() {
  const wasm = await readFile(new URL("gridway_js_bg.wasm", generated));
  const bindings = await readFile(new URL("gridway_js.js", generated), "utf8");
  // The bindings hold one instance for good. Inside a function, they can be made again for another.
  const { code } = await transform(bindings, {
    format: "iife",
    globalName: "bindings",
    // It serves only to fetch the WebAssembly, and bundlers would look for that file.
    define: { "import.meta.url": "undefined" },
  });
  const deflated = deflateRawSync(wasm, { level: 9 }).toString("base64");
  const module = `export const deflated = "${deflated}";
export function newBindings() {
${code}
return bindings;
}
`;
  await writeFile(new URL("wasm.js", generated), module);
  await writeFile(new URL("wasm.d.ts", generated), TYPES);
}
