// Keeps a raster's survey, and the catchment of its point, in step with the state.

import { LatestAnswer } from "../map/inquiry.js";
import type { Outcome, WorkerClient } from "../worker/client.js";
import type { Catchment, PointQuestion, RasterQuestion, Survey } from "./raster-tasks.js";
import { type FlowStore, snapRadius } from "./state.js";

export class RasterInquiry {
  readonly #worker: WorkerClient;
  readonly #store: FlowStore;
  readonly #surveys: LatestAnswer<RasterQuestion, Survey>;
  readonly #catchments: LatestAnswer<PointQuestion, Catchment | null>;
  #question: RasterQuestion | null = null;

  constructor(worker: WorkerClient, store: FlowStore, onChange: () => void) {
    this.#worker = worker;
    this.#store = store;
    this.#surveys = new LatestAnswer(
      (question) => worker.run("surveyRaster", question),
      () => {
        this.#askCatchment();
        onChange();
      },
    );
    this.#catchments = new LatestAnswer((question) => this.#findCatchment(question), onChange);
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
    const current = this.#hasPoint && latest?.question.key === this.#question?.key;
    return current ? (latest?.answer ?? null) : null;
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
      this.#question = { file, reading, key: (this.#question?.key ?? 0) + 1 };
    }
    this.#surveys.ask(this.#question);
    this.#askCatchment();
  }

  #askCatchment(): void {
    const { state } = this.#store;
    if (this.#question === null || this.survey === null || state.point === null) return;
    const { key } = this.#question;
    this.#catchments.ask({ key, point: state.point, radius: snapRadius(state) });
  }

  async #findCatchment(question: PointQuestion): Promise<Outcome<Catchment | null>> {
    const worker = this.#worker;
    const outcome = await worker.run("findCatchment", question);
    if (outcome.kind !== "done" || outcome.value !== null) return outcome;
    if (this.#question?.key !== question.key) return outcome;
    // The worker has been restarted, and must read the file again.
    const survey = await worker.run("surveyRaster", this.#question);
    return survey.kind === "done" ? worker.run("findCatchment", question) : survey;
  }
}
