// Keeps a raster's survey, and the catchment of its point, in step with the state.

import { LatestAnswer } from "../map/inquiry.js";
import type { WorkerClient } from "../worker/client.js";
import type { Catchment, PointQuestion, RasterQuestion, Survey } from "./raster-tasks.js";
import { type FlowStore, snapRadius } from "./state.js";

export class RasterInquiry {
  readonly #store: FlowStore;
  readonly #surveys: LatestAnswer<RasterQuestion, Survey>;
  readonly #catchments: LatestAnswer<PointQuestion, Catchment>;
  #question: RasterQuestion | null = null;

  constructor(worker: WorkerClient, store: FlowStore, onChange: () => void) {
    this.#store = store;
    this.#surveys = new LatestAnswer(
      (question) => worker.run("surveyRaster", question),
      () => {
        this.#askCatchment();
        onChange();
      },
    );
    this.#catchments = new LatestAnswer(
      (question) => worker.run("findCatchment", question),
      onChange,
    );
  }

  /** Of the file as it is now read. */
  get survey(): Survey | null {
    const { latest } = this.#surveys;
    return latest?.question === this.#question ? latest.answer : null;
  }

  /** Of this file under any reading, so that the board keeps its zoom while another is tried. */
  get lastSurvey(): Survey | null {
    const { latest } = this.#surveys;
    return latest?.question.file === this.#store.state.file ? latest.answer : null;
  }

  /** While a click is being answered, it is that of the click before. */
  get catchment(): Catchment | null {
    const { latest } = this.#catchments;
    if (latest === null || !this.#hasPoint) return null;
    return latest.question.directions === this.survey?.directions ? latest.answer : null;
  }

  get pending(): boolean {
    return this.#surveys.pending || (this.#hasPoint && this.#catchments.pending);
  }

  get notes(): string[] {
    const ofSurvey = this.survey && this.#surveys.latest?.notes;
    const ofCatchment = this.catchment && this.#catchments.latest?.notes;
    return [...new Set([...(ofSurvey ?? []), ...(ofCatchment ?? [])])];
  }

  get #hasPoint(): boolean {
    return this.survey !== null && this.#store.state.point !== null;
  }

  trouble(): HTMLElement | null {
    if (this.pending) return null;
    return this.#hasPoint ? this.#catchments.trouble() : this.#surveys.trouble();
  }

  ask(): void {
    const { file, reading } = this.#store.state;
    if (file === null) return;
    if (this.#question?.file !== file || this.#question.reading !== reading) {
      this.#question = { file, reading };
    }
    this.#surveys.ask(this.#question);
    this.#askCatchment();
  }

  #askCatchment(): void {
    const { state } = this.#store;
    if (this.survey === null || state.point === null) return;
    const { directions } = this.survey;
    this.#catchments.ask({ directions, point: state.point, radius: snapRadius(state) });
  }
}
