// In the worker: the question of the Count view.

import { count, type CountOptions } from "../../../package/src/index.js";
import type { GridMap } from "../map/grid-map.js";
import { libraryGrid } from "../map/tasks.js";
import type { TaskContext } from "../worker/protocol.js";

export interface CountQuestion {
  map: GridMap;
  options: CountOptions;
}

export interface CountAnswer {
  /** In decimal digits. */
  count: string;
  /** Of the cheapest routes. */
  cost: number | null;
  shares: Float64Array;
}

export function countRoutes({ map, options }: CountQuestion, context: TaskContext): CountAnswer {
  const answer = count(libraryGrid(map), { ...options, share: true, onNote: context.onNote });
  const shares = answer.share?.data ?? new Float64Array(map.cells.length);
  context.transfer(shares);
  return { count: answer.count, cost: answer.cost ?? null, shares };
}
