// Opens a file in Route or Count, and reads it again when the user says how. The rules stay.

import {
  ANY_NUMBER,
  type Control,
  folded,
  hint,
  numberField,
  select,
  textField,
} from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { type GridFiles, titleOf } from "../shell/files.js";
import type { Shell } from "../shell/view.js";
import { openCorners } from "./grid-map.js";
import type { MapStore } from "./state.js";
import type { OpenedMap, Reading } from "./tasks.js";

const NUMBERS = [
  { value: null, label: "Work it out" },
  { value: false, label: "A plain map" },
  { value: true, label: "Costs" },
];
const HEADERS = [
  { value: null, label: "Work it out" },
  { value: true, label: "A header" },
  { value: false, label: "A row" },
];
const UNKNOWNS = [
  { value: null, label: "Walls" },
  { value: "open", label: "Open" },
] as const;

type Setter<Key extends keyof Reading> = (value: Required<Reading>[Key] | null) => void;

export class FileControls {
  readonly element: HTMLDetailsElement;
  readonly #store: MapStore;
  readonly #shell: Shell;
  readonly #fileName = hint();
  readonly #controls = new Map<keyof Reading, Pick<Control<null>, "show">>();
  #files: GridFiles | null = null;
  #reading: Reading = {};

  constructor(store: MapStore, shell: Shell) {
    this.#store = store;
    this.#shell = shell;
    this.element = folded(
      "How the file is read",
      this.#fileName,
      this.#option("weighted", (set) => select("Numbers are", NUMBERS, set)),
      this.#option("classCosts", (set) => textField("Classes cost", "11=50,90=inf", set)),
      this.#option("nodata", (set) => numberField("No data is", ANY_NUMBER, set)),
      this.#option("wall", (set) => textField("Wall symbols", "", set)),
      this.#option("open", (set) => textField("Open symbols", "", set)),
      this.#option("straight", (set) => textField("No-turn symbols", "", set)),
      this.#option("header", (set) => select("First line is", HEADERS, set)),
      this.#option("unknown", (set) => select("Unknown ROS cells", UNKNOWNS, set)),
    );
    this.element.classList.add("reading");
    this.element.hidden = true;
  }

  open(files: GridFiles): Promise<void> {
    this.#files = files;
    this.#reading = {};
    for (const control of this.#controls.values()) control.show(null);
    this.#fileName.textContent = `A change here opens ${titleOf(files)} anew.`;
    this.element.hidden = false;
    this.element.open = false;
    return this.#read();
  }

  /** Lets go of the file, when another map takes its place. */
  close(): void {
    this.#files = null;
    this.element.hidden = true;
  }

  /** A control that also shows its option's name, since the library's messages use that. */
  #option<Key extends keyof Reading>(
    key: Key,
    make: (set: Setter<Key>) => Control<Required<Reading>[Key] | null>,
  ): HTMLElement {
    const control = make((value) => {
      this.#reading = { ...this.#reading, [key]: value ?? undefined };
      void this.#read();
    });
    control.element.firstElementChild?.append(" ", element("code", {}, key));
    this.#controls.set(key, control);
    return control.element;
  }

  async #read(): Promise<void> {
    if (this.#files === null) return;
    const { notices, worker } = this.#shell;
    const outcome = await worker.run("openMap", { files: this.#files, reading: this.#reading });
    if (outcome.kind === "failed") {
      notices.error(outcome.message);
      this.#unfoldFor([outcome.message]);
    } else if (outcome.kind === "done") {
      this.#place(outcome.value);
      notices.notes(outcome.notes);
      this.#unfoldFor(outcome.notes);
    }
  }

  #place({ map, starts, goals }: OpenedMap): void {
    const corners = openCorners(map);
    const start = starts.at(0) ?? corners.start;
    const goal = goals.at(0) ?? corners.goal;
    this.#store.set({ map, start, goal, stops: [] });
    this.#shell.board.fit();
  }

  /** Brings the controls into sight if a message names one of them. */
  #unfoldFor(messages: readonly string[]): void {
    for (const key of this.#controls.keys()) {
      if (messages.some((message) => message.includes(`\`${key}`))) this.element.open = true;
    }
  }
}
