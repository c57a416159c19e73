// Arrows that the user turns, and where they lead.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import type { Size, Spot, Stroke } from "../board/scene.js";
import { emptyMap, type GridMap, isOnMap, kindAt, resized, toRows } from "../map/grid-map.js";
import { Inquiry } from "../map/inquiry.js";
import { MOVES } from "../map/rule-controls.js";
import { arrowStroke, paintStroke } from "../map/strokes.js";
import { button, choice, hint, numberField, row, section } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { paintingKeys } from "../shell/keys.js";
import { figures, tipCard } from "../shell/readout.js";
import type { SavedFile } from "../shell/save.js";
import { ARROW_ICON, LOOK_ICON, type Tool, Toolbar } from "../shell/toolbar.js";
import type { Shell } from "../shell/view.js";
import { ArrowDrawing } from "./arrow-drawing.js";
import { describeArrow, fateLines, fateTable, totalFigures } from "./arrow-words.js";
import { randomArrows } from "./examples.js";
import type { Mode } from "./mode.js";
import { type FlowStore, LONGEST_ARROW_SIDE, NO_DATA, PIT } from "./state.js";
import type { ArrowsAnswer } from "./tasks.js";

const FILE_NAME = "arrows.txt";
const SIDES = { min: 1, max: LONGEST_ARROW_SIDE, whole: true };

const TOOLS: readonly Tool<"look" | "arrow" | "pit" | "no-data">[] = [
  {
    name: "look",
    label: "Look",
    icon: LOOK_ICON,
    hint: "Point at a cell to follow its path. Drag to pan.",
  },
  {
    name: "arrow",
    label: "Arrow",
    icon: ARROW_ICON,
    hint: "Click an arrow to turn it, or drag to lay a path.",
  },
  {
    name: "pit",
    label: "Pit",
    icon: "M12 7a5 5 0 100 10 5 5 0 000-10z",
    hint: "A path ends when it reaches a pit.",
  },
  {
    name: "no-data",
    label: "No data",
    icon: "M5 5h14v14H5zM5 19L19 5",
    hint: "Drag to cut cells out of the grid.",
  },
];

export class ArrowMode implements Mode {
  readonly tools: HTMLElement;
  readonly headline: HTMLElement;
  readonly panel: HTMLElement;
  readonly keys = paintingKeys(TOOLS.length, ["Del", "Make a pit"]);
  readonly #shell: Shell;
  readonly #store: FlowStore;
  readonly #toolbar = new Toolbar(TOOLS, "arrow");
  readonly #drawing = new ArrowDrawing();
  readonly #inquiry: Inquiry<{ map: GridMap }, ArrowsAnswer>;
  readonly #moves = choice("Arrows turn", MOVES, (moves) => this.#store.set({ moves }));
  readonly #rows = numberField("Rows", SIDES, (rows) => this.#resize({ rows }));
  readonly #cols = numberField("Columns", SIDES, (cols) => this.#resize({ cols }));
  #pointed: Cell | null = null;

  constructor(shell: Shell, store: FlowStore) {
    this.#shell = shell;
    this.#store = store;
    this.#inquiry = new Inquiry(
      (question) => shell.worker.run("followArrows", question),
      () => this.#showAnswer(),
    );
    this.tools = this.#toolbar.element;
    this.headline = element("div", { class: "result stack" });
    const random = button("Random arrows", () => {
      const { map, moves } = store.state;
      store.set({ map: randomArrows(map, moves, Math.random() * 2 ** 32) });
    });
    const pits = button("All pits", () => store.set({ map: emptyMap(store.state.map) }));
    this.panel = section(
      "Grid",
      this.#moves.element,
      this.#rows.element,
      this.#cols.element,
      hint("Start again at this size, with:"),
      row(random, pits),
    );
  }

  update(): void {
    const { map, moves } = this.#store.state;
    this.#moves.show(moves);
    this.#rows.show(map.rows);
    this.#cols.show(map.cols);
    this.#inquiry.ask({ map });
    this.#showAnswer();
  }

  shortcut(key: string): boolean {
    return this.#toolbar.shortcut(key);
  }

  gridFile(): SavedFile {
    return { name: FILE_NAME, content: `${toRows(this.#store.state.map).join("\n")}\n` };
  }

  command(): string[] {
    return ["flow", FILE_NAME, "--encoding", "letters", "--list-loops"];
  }

  size(): Size {
    return this.#store.state.map;
  }

  draw(frame: Frame): void {
    const { map } = this.#store.state;
    this.#drawing.draw(frame, map, this.#inquiry.answerFor(map), this.#pointed);
  }

  press({ cell }: Spot): Stroke | null {
    const tool = this.#toolbar.current;
    if (tool === "look") return null;
    if (tool === "arrow") return arrowStroke(this.#store, cell);
    return paintStroke(this.#store, cell, tool === "pit" ? PIT : NO_DATA);
  }

  cursor(): string {
    return this.#toolbar.current === "look" ? "grab" : "crosshair";
  }

  key(key: string, cell: Cell): boolean {
    if (key !== "delete" && key !== "backspace") return false;
    paintStroke(this.#store, cell, PIT).end();
    return true;
  }

  point(cell: Cell | null): void {
    this.#pointed = cell;
    this.#showTip();
  }

  describe(cell: Cell): string {
    return describeArrow(kindAt(this.#store.state.map, cell));
  }

  #resize(change: { rows?: number | null; cols?: number | null }): void {
    const { map } = this.#store.state;
    const size = { rows: change.rows ?? map.rows, cols: change.cols ?? map.cols };
    this.#store.set({ map: resized(map, size) });
  }

  #showAnswer(): void {
    // An answer may arrive after a file has taken the arrows' place.
    if (!this.headline.isConnected) return;
    const totals = this.#inquiry.answerFor(this.#store.state.map)?.totals;
    const trouble = this.#inquiry.trouble();
    if (trouble !== null) this.headline.replaceChildren(trouble);
    else if (totals === undefined) this.headline.replaceChildren(figures(["…", "cells"]));
    else this.headline.replaceChildren(totalFigures(totals), fateTable(totals));
    this.headline.ariaBusy = String(this.#inquiry.pending);
    if (!this.#inquiry.pending) this.#shell.announce(this.headline.textContent);
    this.#showTip();
  }

  #showTip(): void {
    const { board } = this.#shell;
    const { map } = this.#store.state;
    const cell = this.#pointed;
    board.redraw();
    if (cell === null || !isOnMap(map, cell)) return;
    const answer = this.#inquiry.answerFor(map);
    const lines = answer === null ? [] : fateLines(answer, cell);
    board.showTip(lines.length === 0 ? null : tipCard(cell, this.describe(cell), lines));
  }
}
