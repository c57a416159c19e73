// Keeps the address in step with the view that is shown.

import { bareLink, writeLink } from "./link.js";
import type { View } from "./view.js";

/** Browsers refuse to change the address many times a second. */
const PAUSE_MS = 350;

export class Address {
  readonly #onWritten: (fits: boolean) => void;
  #timer: number | undefined;
  #latest = 0;

  constructor(onWritten: (fits: boolean) => void) {
    this.#onWritten = onWritten;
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
    const data = view.toLink();
    const hash = data === null ? null : await writeLink(view.id, data);
    const url = new URL(hash ?? bareLink(view.id), location.href).href;
    if (turn === this.#latest) {
      history.replaceState(null, "", url);
      this.#onWritten(hash !== null);
    }
    return hash === null ? null : url;
  }
}
