// A file of directions or heights: its rivers, and the catchment of a point.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import type { Size } from "../board/scene.js";
import { kindAt } from "../map/grid-map.js";
import { optionWords } from "../shell/command.js";
import { hint } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { titleOf } from "../shell/files.js";
import type { Keys } from "../shell/keys.js";
import { figures, tipCard } from "../shell/readout.js";
import type { SavedFile } from "../shell/save.js";
import type { Shell } from "../shell/view.js";
import { describeArrow } from "./arrow-words.js";
import type { Mode } from "./mode.js";
import { RasterControls } from "./raster-controls.js";
import { drawCaption, RasterDrawing } from "./raster-drawing.js";
import { RasterInquiry } from "./raster-inquiry.js";
import { catchmentAnswer, surveyAnswer, surveySummary, upstreamLines } from "./raster-words.js";
import {
  type FlowStore,
  MOST_SNAP,
  pointOptions,
  type RasterFile,
  readingOptions,
  snapRadius,
} from "./state.js";

/** A click may move this far on the screen to reach a stream. */
const SNAP_PIXELS = 9;
/** What the board shows until a file has been read. */
const BLANK = { rows: 200, cols: 300 };
const KEYS: Keys = {
  anywhere: [],
  onGrid: [
    ["Space", "Pick a catchment"],
    ["Del", "Clear the catchment"],
  ],
  summary: "Space picks a catchment, and Delete clears it.",
};

export class RasterMode implements Mode {
  readonly tools: HTMLElement;
  readonly headline = element("div", { class: "result stack" });
  readonly panel: HTMLElement;
  readonly keys = KEYS;
  readonly #shell: Shell;
  readonly #store: FlowStore;
  readonly #inquiry: RasterInquiry;
  readonly #controls: RasterControls;
  readonly #drawing = new RasterDrawing();
  readonly #name = element("b");
  #pointed: Cell | null = null;

  constructor(shell: Shell, store: FlowStore) {
    this.#shell = shell;
    this.#store = store;
    this.#inquiry = new RasterInquiry(shell.worker, store, () => this.#showAnswer());
    this.#controls = new RasterControls(store);
    const advice = hint("Click a river for its catchment. Drag to pan.");
    this.tools = element("div", { class: "toolbar file-bar" }, this.#name, advice);
    this.panel = this.#controls.element;
  }

  update(): void {
    this.#name.textContent = titleOf(this.#file);
    this.#inquiry.ask();
    this.#showAnswer();
  }

  gridFile(): SavedFile {
    const [name] = this.#file.name;
    return { name, content: this.#file.files[name] };
  }

  command(): string[] {
    const { state } = this.#store;
    const options = readingOptions(state.reading);
    if (state.point !== null) Object.assign(options, pointOptions(state.point, snapRadius(state)));
    if (this.#inquiry.catchment?.trace.upstream_km2 !== undefined) options.metric = true;
    const paths = this.#file.name.map((name) => (name.startsWith("-") ? `./${name}` : name));
    return ["flow", ...paths, ...optionWords(options)];
  }

  size(): Size {
    return this.#inquiry.lastSurvey?.map ?? BLANK;
  }

  draw(frame: Frame): void {
    const { survey, catchment, pending } = this.#inquiry;
    if (survey !== null) this.#drawing.draw(frame, survey, catchment);
    else
      drawCaption(frame, pending ? "Finding the rivers…" : "No rivers yet. The answer says why.");
  }

  press(): null {
    return null;
  }

  tap(point: Cell): void {
    if (this.#inquiry.survey === null) return;
    const radius = Math.floor(SNAP_PIXELS / this.#shell.board.camera.placement.cell);
    this.#store.set({ point, radius: Math.min(MOST_SNAP, radius) });
  }

  key(key: string): boolean {
    if (key !== "delete" && key !== "backspace") return false;
    if (this.#store.state.point !== null) this.#store.set({ point: null });
    return true;
  }

  point(cell: Cell | null): void {
    this.#pointed = cell;
    this.#showTip();
  }

  describe(cell: Cell): string {
    const { survey } = this.#inquiry;
    return survey === null ? "unknown" : describeArrow(kindAt(survey.map, cell));
  }

  /** The view turns to this mode only while there is one. */
  get #file(): RasterFile {
    return this.#store.state.file as RasterFile;
  }

  #showAnswer(): void {
    // An answer may arrive after arrows have taken the file's place.
    if (!this.headline.isConnected) return;
    const { survey, pending, notes } = this.#inquiry;
    this.headline.replaceChildren(...this.#answer());
    this.headline.ariaBusy = String(pending);
    if (!pending) this.#shell.announce(this.headline.textContent);
    const summary = survey === null ? [] : [surveySummary(survey)];
    this.#controls.show(survey?.southUp ?? false, [...summary, ...notes]);
    this.#shell.showCommand();
    this.#shell.board.redraw();
    this.#showTip();
  }

  #answer(): HTMLElement[] {
    const { survey, catchment } = this.#inquiry;
    const trouble = this.#inquiry.trouble();
    if (trouble !== null) return [trouble];
    if (survey === null) return [figures(["…", "cells"])];
    return catchment === null ? surveyAnswer(survey) : catchmentAnswer(catchment.trace);
  }

  #showTip(): void {
    const cell = this.#pointed;
    if (cell === null) return;
    const { survey } = this.#inquiry;
    const lines = survey === null ? [] : upstreamLines(survey, cell);
    this.#shell.board.showTip(
      lines.length === 0 ? null : tipCard(cell, this.describe(cell), lines),
    );
  }
}
