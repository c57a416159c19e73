// Shares as colours. The scale is the square root, as most cells carry few of the routes.

import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { type GridMap, WALL } from "../map/grid-map.js";
import { element } from "../shell/dom.js";
import { formatNumber } from "../shell/words.js";

/** The legend's gradient in map.css has the same colours. */
const COLOURS = ["heat-0", "heat-1", "heat-2", "heat-3"];
const TICKS = [0, 0.05, 0.25, 0.5, 1];

export class Heat {
  readonly #image = new CellImage();

  /** The shares may be a moment older than the map, and must not hide a wall just painted. */
  draw(frame: Frame, shares: Float64Array, { cells }: GridMap): void {
    this.#image.draw(frame, [shares, cells], (pixels) => {
      const ramp = frame.theme.ramp(COLOURS);
      for (let index = 0; index < shares.length; index++) {
        const share = shares[index];
        if (!(share > 0) || cells[index] === WALL) continue;
        pixels[index] = ramp[Math.round(255 * Math.sqrt(Math.min(1, share)))];
      }
    });
  }
}

export function legend(): HTMLElement {
  const ticks = TICKS.map((share) => {
    const tick = element("span", {}, share === 0 ? ">0" : percentage(share));
    tick.style.setProperty("--at", String(Math.sqrt(share)));
    return tick;
  });
  const caption = element("p", { class: "hint" }, "The share of the routes that pass each cell");
  return element("div", { class: "legend" }, caption, element("div", {}, ...ticks));
}

/** A share that is not quite none or all is never written as if it were. */
export function percentage(share: number): string {
  if (share > 0 && share < 1e-6) return "under 0.0001%";
  if (share > 0.9999 && share < 1 - 1e-6) return "over 99.99%";
  return `${formatNumber(share * 100)}%`;
}
