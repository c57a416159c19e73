// The marks that views draw on a grid, so that they look alike in all of them.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "./frame.js";
import { FONT } from "./theme.js";

/** Cells smaller than this have a colour and no marks. */
export const DETAIL = 9;

/** Adds an arrow to the context's path, for the caller to stroke. `down` and `across` aim it. */
export function traceArrow(frame: Frame, cell: Cell, down: number, across: number): void {
  const { context } = frame;
  const [x, y] = frame.centre(cell);
  const scale = (frame.cell * 0.25) / Math.hypot(down, across);
  const dx = across * scale;
  const dy = down * scale;
  context.moveTo(x - dx, y - dy);
  context.lineTo(x + dx, y + dy);
  context.moveTo(x + dx * 0.25 - dy * 0.75, y + dy * 0.25 + dx * 0.75);
  context.lineTo(x + dx, y + dy);
  context.lineTo(x + dx * 0.25 + dy * 0.75, y + dy * 0.25 - dx * 0.75);
}

/** Strokes the context's path with round ends, in a colour of the theme. */
export function strokePath(frame: Frame, colour: string, width: number): void {
  const { context } = frame;
  context.strokeStyle = frame.theme.colour(colour);
  context.lineWidth = width;
  context.lineCap = "round";
  context.lineJoin = "round";
  context.stroke();
}

/** Begins a path through the centres of these cells. */
export function traceLine(frame: Frame, cells: readonly Cell[]): void {
  frame.context.beginPath();
  for (const cell of cells) frame.context.lineTo(...frame.centre(cell));
}

/** A route as a bold line, with a dot at each waypoint where there is room. */
export function drawRoute(frame: Frame, waypoints: readonly Cell[], colour = "accent"): void {
  const { context } = frame;
  const width = Math.min(12, Math.max(3, frame.cell * 0.3));
  traceLine(frame, waypoints);
  strokePath(frame, "ground", width + Math.min(4, width * 0.7));
  strokePath(frame, colour, width);
  if (frame.cell < DETAIL) return;
  drawChevrons(frame, waypoints, width);
  context.fillStyle = frame.theme.colour("ground");
  for (const cell of waypoints.slice(1, -1)) {
    context.beginPath();
    context.arc(...frame.centre(cell), width * 0.72, 0, 2 * Math.PI);
    context.fill();
    strokePath(frame, colour, width * 0.48);
  }
}

/** Shows the way of travel on each longer run. They lie between cells, clear of other marks. */
function drawChevrons(frame: Frame, waypoints: readonly Cell[], width: number): void {
  if (width < 6) return;
  const { context } = frame;
  context.beginPath();
  for (let index = 1; index < waypoints.length; index++) {
    const [row, col] = waypoints[index - 1];
    const down = waypoints[index][0] - row;
    const across = waypoints[index][1] - col;
    const moves = Math.max(Math.abs(down), Math.abs(across));
    if (moves < 3) continue;
    const part = (Math.floor(moves / 2) + 0.5) / moves;
    const [x, y] = frame.centre([row + down * part, col + across * part]);
    const scale = (width * 0.27) / Math.hypot(down, across);
    const dx = across * scale;
    const dy = down * scale;
    context.moveTo(x - dx / 2 - dy, y - dy / 2 + dx);
    context.lineTo(x + dx / 2, y + dy / 2);
    context.lineTo(x - dx / 2 + dy, y - dy / 2 - dx);
  }
  strokePath(frame, "ground", width * 0.18);
}

export function markerRadius(frame: Frame): number {
  return Math.min(24, Math.max(9, frame.cell * 0.52));
}

/** A labelled disc or square that stays legible however small the cells are. */
export function drawMarker(
  frame: Frame,
  cell: Cell,
  label: string,
  colour: string,
  shape: "disc" | "square" = "disc",
): void {
  const { context, theme } = frame;
  const [x, y] = frame.centre(cell);
  const radius = markerRadius(frame) * (shape === "disc" ? 1 : 0.94);
  context.beginPath();
  const corner = shape === "disc" ? radius : radius * 0.35;
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, corner);
  strokePath(frame, "ground", 4);
  context.fillStyle = theme.colour(colour);
  context.fill();
  context.fillStyle = theme.colour("ground");
  context.font = `700 ${String(radius * (label.length > 1 ? 1 : 1.2))}px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillText(
    label,
    x,
    y + context.measureText("E").actualBoundingBoxAscent / 2,
    radius * 1.7,
  );
}

/** A line round one cell. */
export function outlineCell(frame: Frame, cell: Cell, colour: string, width: number): void {
  const side = Math.max(frame.cell, 8);
  const [x, y] = frame.centre(cell);
  frame.context.beginPath();
  frame.context.roundRect(x - side / 2, y - side / 2, side, side, side * 0.15);
  strokePath(frame, "ground", width + 2);
  strokePath(frame, colour, width);
}
