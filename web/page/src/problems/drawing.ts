// Draws an input with its working.

import type { Cell } from "../../../package/src/index.js";
import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { cellsBetween } from "../board/scene.js";
import { DETAIL, drawRoute, strokePath, traceLine } from "../board/shapes.js";
import { ArrowDrawing } from "../flow/arrow-drawing.js";
import { MapDrawing } from "../map/drawing.js";
import { type GridMap, HEADINGS, indexOf, NO_TURN, OPEN, STEPS } from "../map/grid-map.js";
import { FOUR_COSTS, type Line, ONE_NUMBER, TWO_COUNTS, writeAxes, writeCells } from "./numbers.js";
import type { Solved } from "./tasks.js";
import type { CostsWorking, CountsWorking } from "./working.js";

export class WorkingDrawing {
  readonly #map = new MapDrawing();
  readonly #arrows = new ArrowDrawing();
  readonly #tint = new CellImage();
  /** The map without its no-turn marks, which would lie under the numbers. */
  readonly #unmarked = new WeakMap<GridMap, GridMap>();

  /** `marking` rings the cells at which a count is apt to go wrong. */
  draw(frame: Frame, { map, working }: Solved, pointed: Cell | null, marking: boolean): void {
    if (working === null) this.#map.draw(frame, map);
    else if (working.kind === "fates") this.#arrows.draw(frame, map, working, pointed);
    else if (working.kind === "costs") this.#drawCosts(frame, map, working);
    else this.#drawCounts(frame, map, working, marking);
    writeAxes(frame);
  }

  #drawCounts(frame: Frame, map: GridMap, working: CountsWorking, marking: boolean): void {
    const unmarked = this.#unmarked.get(map) ?? {
      ...map,
      cells: map.cells.map((kind) => (kind === NO_TURN ? OPEN : kind)),
    };
    this.#unmarked.set(map, unmarked);
    this.#map.draw(frame, unmarked, () => {
      this.#tint.draw(frame, [working], (pixels) => {
        const noTurn = frame.theme.pixel("no-turn");
        const onRoute = frame.theme.pixel("on-route");
        for (let index = 0; index < pixels.length; index++) {
          if (map.cells[index] === NO_TURN) pixels[index] = noTurn;
          else if (working.shares[index] > 0) pixels[index] = onRoute;
        }
      });
    });
    if (marking && frame.cell >= DETAIL) {
      for (const cell of working.reached) ring(frame, cell);
    }
    if (marking && working.reduced !== null) ring(frame, working.reduced);
    writeCells(frame, map, 2, (index) => {
      if (frame.cell < TWO_COUNTS) return [];
      if (index === 0) return [{ heading: null, value: 1, colour: "ink", bold: true }];
      return working.arrivals.map(({ heading, values }) => {
        const value = values[index];
        return { heading, value, colour: value === 0 ? "muted" : "ink", bold: value > 0 };
      });
    });
  }

  #drawCosts(frame: Frame, map: GridMap, { arrivals, waypoints, dearer }: CostsWorking): void {
    this.#map.draw(frame, map);
    if (frame.cell < ONE_NUMBER) {
      drawRoute(frame, waypoints);
    } else {
      traceLine(frame, waypoints);
      strokePath(frame, "accent", frame.cell * 0.84 + 3);
      strokePath(frame, "track", frame.cell * 0.84);
    }
    for (const { cell } of dearer) ring(frame, cell);
    const taken = headingsAlong(map, waypoints);
    const marked = new Map(dearer.map((each) => [indexOf(map, each.cell), each]));
    const everyHeading = frame.cell >= FOUR_COSTS;
    writeCells(frame, map, everyHeading ? 4 : 1, (index) => {
      if (index === 0) return [{ heading: null, value: 0, colour: "ink", bold: true }];
      const lines: Line[] = [];
      for (const { heading, values } of arrivals) {
        const line: Line = { heading, value: values[index], colour: "muted" };
        if (Number.isNaN(line.value)) continue;
        if (heading === taken.get(index)) {
          lines.push({ ...line, colour: "ground", label: "accent", bold: true });
        } else if (heading === marked.get(index)?.cheapest_heading) {
          lines.push({ ...line, colour: "ground", label: "start", bold: true });
        } else {
          lines.push(line);
        }
      }
      if (everyHeading || lines.length === 0) return lines;
      // There is room only for the route's cost, or else for the least.
      const own = lines.find((line) => line.label === "accent")?.value;
      const value = own ?? Math.min(...lines.map((line) => line.value));
      return [{ heading: null, value, colour: own ? "ink" : "muted", bold: own !== undefined }];
    });
  }
}

/** The heading with which a route arrives at each of its cells, by their indices. */
function headingsAlong(map: GridMap, waypoints: readonly Cell[]): Map<number, string> {
  const headings = new Map<number, string>();
  for (let leg = 1; leg < waypoints.length; leg++) {
    const [from, to] = [waypoints[leg - 1], waypoints[leg]];
    const step = STEPS.findIndex(([down, across]) => {
      return down === Math.sign(to[0] - from[0]) && across === Math.sign(to[1] - from[1]);
    });
    for (const cell of cellsBetween(from, to)) headings.set(indexOf(map, cell), HEADINGS[step]);
  }
  return headings;
}

function ring(frame: Frame, cell: Cell): void {
  const width = Math.min(4, Math.max(2, frame.cell / 20));
  const side = Math.max(12, frame.cell - width);
  const [x, y] = frame.centre(cell);
  frame.context.beginPath();
  frame.context.roundRect(x - side / 2, y - side / 2, side, side, side * 0.14);
  strokePath(frame, "start", width);
}
