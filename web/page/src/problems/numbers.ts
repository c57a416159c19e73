// Writes the working's numbers in the cells, and those of the rows and columns beside them.

import type { Cell, Heading } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import { strokePath } from "../board/shapes.js";
import { FONT } from "../board/theme.js";
import { type GridMap, HEADINGS, STEPS, WALL } from "../map/grid-map.js";

/** The side of a cell that has room for all its numbers, at a good size. */
export const ROOMY_CELL = 112;
/** From these sizes, a cell shows one number, and then one for each heading. */
export const ONE_NUMBER = 24;
export const TWO_COUNTS = 38;
export const FOUR_COSTS = 52;
/** Smaller digits cannot be read. The tip still has them. */
const SMALLEST_TEXT = 7;
/** The margin that the rows' and columns' numbers need. */
const AXIS_ROOM = 16;
/** The part of a cell's side that text may take. */
const FILLED = 0.82;
const LEADING = 1.26;

/** A number in a cell, after an arrow unless it stands for all headings. */
export interface Line {
  heading: Heading | null;
  value: number;
  colour: string;
  bold?: boolean;
  /** The colour of a label behind it. */
  label?: string;
}

/** The words name cells by these, from 0. */
export function writeAxes(frame: Frame): void {
  if (frame.cell < ONE_NUMBER || Math.min(frame.x(0), frame.y(0)) < AXIS_ROOM) return;
  const { context } = frame;
  const { endRow, endCol } = frame.visible;
  context.font = `11px ${FONT}`;
  context.fillStyle = frame.theme.colour("muted");
  context.textAlign = "center";
  context.textBaseline = "middle";
  const offset = AXIS_ROOM / 2 + 1;
  for (let row = 0; row < endRow; row++) {
    context.fillText(String(row), frame.x(0) - offset, frame.y(row + 0.5));
  }
  for (let col = 0; col < endCol; col++) {
    context.fillText(String(col), frame.x(col + 0.5), frame.y(0) - offset);
  }
}

/** The text is of a size at which `mostLines` fit in a cell. */
export function writeCells(
  frame: Frame,
  map: GridMap,
  mostLines: number,
  linesAt: (index: number) => Line[],
): void {
  if (frame.cell < ONE_NUMBER) return;
  const preferred = Math.max(11, frame.cell * 0.16);
  const tallest = Math.min(preferred, (frame.cell * FILLED) / (mostLines * LEADING));
  const { firstRow, endRow, firstCol, endCol } = frame.visible;
  for (let row = firstRow; row < endRow; row++) {
    for (let col = firstCol; col < endCol; col++) {
      const index = row * map.cols + col;
      if (map.cells[index] !== WALL) writeLines(frame, [row, col], linesAt(index), tallest);
    }
  }
}

function writeLines(frame: Frame, cell: Cell, lines: readonly Line[], tallest: number): void {
  if (lines.length === 0) return;
  const { context, theme } = frame;
  const hasArrows = lines[0].heading !== null;
  // Widths are in ems, of which a bold digit takes up to 0.7.
  const digits = Math.max(...lines.map((line) => String(line.value).length));
  const ems = 0.68 * digits + (hasArrows ? 1.15 : 0);
  const size = Math.min(tallest, (frame.cell * FILLED) / ems);
  if (size < SMALLEST_TEXT) return;
  const [middle, centreY] = frame.centre(cell);
  const left = middle - (ems * size) / 2;
  context.textAlign = hasArrows ? "right" : "center";
  context.textBaseline = "alphabetic";
  for (const [place, line] of lines.entries()) {
    const y = centreY + (place - (lines.length - 1) / 2) * size * LEADING;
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
