// The page's side of the worker.
//
// One request runs at a time, and for each task only the latest waits. A request that is running
// is left to finish, so that a drag shows answers on its way, unless it is both out of date and
// long: then the worker is ended and made anew, as that is the only way to interrupt it.

import { byId } from "../shell/dom.js";
import type { Finished, Reply } from "./protocol.js";
import type { tasks } from "./tasks.js";

type Tasks = typeof tasks;

/** "replaced" means that a later request for the same task will answer in its place. */
export type Outcome<Value> = Finished<Value> | { kind: "replaced" } | { kind: "stopped" };

const BUSY_AFTER_MS = 300;
const STALE_AFTER_MS = 1500;

interface Job {
  task: string;
  input: unknown;
  onProgress: ((value: unknown) => void) | undefined;
  resolve: (outcome: Outcome<unknown>) => void;
}

let script: string | undefined;

function startWorker(): Worker {
  script ??= URL.createObjectURL(
    new Blob([byId("worker-source").textContent], { type: "text/javascript" }),
  );
  return new Worker(script);
}

export class WorkerClient {
  readonly #onBusy: (busy: boolean) => void;
  readonly #waiting = new Map<string, Job>();
  #worker: Worker | null = null;
  #running: Job | null = null;
  #runningLong = false;
  #timers: number[] = [];

  /** A view may make a client of its own, for work that must not hold up the rest. */
  constructor(onBusy: (busy: boolean) => void = () => undefined) {
    this.#onBusy = onBusy;
  }

  /** Never rejects. The input is copied when its turn comes, so it must not change meanwhile. */
  run<Name extends keyof Tasks>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    onProgress?: (value: unknown) => void,
  ): Promise<Outcome<Awaited<ReturnType<Tasks[Name]>>>> {
    return new Promise((resolve) => {
      this.#waiting.get(task)?.resolve({ kind: "replaced" });
      this.#waiting.set(task, { task, input, onProgress, resolve: resolve as Job["resolve"] });
      this.#dropStaleWork();
      this.#next();
    });
  }

  /** Ends what runs and what waits. The next request starts a new worker if need be. */
  stop(): void {
    for (const job of this.#waiting.values()) job.resolve({ kind: "stopped" });
    this.#waiting.clear();
    if (this.#running !== null) this.#abort({ kind: "stopped" });
  }

  /** As `stop`, but an idle worker is ended too, with all that it keeps. */
  close(): void {
    this.stop();
    this.#abort({ kind: "stopped" });
  }

  #next(): void {
    const [job] = this.#waiting.values();
    if (this.#running !== null || job === undefined) return;
    this.#waiting.delete(job.task);
    this.#running = job;
    this.#timers = [
      window.setTimeout(() => this.#onBusy(true), BUSY_AFTER_MS),
      window.setTimeout(() => {
        this.#runningLong = true;
        this.#dropStaleWork();
      }, STALE_AFTER_MS),
    ];
    this.#worker ??= this.#connect();
    this.#worker.postMessage({ task: job.task, input: job.input });
  }

  #connect(): Worker {
    const worker = startWorker();
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if (data.kind === "progress") this.#running?.onProgress?.(data.value);
      else this.#finish(data);
    });
    worker.addEventListener("error", (event) => {
      if (worker !== this.#worker) return;
      this.#abort({ kind: "failed", message: event.message || "the worker could not start" });
    });
    return worker;
  }

  #dropStaleWork(): void {
    if (this.#running !== null && this.#runningLong && this.#waiting.has(this.#running.task)) {
      this.#abort({ kind: "replaced" });
    }
  }

  #abort(outcome: Outcome<unknown>): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish(outcome);
  }

  #finish(outcome: Outcome<unknown>): void {
    for (const timer of this.#timers) window.clearTimeout(timer);
    this.#running?.resolve(outcome);
    this.#running = null;
    this.#runningLong = false;
    if (this.#waiting.size === 0) this.#onBusy(false);
    this.#next();
  }
}
