// The Route view: the cheapest route, as the map and the turn cost change.

import type { Cell, NoRoute, Route, Trip } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import { sameCell } from "../board/scene.js";
import { DETAIL, drawMarker, drawRoute, strokePath, traceLine } from "../board/shapes.js";
import { drawEnds } from "../map/drawing.js";
import { HEADINGS, isOnMap, kindAt, WALL } from "../map/grid-map.js";
import { explanation, Inquiry } from "../map/inquiry.js";
import { MapView } from "../map/map-view.js";
import { endsOf, type MapState, type MapStore, rulesOf } from "../map/state.js";
import { button, row, section, toggle } from "../shell/controls.js";
import { element, setChildren } from "../shell/dom.js";
import { messageLine } from "../shell/notices.js";
import { countedFigure, figures } from "../shell/readout.js";
import type { Shell, View } from "../shell/view.js";
import { counted, formatNumber } from "../shell/words.js";
import { WorkerClient } from "../worker/client.js";
import { compass } from "./compass.js";
import type { RouteAnswer, RouteQuestion } from "./tasks.js";

/** On a larger map, a drag asks for the route alone, and the rest waits for its end. */
const QUICK_CELLS = 10_000;
/** The compass needs a cost for every cell and heading. */
const MOST_COMPASS_CELLS = 1 << 21;

export class RouteView extends MapView implements View {
  readonly id = "route";
  readonly title = "Route";
  readonly headline: HTMLElement;
  readonly panel: HTMLElement;
  readonly #result = element("div", { class: "result" });
  readonly #remark = element("p", { class: "hint remark" });
  readonly #inquiry: Inquiry<RouteQuestion, RouteAnswer>;
  /** The compass searches the whole map, so it has a worker of its own and never delays a drag. */
  readonly #compassWorker = new WorkerClient();
  #pointed: Cell | null = null;

  constructor(shell: Shell, store: MapStore) {
    super(shell, store, { withStops: true });
    this.#inquiry = new Inquiry(
      (question) => shell.worker.run("findRoute", question),
      () => this.#showAnswer(),
    );
    const { rules } = this;
    this.headline = element(
      "div",
      { class: "stack" },
      this.#result,
      rules.turnCost(),
      this.#remark,
    );
    const stops = section(
      "Stops",
      rules.bind("anyOrder", (set) => toggle("Pass them in any order", set)),
      row(button("Remove all stops", () => store.set({ stops: [] }))),
    );
    this.panel = element(
      "div",
      {},
      this.file.element,
      section(
        "Rules",
        rules.moves(),
        rules.facing("facing", "Start facing"),
        rules.bind("compare", (set) => toggle("Compare with free turns", set)),
      ),
      rules.more(() => true),
      rules.only((state) => state.stops.length > 0, stops),
      this.maps.element,
    );
  }

  protected options(): object {
    const { state } = this.history;
    return { ...rulesOf(state), ...tripOf(state) };
  }

  protected ask(): void {
    const { state, editing } = this.history;
    const thorough = !editing || state.map.cells.length <= QUICK_CELLS;
    this.#inquiry.ask({
      map: state.map,
      rules: rulesOf(state),
      terrainCosts: state.terrainCosts,
      trip: tripOf(state),
      compare: thorough && state.compare && state.turn > 0,
      explain: thorough,
    });
    void this.#showCompass();
  }

  protected point(cell: Cell | null): void {
    this.#pointed = cell;
    void this.#showCompass();
  }

  protected draw(frame: Frame): void {
    const { state } = this.history;
    this.drawing.draw(frame, state.map);
    const answer = this.#inquiry.answerFor(state.map);
    if (answer?.withFreeTurns) drawDotted(frame, answer.withFreeTurns.waypoints);
    const route = answer?.route.reachable ? answer.route : null;
    if (route !== null) drawRoute(frame, route.waypoints);
    const order = route?.order?.length === state.stops.length ? route.order : null;
    for (const [index, stop] of state.stops.entries()) {
      drawMarker(frame, stop, String((order?.indexOf(index) ?? index) + 1), "accent");
    }
    drawEnds(frame, state);
  }

  #showAnswer(): void {
    const answer = this.#inquiry.answerFor(this.history.state.map);
    const shown = this.#inquiry.trouble() ?? summaryOf(answer?.route);
    setChildren(this.#result, shown);
    this.#result.ariaBusy = String(this.#inquiry.pending);
    setChildren(this.#remark, ...remarkOn(answer, this.history.state));
    if (!this.#inquiry.pending) this.shell.announce(shown.textContent);
    this.shell.board.redraw();
  }

  async #showCompass(): Promise<void> {
    const cell = this.#pointed;
    if (cell === null) return;
    const { state } = this.history;
    const { map, goal, endFacing, terrainCosts } = state;
    if (!isOnMap(map, cell)) return;
    if (kindAt(map, cell) === WALL || map.cells.length > MOST_COMPASS_CELLS) {
      this.shell.board.showTip(null);
      return;
    }
    const headings = HEADINGS.filter((heading) => state.moves === 8 || heading.length === 1);
    const question = { map, rules: rulesOf(state), terrainCosts, goal, endFacing, cell, headings };
    const outcome = await this.#compassWorker.run("costsByHeading", question);
    if (!sameCell(cell, this.#pointed) || state !== this.history.state) return;
    if (outcome.kind === "done") {
      const { content, spoken } = compass(headings, outcome.value, state.stops.length > 0);
      this.showTip(cell, content, spoken);
    } else if (outcome.kind === "failed") {
      this.showTip(cell, [messageLine(outcome.message)]);
    }
  }
}

function tripOf(state: MapState): Trip {
  const trip: Trip = endsOf(state);
  if (state.stops.length > 0) trip.via = state.stops;
  if (state.stops.length > 1 && state.anyOrder) trip.anyOrder = true;
  return trip;
}

function summaryOf(route: Route | NoRoute | undefined): HTMLElement {
  if (route === undefined) return figures(["…", "cost"], ["…", "steps"], ["…", "turns"]);
  if (!route.reachable) return explanation("No route", route.reason);
  const cost = [formatNumber(route.cost), "cost"] as const;
  return figures(cost, countedFigure(route.steps, "step"), countedFigure(route.turns, "turn"));
}

function remarkOn(answer: RouteAnswer | null, state: MapState): (HTMLElement | string)[] {
  if (!answer?.route.reachable) return [];
  const parts: (HTMLElement | string)[] = [];
  if (answer.withFreeTurns !== null) {
    const { steps, turns } = answer.withFreeTurns;
    const text = `With free turns: ${counted(steps, "step")}, ${counted(turns, "turn")}. `;
    parts.push(element("i", { class: "dotted" }), text);
  } else if (state.turn === 0) {
    parts.push("Turns are free. Drag the slider to charge for them. ");
  }
  if (answer.route.optimal === false) parts.push("The stops' order is not proven the cheapest.");
  return parts;
}

function drawDotted(frame: Frame, waypoints: readonly Cell[]): void {
  const width = Math.min(6, Math.max(2, frame.cell * 0.16));
  frame.context.setLineDash([0, frame.cell < DETAIL ? 4 : frame.cell / 3]);
  traceLine(frame, waypoints);
  strokePath(frame, "start", width);
  frame.context.setLineDash([]);
}
