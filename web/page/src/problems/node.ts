// In the worker: as much of Node as submissions use, for one run on one input.
//
// The library waits for each run's result, so nothing can be left for later. Callbacks are queued,
// and `drain` calls them once the program's top level is done.

const MOST_OUTPUT = 1 << 20;

type Listener = (...values: unknown[]) => void;

/** Thrown by `process.exit`. */
export class Exit extends Error {}

/** The program needs something that the page cannot give it, which is no fault of the program. */
export class Unsupported extends Error {}

class Emitter {
  readonly #listeners: { event: string; listener: Listener; once: boolean }[] = [];

  on(event: string, listener: Listener): this {
    this.#listeners.push({ event, listener, once: false });
    return this;
  }

  once(event: string, listener: Listener): this {
    this.#listeners.push({ event, listener, once: true });
    return this;
  }

  emit(event: string, ...values: unknown[]): void {
    for (const entry of this.#listeners.filter((each) => each.event === event)) {
      if (entry.once) entry.event = "";
      entry.listener.apply(this, values);
    }
  }
}

/** Stands for a `Buffer`. */
class Bytes extends Uint8Array {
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

/** A value much as Node prints it. */
export function inspect(value: unknown): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (value instanceof Promise) return "Promise";
  try {
    return JSON.stringify(value);
  } catch {
    return "[Object]";
  }
}

/** What `console.log` prints for these values. */
function logLine(values: unknown[]): string {
  const texts = values.map((value) => (typeof value === "string" ? value : inspect(value)));
  const first = texts.shift()?.replace(/%[sdi]/g, (mark) => texts.shift() ?? mark) ?? "";
  return `${[first, ...texts].join(" ")}\n`;
}

export class NodeRun {
  output = "";
  /** Null until the program calls `process.exit`. */
  status: number | null = null;
  /** The names that the program sees beside the language's own. */
  readonly globals: Record<string, unknown>;
  readonly #input: string;
  readonly #queue: (() => void)[] = [];
  readonly #process = new Emitter();

  /** Unless it `prints`, whatever the program writes is dropped. */
  constructor(input: string, prints: boolean) {
    this.#input = input;
    const ignore = (): void => undefined;
    const write = prints ? (text: unknown) => this.#write(String(text)) : ignore;
    const log = prints ? (...values: unknown[]) => this.#write(logLine(values)) : ignore;
    const silent = Object.fromEntries(Object.keys(console).map((name) => [name, ignore]));
    const later = (callback: () => void): void => void this.#queue.push(callback);
    const process = Object.assign(this.#process, {
      stdin: this.#stdin(),
      stdout: { write, fd: 1 },
      stderr: { write: ignore, fd: 2 },
      platform: "linux",
      argv: ["node", "solution.js"],
      env: {},
      nextTick: later,
      exit: (status = 0) => {
        this.status ??= status;
        throw new Exit();
      },
    });
    const modules = new Map<string, unknown>([
      ["fs", this.#fs(write)],
      ["readline", { createInterface: () => this.#readline() }],
      ["process", process],
      ["os", { EOL: "\n" }],
      ["path", { join: (...parts: string[]) => parts.join("/") }],
    ]);
    const module = { exports: {} };
    const require = (name: string): unknown => {
      const found = modules.get(name.replace(/^node:/, ""));
      if (found === undefined) throw new Unsupported(`The page has no module "${name}"`);
      return found;
    };
    this.globals = {
      require: Object.assign(require, { main: module }),
      module,
      exports: module.exports,
      process,
      console: { ...silent, log, info: log, debug: log },
      Buffer: Bytes,
      global: globalThis,
      __dirname: ".",
      setTimeout: later,
      setImmediate: later,
    };
  }

  drain(): void {
    for (const callback of this.#queue) callback();
    this.#process.emit("exit", 0);
  }

  #write(text: string): void {
    if (this.status === null) this.output += text;
    if (this.output.length > MOST_OUTPUT) throw new Error("The program printed over a megabyte");
  }

  /** Whatever file is named, it is the input. */
  #fs(write: (text: unknown) => void): object {
    const read = (options: unknown): unknown => (options ? this.#input : bytesOf(this.#input));
    let position = 0;
    return {
      existsSync: (path: string) => path === "/dev/stdin",
      readFileSync: (_file: unknown, options: unknown) => read(options),
      readFile: (_file: unknown, ...rest: unknown[]) => {
        const callback = rest.pop() as Listener;
        this.#queue.push(() => callback(null, read(rest[0])));
      },
      readSync: (_file: unknown, into: Uint8Array, offset = 0, length = into.length - offset) => {
        const part = bytesOf(this.#input.slice(position, position + length));
        into.set(part, offset);
        position += part.length;
        return part.length;
      },
      writeSync: (file: number, text: unknown) => {
        if (file === 1) write(text);
      },
    };
  }

  #stdin(): object {
    let asText = false;
    const stdin = Object.assign(new Emitter(), {
      fd: 0,
      resume: () => stdin,
      pause: () => stdin,
      setEncoding: () => {
        asText = true;
        return stdin;
      },
    });
    this.#queue.push(() => {
      stdin.emit("data", asText ? this.#input : bytesOf(this.#input));
      stdin.emit("end");
      stdin.emit("close");
    });
    return stdin;
  }

  #readline(): object {
    let closed = false;
    let asker: Listener | null = null;
    const lines = Object.assign(new Emitter(), {
      question: (_prompt: string, callback: Listener) => {
        asker = callback;
      },
      close: () => {
        if (closed) return;
        closed = true;
        lines.emit("close");
      },
      [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => undefined) }),
    });
    this.#queue.push(() => {
      for (const line of this.#input.trimEnd().split("\n")) {
        const callback = asker;
        asker = null;
        if (callback === null) lines.emit("line", line);
        else callback(line);
      }
      lines.close();
    });
    return lines;
  }
}
