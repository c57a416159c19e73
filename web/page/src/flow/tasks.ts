// In the worker: following the page's arrows, and telling what a file holds.

import type { Raster } from "../../../package/src/index.js";
import { type GridMap, toRows } from "../map/grid-map.js";
import { showFitting } from "../map/tasks.js";
import type { GridFiles } from "../shell/files.js";
import { arrowsOf, runFlow, suggestsHeights, type Totals, totalsOf } from "./library.js";
import type { Fates } from "./paths.js";
import { isEditable } from "./state.js";

export interface ArrowsAnswer extends Fates {
  totals: Totals;
}

export function followArrows({ map }: { map: GridMap }): ArrowsAnswer {
  const found = runFlow(toRows(map), { encoding: "letters", fate: true, listLoops: true });
  const fate = found.fate?.data as Uint8Array;
  return { map, fate, loops: found.loop_cells ?? [], totals: totalsOf(found) };
}

/** What a file turns out to be: letters that can be edited, or else a raster to click on. */
export function openFlow(files: GridFiles): { map: GridMap } | { dem: boolean } {
  const shown = showFitting(files);
  if (shown.type === "text" && isEditable(shown)) {
    const found = runFlow(files, { encoding: "letters", recode: true, toEncoding: "esri" });
    return { map: arrowsOf(found.recode as Raster, false) };
  }
  try {
    runFlow(files, {});
  } catch (error) {
    // Any other complaint is shown beside the controls that can settle it.
    return { dem: suggestsHeights(error) };
  }
  return { dem: false };
}
