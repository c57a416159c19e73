// Starting the WebAssembly, and calling it.
//
// It is embedded, and starts on the first call, so the package is one module that needs no setup,
// no `await` and no help from a bundler.

import { inflateSync } from "fflate";
import type * as Native from "../../generated/gridway_js.js";
import { deflated, newBindings } from "../../generated/wasm.js";
import { type Given, Request } from "./request.js";

export type { Native };
type Exports = typeof Native;

let compiled: WebAssembly.Module | undefined;
let current: Engine | undefined;

function compile(): WebAssembly.Module {
  const binary = atob(deflated);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return new WebAssembly.Module(inflateSync(bytes));
}

/** The WebAssembly stopped in the middle of a call, so what that call was changing is unsound. */
export class Trap extends Error {}

/**
 * A refusal is a plain `Error`, thrown once Rust has returned. A `RangeError` comes from within,
 * when the stack overflows or there is no room for an output's copy.
 */
function stoppedMidway(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

/** One instance of the WebAssembly, with its own memory. */
export class Engine {
  readonly #exports: Exports;

  private constructor() {
    compiled ??= compile();
    this.#exports = newBindings();
    this.#exports.initSync({ module: compiled });
  }

  static current(): Engine {
    current ??= new Engine();
    return current;
  }

  /** Calls an export that answers in JSON. */
  call(given: Given, work: (exports: Exports, request: Request) => string): unknown {
    return this.create(given, (exports, request) => request.answer(work(exports, request)));
  }

  /** Calls any export. */
  create<Result>(given: Given, work: (exports: Exports, request: Request) => Result): Result {
    const request = new Request(given);
    try {
      return work(this.#exports, request);
    } catch (error) {
      if (!stoppedMidway(error)) {
        throw error;
      }
      // What the call had allocated is never freed, so later calls get a new instance.
      if (current === this) {
        current = undefined;
      }
      throw new Trap("the call stopped midway, most likely for want of memory", { cause: error });
    } finally {
      request.tellNotes();
    }
  }
}
