// The solution's box. Its code stays out of the store, and so out of links, and runs only when the
// user asks.

import { button, hint, row, section } from "../../shell/controls.js";
import { element } from "../../shell/dom.js";
import { save } from "../../shell/save.js";
import { WorkerClient } from "../../worker/client.js";
import { codeBox } from "../code-box.js";
import { type ProblemId, PROBLEMS } from "../problems.js";
import { Drafts } from "./drafts.js";
import { timedCheck, type Verdict } from "./timed-check.js";
import { type Failure, failureOf, verdictParts } from "./verdict.js";

const FILE_NAME = "solution.js";

export class SolutionBox {
  readonly element: HTMLElement;
  /** The last check's, until the code changes. */
  failure: Failure | null = null;
  readonly #onChange: (found: Failure | null) => void;
  readonly #drafts = new Drafts();
  readonly #code = codeBox("Your solution in JavaScript", 6);
  readonly #run = button("Find a failing input", () => void this.#check());
  readonly #stop = button("Stop", () => this.#worker?.close());
  readonly #wrong = button("Try a wrong solution", () => this.#tryWrong());
  readonly #verdict = element("div", { class: "verdict", role: "status" });
  #problem: ProblemId;
  /** Of the check that is running. Each has its own, so that no code meets another's leavings. */
  #worker: WorkerClient | null = null;

  /** `onChange` is given a failure to show, and null when that no longer holds. */
  constructor(problem: ProblemId, onChange: (found: Failure | null) => void) {
    this.#problem = problem;
    this.#onChange = onChange;
    this.#run.classList.add("primary");
    this.#run.title = "Ctrl+Enter in the box does the same.";
    this.#stop.hidden = true;
    this.#code.value = this.#drafts.get(problem);
    this.#code.addEventListener("input", () => this.#edited());
    this.#code.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void this.#check();
    });
    const buttons = row(this.#run, this.#wrong, this.#stop);
    buttons.classList.add("check-buttons");
    this.element = section("Why does my solution fail?", this.#code, buttons, this.#verdict);
  }

  show(problem: ProblemId): void {
    this.#code.placeholder = `Paste your JavaScript.\n${PROBLEMS[problem].form}`;
    if (problem === this.#problem) return;
    this.#problem = problem;
    this.setCode(this.#drafts.get(problem));
  }

  setCode(code: string): void {
    this.#code.value = code;
    this.#edited();
  }

  #edited(): void {
    this.#drafts.set(this.#problem, this.#code.value);
    this.#forget();
  }

  /** Ends the check that is running, and drops the verdict. */
  #forget(): void {
    this.#worker?.close();
    this.#setWorker(null);
    this.#verdict.replaceChildren();
    if (this.failure === null) return;
    this.failure = null;
    this.#onChange(null);
  }

  #tryWrong(): void {
    const { wrongSolution } = PROBLEMS[this.#problem];
    // Typing it in lets Ctrl+Z in the box bring the user's own code back.
    if (this.#code.value !== "") {
      this.#code.focus();
      this.#code.select();
      document.execCommand("insertText", false, wrongSolution);
    }
    if (this.#code.value !== wrongSolution) this.setCode(wrongSolution);
    this.#code.scrollTo(0, 0);
    void this.#check();
  }

  #setWorker(worker: WorkerClient | null): void {
    this.#worker = worker;
    const running = worker !== null;
    const hadFocus = [this.#wrong, this.#stop].some((each) => each === document.activeElement);
    this.#wrong.hidden = running;
    this.#stop.hidden = !running;
    this.#verdict.ariaBusy = String(running);
    if (hadFocus) (running ? this.#stop : this.#run).focus({ preventScroll: true });
  }

  async #check(): Promise<void> {
    this.#forget();
    const submission = { problem: this.#problem, code: this.#code.value };
    if (submission.code.trim() === "") {
      this.#verdict.append(hint("Paste a solution first, or try a wrong one."));
      return;
    }
    const progress = hint("Starting…");
    this.#verdict.append(progress);
    const worker = new WorkerClient();
    this.#setWorker(worker);
    const verdict = await timedCheck(worker, submission, (runs) => {
      progress.textContent = `Running input ${runs}…`;
    });
    if (worker !== this.#worker) return;
    this.#setWorker(null);
    this.#showVerdict(verdict);
  }

  #showVerdict(verdict: Verdict): void {
    const failure = failureOf(this.#problem, verdict);
    this.failure = failure;
    this.#verdict.replaceChildren(...verdictParts(verdict));
    if (failure !== null) {
      const again = button("Show that input again", () => this.#onChange(failure));
      again.classList.add("show-failure");
      this.#verdict.append(row(again));
    }
    this.#verdict.append(this.#command());
    if (failure !== null) this.#onChange(failure);
    // The board explains a wrong answer that is a number. All else is explained here.
    if (this.#verdict.querySelector("pre") !== null || !failure?.wrongAnswer) {
      this.#verdict.scrollIntoView({ block: "nearest" });
    }
  }

  #command(): HTMLElement {
    const link = element("button", { type: "button", class: "text-button" }, "save the code");
    link.addEventListener("click", () => save({ name: FILE_NAME, content: this.#code.value }));
    const command = element("code", {}, `gridway judge ${this.#problem} --solution ${FILE_NAME}`);
    return hint("In a terminal, ", link, " and run ", command);
  }
}
