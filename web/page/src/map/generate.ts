// Maps that are made from a seed.

import type { Size } from "../board/scene.js";
import { emptyMap, FOREST, type GridMap, OPEN, SAND, WALL, WATER } from "./grid-map.js";

/** Whole numbers below a bound. */
type Random = (bound: number) => number;

export function seeded(seed: number): Random {
  let state = seed >>> 0;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Buildings that touch neither each other nor the edge, so that all open cells are joined. */
export function blocks(size: Size, seed: number): GridMap {
  const random = seeded(seed);
  const map = emptyMap(size);
  const longest = Math.max(3, Math.round(Math.sqrt(Math.min(size.rows, size.cols))));
  const tries = Math.ceil((10 * map.cells.length) / longest ** 2);
  for (let tried = 0; tried < tries; tried++) {
    const top = 1 + random(size.rows);
    const left = 1 + random(size.cols);
    const bottom = top + 1 + random(longest);
    const right = left + 1 + random(longest);
    if (bottom >= size.rows || right >= size.cols) continue;
    const strips = Array.from({ length: bottom - top + 2 }, (_, offset) => {
      const begin = (top - 1 + offset) * size.cols;
      return map.cells.subarray(begin + left - 1, begin + right + 1);
    });
    if (strips.some((strip) => strip.includes(WALL))) continue;
    for (const strip of strips.slice(1, -1)) strip.fill(WALL, 1, -1);
  }
  return map;
}

/** A maze dug depth first, with some more walls opened so that there are ways to choose from. */
export function maze(size: Size, seed: number): GridMap {
  const random = seeded(seed);
  const { rows, cols } = size;
  const map = emptyMap(size);
  const { cells } = map;
  cells.fill(WALL, 1);
  const trail = [0];
  while (trail.length > 0) {
    const here = trail[trail.length - 1];
    const steps: number[] = [];
    if (here % cols >= 2) steps.push(-1);
    if (here % cols < cols - 2) steps.push(1);
    if (here >= 2 * cols) steps.push(-cols);
    if (here < (rows - 2) * cols) steps.push(cols);
    const fresh = steps.filter((step) => cells[here + 2 * step] === WALL);
    if (fresh.length === 0) {
      trail.pop();
      if (steps.length > 0 && random(3) === 0) cells[here + steps[random(steps.length)]] = OPEN;
      continue;
    }
    const step = fresh[random(fresh.length)];
    cells[here + step] = OPEN;
    cells[here + 2 * step] = OPEN;
    trail.push(here + 2 * step);
  }
  return map;
}

/** Lakes, shores, woods and crags, by the height of a smooth random surface. */
export function landscape(size: Size, seed: number): GridMap {
  const random = seeded(seed);
  const map = emptyMap(size);
  const span = Math.max(4, Math.max(size.rows, size.cols) / 7);
  const hills = surface(size, span, random);
  const bumps = surface(size, span / 2.7, random);
  for (let row = 0; row < size.rows; row++) {
    for (let col = 0; col < size.cols; col++) {
      map.cells[row * size.cols + col] = groundAt(0.75 * hills(row, col) + 0.25 * bumps(row, col));
    }
  }
  return map;
}

function groundAt(height: number): number {
  if (height < 0.3) return WATER;
  if (height < 0.37) return SAND;
  if (height < 0.59) return OPEN;
  return height < 0.76 ? FOREST : WALL;
}

/** Random heights from 0 to 1 on a lattice `span` cells apart, eased between. */
function surface(size: Size, span: number, random: Random): (row: number, col: number) => number {
  const width = Math.ceil(size.cols / span) + 2;
  const length = width * (Math.ceil(size.rows / span) + 2);
  const heights = Float32Array.from({ length }, () => random(1000) / 1000);
  const ease = (from: number, to: number, part: number): number => {
    return from + (to - from) * part * part * (3 - 2 * part);
  };
  return (row, col) => {
    const y = row / span;
    const x = col / span;
    const corner = Math.floor(y) * width + Math.floor(x);
    const above = ease(heights[corner], heights[corner + 1], x % 1);
    const below = ease(heights[corner + width], heights[corner + width + 1], x % 1);
    return ease(above, below, y % 1);
  };
}
