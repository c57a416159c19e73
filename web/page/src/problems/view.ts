// The Problems view: an input's answer with its working, and the input that breaks a solution.

import type { Cell } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import type { Scene, Size } from "../board/scene.js";
import { isOnMap } from "../map/grid-map.js";
import { explanation, LatestAnswer } from "../map/inquiry.js";
import { button, hint, row, section } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import type { Fields } from "../shell/fields.js";
import type { GridFiles } from "../shell/files.js";
import type { Keys } from "../shell/keys.js";
import { figures, tipCard } from "../shell/readout.js";
import type { SavedFile } from "../shell/save.js";
import { Store } from "../shell/store.js";
import type { Shell, View } from "../shell/view.js";
import { sentence } from "../shell/words.js";
import { codeBox } from "./code-box.js";
import { WorkingDrawing } from "./drawing.js";
import { splitInput } from "./input-text.js";
import { ROOMY_CELL } from "./numbers.js";
import { textOf } from "./opened.js";
import { problemPicker } from "./picker.js";
import { PROBLEM_IDS, type ProblemId, PROBLEMS } from "./problems.js";
import { SolutionBox } from "./solution/box.js";
import type { Failure } from "./solution/verdict.js";
import type { InputQuestion, InputRequest, Solved } from "./tasks.js";
import { cellLines, describeCell, workingKey } from "./words.js";

const FILE_NAME = "input.txt";
const MOST_LINKED_CHARACTERS = 1 << 20;
const BLANK = { rows: 5, cols: 5 };
const GENERATED = [
  { kind: "random", label: "Random" },
  { kind: "tricky", label: "Tricky" },
  { kind: "largest", label: "Largest" },
] as const;
const KEYS: Keys = {
  anywhere: [
    ["1–3", "Choose a problem"],
    ["Ctrl Enter", "In the solution's box, check it"],
  ],
  onGrid: [],
  summary: "Digits choose a problem.",
};

/** The problem that is shown, and the input of each. */
type State = { readonly problem: ProblemId } & Readonly<Record<ProblemId, string>>;

