// An object that lives in the WebAssembly's memory.

import { type Engine, Trap } from "./engine.js";
import type { Given, OnNote, Request } from "./request.js";

interface Freeable {
  free(): void;
}

export class Handle<Kept extends Freeable> {
  readonly #engine: Engine;
  readonly #onNote: OnNote | undefined;
  /** The object, or why it is gone. */
  #kept: Kept | string;

  constructor(engine: Engine, kept: Kept, onNote: OnNote | undefined) {
    this.#engine = engine;
    this.#kept = kept;
    this.#onNote = onNote;
  }

  /** Calls a method that answers in JSON. */
  call(given: Given, work: (kept: Kept, request: Request) => string): unknown {
    return this.#use(given, (kept, request) => request.answer(work(kept, request)));
  }

  /** Calls a method that makes another such object. */
  create<Made extends Freeable>(
    given: Given,
    work: (kept: Kept, request: Request) => Made,
  ): Handle<Made> {
    return new Handle(this.#engine, this.#use(given, work), this.#onNote);
  }

  free(): void {
    if (typeof this.#kept !== "string") {
      this.#kept.free();
      this.#kept = "it has been freed";
    }
  }

  #use<Result>(given: Given, work: (kept: Kept, request: Request) => Result): Result {
    const kept = this.#kept;
    if (typeof kept === "string") {
      throw new Error(`this object cannot be used: ${kept}`);
    }
    try {
      const withNotes = { ...given, onNote: this.#onNote };
      return this.#engine.create(withNotes, (_, request) => work(kept, request));
    } catch (error) {
      if (error instanceof Trap) {
        this.#kept = "an earlier call on it stopped midway";
      }
      throw error;
    }
  }
}
