// Draws a map. Every cell is a pixel of one image, and marks are added only when cells are large
// enough to show them, which also keeps their number small.

import type { Cell } from "../../../package/src/index.js";
import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { DETAIL, drawMarker, markerRadius, strokePath, traceArrow } from "../board/shapes.js";
import {
  FIRST_ARROW,
  FOREST,
  type GridMap,
  HEADINGS,
  isArrow,
  NO_TURN,
  OPEN,
  ROAD,
  SAND,
  STEPS,
  SYMBOLS,
  TERRAINS,
  WALL,
  WATER,
  weightRange,
} from "./grid-map.js";
import type { MapState } from "./state.js";

/** From this size of cell, walls have round corners. */
const ROUND_WALLS = 14;

export class MapDrawing {
  readonly #ground = new CellImage();
  readonly #weights = new CellImage();

  /** `drawOver` adds colours over the ground, and under the marks. */
  draw(frame: Frame, map: GridMap, drawOver?: () => void): void {
    const { cells, weights } = map;
    if (weights !== null) {
      this.#weights.draw(frame, [weights], (pixels) => fillWeights(frame, weights, pixels));
    }
    const roundWalls = frame.cell >= ROUND_WALLS;
    this.#ground.draw(frame, [cells, roundWalls], (pixels) => {
      const palette = paletteOf(frame, roundWalls);
      for (let index = 0; index < cells.length; index++) pixels[index] = palette[cells[index]];
    });
    drawOver?.();
    frame.drawGridLines();
    if (roundWalls) drawWalls(frame, map);
    if (frame.cell >= DETAIL) drawMarks(frame, map);
  }
}

function paletteOf({ theme }: Frame, roundWalls: boolean): Uint32Array {
  const palette = new Uint32Array(SYMBOLS.length);
  palette[WALL] = roundWalls ? 0 : theme.pixel("wall");
  palette[NO_TURN] = theme.pixel("no-turn");
  palette.fill(theme.pixel("arrow"), FIRST_ARROW, FIRST_ARROW + HEADINGS.length);
  for (const { kind, name } of TERRAINS) palette[kind] = theme.pixel(name);
  return palette;
}

/** The scale is logarithmic, so that a few dear cells do not wash out the rest. */
function fillWeights(frame: Frame, weights: Float64Array, pixels: Uint32Array): void {
  const ramp = frame.theme.ramp(["ground", "dear"]);
  const { least, most } = weightRange(weights);
  const unit = Math.max(least, (most - least) / 100);
  const scale = most > least ? 255 / Math.log1p((most - least) / unit) : 0;
  for (let index = 0; index < weights.length; index++) {
    pixels[index] = ramp[Math.round(Math.log1p((weights[index] - least) / unit) * scale) || 0];
  }
}

/** Each run of wall in a row is one shape, rounded where open ground lies above or below. */
function drawWalls(frame: Frame, { cells, cols }: GridMap): void {
  const { context, cell } = frame;
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  const radius = (beyond: number): number => ((cells[beyond] ?? WALL) === WALL ? 0 : cell * 0.2);
  context.fillStyle = frame.theme.colour("wall");
  for (let row = firstRow; row < endRow; row++) {
    const end = Math.min(cols, endCol + 1);
    for (let col = Math.max(0, firstCol - 1); col < end; col++) {
      const first = row * cols + col;
      if (cells[first] !== WALL) continue;
      const x = frame.x(col);
      while (col + 1 < end && cells[row * cols + col + 1] === WALL) col++;
      const last = row * cols + col;
      const corners = [first - cols, last - cols, last + cols, first + cols].map(radius);
      context.beginPath();
      context.roundRect(x, frame.y(row), (last - first + 1) * cell, cell, corners);
      context.fill();
    }
  }
}

/** Lines through points, given as x, y, x, y… in hundredths of a cell. */
const MARKS: Readonly<Record<number, readonly (readonly number[])[] | undefined>> = {
  [NO_TURN]: [
    [50, 20, 50, 80],
    [20, 50, 33, 50],
    [67, 50, 80, 50],
  ],
  [ROAD]: [
    [36, 42, 64, 42],
    [36, 58, 64, 58],
  ],
  [SAND]: [
    [34, 38, 36, 38],
    [64, 46, 66, 46],
    [44, 66, 46, 66],
  ],
  [FOREST]: [
    [50, 28, 68, 62, 32, 62, 50, 28],
    [50, 62, 50, 74],
  ],
  [WATER]: [[26, 55, 42, 45, 58, 55, 74, 45]],
};

function drawMarks(frame: Frame, map: GridMap): void {
  const { context } = frame;
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  for (let row = firstRow; row < endRow; row++) {
    for (let col = firstCol; col < endCol; col++) {
      const kind = map.cells[row * map.cols + col];
      const terrain = kind >= ROAD;
      if (kind === OPEN || kind === WALL || (terrain && frame.cell < ROUND_WALLS)) continue;
      context.beginPath();
      if (isArrow(kind)) traceArrow(frame, [row, col], ...STEPS[kind - FIRST_ARROW]);
      else traceMark(frame, [row, col], kind);
      context.globalAlpha = terrain ? 0.28 : 0.85;
      strokePath(frame, "ink", Math.max(1.1, frame.cell * (terrain ? 0.045 : 0.065)));
    }
  }
  context.globalAlpha = 1;
}

function traceMark(frame: Frame, [row, col]: Cell, kind: number): void {
  for (const line of MARKS[kind] ?? []) {
    for (let at = 0; at < line.length; at += 2) {
      const x = frame.x(col + line[at] / 100);
      const y = frame.y(row + line[at + 1] / 100);
      if (at === 0) frame.context.moveTo(x, y);
      else frame.context.lineTo(x, y);
    }
  }
}

export function drawEnds(frame: Frame, state: MapState): void {
  if (state.endFacing !== null) drawNose(frame, state.goal, state.endFacing, "ink");
  drawMarker(frame, state.goal, "E", "ink", "square");
  if (state.facing !== null) drawNose(frame, state.start, state.facing, "start");
  drawMarker(frame, state.start, "S", "start");
}

/** A point beside a marker that shows its heading. */
function drawNose(frame: Frame, cell: Cell, heading: string, colour: string): void {
  const { context } = frame;
  const radius = markerRadius(frame);
  context.save();
  context.translate(...frame.centre(cell));
  context.rotate((HEADINGS.findIndex((each) => each === heading) * Math.PI) / 4);
  context.beginPath();
  context.moveTo(0, -radius * 1.85);
  context.lineTo(radius * 0.62, -radius * 1.05);
  context.lineTo(-radius * 0.62, -radius * 1.05);
  context.closePath();
  strokePath(frame, "ground", 3);
  context.fillStyle = frame.theme.colour(colour);
  context.fill();
  context.restore();
}
