// In the worker: a router that follows the page's map from one request to the next, so that a drag
// reads nothing anew and a stroke changes only its own cells.

import { type Heading, Router, type Rules } from "../../../package/src/index.js";
import {
  cellAt,
  FIRST_ARROW,
  type GridMap,
  HEADINGS,
  isArrow,
  NO_TURN,
  TERRAINS,
  WALL,
} from "../map/grid-map.js";
import type { TerrainCosts } from "../map/state.js";
import { libraryGrid } from "../map/tasks.js";

/** With more changed cells than this, it is quicker to start again. */
const MOST_CHANGES = 500;

export interface MapWithRules {
  map: GridMap;
  rules: Rules;
  terrainCosts: TerrainCosts;
}

export class KeptRouter {
  #kept: { router: Router; map: GridMap; rules: string } | null = null;
  #revision = 0;

  /** It rises whenever the map or the rules have changed. */
  get revision(): number {
    return this.#revision;
  }

  /** Asks a router for this map and these rules. After an error, nothing is kept. */
  use<Answer>(wanted: MapWithRules, ask: (router: Router) => Answer): Answer {
    try {
      return ask(this.#follow(wanted) ?? this.#build(wanted));
    } catch (error) {
      this.#drop();
      throw error;
    }
  }

  #follow(wanted: MapWithRules): Router | null {
    const kept = this.#kept;
    if (kept?.rules !== JSON.stringify(wanted.rules)) return null;
    const changes = changesBetween(kept.map, wanted.map);
    if (changes === null) return null;
    for (const index of changes) setCell(kept.router, wanted, index);
    if (changes.length > 0) this.#revision += 1;
    kept.map = wanted.map;
    return kept.router;
  }

  #build({ map, rules }: MapWithRules): Router {
    this.#drop();
    // Its notes would be about options that the user did not type.
    const router = new Router(libraryGrid(map), { ...rules, onNote: () => undefined });
    this.#kept = { router, map, rules: JSON.stringify(rules) };
    this.#revision += 1;
    return router;
  }

  #drop(): void {
    const kept = this.#kept;
    this.#kept = null;
    kept?.router.free();
  }
}

/** The indices of the cells that differ; null if they are many. */
function changesBetween(old: GridMap, map: GridMap): number[] | null {
  if (old.rows !== map.rows || old.cols !== map.cols) return null;
  const changes: number[] = [];
  const { cells, weights } = map;
  const { cells: oldCells, weights: oldWeights } = old;
  for (let index = 0; index < cells.length; index++) {
    const sameWeight = weights === null || weights[index] === oldWeights?.[index];
    if (sameWeight && cells[index] === oldCells[index]) continue;
    changes.push(index);
    if (changes.length > MOST_CHANGES) return null;
  }
  return changes;
}

function setCell(router: Router, { map, rules, terrainCosts }: MapWithRules, index: number): void {
  const cell = cellAt(map, index);
  const kind = map.cells[index];
  if (kind === WALL) {
    router.set(cell, "wall");
  } else if (map.weights !== null) {
    router.set(cell, "open", { weight: map.weights[index] });
  } else if (rules.classCosts === undefined) {
    router.set(cell, meaningOf(kind));
  } else {
    const terrain = TERRAINS.find((each) => each.kind === kind);
    router.set(cell, meaningOf(kind), { weight: terrain ? terrainCosts[terrain.name] : 1 });
  }
}

function meaningOf(kind: number): "open" | "straight" | Heading {
  if (isArrow(kind)) return HEADINGS[kind - FIRST_ARROW];
  return kind === NO_TURN ? "straight" : "open";
}
