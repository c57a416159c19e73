// The parts that an answer is shown in.

import type { Cell } from "../../../package/src/index.js";
import { figure } from "./controls.js";
import { type Child, element } from "./dom.js";
import { formatNumber } from "./words.js";

export type Figure = readonly [text: string, name: string];
/** The class of a sample of a mark on the board, and a sentence about that mark. */
export type KeyLine = readonly [mark: string, text: string];

/** Large numbers side by side, each over its name. */
export function figures(...all: Figure[]): HTMLElement {
  const made = element("div", { class: "figures even" });
  for (const [text, name] of all) {
    const shown = figure(name);
    shown.show(text);
    made.append(shown.element, " ");
  }
  made.classList.toggle("crowded", all.map(([text]) => text).join("").length > 12);
  return made;
}

export function countedFigure(count: number, noun: string): Figure {
  return [formatNumber(count), count === 1 ? noun : `${noun}s`];
}

/** Sentences, each beside a sample of the mark that it is about. */
export function key(...lines: KeyLine[]): HTMLElement {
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
