// A map and its settings as a link's JSON. These names are part of the link's format.

import type { Fields } from "../shell/fields.js";
import { fromRows, type GridMap, HEADINGS, LONGEST_SIDE, toRows, WALL } from "./grid-map.js";
import { ANGLES, type MapState, MOST_COST, MOST_MOVES, MOST_STOPS } from "./state.js";

/** Beyond these a link is too long, and finding that out would take a noticeable time. */
const MOST_LINKED_CELLS = 1 << 22;
const MOST_LINKED_WEIGHTS = 1 << 18;

export function toLinkData(state: MapState): object | null {
  const { map, terrainCosts } = state;
  if (map.cells.length > (map.weights ? MOST_LINKED_WEIGHTS : MOST_LINKED_CELLS)) return null;
  return {
    grid: toRows(map),
    weights: map.weights && Array.from(map.weights),
    start: state.start,
    goal: state.goal,
    stops: state.stops,
    turn: state.turn,
    moves: state.moves,
    facing: state.facing,
    endFacing: state.endFacing,
    maxAngle: state.maxAngle,
    minRun: state.minRun,
    maxTurns: state.maxTurns,
    oneWay: state.oneWay,
    cutCorners: state.cutCorners,
    road: terrainCosts.road,
    sand: terrainCosts.sand,
    forest: terrainCosts.forest,
    water: terrainCosts.water,
    anyOrder: state.anyOrder,
    compare: state.compare,
    cheapest: state.cheapest,
  };
}

export function fromLinkData(fields: Fields): MapState {
  const map = mapOf(fields);
  const state: MapState = {
    map,
    start: fields.cell("start", map),
    goal: fields.cell("goal", map),
    stops: fields.cells("stops", MOST_STOPS, map),
    turn: fields.number("turn", 0, MOST_COST),
    moves: fields.oneOf("moves", [4, 8]),
    facing: fields.has("facing") ? fields.oneOf("facing", HEADINGS) : null,
    endFacing: fields.has("endFacing") ? fields.oneOf("endFacing", HEADINGS) : null,
    maxAngle: fields.oneOf("maxAngle", ANGLES),
    minRun: fields.has("minRun") ? fields.integer("minRun", 1, MOST_MOVES) : null,
    maxTurns: fields.has("maxTurns") ? fields.integer("maxTurns", 0, MOST_MOVES) : null,
    oneWay: fields.boolean("oneWay"),
    cutCorners: fields.boolean("cutCorners"),
    terrainCosts: {
      road: fields.number("road", 0, MOST_COST),
      sand: fields.number("sand", 0, MOST_COST),
      forest: fields.number("forest", 0, MOST_COST),
      water: fields.number("water", 0, MOST_COST),
    },
    anyOrder: fields.boolean("anyOrder"),
    compare: fields.boolean("compare"),
    cheapest: fields.boolean("cheapest"),
  };
  fields.finish();
  return state;
}

function mapOf(fields: Fields): GridMap {
  const map = fromRows(fields.list("grid", LONGEST_SIDE, (row) => typeof row === "string"));
  if (map === null || map.cells.length > MOST_LINKED_CELLS) throw fields.invalid("grid");
  if (!fields.has("weights")) return map;
  const weights = fields.list("weights", MOST_LINKED_WEIGHTS, isWeight);
  if (weights.length !== map.cells.length) throw fields.invalid("weights");
  if (map.cells.some((kind) => kind > WALL)) throw fields.invalid("grid");
  return { ...map, weights: Float64Array.from(weights) };
}

function isWeight(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value < Infinity;
}
