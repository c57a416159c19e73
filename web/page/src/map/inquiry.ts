// Keeps the answer to a question about a map that keeps changing.

import type { Size } from "../board/scene.js";
import { button } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { messageLine } from "../shell/notices.js";
import type { Outcome } from "../worker/client.js";
import type { GridMap } from "./grid-map.js";

/** Beside its map, a question is plain JSON. */
interface AboutMap {
  map: GridMap;
}

/** Two questions are the same if their fields are. */
export class LatestAnswer<Question extends object, Answer> {
  readonly #run: (question: Question) => Promise<Outcome<Answer>>;
  readonly #onChange: () => void;
  #asked: Question | null = null;
  #last: { question: Question; outcome: Outcome<Answer> } | null = null;

  constructor(run: (question: Question) => Promise<Outcome<Answer>>, onChange: () => void) {
    this.#run = run;
    this.#onChange = onChange;
  }

  /** Whether the last question is still unanswered. */
  get pending(): boolean {
    return this.#asked !== null && this.#asked !== this.#last?.question;
  }

  /** The latest answer, which may be a moment old. */
  get latest(): { question: Question; answer: Answer; notes: string[] } | null {
    if (this.#last?.outcome.kind !== "done") return null;
    const { value, notes } = this.#last.outcome;
    return { question: this.#last.question, answer: value, notes };
  }

  /** Why there is no answer, if the library refused or the user stopped it. */
  trouble(): HTMLElement | null {
    if (this.#last === null) return null;
    const { question, outcome } = this.#last;
    if (outcome.kind === "failed") return explanation("No answer", outcome.message);
    if (outcome.kind !== "stopped") return null;
    const stopped = explanation("Stopped", "It starts again at the next change");
    stopped.append(button("Start again", () => this.ask(question)));
    return stopped;
  }

  /** Does nothing if that is what was last asked. */
  ask(question: Question): void {
    if (this.#asked !== null && this.same(question, this.#asked)) return;
    this.#asked = question;
    if (this.#last?.outcome.kind === "stopped") this.#last = null;
    this.#onChange();
    void this.#run(question).then((outcome) => {
      if (outcome.kind === "replaced") return;
      if (outcome.kind === "stopped" && question !== this.#asked) return;
      if (outcome.kind === "stopped") this.#asked = null;
      this.#last = { question, outcome };
      this.#onChange();
    });
  }

  protected same(a: Question, b: Question): boolean {
    return (Object.keys(a) as (keyof Question)[]).every((name) => a[name] === b[name]);
  }
}

export class Inquiry<Question extends AboutMap, Answer> extends LatestAnswer<Question, Answer> {
  /** The latest answer, unless it is for a map of another size. */
  answerFor({ rows, cols }: Size): Answer | null {
    if (this.latest === null) return null;
    const { map } = this.latest.question;
    return map.rows === rows && map.cols === cols ? this.latest.answer : null;
  }

  protected override same(a: Question, b: Question): boolean {
    const rest = (question: AboutMap): string => JSON.stringify({ ...question, map: null });
    return a.map === b.map && rest(a) === rest(b);
  }
}

/** What stands in the place of an answer. */
export function explanation(title: string, message: string): HTMLElement {
  const heading = element("strong", {}, title);
  return element("div", { class: "explanation" }, heading, " ", messageLine(message));
}
