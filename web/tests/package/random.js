// Seeded grids and positions, the same on every run.

export class Random {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  /** A linear congruential generator. Its low bits are poor, so only the high ones count. */
  fraction() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  /** A whole number; both ends are included. */
  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** Several of these sets of options, as one. */
  mix(choices, count) {
    return Object.assign({}, ...Array.from({ length: count }, () => this.pick(choices)));
  }

  /** Nested arrays of these values. */
  table(rows, cols, values) {
    return Array.from({ length: rows }, () =>
      Array.from({ length: cols }, () => this.pick(values)),
    );
  }

  /** A string for each row, of these symbols. */
  map(rows, cols, symbols) {
    return this.table(rows, cols, [...symbols]).map((row) => row.join(""));
  }

  cell(grid) {
    return [this.between(0, grid.length - 1), this.between(0, grid[0].length - 1)];
  }

  cells(grid, count) {
    return Array.from({ length: count }, () => this.cell(grid));
  }
}

export function openGrid(rows, cols) {
  return { rows, cols, data: new Uint8Array(rows * cols) };
}
