// The help on the keys of the view that is shown.

import { hint } from "./controls.js";
import { byId, element } from "./dom.js";

/** The keys are parted by spaces. */
export type Binding = readonly [keys: string, action: string];

/** A view's own keys. Those that every view has are added here. */
export interface Keys {
  anywhere: readonly Binding[];
  onGrid: readonly Binding[];
  /** What the keys do on the grid, beside moving the cursor, in a sentence or three. */
  summary: string;
}

const ANYWHERE: readonly Binding[] = [
  ["Ctrl Z", "Undo; with Shift, redo"],
  ["Ctrl V", "Open a copied grid"],
];
const MOVES: readonly Binding[] = [
  ["← ↑ → ↓", "Move"],
  ["PgUp PgDn", "Move ten rows"],
  ["Home End", "Move ten columns"],
];
const ZOOM: Binding = ["+ − 0", "Zoom in, out, to fit"];

/** For a view that paints with so many tools. */
export function paintingKeys(tools: number, ...own: Binding[]): Keys {
  return {
    anywhere: [[`1–${tools}`, "Choose a tool"]],
    onGrid: [["Space", "Click"], ["Shift", "With arrows, drag"], ["Esc", "Give up a drag"], ...own],
    summary: "Space clicks. Shift with arrows drags. Digits choose a tool.",
  };
}

let shown: Keys | null = null;

export function showKeys(keys: Keys): void {
  // This is called at every move of a drag.
  if (keys === shown) return;
  shown = keys;
  const { anywhere, onGrid, summary } = keys;
  byId("board-keys").textContent = `Arrows move the cursor. ${summary}`;
  byId("keys").replaceChildren(
    list([...anywhere, ...ANYWHERE]),
    hint("Tab to the grid, or click on it, and then:"),
    list([...MOVES, ...onGrid, ZOOM]),
  );
}

function list(bindings: readonly Binding[]): HTMLElement {
  const made = element("dl", { class: "keys" });
  for (const [keys, action] of bindings) {
    const caps = keys.split(" ").flatMap((key) => [element("kbd", {}, key), " "]);
    made.append(element("dt", {}, ...caps), element("dd", {}, action));
  }
  return made;
}
