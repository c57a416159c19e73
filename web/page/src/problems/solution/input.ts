// In the worker: one input, in each of the ways that a Node program may read it.

import { Emitter, type Listener } from "./emitter.js";

/** Stands for a `Buffer`. */
export class Bytes extends Uint8Array {
  static alloc(length: number): Bytes {
    return new Bytes(length);
  }

  static allocUnsafe(length: number): Bytes {
    return new Bytes(length);
  }

  static concat(parts: readonly Bytes[]): Bytes {
    return bytesOf(parts.join(""));
  }

  override toString(_encoding?: string, start?: number, end?: number): string {
    return new TextDecoder().decode(this.subarray(start, end));
  }
}

function bytesOf(text: string): Bytes {
  return new Bytes(new TextEncoder().encode(text));
}

/** Gives these items to a `for await`. */
function awaitable<Item>(items: Iterator<Item>): AsyncIterableIterator<Item> {
  return {
    next: () => Promise.resolve(items.next()),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

export class StandardInput {
  /** Whether the program has asked for it in any way. */
  wasRead = false;
  readonly #text: string;
  readonly #later: (callback: () => void) => void;
  #stream: object | null = null;

  /** `later` queues a callback for when the program has nothing else to do. */
  constructor(text: string, later: (callback: () => void) => void) {
    this.#text = text;
    this.#later = later;
  }

  /** The part of `fs` that reads. Whatever file is named, it is the input. */
  fs(): object {
    let position = 0;
    return {
      existsSync: (path: string) => path === "/dev/stdin",
      readFileSync: (_file: unknown, options: unknown) => this.#read(Boolean(options)),
      readFile: (_file: unknown, ...rest: unknown[]) => {
        const callback = rest.pop() as Listener;
        this.#later(() => callback(null, this.#read(rest.length > 0)));
      },
      readSync: (_file: unknown, into: Uint8Array, offset = 0, length = into.length - offset) => {
        this.wasRead = true;
        const part = bytesOf(this.#text.slice(position, position + length));
        into.set(part, offset);
        position += part.length;
        return part.length;
      },
    };
  }

  /** `process.stdin`. */
  stream(): object {
    if (this.#stream !== null) return this.#stream;
    this.wasRead = true;
    let asText = false;
    const stream = Object.assign(new Emitter(), {
      fd: 0,
      resume: () => stream,
      pause: () => stream,
      setEncoding: () => {
        asText = true;
        return stream;
      },
      [Symbol.asyncIterator]: () => awaitable([this.#read(asText)].values()),
    });
    this.#later(() => {
      stream.emit("data", this.#read(asText));
      stream.emit("end");
      stream.emit("close");
    });
    this.#stream = stream;
    return stream;
  }

  /** What `readline.createInterface` returns. */
  lineReader(): object {
    this.wasRead = true;
    const unread = this.#text.trimEnd().split("\n").values();
    let closed = false;
    let asker: Listener | null = null;
    const reader = Object.assign(new Emitter(), {
      question: (_prompt: string, callback: Listener) => {
        asker = callback;
      },
      close: () => {
        if (closed) return;
        closed = true;
        reader.emit("close");
      },
      [Symbol.asyncIterator]: () => awaitable(unread),
    });
    this.#later(() => {
      for (const line of unread) {
        const callback = asker;
        asker = null;
        if (callback === null) reader.emit("line", line);
        else callback(line);
      }
    });
    this.#later(reader.close);
    return reader;
  }

  #read(asText: boolean): string | Bytes {
    this.wasRead = true;
    return asText ? this.#text : bytesOf(this.#text);
  }
}
