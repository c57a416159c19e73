// In the worker: Node's `EventEmitter`, as far as submissions use it.

export type Listener = (...values: unknown[]) => void;

export class Emitter {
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
