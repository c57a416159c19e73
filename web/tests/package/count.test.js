// `count` gives the command's answers on seeded cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, agreeOrRefuse } from "./command.js";
import { example } from "./installed.js";
import { openGrid, Random } from "./random.js";

const RULES = [
  { moves: ["E", "S", "SE"] },
  { cheapest: true },
  { cheapest: true, moves: 8 },
  { cheapest: true, turn: 0.5 },
  { maxTurns: 5 },
  { minRun: 2, freeEnds: true },
  { maxRun: 4 },
  { facing: "E", endFacing: "S", maxAngle: 90 },
  { body: 2 },
];

test("counts, shares and samples under mixed rules", () => {
  const random = new Random(1);
  let several = 0;
  for (let seed = 0; seed < 80; seed++) {
    const grid = random.map(random.between(3, 25), random.between(3, 25), ".".repeat(25) + "##+");
    const readings = random.pick([{}, { coverage: true, share: true }, { sample: 3, seed }]);
    const answer = agreeOrRefuse("count", grid, { ...random.mix(RULES, 2), ...readings });
    if (answer?.count > 1) several++;
  }
  assert.ok(several >= 30, `only ${several} cases had several routes`);
});

test("a count of hundreds of digits is exact", () => {
  // On an open square of side n + 1, it is 2n choose n.
  let expected = 1n;
  for (let k = 1n; k <= 400n; k++) {
    expected = (expected * (400n + k)) / k;
  }
  assert.equal(agree("count", openGrid(401, 401)).count, String(expected));
});

test("moduli on both sides of 32 and 53 bits", () => {
  const grid = new Random(2).map(150, 130, ".".repeat(60) + "#+");
  const exact = BigInt(agree("count", grid).count);
  assert.ok(exact > 2n ** 128n);
  const moduli = [1, 65537, 20170805, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 15];
  for (const mod of [...moduli, 2 ** 53 - 1, 2n ** 61n - 1n, String(2n ** 63n - 1n)]) {
    assert.equal(agree("count", grid, { mod }).count, String(exact % BigInt(mod)));
  }
});

test("every bit of a seed counts, in samples of a huge count", () => {
  const seeds = [1, 2 ** 32 + 1, 2n ** 53n + 1n, 2n ** 64n - 1n];
  const drawn = seeds.map((seed) => agree("count", openGrid(90, 90), { sample: 2, seed }).samples);
  assert.equal(new Set(drawn.map(String)).size, seeds.length);
});

test("the shares of a count too large for a float", () => {
  assert.equal(agree("count", openGrid(600, 600), { share: true }).share.data[0], 1);
});

test("the footfall of a list of trips", () => {
  const options = { cheapest: true, queries: example("trips.csv"), share: true, picture: "svg" };
  assert.equal(agree("count", example("town.txt"), options).length, 4);
});
