// The controls for how a raster's values are read, and what is known of its file.

import {
  ANY_NUMBER,
  button,
  choice,
  hint,
  numberField,
  row,
  section,
  select,
  textField,
  toggle,
} from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { save } from "../shell/save.js";
import { sentence } from "../shell/words.js";
import {
  ENCODINGS,
  type FlowStore,
  LONGEST_ENCODING,
  type RasterFile,
  type Reading,
} from "./state.js";

const VALUES = [
  { value: false, label: "Directions" },
  { value: true, label: "Heights" },
];
/** A table of the user's own starts as this, and stands for them all in the menu. */
const FIRST_OWN_CODES = "1,2,3,4,5,6,7,8";
const TABLES = [
  { value: null, label: "Work it out" },
  ...ENCODINGS.map((value) => ({ value, label: value })),
  { value: FIRST_OWN_CODES, label: "My own codes" },
];
const NORTHS = [
  { value: null, label: "Work it out" },
  { value: "top", label: "The row above" },
  { value: "map", label: "Where y grows" },
] as const;

const NODATA = { ...ANY_NUMBER, empty: "auto" };

export class RasterControls {
  readonly element: HTMLElement;
  readonly #store: FlowStore;
  readonly #values = choice("The values are", VALUES, (dem) => this.#set({ dem }));
  readonly #table = select("Table of codes", TABLES, (encoding) => this.#set({ encoding }));
  readonly #codes = textField("E, SE, S … NE, pit", FIRST_OWN_CODES, (text) =>
    this.#setCodes(text),
  );
  readonly #north = select("North is", NORTHS, (north) => this.#set({ north }));
  readonly #nodata = numberField("No-data value", NODATA, (nodata) => this.#set({ nodata }));
  readonly #snap = toggle("Snap a click to the stream", (snap) => this.#store.set({ snap }));
  readonly #notes = element("div", { class: "raster-notes" });
  readonly #companions = row();
  #file: RasterFile | null = null;
  #encoding: string | null = null;

  constructor(store: FlowStore) {
    this.#store = store;
    this.#codes.element.classList.add("codes");
    this.element = section(
      "Raster",
      this.#values.element,
      this.#table.element,
      this.#codes.element,
      this.#north.element,
      this.#nodata.element,
      this.#snap.element,
      this.#notes,
      this.#companions,
    );
  }

  /** Only on a `southUp` raster can north be in doubt. */
  show(southUp: boolean, notes: readonly string[]): void {
    const { file, reading, snap } = this.#store.state;
    const { dem, encoding, north, nodata } = reading;
    const ownCodes = encoding !== null && !ENCODINGS.includes(encoding);
    this.#values.show(dem);
    this.#table.show(ownCodes ? FIRST_OWN_CODES : encoding);
    this.#table.element.hidden = dem;
    this.#codes.element.hidden = dem || !ownCodes;
    this.#north.show(north);
    this.#north.element.hidden = dem || (north === null && !southUp);
    this.#nodata.show(nodata);
    this.#snap.show(snap);
    this.#notes.replaceChildren(...notes.map((note) => hint(sentence(note))));
    // These are left alone unless they change, as the user may be typing or have the focus there.
    if (encoding !== this.#encoding) this.#codes.show(encoding);
    if (file !== this.#file && file !== null) {
      this.#companions.replaceChildren(...companionButtons(file));
    }
    this.#encoding = encoding;
    this.#file = file;
  }

  #set(change: Partial<Reading>): void {
    this.#store.set({ reading: { ...this.#store.state.reading, ...change } });
  }

  #setCodes(text: string | null): void {
    const codes = text?.trim().replace(/[\s,]+/g, ",") ?? "";
    this.#set({ encoding: codes.slice(0, LONGEST_ENCODING) || null });
  }
}

/** The command needs these beside the grid, and whoever was sent a link has none of them. */
function companionButtons({ name, files }: RasterFile): HTMLElement[] {
  const others = Object.keys(files).filter((other) => other !== name[0]);
  return others.map((other) => {
    return button(`Save ${other}`, () => save({ name: other, content: files[other] }));
  });
}
