import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PAGE } from "./browser.js";

const bytes = readFileSync(new URL(PAGE));

test("the page is under 3 MB", () => {
  assert.ok(bytes.length < 3_000_000, `it has ${bytes.length} bytes`);
});

test("the page's policy allows no request, and no script but its own", () => {
  const [, policy] = /"Content-Security-Policy" content="([^"]*)"/.exec(bytes.toString());
  assert.match(policy, /^default-src 'none';/);
  for (const directive of policy.split("; ")) {
    for (const source of directive.split(" ").slice(1)) {
      assert.match(source, /^('none'|'sha256-\S+'|'(wasm-)?unsafe-eval'|blob:|data:)$/);
    }
  }
});
