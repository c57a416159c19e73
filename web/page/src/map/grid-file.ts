// A map as a file that the command reads, and that the page opens again.

import type { SavedFile } from "../shell/save.js";
import { type GridMap, kindAt, OPEN, toRows, WALL } from "./grid-map.js";
import type { Layout } from "./state.js";

export function gridFileName(map: GridMap): string {
  return map.weights === null ? "map.txt" : "map.json";
}

export function gridFile(layout: Layout): SavedFile {
  const { map } = layout;
  const content = map.weights === null ? symbolsText(layout) : weightsText(map, map.weights);
  return { name: gridFileName(map), content };
}

/** The ends are marked only on open ground, since a mark would hide any other kind of cell. */
function symbolsText({ map, start, goal }: Layout): string {
  const lines = toRows(map);
  for (const [cell, mark] of [
    [goal, "E"],
    [start, "S"],
  ] as const) {
    if (kindAt(map, cell) !== OPEN) continue;
    const [row, col] = cell;
    lines[row] = lines[row].slice(0, col) + mark + lines[row].slice(col + 1);
  }
  return `${lines.join("\n")}\n`;
}

/** Nested arrays, as the first line of a CSV could be taken for a header. */
function weightsText({ rows, cols, cells }: GridMap, weights: Float64Array): string {
  const lines = Array.from({ length: rows }, (_, row) => {
    const values = Array.from({ length: cols }, (_, col) => {
      const index = row * cols + col;
      return cells[index] === WALL ? null : weights[index];
    });
    return JSON.stringify(values);
  });
  return `[${lines.join(",\n ")}]\n`;
}
