// The parts that an answer is shown in.

import type { Cell } from "../../../package/src/index.js";
import { type Child, element } from "./dom.js";
import { formatNumber } from "./words.js";

export type Figure = readonly [text: string, name: string];
/** The class of a sample of a mark on the board, and a sentence about that mark. */
export type KeyLine = readonly [mark: string, text: string];

/** The panel's width, and what each figure takes beside its number, in digits of full size. */
const ROOM_DIGITS = 18;
const GAP_DIGITS = 3;

/** Large numbers side by side, each over its name. */
export function figures(...all: Figure[]): HTMLElement {
  const made = element("div", { class: "figures" });
  let width = 0;
  for (const [text, name] of all) {
    const number = element("strong", text.length > 6 ? { class: "long" } : {}, text);
    made.append(element("div", { class: "figure" }, number, " ", element("span", {}, name)), " ");
    width += text.length + GAP_DIGITS;
  }
  made.classList.toggle("crowded", width > ROOM_DIGITS);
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
export function tipCard(
  cell: Cell,
  kind: string,
  content: readonly Child[],
  spoken?: string,
): HTMLElement {
  const card = element("div", { role: "img", class: "cell-tip" }, ...content);
  card.ariaLabel = spoken ?? [...card.childNodes].map((line) => line.textContent).join(" ");
  card.append(element("p", { class: "tip-place" }, `${cell.join()} · ${kind}`));
  return card;
}
