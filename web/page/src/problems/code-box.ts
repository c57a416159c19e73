import { element } from "../shell/dom.js";

/** A box for text that is code or data, which a phone must not correct. */
export function codeBox(label: string, rows: number): HTMLTextAreaElement {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", wrap: "off" };
  return element("textarea", { "aria-label": label, rows: String(rows), ...plain });
}
