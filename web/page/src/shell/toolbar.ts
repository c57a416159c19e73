// The tools above the board, of which one is in hand. The digits choose them too.

import { element, icon, uniqueId } from "./dom.js";

export const LOOK_ICON = "M6 3.5l12.5 9-5.8 1.3L9.5 20z";
export const ARROW_ICON = "M4 12h16M14 6l6 6-6 6";

export interface Tool<Name extends string> {
  name: Name;
  label: string;
  /** The data of an SVG path, as for `icon`. */
  icon: string;
  /** How to use it, in a few words. */
  hint: string;
  /** Shown in place of the hint while it is in hand. */
  options?: HTMLElement;
}

export class Toolbar<Name extends string> {
  readonly element: HTMLElement;
  readonly #tools: readonly Tool<Name>[];
  readonly #inputs = new Map<Name, HTMLInputElement>();
  readonly #aside = element("div", { class: "tool-aside" });
  #current: Name;

  constructor(tools: readonly Tool<Name>[], first: Name) {
    this.#tools = tools;
    this.#current = first;
    const group = element("div", { class: "tool-list", role: "radiogroup", "aria-label": "Tool" });
    const name = uniqueId();
    for (const [index, tool] of tools.entries()) {
      const key = String(index + 1);
      const input = element("input", { type: "radio", name, "aria-keyshortcuts": key });
      input.addEventListener("change", () => this.choose(tool.name));
      this.#inputs.set(tool.name, input);
      const face = element("span", {}, icon(tool.icon), tool.label);
      group.append(
        element("label", { class: "tool", title: `${tool.hint} (${key})` }, input, face),
      );
    }
    this.element = element("div", { class: "toolbar" }, group, this.#aside);
    this.choose(first);
  }

  get current(): Name {
    return this.#current;
  }

  choose(name: Name): void {
    const tool = this.#tools.find((each) => each.name === name);
    const input = this.#inputs.get(name);
    if (tool === undefined || input === undefined || input.disabled) return;
    this.#current = name;
    input.checked = true;
    this.#aside.replaceChildren(tool.options ?? element("p", { class: "hint" }, tool.hint));
  }

  /** If the tool in hand is disabled, the first takes its place. */
  enable(name: Name, enabled: boolean): void {
    const input = this.#inputs.get(name);
    if (input !== undefined) input.disabled = !enabled;
    const [first] = this.#tools;
    if (!enabled && name === this.#current && first !== undefined) this.choose(first.name);
  }

  /** For `View.shortcut`. */
  shortcut(key: string): boolean {
    const tool = /^[1-9]$/.test(key) ? this.#tools[Number(key) - 1] : undefined;
    if (tool !== undefined) this.choose(tool.name);
    return tool !== undefined;
  }
}
