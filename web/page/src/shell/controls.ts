// The controls that views are made of. A control reports what the user does, and shows only what
// `show` tells it, so that undo and links move it too.

import { type Child, element, icon, setChildren, uniqueId } from "./dom.js";
import { formatNumber } from "./words.js";

export interface Control<Value> {
  readonly element: HTMLElement;
  show(value: Value): void;
}

export interface Option<Value> {
  value: Value;
  label: string;
  /** In a `choice`, what stands on either side of the label. */
  before?: Child;
  after?: Child;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", { class: "section" }, element("h2", {}, title), ...children);
}

/** A section that starts closed. */
export function folded(title: string, ...children: Child[]): HTMLDetailsElement {
  const body = element("div", { class: "folded-body" }, ...children);
  return element("details", { class: "folded" }, element("summary", {}, title), body);
}

/** Small print. */
export function hint(...children: Child[]): HTMLElement {
  return element("p", { class: "hint" }, ...children);
}

/** Controls side by side, wrapping. */
export function row(...children: Child[]): HTMLElement {
  return element("div", { class: "row" }, ...children);
}

export function button(label: string, onClick: () => void, iconPath?: string): HTMLButtonElement {
  const made = element("button", { type: "button", class: "button" }, element("span", {}, label));
  if (iconPath !== undefined) made.prepend(icon(iconPath));
  made.addEventListener("click", onClick);
  return made;
}

/** Has a button show only its icon, with its name as a tooltip. */
export function iconOnly(made: HTMLButtonElement, title = made.textContent): HTMLButtonElement {
  made.classList.add("plain", "icon-only");
  made.title = title;
  return made;
}

/** One of a few values, all in sight. */
export function choice<Value>(
  label: string,
  options: readonly Option<Value>[],
  onChange: (value: Value) => void,
): Control<Value> {
  const name = uniqueId();
  const group = element("div", { class: "choice", role: "radiogroup", "aria-label": label });
  const inputs = new Map<Value, HTMLInputElement>();
  for (const option of options) {
    const input = element("input", { type: "radio", name });
    input.addEventListener("change", () => onChange(option.value));
    inputs.set(option.value, input);
    const face = element("span", {}, option.before ?? "", option.label, option.after ?? "");
    group.append(element("label", {}, input, face));
  }
  const caption = element("span", { "aria-hidden": "true" }, label);
  return {
    element: element("div", { class: "field" }, caption, group),
    show(value) {
      for (const [own, input] of inputs) input.checked = own === value;
    },
  };
}

/** One of many values, in a menu. */
export function select<Value>(
  label: string,
  options: readonly Option<Value>[],
  onChange: (value: Value) => void,
): Control<Value> {
  const id = uniqueId();
  const menu = element("select", { id });
  for (const option of options) menu.append(element("option", {}, option.label));
  menu.addEventListener("change", () => {
    const option = options[menu.selectedIndex];
    if (option !== undefined) onChange(option.value);
  });
  return {
    element: element("div", { class: "field" }, element("label", { for: id }, label), menu),
    show(value) {
      menu.selectedIndex = options.findIndex((option) => option.value === value);
    },
  };
}

export function toggle(label: string, onChange: (on: boolean) => void): Control<boolean> {
  const input = element("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return {
    element: element("label", { class: "field" }, element("span", {}, label), input),
    show(on) {
      input.checked = on;
    },
  };
}

export interface NumberRange {
  min: number;
  max: number;
  whole?: boolean;
  /** What an empty field means, such as "any". Without it, the field cannot be empty. */
  empty?: string;
}

export const ANY_NUMBER: NumberRange = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE, empty: "" };

/** A typed number. One that is out of range is refused, and an empty field is null. */
export function numberField(
  label: string,
  range: NumberRange,
  onChange: (value: number | null) => void,
): Control<number | null> {
  const input = element("input", {
    type: "number",
    min: String(range.min),
    max: String(range.max),
    step: range.whole ? "1" : "any",
    placeholder: range.empty ?? "",
  });
  input.required = range.empty === undefined;
  let shown: number | null | undefined;
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    shown = input.value === "" ? null : input.valueAsNumber;
    onChange(shown);
  });
  return {
    element: element("label", { class: "field" }, element("span", {}, label), input),
    show(value) {
      if (value === shown && input.validity.valid) return;
      shown = value;
      input.value = value === null ? "" : String(value);
    },
  };
}

/** The attributes of a field for code or data, which a phone must not correct. */
export const UNCORRECTED = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/** A line of text. An empty field is null. */
export function textField(
  label: string,
  example: string,
  onChange: (value: string | null) => void,
): Control<string | null> {
  const input = element("input", { type: "text", placeholder: example, ...UNCORRECTED });
  input.addEventListener("change", () => onChange(input.value === "" ? null : input.value));
  return {
    element: element("label", { class: "field" }, element("span", {}, label), input),
    show(value) {
      input.value = value ?? "";
    },
  };
}

export interface SliderOptions {
  label: string;
  /** The values that it stops at, rising. */
  values: readonly number[];
  /** Called at each move, as for `Store.preview`. */
  onMove: (value: number) => void;
  /** Called when it is let go, as for `Store.commit`. */
  onRelease: () => void;
}

export function slider({ label, values, onMove, onRelease }: SliderOptions): Control<number> {
  const id = uniqueId();
  const last = values.length - 1;
  const input = element("input", { id, type: "range", min: "0", max: String(last) });
  const reading = element("strong", { "aria-hidden": "true" });
  input.addEventListener("input", () => onMove(values[input.valueAsNumber] ?? 0));
  // A drag that ends where it began brings no `change`.
  for (const type of ["change", "pointerup", "blur"]) input.addEventListener(type, onRelease);
  const caption = element("label", { for: id }, label);
  return {
    element: element("div", { class: "slider" }, caption, reading, input),
    show(value) {
      const found = values.findIndex((stop) => stop >= value);
      const index = found < 0 ? last : found;
      input.value = String(index);
      input.style.setProperty("--filled", String(index / last));
      input.setAttribute("aria-valuetext", formatNumber(value));
      setChildren(reading, formatNumber(value));
    },
  };
}
