// Keeps the address in step with the view that is shown. The other views' links are kept beside it,
// in the history's state, which a reload keeps and a copied address does not hold.

import { bareLink, writeLink } from "./link.js";
import type { History } from "./store.js";
import type { View } from "./view.js";

/** Browsers refuse to change the address many times a second. */
const PAUSE_MS = 350;

export class Address {
  readonly #onWritten: (fits: boolean) => void;
  /** By store, since views may share one. */
  readonly #left = new Map<History, string | null>();
  #timer: number | undefined;
  #latest = 0;

  constructor(onWritten: (fits: boolean) => void) {
    this.#onWritten = onWritten;
  }

  /** The links of the views that were not shown when the page was reloaded. */
  static others(): string[] {
    return Array.isArray(history.state) ? history.state.map(String) : [];
  }

  /** Notes the state of a view that is not shown. */
  async keep(view: View): Promise<void> {
    this.#left.set(view.history, await hashOf(view));
  }

  /** Writes the view's state soon, unless something else is asked for first. */
  schedule(view: View): void {
    this.cancel();
    this.#timer = window.setTimeout(() => void this.write(view), PAUSE_MS);
  }

  cancel(): void {
    window.clearTimeout(this.#timer);
    this.#latest += 1;
  }

  /** Writes it now. Returns the whole address, or null if the state does not fit in one. */
  async write(view: View): Promise<string | null> {
    this.cancel();
    const turn = this.#latest;
    const hash = await hashOf(view);
    const url = new URL(hash ?? bareLink(view.id), location.href).href;
    if (turn === this.#latest) {
      this.#left.delete(view.history);
      const others = [...this.#left.values()].filter((other) => other !== null);
      history.replaceState(others, "", url);
      this.#onWritten(hash !== null);
    }
    return hash === null ? null : url;
  }
}

/** Null if the view's state is too large for a link. */
export async function hashOf(view: View): Promise<string | null> {
  const data = view.toLink();
  return data === null ? null : writeLink(view.id, data);
}