export class ProblemsView implements View {
  readonly id = "problems";
  readonly title = "Three problems";
  readonly history = new Store<State>(
    {
      problem: "racetrack",
      pedestrian: PROBLEMS.pedestrian.example,
      racetrack: PROBLEMS.racetrack.example,
      "maze-escape": PROBLEMS["maze-escape"].example,
    },
    (state) => state[state.problem].length,
  );
  readonly tools: HTMLElement;
  readonly headline: HTMLElement;
  readonly panel: HTMLElement;
  readonly keys = KEYS;
  readonly scene: Scene;
  readonly #shell: Shell;
  readonly #picker = problemPicker((problem) => this.history.set({ problem }));
  readonly #statement = element("p", { class: "statement" });
  readonly #result = element("div", { class: "result stack" });
  readonly #input = codeBox("The problem's input", 6);
  readonly #solution = new SolutionBox(this.history.state.problem, (found) =>
    this.#showFailure(found),
  );
  readonly #drawing = new WorkingDrawing();
  readonly #answers: LatestAnswer<InputQuestion, Solved>;
  #pointed: Cell | null = null;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#answers = new LatestAnswer(
      (question) => shell.worker.run("solveInput", question),
      () => this.#showAnswer(),
    );
    this.scene = {
      size: () => this.#size(),
      draw: (frame) => this.#draw(frame),
      press: () => null,
      cursor: () => "grab",
      point: (cell) => {
        this.#pointed = cell;
        this.#showTip();
      },
      describe: (cell) => (this.#solved ? describeCell(this.#solved.map, cell) : "empty"),
    };
    this.tools = this.#picker.element;
    this.#input.placeholder = "Paste an input as the site shows it.";
    this.#input.addEventListener("input", () => this.#setInput(this.#input.value));
    const generators = GENERATED.map(({ kind, label }) => {
      return button(label, () => void this.#generate(kind));
    });
    const makers = row(...generators);
    makers.role = "group";
    makers.ariaLabel = "Make an input";
    const inputSection = section("Input", makers, this.#input);
    inputSection.classList.add("input-section");
    this.headline = element("div", { class: "stack" }, this.#statement, this.#result);
    this.panel = element("div", { class: "problem-panel" }, inputSection, this.#solution.element);
  }

  update(): void {
    const { problem, input } = this.#question;
    this.#picker.show(problem);
    this.#statement.textContent = PROBLEMS[problem].statement;
    if (this.#input.value !== input) this.#input.value = input;
    this.#solution.show(problem);
    this.#answers.ask({ problem, input });
    this.#showAnswer();
  }

  shortcut(key: string): boolean {
    if (!/^[1-3]$/.test(key)) return false;
    const problem = PROBLEM_IDS[Number(key) - 1];
    if (problem !== this.history.state.problem) this.history.set({ problem });
    return true;
  }

  /** These names are part of the link's format. */
  toLink(): object | null {
    const { problem, input } = this.#question;
    return input.length > MOST_LINKED_CHARACTERS ? null : { problem, input };
  }

  fromLink(fields: Fields): void {
    const problem = fields.oneOf("problem", PROBLEM_IDS);
    const input = fields.text("input", MOST_LINKED_CHARACTERS);
    fields.finish();
    this.history.set({ problem, [problem]: input });
  }

  async open(files: GridFiles): Promise<void> {
    const { notices, worker } = this.#shell;
    const opened = textOf(files);
    if (opened?.kind === "code") {
      this.#solution.setCode(opened.text);
      notices.notes(["That is code, so it is now in the solution's box. It has not been run"]);
    } else if (opened?.kind === "input") {
      this.#setInput(opened.text);
    } else {
      const outcome = await worker.run("openInput", files);
      if (outcome.kind === "failed") notices.error(outcome.message);
      if (outcome.kind !== "done") return;
      this.#setInput(outcome.value);
      notices.notes(outcome.notes);
    }
  }

  gridFile(): SavedFile {
    return { name: FILE_NAME, content: splitInput(this.#question.input).grid };
  }

  command(): string[] {
    return ["judge", this.history.state.problem, FILE_NAME, "--explain"];
  }

  get #question(): InputQuestion {
    const { state } = this.history;
    return { problem: state.problem, input: state[state.problem] };
  }

  get #solved(): Solved | null {
    const latest = this.#answers.latest;
    return latest?.question.problem === this.history.state.problem ? latest.answer : null;
  }

  /** The solution's failure, if its input is the one whose answer is shown. */
  get #failure(): Failure | null {
    const { failure } = this.#solution;
    return failure?.input === this.#answers.latest?.question.input ? failure : null;
  }

  #setInput(input: string): void {
    if (input !== this.#question.input) this.history.set({ [this.history.state.problem]: input });
  }

  async #generate(kind: InputRequest["kind"]): Promise<void> {
    const { problem } = this.history.state;
    const seed = Math.floor(Math.random() * 2 ** 31);
    const outcome = await this.#shell.worker.run("generateInput", { problem, kind, seed });
    if (outcome.kind === "failed") this.#shell.notices.error(outcome.message);
    if (outcome.kind !== "done") return;
    this.history.set({ [problem]: outcome.value });
    this.#reveal();
  }

  #showFailure(found: Failure | null): void {
    if (found !== null) {
      this.#setInput(found.input);
      this.#reveal();
    }
    this.#showAnswer();
  }

  #reveal(): void {
    // A check may end while another view is shown.
    if (!this.panel.isConnected) return;
    this.#shell.board.reveal();
  }

  #size(): Size {
    const { rows, cols } = this.#solved?.map ?? BLANK;
    return { rows, cols, roomyCell: ROOMY_CELL };
  }

  #draw(frame: Frame): void {
    const marking = this.#failure?.wrongAnswer ?? false;
    if (this.#solved === null) frame.drawGridLines();
    else this.#drawing.draw(frame, this.#solved, this.#pointed, marking);
  }

  #showAnswer(): void {
    const { pending } = this.#answers;
    this.#result.replaceChildren(...this.#answerParts());
    this.#result.ariaBusy = String(pending);
    const shown = this.#solution.failure?.input === this.#question.input;
    this.panel.classList.toggle("failure-shown", shown);
    if (!pending && this.panel.isConnected) this.#shell.announce(this.#result.textContent);
    this.#showTip();
  }

  #answerParts(): HTMLElement[] {
    const trouble = this.#answers.trouble();
    if (trouble !== null) return [trouble];
    const { unit } = PROBLEMS[this.history.state.problem];
    const solved = this.#solved;
    if (solved === null) return [figures(["…", unit])];
    if (solved.working === null) return [explanation("No answer", solved.message)];
    const failure = this.#failure;
    const answer = String(solved.answer);
    const numbers =
      failure === null
        ? figures([answer, unit])
        : figures([answer, "the right answer"], [failure.gave, "your solution"]);
    numbers.classList.toggle("compared", failure !== null);
    const notes = (this.#answers.latest?.notes ?? []).map((note) => hint(sentence(note)));
    return [numbers, workingKey(solved, failure?.wrongAnswer ?? false), ...notes];
  }

  #showTip(): void {
    const { board } = this.#shell;
    const cell = this.#pointed;
    const solved = this.#solved;
    board.redraw();
    if (cell === null) return;
    const lines = solved !== null && isOnMap(solved.map, cell) ? cellLines(solved, cell) : [];
    board.showTip(lines.length === 0 ? null : tipCard(cell, this.scene.describe(cell), lines));
  }
}
