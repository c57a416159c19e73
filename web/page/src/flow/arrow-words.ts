// Where arrows lead, in words and figures.

import type { Cell, End } from "../../../package/src/index.js";
import { sameCell } from "../board/scene.js";
import { FIRST_ARROW, HEADINGS, isArrow } from "../map/grid-map.js";
import { element } from "../shell/dom.js";
import { countedFigure, figures } from "../shell/readout.js";
import { counted, formatNumber } from "../shell/words.js";
import type { Totals } from "./library.js";
import { endAt, ENDS, type Fates, pathFrom } from "./paths.js";
import { PIT } from "./state.js";

export const END_WORDS: Readonly<Record<End, string>> = {
  edge: "off the edge",
  pit: "in a pit",
  nodata: "into no data",
  loop: "in a loop",
};

const TITLES: Readonly<Record<End, string>> = {
  edge: "Leaves the grid",
  pit: "Ends in a pit",
  nodata: "Ends at no data",
  loop: "Loops for ever",
};

export function totalFigures({ cells, outlets, loops }: Totals): HTMLElement {
  return figures(
    countedFigure(cells, "cell"),
    countedFigure(outlets, "outlet"),
    countedFigure(loops, "loop"),
  );
}

/** The legend and the totals in one: a bar of the cells by their fate, and a line for each. */
export function fateTable({ cells, ends }: Totals): HTMLElement {
  const bar = element("div", { class: "fate-bar" });
  const list = element("ul", { "aria-label": "Where the paths end" });
  for (const end of ENDS) {
    const part = swatch(end);
    part.style.flexGrow = String(ends[end] / cells);
    if (ends[end] > 0) bar.append(part);
    const count = element("b", {}, formatNumber(ends[end]));
    list.append(element("li", {}, swatch(end), count, ` ${END_WORDS[end]}`), " ");
  }
  return element("div", { class: "fates" }, bar, list);
}

/** Where a cell's path ends, for its tip. Nothing for no data. */
export function fateLines(fates: Fates, cell: Cell): HTMLElement[] {
  const end = endAt(fates, cell);
  if (end === undefined) return [];
  const path = pathFrom(fates.map, cell);
  const last = path[path.length - 1];
  const title = element("p", {}, swatch(end), element("b", {}, TITLES[end]));
  let detail: string;
  if (end === "loop") {
    const entry = path.findIndex((each) => sameCell(each, last));
    const loop = `a loop of ${counted(path.length - 1 - entry, "cell")}`;
    detail = entry === 0 ? `on ${loop}` : `${counted(entry, "step")} to ${loop}`;
  } else {
    // Only a pit is itself the last cell with data.
    const steps = path.length - (end === "pit" ? 1 : 2);
    detail = steps === 0 ? "right here" : `at ${path[steps].join()}, ${counted(steps, "step")} on`;
  }
  return [title, element("p", {}, detail)];
}

function swatch(end: End): HTMLElement {
  return element("i", { class: `swatch fate-${end}` });
}

export function describeArrow(kind: number): string {
  if (isArrow(kind)) return `arrow ${HEADINGS[kind - FIRST_ARROW]}`;
  return kind === PIT ? "pit" : "no data";
}
