// The messages between the page and its worker.

/** What a task is given beside its input. */
export interface TaskContext {
  /** Pass it as the library's `onNote`. The notes come back with the outcome. */
  onNote: (note: string) => void;
  /** Tells the page something while the task still runs. */
  progress: (value: unknown) => void;
  /** Moves an array of the result to the page in place of copying it. */
  transfer: (array: ArrayBufferView) => void;
}

export interface Request {
  task: string;
  input: unknown;
}

export type Finished<Value> =
  { kind: "done"; value: Value; notes: string[] } | { kind: "failed"; message: string };

export type Reply = Finished<unknown> | { kind: "progress"; value: unknown };
