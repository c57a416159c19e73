// The examples in the manual hold. A line `code; // value` is a claim, unless the comment is words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, runModule } from "./installed.js";

const CLAIM = /^(.+); \/\/ ((?:[-\d"[{]|(?:true|false|null|new)\b).*)$/gm;

function blocksOf(page) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return Array.from(text.matchAll(/^```(?:js|javascript)\n(.*?)^```/gms), (match) => match[1]);
}

test("the manual has examples", () => {
  assert.ok(blocksOf("docs/javascript.md").length >= 3);
});

for (const page of ["docs/javascript.md", "README.md"]) {
  for (const [index, block] of blocksOf(page).entries()) {
    test(`${page}, example ${index + 1}`, async (context) => {
      context.mock.method(console, "warn", () => {});
      const body = block.replace(CLAIM, "claims.push([$1, $2]);");
      const { claims } = await runModule(`export const claims = [];\n${body}`);
      assert.ok(claims.length > 0, "it shows no value");
      for (const [actual, shown] of claims) {
        assert.deepEqual(actual, shown);
      }
    });
  }
}
