// The working in words.

import type { Cell, DearerArrival, Heading } from "../../../package/src/index.js";
import { describeArrow, fateLines } from "../flow/arrow-words.js";
import { fateCode } from "../flow/paths.js";
import { type GridMap, indexOf, isArrow, kindAt, NO_TURN, WALL } from "../map/grid-map.js";
import { element } from "../shell/dom.js";
import { key, type KeyLine } from "../shell/readout.js";
import { counted, formatNumber } from "../shell/words.js";
import { MODULUS } from "./problems.js";
import type { Solved } from "./tasks.js";
import type { CostsWorking, CountsWorking, FatesWorking } from "./working.js";

const MOVING: Partial<Record<Heading, string>> = { N: "up", E: "right", S: "down", W: "left" };
const MOST_NAMED = 4;
/** A longer board is too fine to show all its numbers at once. */
const LEGIBLE_SIDE = 12;

/** `failed` says that a solution gave a wrong answer for this input. */
export function workingKey({ map, working }: Solved, failed: boolean): HTMLElement {
  if (working === null) return key();
  if (working.kind === "fates") return key(...aboutFates(working, failed));
  const lines =
    working.kind === "counts" ? aboutCounts(map, working, failed) : aboutCosts(working, failed);
  if (Math.max(map.rows, map.cols) > LEGIBLE_SIDE) {
    lines.push(["none", "Zoom in, or point at a cell, to read its numbers."]);
  }
  return key(...lines);
}

function aboutCounts(
  map: GridMap,
  { reached, reduced }: CountsWorking,
  failed: boolean,
): KeyLine[] {
  const lines: KeyLine[] = [
    [
      "on-route",
      "On some route. Each cell counts the routes from above\u00a0↓ and from the left\u00a0→.",
    ],
  ];
  if (failed && reached.length > 0) {
    const text = `No turn is allowed at ${named(reached)}. Compare your counts just after that.`;
    lines.push(["ringed", text]);
  } else if (map.cells.includes(NO_TURN)) {
    lines.push(["no-turn", "No turn: each of the two counts goes only straight on."]);
  }
  if (failed && reduced !== null) {
    const text = `At ${reduced.join()} the sum first reaches ${MODULUS}: keep only the remainder.`;
    lines.push(["ringed", text]);
  }
  return lines;
}

function aboutCosts({ waypoints, dearer }: CostsWorking, failed: boolean): KeyLine[] {
  let steps = 0;
  for (let leg = 1; leg < waypoints.length; leg++) {
    const [from, to] = [waypoints[leg - 1], waypoints[leg]];
    steps += Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
  }
  const corners = Math.max(0, waypoints.length - 2);
  const route = `${counted(steps, "step")} and ${counted(corners, "corner")}`;
  const lines: KeyLine[] = [
    ["track", `A cheapest route: ${route}. A cell has a least cost for each way of arriving.`],
  ];
  if (dearer.length > 0) {
    const others = dearer.slice(1).map(({ cell }) => cell);
    const more = others.length > 0 ? ` So too at ${named(others)}.` : "";
    const fix = failed ? " One cost for each cell loses it: keep one for each heading." : "";
    lines.push(["ringed", dearerSentence(dearer[0]) + more + fix]);
  }
  return lines;
}

function dearerSentence(arrival: DearerArrival): string {
  const { cell, cost, heading, cheapest_cost, cheapest_heading } = arrival;
  return (
    `At ${cell.join()} a dearer arrival wins: ${cost} moving ${MOVING[heading]} goes straight ` +
    `on, and the cheapest, ${cheapest_cost} moving ${MOVING[cheapest_heading]}, costs more in ` +
    "the end."
  );
}

function aboutFates({ fate, loops }: FatesWorking, failed: boolean): KeyLine[] {
  if (loops.length === 0) return [["escapes", "Every cell leads out, as there is no loop."]];
  const trapped = fate.length - fate.filter((end) => end === fateCode("edge")).length;
  const firsts = named(loops.map((loop) => loop[0]));
  const which = loops.length === 1 ? "the loop" : `the ${counted(loops.length, "loop")}`;
  const cells = counted(trapped, "cell");
  const advice = failed ? " See what your code makes of them." : "";
  const out: KeyLine = ["escapes", "These cells lead out. Point at one to follow its path."];
  const caught: KeyLine = ["loop", `${cells} are on or lead into ${which} at ${firsts}.${advice}`];
  return trapped === fate.length ? [caught] : [out, caught];
}

/** The first few positions, as in "1,2 and 3,4". */
function named(cells: readonly Cell[]): string {
  const names = cells.slice(0, MOST_NAMED).map((cell) => cell.join());
  if (cells.length > MOST_NAMED) {
    names.push(`${formatNumber(cells.length - MOST_NAMED)} more`);
  }
  const last = names.pop() ?? "";
  return names.length === 0 ? last : `${names.join("; ")} and ${last}`;
}

export function describeCell(map: GridMap, cell: Cell): string {
  const kind = kindAt(map, cell);
  if (isArrow(kind)) return describeArrow(kind);
  if (kind === WALL) return "wall";
  return kind === NO_TURN ? "no turn" : "open";
}

/** A cell's working, for its tip. Nothing for a wall. */
export function cellLines({ map, working }: Solved, cell: Cell): HTMLElement[] {
  if (working === null || kindAt(map, cell) === WALL) return [];
  if (working.kind === "fates") return fateLines(working, cell);
  const counts = working.kind === "counts";
  const lines = working.arrivals.map(({ heading, values }) => {
    const value = values[indexOf(map, cell)];
    const from = heading === "S" ? "from above" : "from the left";
    const name = counts ? from : `moving ${MOVING[heading]}`;
    const number = element("b", {}, Number.isNaN(value) ? "none" : String(value));
    return element("p", { class: "tip-row" }, `${name} `, number);
  });
  const title = element("b", {}, counts ? "Routes that arrive" : "Least cost to arrive");
  return [element("p", {}, title), ...lines];
}
