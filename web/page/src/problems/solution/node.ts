// In the worker: as much of Node as submissions use, for one run on one input.

import { Emitter } from "./emitter.js";
import { Bytes, StandardInput } from "./input.js";
import { logLine } from "./printing.js";

/** Whatever is printed after this is dropped unformatted, so that debug prints take no time. */
const MOST_OUTPUT = 1 << 16;

/** Thrown by `process.exit`. */
export class Exit extends Error {}

/** The program needs something that the page cannot give it, which is no fault of the program. */
export class Unsupported extends Error {}

export class NodeRun {
  output = "";
  /** Null until the program calls `process.exit`. */
  status: number | null = null;
  readonly input: StandardInput;
  /** The names that the program sees beside the language's own. */
  readonly globals: Record<string, unknown>;
  /** What the event loop has yet to call, for the caller to call in order. */
  readonly queue: (() => void)[] = [];
  readonly #process = new Emitter();

  constructor(input: string) {
    const later = (callback: (...values: unknown[]) => void): void => {
      this.queue.push(callback);
    };
    this.input = new StandardInput(input, later);
    const module = { exports: {} };
    const process = partOf("process", this.#makeProcess(later));
    this.globals = {
      require: Object.assign(this.#makeRequire(process), { main: module }),
      module,
      exports: module.exports,
      process,
      console: this.#makeConsole(),
      Buffer: Bytes,
      // A worker's own cannot be assigned, which a program may do without declaring it.
      location: undefined,
      global: globalThis,
      __dirname: ".",
      setTimeout: later,
      setImmediate: later,
    };
  }

  /** Call it when the queue is empty. */
  end(): void {
    this.#process.emit("exit", 0);
  }

  get #isListening(): boolean {
    return this.status === null && this.output.length < MOST_OUTPUT;
  }

  #write(text: unknown): void {
    if (this.#isListening) this.output += String(text);
  }

  #makeConsole(): object {
    const log = (...values: unknown[]): void => {
      if (this.#isListening) this.#write(logLine(values));
    };
    const silent = Object.fromEntries(Object.keys(console).map((name) => [name, ignore]));
    return { ...silent, log, info: log, debug: log };
  }

  #makeProcess(nextTick: (callback: () => void) => void): object {
    Object.defineProperty(this.#process, "stdin", { get: () => this.input.stream() });
    return Object.assign(this.#process, {
      stdout: { write: (text: unknown) => this.#write(text), fd: 1 },
      stderr: { write: ignore, fd: 2 },
      platform: "linux",
      argv: ["node", "solution.js"],
      env: {},
      nextTick,
      exit: (status = 0) => {
        this.status ??= status;
        throw new Exit();
      },
    });
  }

  #makeRequire(process: object): (name: string) => unknown {
    const writeSync = (file: number, text: unknown): void => {
      if (file === 1) this.#write(text);
    };
    const once = (emitter: Emitter, event: string): Promise<unknown[]> => {
      return new Promise((resolve) => emitter.once(event, (...values) => resolve(values)));
    };
    const modules = new Map<string, object>([
      ["fs", { ...this.input.fs(), writeSync }],
      ["readline", { createInterface: () => this.input.lineReader() }],
      ["process", process],
      ["events", { once }],
      ["os", { EOL: "\n" }],
      ["path", { join: (...parts: string[]) => parts.join("/") }],
    ]);
    return (name) => {
      const found = modules.get(name.replace(/^node:/, ""));
      if (found !== undefined) return partOf(name, found);
      throw lacking(`module "${name}"`);
    };
  }
}

/** Lets a program name any member of one of Node's objects, and refuses to call a missing one. */
function partOf(name: string, members: object): object {
  return new Proxy(members, {
    get(target, key) {
      // A promise asks its value for `then`.
      if (key in target || typeof key === "symbol" || key === "then") {
        const member: unknown = Reflect.get(target, key);
        return member;
      }
      return partOf(`${name}.${key}`, () => {
        throw lacking(`${name}.${key}`);
      });
    },
  });
}

function lacking(what: string): Unsupported {
  return new Unsupported(`The page has no ${what}. The command runs it in Node itself`);
}

function ignore(): void {
  // Standard error is not judged.
}
