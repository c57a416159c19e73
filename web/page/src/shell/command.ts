// The command that gives the same answer.

import { iconOnly } from "./controls.js";
import { element } from "./dom.js";
import { copyButton } from "./save.js";

/** A word as a POSIX shell must be given it. A leading `=` means something to zsh. */
export function quote(word: string): string {
  if (/^[\w.,:/@%+-][\w.,:/@%+=-]*$/.test(word)) return word;
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The library's options as the command's words. A list of positions repeats its flag. */
export function optionWords(options: object): string[] {
  const words: string[] = [];
  for (const [name, value] of Object.entries(options) as [string, unknown][]) {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value === true) words.push(flag);
    else if (!Array.isArray(value) || !Array.isArray(value[0])) words.push(flag, String(value));
    else words.push(...value.flatMap((position) => [flag, String(position)]));
  }
  return words;
}

export class CommandLine {
  readonly #code = element("code", { id: "command-text" });

  constructor(host: HTMLElement) {
    const copy = copyButton("Copy command", () => this.#code.textContent);
    host.append(this.#code, iconOnly(copy));
  }

  show(words: readonly string[]): void {
    const parts = ["gridway", ...words].map(quote);
    if (parts.join(" ") === this.#code.textContent) return;
    this.#code.replaceChildren();
    // A flag and its value are one group, which stays on one line.
    let group: HTMLElement = this.#code;
    for (const [index, part] of parts.entries()) {
      if (part.startsWith("--")) {
        group = element("span", { class: "option" }, element("span", { class: "flag" }, part));
        this.#code.append(" ", group);
      } else {
        group.append(index === 0 ? part : ` ${part}`);
      }
    }
  }
}
