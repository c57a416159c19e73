import { UNCORRECTED } from "../shell/controls.js";
import { element } from "../shell/dom.js";

/** A box for text that is code or data. */
export function codeBox(label: string, rows: number): HTMLTextAreaElement {
  const attributes = { "aria-label": label, rows: String(rows), wrap: "off", ...UNCORRECTED };
  return element("textarea", attributes);
}
