// All that the user can change in Route and Count, and what it means to the library.

import type { Cell, Ends, Heading, Rules } from "../../../package/src/index.js";
import type { Store } from "../shell/store.js";
import { type GridMap, SYMBOLS, type Terrain, terrainsIn } from "./grid-map.js";

export const MOST_STOPS = 50;
export const MOST_COST = 1_000_000;
export const MOST_MOVES = 1000;
export const ANGLES = [45, 90, 135, 180] as const;

export type TerrainCosts = Readonly<Record<Terrain["name"], number>>;

/** A map with the places on it. */
export interface Layout {
  readonly map: GridMap;
  readonly start: Cell;
  readonly goal: Cell;
  readonly stops: readonly Cell[];
}

export interface Settings {
  readonly turn: number;
  readonly moves: 4 | 8;
  readonly facing: Heading | null;
  readonly endFacing: Heading | null;
  readonly maxAngle: (typeof ANGLES)[number];
  readonly minRun: number | null;
  readonly maxTurns: number | null;
  readonly oneWay: boolean;
  readonly cutCorners: boolean;
  readonly terrainCosts: TerrainCosts;
  /** For Route: the stops may be passed in any order. */
  readonly anyOrder: boolean;
  /** For Route: also show the route with free turns. */
  readonly compare: boolean;
  /** For Count: the cheapest routes, in place of those toward the goal. */
  readonly cheapest: boolean;
}

export type MapState = Layout & Settings;
export type MapStore = Store<MapState>;

export const PLAIN_SETTINGS: Settings = {
  turn: 0,
  moves: 4,
  facing: null,
  endFacing: null,
  maxAngle: 180,
  minRun: null,
  maxTurns: null,
  oneWay: false,
  cutCorners: false,
  terrainCosts: { road: 0.5, sand: 2, forest: 4, water: 8 },
  anyOrder: false,
  compare: true,
  cheapest: false,
};

/** The rules that differ from the library's defaults. The command is written from them too. */
export function rulesOf(state: MapState): Rules {
  const rules: Rules = {};
  if (state.turn !== 0) rules.turn = state.turn;
  if (state.moves === 8) rules.moves = 8;
  if (state.moves === 8 && state.cutCorners) rules.cutCorners = true;
  if (state.maxAngle !== 180) rules.maxAngle = state.maxAngle;
  if (state.minRun !== null) rules.minRun = state.minRun;
  if (state.maxTurns !== null) rules.maxTurns = state.maxTurns;
  if (state.oneWay) rules.oneWay = true;
  if (state.map.weights !== null) rules.weighted = true;
  const classes = terrainsIn(state.map).map(({ kind, name }) => {
    return `${SYMBOLS[kind]}=${String(state.terrainCosts[name])}`;
  });
  if (classes.length > 0) rules.classCosts = [".=1", ...classes].join(",");
  return rules;
}

export function endsOf(state: MapState): Ends {
  const ends: Ends = { from: state.start, to: state.goal };
  if (state.facing !== null) ends.facing = state.facing;
  if (state.endFacing !== null) ends.endFacing = state.endFacing;
  return ends;
}
