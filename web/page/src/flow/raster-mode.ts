// A file of directions or heights: its rivers, and the catchment of a point.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import type { Size } from "../board/scene.js";
import { indexOf, kindAt } from "../map/grid-map.js";
import { LatestAnswer } from "../map/inquiry.js";
import { optionWords } from "../shell/command.js";
import { button, choice, hint, row, section, select, toggle } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { save, type SavedFile } from "../shell/save.js";
import type { Shell } from "../shell/view.js";
import { counted, formatNumber, sentence } from "../shell/words.js";
import type { Outcome } from "../worker/client.js";
import type { Mode } from "./mode.js";
import { END_WORDS, endAt, ENDS, isOnMap } from "./paths.js";
import { RasterDrawing } from "./raster-drawing.js";
import {
  ENCODINGS,
  type FlowStore,
  MOST_SNAP,
  pointOptions,
  type RasterFile,
  type Reading,
  readingOptions,
  snapRadius,
} from "./state.js";
import {
  catchmentFigures,
  catchmentKey,
  describeArrow,
  figures,
  key,
  tipCard,
  totalFigures,
} from "./summary.js";
import type { Catchment, PointQuestion, RasterQuestion, Survey } from "./tasks.js";

/** A click may move this far on the screen to reach a stream. */
const SNAP_PIXELS = 9;
/** What the board shows until a file has been read. */
const BLANK = { rows: 200, cols: 300 };

const VALUES = [
  { value: false, label: "Directions" },
  { value: true, label: "Heights" },
];
const TABLES = [
  { value: null, label: "Work it out" },
  ...ENCODINGS.map((value) => ({ value, label: value })),
];
const NORTHS = [
  { value: null, label: "Work it out" },
  { value: "top", label: "The row above" },
  { value: "map", label: "Where y grows" },
] as const;

