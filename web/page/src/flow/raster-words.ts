// A raster and its catchment, in words and figures.

import type { Cell, Trace } from "../../../package/src/index.js";
import { indexOf, isOnMap } from "../map/grid-map.js";
import { element } from "../shell/dom.js";
import { countedFigure, type Figure, figures, key, type KeyLine } from "../shell/readout.js";
import { counted, formatNumber } from "../shell/words.js";
import { END_WORDS, totalFigures } from "./arrow-words.js";
import { endAt, ENDS } from "./paths.js";
import type { Survey } from "./raster-tasks.js";

/** The answer while no point is chosen. */
export function surveyAnswer({ totals }: Survey): HTMLElement[] {
  const lines: KeyLine[] = [["river", "Click a river for all that drains to it."]];
  if (totals.loops > 0) lines.push(["looping", "These cells end in a loop, as no river does."]);
  return [totalFigures(totals), key(...lines)];
}

export function catchmentAnswer(trace: Trace): HTMLElement[] {
  const [cells, noun] = countedFigure(trace.upstream, "cell");
  const sizes: Figure[] = [[cells, `${noun} upstream`]];
  if (trace.upstream_km2 !== undefined) sizes.unshift([formatNumber(trace.upstream_km2), "km²"]);
  return [figures(...sizes), key(["area", aboutArea(trace)], ["downstream", aboutPath(trace)])];
}

function aboutArea({ from, snap_distance = 0, touches_edge }: Trace): string {
  // Written as "150,304", a position would pass for one of the large numbers beside it.
  let text = `All that drains through row ${from[0]}, column ${from[1]}`;
  if (snap_distance > 0) text += ` (${counted(Math.round(snap_distance), "cell")} from the click)`;
  if (touches_edge) text += ". It reaches the raster's border, and may be cut off";
  return `${text}.`;
}

function aboutPath({ steps, distance_m, end }: Trace): string {
  let length = counted(steps, "step");
  if (distance_m !== undefined) length += ` (${formatNumber(distance_m / 1000)}\u00a0km)`;
  return `From there the water runs ${length}, and ends ${END_WORDS[end]}.`;
}

export function surveySummary({ map, totals }: Survey): string {
  const size = `${counted(map.rows, "row")} × ${counted(map.cols, "column")}`;
  const parts: string[] = [];
  for (const end of ENDS) {
    if (totals.ends[end] > 0) parts.push(`${formatNumber(totals.ends[end])} end ${END_WORDS[end]}`);
  }
  return parts.length === 0 ? size : `${size}. Of their paths, ${parts.join(", ")}`;
}

/** A cell's share of the water, for its tip. Nothing for no data. */
export function upstreamLines(survey: Survey, cell: Cell): HTMLElement[] {
  const end = isOnMap(survey.map, cell) ? endAt(survey, cell) : undefined;
  if (end === undefined) return [];
  const cells = counted(survey.upstream[indexOf(survey.map, cell)], "cell");
  return [
    element("p", {}, element("b", {}, cells), " upstream"),
    element("p", {}, `Ends ${END_WORDS[end]}`),
  ];
}
