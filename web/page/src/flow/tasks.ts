// In the worker: following the page's arrows, and telling what a file holds.

import type { Grid, Raster } from "../../../package/src/index.js";
import { type GridMap, toRows } from "../map/grid-map.js";
import { showFitting } from "../map/tasks.js";
import type { GridFiles } from "../shell/files.js";
import { arrowsOf, runFlow, suggestsHeights, type Totals, totalsOf } from "./library.js";
import type { Fates } from "./paths.js";
import { isEditable } from "./state.js";

/** A prime, so that the sample seldom keeps to a few columns. */
const SAMPLE_CELLS = 10_007;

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
  if (shown.type !== "text" && holdsHeights(sampleOf(shown.raster))) return { dem: true };
  return { dem: holdsHeights(files) };
}

function holdsHeights(grid: Grid): boolean {
  try {
    runFlow(grid, {});
    return false;
  } catch (error) {
    // Any other complaint is shown beside the controls that can settle it.
    return suggestsHeights(error);
  }
}

/** Evenly spaced cells, as one row. The library takes seconds to refuse all of a large DEM. */
function sampleOf({ data, nodata }: Raster): Raster {
  const stride = Math.ceil(data.length / SAMPLE_CELLS);
  const cols = Math.floor(data.length / stride);
  const sample = data.slice(0, cols);
  for (let col = 0; col < cols; col++) sample[col] = data[col * stride];
  return { rows: 1, cols, data: sample, nodata };
}