export class RasterMode implements Mode {
  readonly tools: HTMLElement;
  readonly headline = element("div", { class: "result stack" });
  readonly panel: HTMLElement;
  readonly #shell: Shell;
  readonly #store: FlowStore;
  readonly #drawing = new RasterDrawing();
  readonly #surveys: LatestAnswer<RasterQuestion, Survey>;
  readonly #catchments: LatestAnswer<PointQuestion, Catchment | null>;
  readonly #name = element("b");
  readonly #about = element("div", { class: "about" });
  readonly #companions = row();
  readonly #snap = toggle("Snap to the stream", (snap) => this.#store.set({ snap }));
  readonly #values = choice("The values are", VALUES, (dem) => this.#store.set({ dem }));
  readonly #table = select<Reading["encoding"]>("Table of codes", TABLES, (encoding) => {
    this.#store.set({ encoding });
  });
  readonly #north = select<Reading["north"]>("North is", NORTHS, (north) => {
    this.#store.set({ north });
  });
  #question: RasterQuestion | null = null;
  #pointed: Cell | null = null;

  constructor(shell: Shell, store: FlowStore) {
    this.#shell = shell;
    this.#store = store;
    this.#surveys = new LatestAnswer(
      (question) => shell.worker.run("surveyRaster", question),
      () => {
        this.#askCatchment();
        this.#showAnswer();
      },
    );
    this.#catchments = new LatestAnswer(
      (question) => this.#findCatchment(question),
      () => this.#showAnswer(),
    );
    const advice = hint("Click a river for its catchment. Drag to pan.");
    this.tools = element("div", { class: "toolbar file-bar" }, this.#name, advice);
    this.panel = section(
      "Raster",
      this.#values.element,
      this.#table.element,
      this.#north.element,
      this.#snap.element,
      this.#about,
      this.#companions,
    );
  }

  update(): void {
    const { dem, encoding, north, snap } = this.#store.state;
    const file = this.#file;
    const old = this.#question;
    const same = old?.file === file && old.dem === dem;
    let question = old;
    if (question === null || !same || old.encoding !== encoding || old.north !== north) {
      question = { file, dem, encoding, north, key: (old?.key ?? 0) + 1 };
    }
    this.#question = question;
    this.#name.textContent = file.name;
    this.#values.show(dem);
    this.#table.show(encoding);
    this.#table.element.hidden = dem;
    this.#north.show(north);
    this.#snap.show(snap);
    if (old?.file !== file) this.#companions.replaceChildren(...companionButtons(file));
    this.#surveys.ask(question);
    this.#askCatchment();
    this.#showAnswer();
  }

  gridFile(): SavedFile {
    const { name, files } = this.#file;
    return { name, content: files[name] };
  }

  command(): string[] {
    const { state } = this.#store;
    const { name } = this.#file;
    const metric = this.#survey?.metric ?? false;
    const point = state.point && pointOptions(state.point, snapRadius(state), metric);
    const path = name.startsWith("-") ? `./${name}` : name;
    return ["flow", path, ...optionWords({ ...readingOptions(state), ...point })];
  }

  size(): Size {
    const latest = this.#surveys.latest;
    return latest?.question.file === this.#file ? latest.answer.map : BLANK;
  }

  draw(frame: Frame): void {
    if (this.#survey !== null) this.#drawing.draw(frame, this.#survey, this.#catchment);
  }

  press(): null {
    return null;
  }

  tap(point: Cell): void {
    if (this.#survey === null) return;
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
    return this.#survey === null ? "unknown" : describeArrow(kindAt(this.#survey.map, cell));
  }

  get #file(): RasterFile {
    return this.#store.state.file as RasterFile;
  }

  get #survey(): Survey | null {
    const latest = this.#surveys.latest;
    return latest?.question === this.#question ? latest.answer : null;
  }

  get #catchment(): Catchment | null {
    const latest = this.#catchments.latest;
    if (this.#store.state.point === null || latest === null) return null;
    return latest.question.key === this.#question?.key ? latest.answer : null;
  }

  #askCatchment(): void {
    const { state } = this.#store;
    if (this.#question === null || this.#survey === null || state.point === null) return;
    const { key } = this.#question;
    this.#catchments.ask({ key, point: state.point, radius: snapRadius(state) });
  }

  async #findCatchment(question: PointQuestion): Promise<Outcome<Catchment | null>> {
    const { worker } = this.#shell;
    const outcome = await worker.run("findCatchment", question);
    if (outcome.kind !== "done" || outcome.value !== null) return outcome;
    if (this.#question?.key !== question.key) return outcome;
    // The worker has been restarted, and must read the file again.
    const survey = await worker.run("surveyRaster", this.#question);
    return survey.kind === "done" ? worker.run("findCatchment", question) : survey;
  }

  #showAnswer(): void {
    const { file, dem, north, point } = this.#store.state;
    if (file === null) return;
    const survey = this.#survey;
    const clicked = survey !== null && point !== null;
    const pending = this.#surveys.pending || (clicked && this.#catchments.pending);
    this.headline.replaceChildren(...this.#answerParts(clicked, pending));
    this.headline.ariaBusy = String(pending);
    if (!pending) this.#shell.announce(this.headline.textContent);
    this.#north.element.hidden = dem || (north === null && survey?.southUp !== true);
    const notes = survey === null ? [] : [summary(survey), ...(this.#surveys.latest?.notes ?? [])];
    this.#about.replaceChildren(...notes.map((note) => hint(sentence(note))));
    this.#shell.showCommand();
    this.#shell.board.redraw();
    this.#showTip();
  }

  #answerParts(clicked: boolean, pending: boolean): HTMLElement[] {
    const trouble = this.#surveys.trouble() ?? (clicked ? this.#catchments.trouble() : null);
    if (trouble !== null && !pending) return [trouble];
    if (this.#survey === null) return [figures(["…", "cells"])];
    const catchment = this.#catchment;
    if (catchment !== null) return [catchmentFigures(catchment), catchmentKey(catchment)];
    const { totals } = this.#survey;
    const legend: [string, string][] = [["river", "Click a river for all that drains to it."]];
    if (totals.loops > 0) legend.push(["looping", "These cells end in a loop."]);
    return [totalFigures(totals), key(...legend)];
  }

  #showTip(): void {
    const cell = this.#pointed;
    const survey = this.#survey;
    if (cell === null) return;
    const end = survey !== null && isOnMap(survey.map, cell) ? endAt(survey, cell) : undefined;
    if (survey === null || end === undefined) {
      this.#shell.board.showTip(null);
      return;
    }
    const cells = counted(survey.upstream[indexOf(survey.map, cell)], "cell");
    const lines = [
      element("p", {}, element("b", {}, cells), " upstream"),
      element("p", {}, `Ends ${END_WORDS[end]}`),
    ];
    this.#shell.board.showTip(tipCard(cell, this.describe(cell), lines));
  }
}

function summary({ map, totals }: Survey): string {
  const ends = ENDS.filter((end) => totals.ends[end] > 0).map((end) => {
    return `${formatNumber(totals.ends[end])} end ${END_WORDS[end]}`;
  });
  return `${map.rows} × ${map.cols} cells${ends.length > 0 ? ": " : ""}${ends.join(", ")}`;
}

/** The command needs these beside the grid, and whoever was sent a link has none of them. */
function companionButtons({ name, files }: RasterFile): HTMLElement[] {
  const others = Object.keys(files).filter((other) => other !== name);
  return others.map((other) => {
    return button(`Save ${other}`, () => save({ name: other, content: files[other] }));
  });
}
