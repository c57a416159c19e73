// The examples, and new grids.

import type { Cell } from "../../../package/src/index.js";
import type { Size } from "../board/scene.js";
import { button, folded, hint, numberField, row, section } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import type { Shell } from "../shell/view.js";
import { EXAMPLES } from "./examples.js";
import { blocks, landscape, maze } from "./generate.js";
import { emptyMap, type GridMap, isOnMap, openCorners, resized } from "./grid-map.js";
import type { MapStore } from "./state.js";

const SIDES = { min: 1, max: 2048, whole: true };

const FILLS: readonly { label: string; make: (size: Size, seed: number) => GridMap }[] = [
  { label: "Empty", make: emptyMap },
  { label: "Blocks", make: blocks },
  { label: "Maze", make: maze },
  { label: "Landscape", make: landscape },
];

export class MapControls {
  readonly element: HTMLElement;
  readonly #store: MapStore;
  readonly #shell: Shell;
  readonly #onNewMap: () => void;
  readonly #rows = numberField("Rows", SIDES, (rows) => this.#resize({ rows }));
  readonly #cols = numberField("Columns", SIDES, (cols) => this.#resize({ cols }));

  constructor(store: MapStore, shell: Shell, onNewMap: () => void) {
    this.#onNewMap = onNewMap;
    this.#store = store;
    this.#shell = shell;
    const examples = EXAMPLES.map(({ title, make }) => {
      return button(title, () => {
        store.set({ ...make(), cheapest: store.state.cheapest });
        this.#reveal();
      });
    });
    const fills = FILLS.map(({ label, make }) => button(label, () => this.#fill(make)));
    this.element = element(
      "div",
      {},
      section(
        "Examples",
        row(...examples),
        hint("Or open, drop or paste a map: text, CSV, PNG, GeoTIFF, Moving AI or ROS."),
      ),
      folded(
        "New grid",
        this.#rows.element,
        this.#cols.element,
        hint("Start again at this size, with:"),
        row(...fills),
      ),
    );
  }

  update(): void {
    this.#rows.show(this.#store.state.map.rows);
    this.#cols.show(this.#store.state.map.cols);
  }

  #resize(change: { rows?: number | null; cols?: number | null }): void {
    const { map, start, goal, stops } = this.#store.state;
    const rows = change.rows ?? map.rows;
    const cols = change.cols ?? map.cols;
    const within = ([row, col]: Cell): Cell => [Math.min(row, rows - 1), Math.min(col, cols - 1)];
    this.#store.set({
      map: resized(map, { rows, cols }),
      start: within(start),
      goal: within(goal),
      stops: stops.filter((stop) => isOnMap({ rows, cols }, stop)),
    });
  }

  #fill(make: (size: Size, seed: number) => GridMap): void {
    const map = make(this.#store.state.map, Math.random() * 2 ** 32);
    this.#store.set({ map, ...openCorners(map), stops: [] });
    this.#reveal();
  }

  #reveal(): void {
    this.#onNewMap();
    this.#shell.notices.clear();
    this.#shell.board.reveal();
  }
}
