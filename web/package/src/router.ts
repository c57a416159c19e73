// A map that is ready for many questions.

import type { Matrix, NoRoute, Range, Route } from "./answers.js";
import { Engine, type Native } from "./engine.js";
import type { Facing, Grid, Heading, Position, Raster } from "./grids.js";
import { Handle } from "./handle.js";
import type { MatrixOptions, Rules, Sites, Trip } from "./options.js";

/**
 * Reads a grid and its rules once. The more it is asked, the more it prepares.
 *
 * ```js
 * const router = new Router(grid, { turn: 5 });
 * router.route({ from: [0, 0], to: [9, 9] });
 * ```
 */
export class Router {
  readonly #handle: Handle<Native.NativeRouter>;

  constructor(grid: Grid, options?: Rules) {
    const engine = Engine.current();
    const native = engine.create({ grid, options }, (exports, request) => {
      return new exports.NativeRouter(request);
    });
    this.#handle = new Handle(engine, native, options?.onNote);
  }

  /**
   * The cheapest route. If there is none, `explain` finds which rule is to blame, which takes
   * more searches.
   */
  route(trip?: Trip & { explain?: boolean }): Route | NoRoute {
    if (Array.isArray(trip)) {
      throw new TypeError("give the ends in one object, such as { from: [0, 0], to: [2, 5] }");
    }
    const answer = this.#handle.call({ options: trip }, (router, request) => router.route(request));
    return answer as Route | NoRoute;
  }

  /** Changes one cell or several. A heading makes an arrow. Later answers see the change. */
  set(
    at: Position | readonly Position[],
    kind: "open" | "wall" | "straight" | Heading = "open",
    options?: { weight?: number; lonlat?: boolean },
  ): void {
    this.#handle.call({ options, at, kind }, (router, request) => router.set(request));
  }

  /** The way to a goal from everywhere: one search, for any number of travellers. */
  guide(
    to?: Position | readonly Position[],
    options?: Pick<Trip, "endFacing" | "maxCost" | "lonlat">,
  ): Guide {
    const handle = this.#handle.create({ options, to }, (router, request) => router.guide(request));
    return new KeptGuide(handle);
  }

  /** The cells that can be reached for at most `maxCost`, in time proportional to the answer. */
  within(
    from: Position | readonly Position[],
    maxCost: number,
    options?: Pick<Trip, "facing" | "lonlat">,
  ): Range {
    const given = { options, from, maxCost };
    return this.#handle.call(given, (router, request) => router.within(request)) as Range;
  }

  /** The cost from each site to each. */
  matrix(sites: Sites, options?: MatrixOptions): Matrix {
    const given = { options, sites };
    return this.#handle.call(given, (router, request) => router.matrix(request)) as Matrix;
  }

  /** Builds now what would make many queries quicker, as while a level loads. */
  prepare(): void {
    this.#handle.call({}, (router, request) => router.prepare(request));
  }

  /** Gives its memory back now. Otherwise that waits for the garbage collector. */
  free(): void {
    this.#handle.free();
  }
}

/** The way to the goals from every cell. Later changes to the map do not reach it. */
export interface Guide {
  /** The cheapest cost from a cell; null if no goal can be reached. */
  cost(at: Position, facing?: Facing): number | null;
  /** The first move from a cell; null at a goal, or if none can be reached. */
  next(at: Position, facing?: Facing): Heading | null;
  /** The cheapest cost from every cell; NaN if no goal can be reached. */
  costs(facing?: Facing): Raster<Float64Array>;
  /** Every cell's first move in ESRI codes, for `flow`. It throws if that depends on the heading. */
  directions(): Raster<Uint8Array>;
  /** Gives its memory back now. Otherwise that waits for the garbage collector. */
  free(): void;
}

class KeptGuide implements Guide {
  readonly #handle: Handle<Native.NativeGuide>;

  constructor(handle: Handle<Native.NativeGuide>) {
    this.#handle = handle;
  }

  cost(at: Position, facing?: Facing): number | null {
    const cost = this.#handle.call({ at, facing }, (guide, request) => guide.cost(request));
    return cost as number | null;
  }

  next(at: Position, facing?: Facing): Heading | null {
    const heading = this.#handle.call({ at, facing }, (guide, request) => guide.next(request));
    return heading as Heading | null;
  }

  costs(facing?: Facing): Raster<Float64Array> {
    const answer = this.#handle.call({ facing }, (guide, request) => guide.costs(request));
    return (answer as { raster: Raster<Float64Array> }).raster;
  }

  directions(): Raster<Uint8Array> {
    const answer = this.#handle.call({}, (guide, request) => guide.directions(request));
    return (answer as { raster: Raster<Uint8Array> }).raster;
  }

  free(): void {
    this.#handle.free();
  }
}
