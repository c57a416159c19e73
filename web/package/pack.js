// Makes the npm package's tarball.

import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
const root = join(web, "..");

/** The modules whose types a caller meets. */
const PUBLIC_MODULES = ["index", "jobs", "router", "answers", "grids", "options"];

function run(command, ...args) {
  execFileSync(command, args, { cwd: web, stdio: "inherit" });
}

/** The notice that the licence of the one bundled library asks for, as a comment. */
export async function licenceBanner() {
  const licence = await readFile(join(web, "node_modules/fflate/LICENSE"), "utf8");
  return `/*! This includes part of fflate.\n\n${licence.trim()}\n*/`;
}

async function writeManifest(folder) {
  const manifest = JSON.parse(await readFile(join(web, "package/package.json"), "utf8"));
  const workspace = await readFile(join(root, "Cargo.toml"), "utf8");
  const [, version] = workspace.match(/^version = "(.+)"$/m);
  const versioned = { name: manifest.name, version, ...manifest };
  await writeFile(join(folder, "package.json"), JSON.stringify(versioned, null, 2) + "\n");
}

async function writeTypes(folder) {
  const types = join(web, "generated/types");
  run("npx", "--no", "--", "tsc", "--project", "package/tsconfig.json", "--outDir", types);
  for (const name of PUBLIC_MODULES) {
    await copyFile(join(types, `${name}.d.ts`), join(folder, `${name}.d.ts`));
  }
}

export async function packPackage(outFolder) {
  const folder = await mkdtemp(join(tmpdir(), "gridway-"));
  try {
    await build({
      entryPoints: [join(web, "package/src/index.ts")],
      outfile: join(folder, "index.js"),
      bundle: true,
      format: "esm",
      target: "es2022",
      banner: { js: await licenceBanner() },
      absWorkingDir: web,
    });
    await writeTypes(folder);
    await writeManifest(folder);
    await copyFile(join(root, "docs/javascript.md"), join(folder, "README.md"));
    for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
      await copyFile(join(root, licence), join(folder, licence));
    }
    run("npm", "pack", "--loglevel", "warn", "--pack-destination", outFolder, folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}
