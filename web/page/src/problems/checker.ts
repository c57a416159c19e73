// The solution's box. Its code stays out of the store, and so out of links, and runs only when the
// button is pressed.

import { button, hint, row, section } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { save } from "../shell/save.js";
import { counted, sentence } from "../shell/words.js";
import { WorkerClient } from "../worker/client.js";
import { type ProblemId, PROBLEMS } from "./problems.js";
import type { CheckProgress, Judged } from "./tasks.js";

const TIME_LIMIT_MS = 2000;
const FILE_NAME = "solution.js";
const OUT_OF_STACK = /call stack size|too much recursion/i;
const LONGEST_OUTPUT = 400;
const LONGEST_FIGURE = 11;

/** An input on which the solution failed. */
export interface Failure {
  problem: ProblemId;
  input: string;
  /** What it gave, in a word. */
  gave: string;
  wrongAnswer: boolean;
}

export function codeBox(label: string, rows: number): HTMLTextAreaElement {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", wrap: "off" };
  return element("textarea", { "aria-label": label, rows: String(rows), ...plain });
}

export class Checker {
  readonly element: HTMLElement;
  /** The last check's, until the code changes. */
  failure: Failure | null = null;
  readonly #onChange: (found: Failure | null) => void;
  readonly #worker = new WorkerClient();
  readonly #sources = new Map<ProblemId, string>();
  readonly #code = codeBox("Your solution in JavaScript", 6);
  readonly #run = button("Find a failing input", () => void this.#check());
  readonly #stop = button("Stop", () => this.#worker.close());
  readonly #wrong = button("Try a wrong one", () => this.#tryWrong());
  readonly #verdict = element("div", { class: "verdict", role: "status" });
  #problem: ProblemId | null = null;
  /** Counts the times that a verdict became out of date. */
  #turn = 0;

