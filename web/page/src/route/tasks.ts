// In the worker: the questions of the Route view.

import type { Cell, Guide, Heading, NoRoute, Route, Trip } from "../../../package/src/index.js";
import { KeptRouter, type MapWithRules } from "./kept-router.js";

export interface RouteQuestion extends MapWithRules {
  trip: Trip;
  /** Also find the route that free turns would give. */
  compare: boolean;
  /** If there is no route, find the rule that is to blame. */
  explain: boolean;
}

export interface RouteAnswer {
  route: Route | NoRoute;
  withFreeTurns: Route | null;
}

const main = new KeptRouter();
const freeTurns = new KeptRouter();

export function findRoute(question: RouteQuestion): RouteAnswer {
  const { trip, explain } = question;
  const route = main.use(question, (router) => router.route({ ...trip, explain }));
  if (!question.compare || !route.reachable) return { route, withFreeTurns: null };
  const rules = { ...question.rules, turn: 0 };
  const other = freeTurns.use({ ...question, rules }, (router) => router.route(trip));
  return { route, withFreeTurns: other.reachable ? other : null };
}

export interface CompassQuestion extends MapWithRules {
  goal: Cell;
  endFacing: Heading | null;
  cell: Cell;
  headings: readonly Heading[];
}

let kept: { guide: Guide; key: string } | null = null;

/** The cost from a cell to the goal with each heading; null where there is no way. */
export function costsByHeading(question: CompassQuestion): (number | null)[] {
  const { goal, endFacing, cell, headings } = question;
  return main.use(question, (router) => {
    const key = JSON.stringify([main.revision, goal, endFacing]);
    if (kept?.key !== key) {
      const old = kept;
      kept = null;
      old?.guide.free();
      kept = { guide: router.guide(goal, endFacing === null ? {} : { endFacing }), key };
    }
    const { guide } = kept;
    return headings.map((heading) => guide.cost(cell, heading));
  });
}
