// In the worker: the library's working for an input, in a form that is quick to draw.

import { type Cell, count, type DearerArrival, type Working } from "../../../package/src/index.js";
import { fateCode, type Fates } from "../flow/paths.js";
import { cellAt, type GridMap, NO_TURN, OPEN, toRows, WALL } from "../map/grid-map.js";
import { MODULUS } from "./problems.js";

/** A number for each cell, of the arrivals with one heading. NaN is none. */
export interface Arrivals {
  heading: "N" | "E" | "S" | "W";
  values: Float64Array;
}

export interface CountsWorking {
  kind: "counts";
  arrivals: Arrivals[];
  /** The share of the routes that pass each cell. */
  shares: Float64Array;
  /** The no-turn cells that can be reached. */
  reached: Cell[];
  /** The first cell on a route whose two counts add up to the modulus or more. */
  reduced: Cell | null;
}

export interface CostsWorking {
  kind: "costs";
  arrivals: Arrivals[];
  waypoints: Cell[];
  dearer: DearerArrival[];
}

export interface FatesWorking extends Fates {
  kind: "fates";
}

export type DrawnWorking = CountsWorking | CostsWorking | FatesWorking;

export function rowsOf(explanation: Working): number {
  if ("ends" in explanation) return explanation.ends.length;
  return ("from_left" in explanation ? explanation.from_left : explanation.arriving.N).length;
}

export function workingOf(explanation: Working, map: GridMap): DrawnWorking {
  if ("ends" in explanation) {
    const fate = Uint8Array.from(explanation.ends.flat(), fateCode);
    return { kind: "fates", map, fate, loops: explanation.loop_cells };
  }
  if ("arriving" in explanation) {
    const { arriving, waypoints, dearer_arrivals: dearer } = explanation;
    const arrivals = (["N", "E", "S", "W"] as const).map((heading) => {
      return { heading, values: flat(arriving[heading]) };
    });
    return { kind: "costs", arrivals, waypoints, dearer };
  }
  return countsOf(explanation, map);
}

function countsOf(
  explanation: Extract<Working, { from_left: unknown }>,
  map: GridMap,
): CountsWorking {
  const arrivals: Arrivals[] = [
    { heading: "S", values: flat(explanation.from_above) },
    { heading: "E", values: flat(explanation.from_left) },
  ];
  const reached: Cell[] = [];
  for (const [index, kind] of map.cells.entries()) {
    if (kind !== NO_TURN) continue;
    if (arrivals.some(({ values }) => values[index] > 0)) reached.push(cellAt(map, index));
  }
  const shares = sharesOf(map);
  const first = map.cells.findIndex((kind, index) => {
    const sum = arrivals[0].values[index] + arrivals[1].values[index];
    return kind === OPEN && shares[index] > 0 && sum >= MODULUS;
  });
  const reduced = first < 0 ? null : cellAt(map, first);
  return { kind: "counts", arrivals, shares, reached, reduced };
}

function flat(table: (number | null)[][]): Float64Array {
  return Float64Array.from(table.flat(), (value) => value ?? NaN);
}

function sharesOf(map: GridMap): Float64Array {
  const none = new Float64Array(map.cells.length);
  if (map.cells[0] === WALL || map.cells.at(-1) === WALL) return none;
  return count(toRows(map), { share: true, onNote: () => undefined }).share?.data ?? none;
}