  /** `onChange` is given a failure when one is found, and null when it no longer holds. */
  constructor(onChange: (found: Failure | null) => void) {
    this.#onChange = onChange;
    this.#run.classList.add("primary");
    this.#stop.hidden = true;
    this.#code.addEventListener("input", () => this.#forget());
    const buttons = row(this.#run, this.#wrong, this.#stop);
    this.element = section("Why does my solution fail?", this.#code, buttons, this.#verdict);
  }

  show(problem: ProblemId): void {
    if (problem === this.#problem) return;
    if (this.#problem !== null) this.#sources.set(this.#problem, this.#code.value);
    this.#problem = problem;
    this.#code.placeholder = `Paste your JavaScript.\n${PROBLEMS[problem].form}`;
    this.setSource(this.#sources.get(problem) ?? "");
  }

  setSource(source: string): void {
    this.#code.value = source;
    this.#forget();
  }

  #forget(): void {
    this.#turn += 1;
    this.#worker.close();
    this.#showRunning(false);
    this.#verdict.replaceChildren();
    if (this.failure === null) return;
    this.failure = null;
    this.#onChange(null);
  }

  #tryWrong(): void {
    if (this.#problem === null) return;
    const { wrongSolution } = PROBLEMS[this.#problem];
    // Typing it in lets Ctrl+Z in the box bring the user's own code back.
    if (this.#code.value !== "") {
      this.#code.focus();
      this.#code.select();
      document.execCommand("insertText", false, wrongSolution);
    }
    if (this.#code.value !== wrongSolution) this.#code.value = wrongSolution;
    this.#code.scrollTo(0, 0);
    void this.#check();
  }

  #showRunning(running: boolean): void {
    const hadFocus = [this.#wrong, this.#stop].some((each) => each === document.activeElement);
    this.#wrong.hidden = running;
    this.#stop.hidden = !running;
    this.#verdict.ariaBusy = String(running);
    if (hadFocus) (running ? this.#stop : this.#run).focus({ preventScroll: true });
  }

  async #check(): Promise<void> {
    const problem = this.#problem;
    const source = this.#code.value;
    if (problem === null) return;
    this.#forget();
    if (source.trim() === "") {
      this.#verdict.append(hint("Paste a solution first, or try a wrong one."));
      return;
    }
    const turn = this.#turn;
    const progress = hint("Starting…");
    this.#verdict.append(progress);
    this.#showRunning(true);

    let runs = 0;
    let timer: number | undefined;
    let timedOut = null as string | null;
    const outcome = await this.#worker.run("checkSolution", { problem, source }, (value) => {
      const input = value as CheckProgress;
      window.clearTimeout(timer);
      if (input === null) return;
      runs += 1;
      progress.textContent = `Running input ${runs}…`;
      timer = window.setTimeout(() => {
        timedOut = input;
        this.#worker.close();
      }, TIME_LIMIT_MS);
    });
    window.clearTimeout(timer);
    if (turn !== this.#turn) return;
    // Nothing that the code has left behind may run on, or meet the next check.
    this.#worker.close();
    this.#showRunning(false);

    if (timedOut !== null) {
      this.#say("Time-out", `Input ${runs} took more than 2 seconds. It is now on the board`);
      this.#fail({ problem, input: timedOut, gave: "time-out", wrongAnswer: false });
    } else if (outcome.kind === "done") {
      this.#showVerdict(problem, outcome.value);
    } else if (outcome.kind === "failed") {
      this.#say("The check broke off", outcome.message);
    } else {
      this.#say("Stopped", `It had begun ${counted(runs, "input")}`);
    }
  }

  #showVerdict(problem: ProblemId, judged: Judged): void {
    if (judged.verdict === "passed") {
      const inputs = `All ${counted(judged.passed, "answer")} were right`;
      this.#say("Passed", `${inputs}: the samples, and tricky, random and largest inputs`);
      this.#verdict.firstElementChild?.classList.add("passed");
      this.#verdict.append(this.#command(problem));
      return;
    }
    const output = element("pre", {}, shortened(judged.output));
    if (!("input" in judged)) {
      if (judged.verdict === "syntax error") this.#say("Syntax error", "Nothing was run", output);
      else this.#say("Not checked", judged.output, this.#command(problem));
      return;
    }
    const { input } = judged;
    const size = input.slice(0, input.indexOf("\n")).replace(" ", " × ");
    const found =
      `It passed ${counted(judged.passed, "input")} first. ` +
      `The board shows the smallest failing one that was found, ${size}`;
    if (judged.verdict === "wrong answer") {
      const gave = judged.output.trim() || "nothing";
      const short = gave.length <= LONGEST_FIGURE && !gave.includes("\n");
      this.#say("Wrong answer", found, ...(short ? [] : [output]));
      this.#fail({ problem, input, gave: short ? gave : "other text", wrongAnswer: true });
      return;
    }
    this.#say("Crash", found, output);
    if (OUT_OF_STACK.test(judged.output)) {
      const caveat =
        "A browser's stack is shallower than the site's, so the site may accept this. " +
        "The command runs it with a deep stack.";
      this.#verdict.append(hint(caveat));
    }
    this.#fail({ problem, input, gave: "crash", wrongAnswer: false });
  }

  #say(title: string, text: string, ...more: HTMLElement[]): void {
    this.#verdict.replaceChildren(element("strong", {}, title), " ", hint(sentence(text)), ...more);
  }

  #fail(failure: Failure): void {
    this.failure = failure;
    const again = button("Show that input again", () => this.#onChange(failure));
    again.classList.add("show-failure");
    this.#verdict.append(row(again), this.#command(failure.problem));
    this.#onChange(failure);
  }

  #command(problem: ProblemId): HTMLElement {
    const link = element("button", { type: "button", class: "text-button" }, "save the code");
    link.addEventListener("click", () => save({ name: FILE_NAME, content: this.#code.value }));
    const command = element("code", {}, `gridway judge ${problem} --solution ${FILE_NAME}`);
    return hint("In a terminal, ", link, " and run ", command);
  }
}

function shortened(text: string): string {
  return text.length > LONGEST_OUTPUT ? `${text.slice(0, LONGEST_OUTPUT)}…` : text;
}
