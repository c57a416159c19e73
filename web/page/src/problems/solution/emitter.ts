// In the worker: Node's `EventEmitter`, as far as submissions use it.

export type Listener = (...values: unknown[]) => void;

export class Emitter {
  // Not a `#` field, which a proxy of the emitter could not reach.
  private readonly registered: { event: string; listener: Listener; once: boolean }[] = [];

  on(event: string, listener: Listener): this {
    this.registered.push({ event, listener, once: false });
    return this;
  }

  once(event: string, listener: Listener): this {
    this.registered.push({ event, listener, once: true });
    return this;
  }

  emit(event: string, ...values: unknown[]): void {
    for (const entry of this.registered.filter((each) => each.event === event)) {
      if (entry.once) entry.event = "";
      entry.listener.apply(this, values);
    }
  }
}
