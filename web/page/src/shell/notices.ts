// Errors and notes, shown above the board until they are dismissed or replaced.

import { button, iconOnly } from "./controls.js";
import { element } from "./dom.js";
import { sentence } from "./words.js";

const CROSS = "M6 6l12 12M18 6L6 18";

/** One of the library's messages, with what it puts in backticks set as code. */
export function messageLine(message: string): HTMLElement {
  const line = element("p", { class: "message" });
  const parts = sentence(message).split(/`(.[^`]*)`/);
  for (const [index, part] of parts.entries()) {
    line.append(index % 2 === 0 ? part : element("code", {}, part));
  }
  return line;
}

export class Notices {
  readonly #host: HTMLElement;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  error(message: string): void {
    this.#show("alert", [message]);
  }

  /** With no notes, it only clears. */
  notes(notes: readonly string[]): void {
    this.#show("status", [...new Set(notes)]);
  }

  clear(): void {
    this.#host.replaceChildren();
  }

  #show(role: "alert" | "status", messages: readonly string[]): void {
    this.clear();
    if (messages.length === 0) return;
    const lines = messages.map((message) => messageLine(message));
    const dismiss = button("Dismiss", () => this.clear(), CROSS);
    const text = element("div", { role }, ...lines);
    this.#host.append(element("div", { class: `notice ${role}` }, text, iconOnly(dismiss)));
  }
}
