// One call: its arguments on the way in, and its notes and outputs on the way out.

import { decodeOutput } from "./decode.js";
import { Encoder, isRecord } from "./encode.js";

export type OnNote = (note: string) => void;

/** What a solution did with one input. */
export type Run = { printed: string } | { crashed: string };

/** Takes the line `ROWS COLS` and then the rows. */
export type Solution = (input: string) => Run;

/** A call's options, and its other arguments by name. */
export interface Given {
  options?: unknown;
  onNote?: OnNote;
  solution?: Solution;
  [name: string]: unknown;
}

function warn(note: string): void {
  console.warn(`gridway: ${note}`);
}

/**
 * The WebAssembly calls its first five methods. None of those may throw, as an exception that
 * passed through Rust would skip its clean-up. So the caller's values are all read beforehand.
 */
export class Request {
  readonly #encoder = new Encoder();
  readonly #json: string;
  readonly #onNote: OnNote;
  readonly #solution: Solution | undefined;
  readonly #notes: string[] = [];
  readonly #outputs: { name: string; form: string; bytes: Uint8Array<ArrayBuffer> }[] = [];

  constructor({ options, onNote, solution, ...positional }: Given) {
    if (options !== undefined && options !== null && !isRecord(options)) {
      throw new TypeError("the options must be an object, such as { turn: 5 }");
    }
    const { onNote: ownOnNote, ...named } = options ?? {};
    const listener: unknown = ownOnNote ?? onNote ?? warn;
    if (typeof listener !== "function") {
      throw new TypeError("`onNote` must be a function");
    }
    for (const name of Object.keys(positional)) {
      if (named[name] !== undefined) {
        throw new TypeError(`\`${name}\` is not an option here, but an argument of its own`);
      }
    }
    this.#onNote = listener as OnNote;
    this.#solution = solution;
    this.#json = this.#encoder.encode({ ...named, ...positional });
  }

  json(): string {
    return this.#json;
  }

  attachment(index: number): Uint8Array {
    return this.#encoder.attachments[index] ?? new Uint8Array();
  }

  output(name: string, form: string, bytes: Uint8Array): void {
    // `bytes` is a view of the WebAssembly's memory, and lasts only for this call.
    this.#outputs.push({ name, form, bytes: bytes.slice() });
  }

  note(text: string): void {
    this.#notes.push(text);
  }

  solve(input: string): string {
    return JSON.stringify(this.#solution?.(input) ?? null);
  }

  /** The answer that this JSON holds, with the outputs added. */
  answer(json: string): unknown {
    const answer: unknown = JSON.parse(json);
    for (const { name, form, bytes } of this.#outputs) {
      (answer as Record<string, unknown>)[name] = decodeOutput(form, bytes);
    }
    return answer;
  }

  tellNotes(): void {
    const onNote = this.#onNote;
    for (const note of this.#notes) {
      onNote(note);
    }
  }
}
