// `judge` gives the command's answers on seeded cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { command } from "./command.js";
import { gridway } from "./installed.js";
import { Random } from "./random.js";

const { judge } = gridway;

/** Its first row and last column are open, so that there is a route. */
function board(random, side, values) {
  const cells = random.table(side, side, values);
  cells[0].fill(0);
  for (const row of cells) {
    row[side - 1] = 0;
  }
  return cells;
}

const PROBLEMS = [
  ["pedestrian", 1832, (random, side) => board(random, side, [0, 0, 0, 0, 0, 0, 1, 2])],
  ["racetrack", 67259, (random, side) => board(random, side, [0, 0, 0, 1])],
  ["maze-escape", 17090, (random, side) => random.map(side, side + 3, "URDL")],
];

for (const [name, number, draw] of PROBLEMS) {
  test(`${name}, by name and by number`, () => {
    const random = new Random(number);
    for (const side of [3, 4, 5, 8, 13, 25, 60, 200]) {
      const input = draw(random, side);
      const { answer } = command(`judge ${name}`, input, { explain: true });
      assert.deepEqual(judge(name, input, { explain: true }), answer);
      assert.equal(judge(number, input), String(answer.answer));
      assert.equal(judge(String(number), JSON.stringify(input)), String(answer.answer));
    }
  });
}

test("a racetrack with no route throws", () => {
  assert.throws(() => judge("racetrack", ["01", "10"]), /walls cut the goal off/);
});
