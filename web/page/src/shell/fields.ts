// Reading a link's JSON strictly. Anyone can write a link, so each field is checked for its type
// and its range, and a field that nobody asked for is refused.

import type { Cell } from "../../../package/src/index.js";

/** Its message is for the user. */
export class LinkError extends Error {}

export function damaged(cause: string): LinkError {
  return new LinkError(`This link is damaged: ${cause}. It may have been cut short or edited.`);
}

export class Fields {
  readonly #values: Map<string, unknown>;

  constructor(data: unknown) {
    if (typeof data !== "object" || data === null || Array.isArray(data)) {
      throw damaged("it holds no settings");
    }
    this.#values = new Map(Object.entries(data));
  }

  /** Whether the field is there and is not null. */
  has(name: string): boolean {
    if (this.#values.get(name) === null) this.#values.delete(name);
    return this.#values.has(name);
  }

  /** The error for a field that fails a check of the caller's own. */
  invalid(name: string): LinkError {
    return damaged(`its "${name}" is missing or not valid`);
  }

  boolean(name: string): boolean {
    return this.oneOf(name, [false, true]);
  }

  oneOf<const Value>(name: string, allowed: readonly Value[]): Value {
    const value = this.#take(name) as Value;
    if (!allowed.includes(value)) throw this.invalid(name);
    return value;
  }

  number(name: string, min: number, max: number): number {
    const value = this.#take(name);
    if (typeof value !== "number" || value < min || value > max) throw this.invalid(name);
    return value;
  }

  integer(name: string, min: number, max: number): number {
    const value = this.number(name, min, max);
    if (!Number.isInteger(value)) throw this.invalid(name);
    return value;
  }

  text(name: string, maxLength: number): string {
    const value = this.#take(name);
    if (typeof value !== "string" || value.length > maxLength) throw this.invalid(name);
    return value;
  }

  /** A list whose items all pass `check`. */
  list<Item>(name: string, maxLength: number, check: (item: unknown) => item is Item): Item[] {
    const value = this.#take(name);
    if (!Array.isArray(value) || value.length > maxLength) throw this.invalid(name);
    if (!value.every(check)) throw this.invalid(name);
    return value;
  }

  cell(name: string, size: { rows: number; cols: number }): Cell {
    const value = this.#take(name);
    if (!isCell(value, size)) throw this.invalid(name);
    return value;
  }

  cells(name: string, maxLength: number, size: { rows: number; cols: number }): Cell[] {
    return this.list(name, maxLength, (item) => isCell(item, size));
  }

  /** Call it when all fields have been read, before using any. */
  finish(): void {
    if (this.#values.size > 0) {
      throw new LinkError("This link has settings that this page lacks. A newer page may open it.");
    }
  }

  #take(name: string): unknown {
    const value = this.#values.get(name);
    this.#values.delete(name);
    return value;
  }
}

function isCell(value: unknown, size: { rows: number; cols: number }): value is Cell {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return isIndex(value[0], size.rows) && isIndex(value[1], size.cols);
}

function isIndex(value: unknown, length: number): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < length;
}
