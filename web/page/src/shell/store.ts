// A state with undo. A state is never changed in place: each edit makes a new one.
//
// A click is `set`. A stroke or a slider's drag is any number of `preview`s and then one `commit`,
// which makes them one step.

const MOST_STEPS = 500;
const MOST_BYTES = 256 << 20;

/** The part of a store that the shell uses. */
export interface History {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** Whether a stroke or a drag is under way. */
  readonly editing: boolean;
  undo(): void;
  redo(): void;
  /** Drops the steps, and keeps the state. */
  forget(): void;
  subscribe(listener: () => void): void;
}

export class Store<State> implements History {
  #committed: State;
  #state: State;
  #past: State[] = [];
  #future: State[] = [];
  readonly #bytes: (state: State) => number;
  readonly #listeners: (() => void)[] = [];

  /** `bytes` is roughly what a step holds, so that fewer steps of a large grid are kept. */
  constructor(state: State, bytes: (state: State) => number = () => 0) {
    this.#committed = state;
    this.#state = state;
    this.#bytes = bytes;
  }

  get state(): State {
    return this.#state;
  }

  get editing(): boolean {
    return this.#state !== this.#committed;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes some fields, as one step. */
  set(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    this.commit();
  }

  /** Changes some fields, as part of the step that `commit` will end. */
  preview(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    this.#notify();
  }

  commit(): void {
    if (!this.editing) return;
    this.#past.push(this.#committed);
    this.#future = [];
    this.#trim();
    this.#settle(this.#state);
  }

  /** Takes back the previews since the last step. */
  cancel(): void {
    if (this.editing) this.#settle(this.#committed);
  }

  undo(): void {
    this.commit();
    const previous = this.#past.pop();
    if (previous === undefined) return;
    this.#future.push(this.#committed);
    this.#settle(previous);
  }

  redo(): void {
    this.commit();
    const next = this.#future.pop();
    if (next === undefined) return;
    this.#past.push(this.#committed);
    this.#settle(next);
  }

  forget(): void {
    this.#past = [];
    this.#future = [];
    this.#notify();
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  #settle(state: State): void {
    this.#committed = state;
    this.#state = state;
    this.#notify();
  }

  #trim(): void {
    let kept = 0;
    let bytes = 0;
    for (const state of [...this.#past].reverse()) {
      if (kept === MOST_STEPS || bytes > MOST_BYTES) break;
      bytes += this.#bytes(state);
      kept += 1;
    }
    this.#past = this.#past.slice(-kept);
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
