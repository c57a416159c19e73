// What a stroke does to a map. Each is one step of undo.

import type { Cell } from "../../../package/src/index.js";
import { cellsBetween, sameCell, type Spot, type Stroke } from "../board/scene.js";
import { FIRST_ARROW, HEADINGS, isArrow, kindAt, OPEN, painted, STEPS, WALL } from "./grid-map.js";
import type { Layout, MapState, MapStore } from "./state.js";

/** The start, the goal, or a stop by its index. */
export type Marker = "start" | "goal" | number;

/** A store whose map can be painted, with or without places on it. */
interface Paintable {
  readonly state: Pick<MapState, "map" | "moves"> & Partial<Layout>;
  preview(change: Pick<MapState, "map">): void;
  commit(): void;
  cancel(): void;
}

interface Actions {
  /** The stroke has gone from one cell to another. */
  step: (from: Cell, to: Cell) => void;
  /** It has ended without leaving its first cell. */
  click?: () => void;
}

function stroke(store: Paintable, first: Cell, actions: Actions): Stroke {
  let last = first;
  let moved = false;
  return {
    move({ cell }: Spot) {
      if (sameCell(cell, last)) return;
      actions.step(last, cell);
      last = cell;
      moved = true;
    },
    end() {
      if (!moved) actions.click?.();
      store.commit();
    },
    cancel: () => store.cancel(),
  };
}

function paint(store: Paintable, cells: readonly Cell[], kind: number): void {
  const { map, start = null, goal = null, stops = [] } = store.state;
  const places = kind === WALL ? [start, goal, ...stops] : [];
  const free = cells.filter((cell) => !places.some((place) => sameCell(place, cell)));
  const changed = painted(map, free, kind);
  if (changed !== map) store.preview({ map: changed });
}

/** A click on a cell that is already of this kind clears it. */
export function paintStroke(store: Paintable, first: Cell, kind: number): Stroke {
  const already = kindAt(store.state.map, first) === kind;
  paint(store, [first], kind);
  return stroke(store, first, {
    step: (from, to) => paint(store, cellsBetween(from, to), kind),
    click() {
      if (already) paint(store, [first], OPEN);
    },
  });
}

/** Arrows point the way of the drag. A click makes an arrow, or turns one clockwise. */
export function arrowStroke(store: Paintable, first: Cell): Stroke {
  const diagonals = store.state.moves === 8;
  const advance = (from: Cell, to: Cell): void => {
    const heading = STEPS.findIndex((step) => sameCell(step, [to[0] - from[0], to[1] - from[1]]));
    if (heading >= 0) paint(store, [from, to], FIRST_ARROW + heading);
  };
  return stroke(store, first, {
    step(from, to) {
      let here = from;
      for (const next of cellsBetween(from, to)) {
        const corner: Cell = diagonals ? here : [here[0], next[1]];
        advance(here, corner);
        advance(corner, next);
        here = next;
      }
    },
    click() {
      const kind = kindAt(store.state.map, first);
      const heading = isArrow(kind) ? kind - FIRST_ARROW : HEADINGS.indexOf("NE");
      const turned = diagonals || heading % 2 === 1 ? heading + 1 : heading + 2;
      paint(store, [first], FIRST_ARROW + (turned % HEADINGS.length));
    },
  });
}

export function placeOf(state: MapState, marker: Marker): Cell {
  return typeof marker === "number" ? state.stops[marker] : state[marker];
}

/** Previews a marker on another cell, unless that is a wall. */
export function moveMarker(store: MapStore, marker: Marker, cell: Cell): void {
  const { state } = store;
  if (typeof marker === "number" && marker >= state.stops.length) return;
  if (kindAt(state.map, cell) === WALL || sameCell(cell, placeOf(state, marker))) return;
  if (typeof marker === "number") store.preview({ stops: state.stops.with(marker, cell) });
  else store.preview({ [marker]: cell });
}

export function markerStroke(
  store: MapStore,
  first: Cell,
  marker: Marker,
  click?: () => void,
): Stroke {
  return stroke(store, first, {
    step(from, to) {
      // Over a wall, the marker waits at the last open cell on the way.
      const { map } = store.state;
      const open = cellsBetween(from, to).findLast((cell) => kindAt(map, cell) !== WALL);
      if (open !== undefined) moveMarker(store, marker, open);
    },
    click,
  });
}
