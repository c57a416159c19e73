// Opens a file in Route or Count. The rules stay as they are.

import type { Cell, Files } from "../../../package/src/index.js";
import type { Shell } from "../shell/view.js";
import { type GridMap, WALL } from "./grid-map.js";
import type { MapStore } from "./state.js";

export async function openInto(store: MapStore, shell: Shell, files: Files): Promise<void> {
  const outcome = await shell.worker.run("openMap", files);
  if (outcome.kind === "failed") shell.notices.error(outcome.message);
  if (outcome.kind !== "done") return;
  const { map, starts, goals } = outcome.value;
  const notes = [...outcome.notes];
  if (starts.length > 1 || goals.length > 1) {
    notes.push("The file marks several starts or goals. The page uses the first of each");
  }
  const corners = openCorners(map);
  const start = starts.at(0) ?? corners.start;
  const goal = goals.at(0) ?? corners.goal;
  store.set({ map, start, goal, stops: [] });
  shell.notices.notes(notes);
  shell.board.fit();
}

/** The first and the last cell that is no wall, since many maps have walls all round. */
export function openCorners({ cells, cols }: GridMap): { start: Cell; goal: Cell } {
  const cellOf = (index: number): Cell => [Math.floor(index / cols), index % cols];
  const first = cells.findIndex((kind) => kind !== WALL);
  const last = cells.findLastIndex((kind) => kind !== WALL);
  return { start: cellOf(Math.max(0, first)), goal: cellOf(Math.max(0, last)) };
}
