// The last step of `build`: makes the package and the page from the compiled WebAssembly.

import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { embedWasm } from "./package/embed.js";
import { packPackage } from "./package/pack.js";
import { bundlePage } from "./page/bundle.js";

const dist = fileURLToPath(new URL("dist", import.meta.url));

await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await embedWasm();
await packPackage(dist);
await bundlePage(join(dist, "gridway.html"));

for (const name of await readdir(dist)) {
  const { size } = await stat(join(dist, name));
  console.log(`web/dist/${name}: ${(size / 1e6).toFixed(2)} MB`);
}
