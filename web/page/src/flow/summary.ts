// Answers in words and figures.

import type { Cell } from "../../../package/src/index.js";
import { FIRST_ARROW, HEADINGS, isArrow } from "../map/grid-map.js";
import { figure } from "../shell/controls.js";
import { type Child, element } from "../shell/dom.js";
import { counted, formatNumber } from "../shell/words.js";
import { swatch } from "./arrow-drawing.js";
import { END_WORDS, ENDS } from "./paths.js";
import { PIT } from "./state.js";
import type { Catchment, Totals } from "./tasks.js";

/** Large numbers side by side, each over its name. */
export function figures(...all: (readonly [text: string, name: string])[]): HTMLElement {
  const made = element("div", { class: "figures even" });
  for (const [text, name] of all) {
    const shown = figure(name);
    shown.show(text);
    made.append(shown.element, " ");
  }
  made.classList.toggle("crowded", all.map(([text]) => text).join("").length > 12);
  return made;
}

export function countedFigure(count: number, noun: string): [text: string, name: string] {
  return [formatNumber(count), count === 1 ? noun : `${noun}s`];
}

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

export function catchmentFigures({ trace }: Catchment): HTMLElement {
  const [cells, noun] = countedFigure(trace.upstream, "cell");
  const upstream = [cells, `${noun} upstream`] as const;
  if (trace.upstream_km2 === undefined) return figures(upstream);
  return figures([formatNumber(trace.upstream_km2), "km²"], upstream);
}

export function catchmentKey({ trace }: Catchment): HTMLElement {
  const moved = trace.snap_distance ?? 0;
  const snapped = moved > 0 ? `, ${counted(Number(moved.toFixed(1)), "cell")} from your click` : "";
  const cut = trace.touches_edge ? " It reaches the raster's border, and may be cut off." : "";
  const metres = trace.distance_m;
  const length = metres === undefined ? "" : ` (${formatNumber(metres / 1000)} km)`;
  const path = `${counted(trace.steps, "step")}${length} downstream, it ends`;
  return key(
    ["area", `All that drains through ${trace.from.join()}${snapped}.${cut}`],
    ["downstream", `${path} ${END_WORDS[trace.end]} at ${trace.last.join()}.`],
  );
}

/** Sentences, each beside a sample of the mark that it is about. */
export function key(...lines: (readonly [mark: string, text: string])[]): HTMLElement {
  const items = lines.map(([mark, text]) => {
    return element("li", {}, element("i", { class: `mark ${mark}` }), text, " ");
  });
  return element("ul", { class: "key" }, ...items);
}

/** A tip's card, which ends with the cell's position and kind. */
export function tipCard(cell: Cell, kind: string, content: readonly Child[]): HTMLElement {
  const card = element("div", { role: "img", class: "cell-tip" }, ...content);
  card.ariaLabel = [...card.childNodes].map((line) => line.textContent).join(" ");
  card.append(element("p", { class: "tip-place" }, `${cell.join()} · ${kind}`));
  return card;
}

export function describeArrow(kind: number): string {
  if (isArrow(kind)) return `arrow ${HEADINGS[kind - FIRST_ARROW]}`;
  return kind === PIT ? "pit" : "no data";
}
