// The controls for the rules, which Route and Count share.

import type { Heading } from "../../../package/src/index.js";
import {
  choice,
  type Control,
  folded,
  hint,
  numberField,
  select,
  slider,
  toggle,
} from "../shell/controls.js";
import { HEADINGS, TERRAINS } from "./grid-map.js";
import { ANGLES, type MapState, type MapStore, MOST_COST, MOST_MOVES } from "./state.js";

export const MOVES = [
  { value: 4, label: "4 ways" },
  { value: 8, label: "8 ways" },
] as const;

const TURN_COSTS = [
  0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100,
];

const HEADING_NAMES: Readonly<Record<Heading, string>> = {
  N: "North",
  NE: "North-east",
  E: "East",
  SE: "South-east",
  S: "South",
  SW: "South-west",
  W: "West",
  NW: "North-west",
};

/** Makes controls that are tied to the store, and keeps them up to date. */
export class RuleControls {
  readonly #store: MapStore;
  readonly #updates: ((state: MapState) => void)[] = [];

  constructor(store: MapStore) {
    this.#store = store;
  }

  update(): void {
    for (const update of this.#updates) update(this.#store.state);
  }

  /** Ties a control to one field. `make` is given the function that sets it. */
  bind<Key extends keyof MapState>(
    key: Key,
    make: (set: (value: MapState[Key]) => void) => Control<MapState[Key]>,
  ): HTMLElement {
    const control = make((value) => this.#store.set({ [key]: value }));
    this.#updates.push((state) => control.show(state[key]));
    return control.element;
  }

  /** Hides an element while it has no effect. */
  only(applies: (state: MapState) => boolean, element: HTMLElement): HTMLElement {
    this.#updates.push((state) => (element.hidden = !applies(state)));
    return element;
  }

  turnCost(): HTMLElement {
    return this.bind("turn", () => {
      return slider({
        label: "Cost of a right-angle turn",
        values: TURN_COSTS,
        onMove: (turn) => this.#store.preview({ turn }),
        onRelease: () => this.#store.commit(),
      });
    });
  }

  moves(): HTMLElement {
    return this.bind("moves", (set) => choice("Moves", MOVES, set));
  }

  facing(key: "facing" | "endFacing", label: string): HTMLElement {
    const headings = HEADINGS.map((value) => ({ value, label: HEADING_NAMES[value] }));
    const options = [{ value: null, label: "Any way" }, ...headings];
    return this.bind(key, (set) => select<Heading | null>(label, options, set));
  }

  /** The further rules. `matters` says when the choice of moves and the costs have an effect. */
  more(matters: (state: MapState) => boolean): HTMLElement {
    const angles = ANGLES.map((value) => ({ value, label: `${value}°` }));
    const arrows = [
      { value: false, label: "Force the way" },
      { value: true, label: "One-way aisle" },
    ];
    const run = { min: 1, max: MOST_MOVES, whole: true, empty: "any" };
    const cutCorners = this.bind("cutCorners", (set) => toggle("Diagonals may cut corners", set));
    return folded(
      "More rules",
      this.facing("endFacing", "End facing"),
      this.bind("oneWay", (set) => choice("Arrows", arrows, set)),
      this.bind("maxAngle", (set) => select("Sharpest turn", angles, set)),
      this.bind("minRun", (set) => numberField("Shortest straight run", run, set)),
      this.bind("maxTurns", (set) => numberField("Most turns", { ...run, min: 0 }, set)),
      this.only((state) => matters(state) && state.moves === 8, cutCorners),
      ...this.#terrainCosts().map((each) => {
        return this.only((state) => matters(state) && state.map.weights === null, each);
      }),
    );
  }

  #terrainCosts(): HTMLElement[] {
    const store = this.#store;
    const fields = TERRAINS.map(({ name, label }) => {
      const control = numberField(`${label} costs`, { min: 0, max: MOST_COST }, (cost) => {
        store.set({ terrainCosts: { ...store.state.terrainCosts, [name]: cost } });
      });
      this.#updates.push((state) => control.show(state.terrainCosts[name]));
      return control.element;
    });
    return [...fields, hint("A step onto open ground costs 1.")];
  }
}
