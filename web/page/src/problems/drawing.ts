// Draws an input with its working.

import type { Cell } from "../../../package/src/index.js";
import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { cellsBetween } from "../board/scene.js";
import { DETAIL, drawRoute, strokePath, traceLine } from "../board/shapes.js";
import { FONT } from "../board/theme.js";
import { ArrowDrawing } from "../flow/arrow-drawing.js";
import { MapDrawing } from "../map/drawing.js";
import { type GridMap, HEADINGS, indexOf, NO_TURN, OPEN, STEPS, WALL } from "../map/grid-map.js";
import type { Arrivals, CostsWorking, CountsWorking, Solved } from "./tasks.js";

/** The side of a cell that has room for all its numbers, at a good size. */
export const ROOMY_CELL = 112;
/** From these sizes, a cell shows one number, and then one for each heading. */
const ONE_NUMBER = 24;
const TWO_COUNTS = 38;
const FOUR_COSTS = 52;

/** A number in a cell, after an arrow unless it stands for all headings. */
interface Line {
  heading: Arrivals["heading"] | null;
  value: number;
  colour: string;
  bold?: boolean;
  /** The colour of a label behind it. */
  label?: string;
}

export class WorkingDrawing {
  readonly #map = new MapDrawing();
  readonly #arrows = new ArrowDrawing();
  readonly #tint = new CellImage();
  /** The map without its no-turn marks, which would lie under the numbers. */
  readonly #unmarked = new WeakMap<GridMap, GridMap>();

  /** `marking` rings the no-turn cells that routes pass. */
  draw(frame: Frame, { map, working }: Solved, pointed: Cell | null, marking: boolean): void {
    if (working === null) this.#map.draw(frame, map);
    else if (working.kind === "fates") this.#arrows.draw(frame, map, working, pointed);
    else if (working.kind === "costs") this.#drawCosts(frame, map, working);
    else this.#drawCounts(frame, map, working, marking);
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
    if (marking && frame.cell >= DETAIL) for (const cell of working.passed) ring(frame, cell);
    writeCells(frame, map, (index) => {
      const lines: Line[] = working.arrivals.map(({ heading, values }) => {
        const value = values[index];
        return { heading, value, colour: value === 0 ? "muted" : "ink", bold: value > 0 };
      });
      return frame.cell >= TWO_COUNTS ? lines : [];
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
    writeCells(frame, map, (index) => {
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
      if (frame.cell >= FOUR_COSTS || lines.length === 0) return lines;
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

function writeCells(frame: Frame, map: GridMap, linesAt: (index: number) => Line[]): void {
  if (frame.cell < ONE_NUMBER) return;
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  for (let row = firstRow; row < endRow; row++) {
    for (let col = firstCol; col < endCol; col++) {
      const index = row * map.cols + col;
      if (map.cells[index] !== WALL) writeLines(frame, [row, col], linesAt(index));
    }
  }
}

function writeLines(frame: Frame, cell: Cell, lines: readonly Line[]): void {
  if (lines.length === 0) return;
  const { context, theme } = frame;
  const hasArrows = lines[0].heading !== null;
  // Widths are in ems, of which a bold digit takes up to 0.7.
  const digits = Math.max(...lines.map((line) => String(line.value).length));
  const ems = 0.68 * digits + (hasArrows ? 1.05 : 0);
  const share = frame.cell >= FOUR_COSTS && lines.length !== 2 ? 0.16 : 0.28;
  const tallest = Math.min(frame.cell * share, Math.max(11, frame.cell * 0.16));
  const size = Math.min(tallest, (frame.cell * 0.86) / ems);
  const [middle, centreY] = frame.centre(cell);
  const left = middle - (ems * size) / 2;
  context.textAlign = hasArrows ? "right" : "center";
  context.textBaseline = "alphabetic";
  for (const [place, line] of lines.entries()) {
    const y = centreY + (place - (lines.length - 1) / 2) * size * 1.26;
    if (line.label !== undefined) {
      context.beginPath();
      const pad = size * 0.28;
      context.roundRect(left - pad, y - size * 0.6, ems * size + 2 * pad, size * 1.2, pad);
      context.fillStyle = theme.colour(line.label);
      context.fill();
    }
    if (line.heading !== null) drawSmallArrow(frame, line, left + size * 0.4, y, size);
    context.font = `${line.bold ? 700 : 400} ${size}px ${FONT}`;
    context.fillStyle = theme.colour(line.colour);
    context.fillText(String(line.value), hasArrows ? left + ems * size : middle, y + size * 0.36);
  }
}

function drawSmallArrow(frame: Frame, line: Line, x: number, y: number, size: number): void {
  const { context } = frame;
  const [down, across] = STEPS[HEADINGS.indexOf(line.heading ?? "N")];
  const dx = across * size * 0.34;
  const dy = down * size * 0.34;
  context.beginPath();
  context.moveTo(x - dx, y - dy);
  context.lineTo(x + dx, y + dy);
  context.moveTo(x + dx * 0.2 - dy * 0.8, y + dy * 0.2 + dx * 0.8);
  context.lineTo(x + dx, y + dy);
  context.lineTo(x + dx * 0.2 + dy * 0.8, y + dy * 0.2 - dx * 0.8);
  strokePath(frame, line.colour, Math.max(1, size * (line.bold ? 0.12 : 0.08)));
}
