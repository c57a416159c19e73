// The Count view: how many routes there are, and which cells carry them.

import type { Cell, CountOptions } from "../../../package/src/index.js";
import type { Frame } from "../board/frame.js";
import { drawEnds } from "../map/drawing.js";
import { indexOf, kindAt, WALL } from "../map/grid-map.js";
import { Inquiry } from "../map/inquiry.js";
import { MapView } from "../map/map-view.js";
import { endsOf, type MapState, type MapStore, rulesOf } from "../map/state.js";
import { choice, hint, iconOnly, section } from "../shell/controls.js";
import { element, setChildren } from "../shell/dom.js";
import { copyButton } from "../shell/save.js";
import type { Shell, View } from "../shell/view.js";
import { counted, formatNumber } from "../shell/words.js";
import { Heat, legend, percentage } from "./heat.js";
import type { CountAnswer, CountQuestion } from "./tasks.js";

const MODES = [
  { value: false, label: "Toward the goal" },
  { value: true, label: "Cheapest" },
];
/** A longer number is set smaller, and is announced only by its length. */
const SHORT_DIGITS = 12;
const MEDIUM_DIGITS = 36;

export class CountView extends MapView implements View {
  readonly id = "count";
  readonly title = "Count";
  readonly headline: HTMLElement;
  readonly panel: HTMLElement;
  readonly #result = element("div", { class: "result" });
  readonly #digits = element("strong", { class: "digits", tabindex: "0" });
  readonly #caption = element("span", { class: "hint" });
  readonly #total: HTMLElement;
  readonly #inquiry: Inquiry<CountQuestion, CountAnswer>;
  readonly #heat = new Heat();
  #pointed: Cell | null = null;

  constructor(shell: Shell, store: MapStore) {
    super(shell, store, { withStops: false });
    this.#inquiry = new Inquiry(
      (question) => shell.worker.run("countRoutes", question),
      () => this.#showAnswer(),
    );
    const copy = copyButton("Copy the number", () => this.#answer?.count ?? null);
    const number = element("div", {}, this.#digits, " ", this.#caption);
    this.#total = element("div", { class: "total" }, number, iconOnly(copy));

    const { rules } = this;
    const cheapest = (state: MapState): boolean => state.cheapest;
    const mode = rules.bind("cheapest", (set) => choice("Count", MODES, set));
    this.headline = element("div", { class: "stack" }, this.#result, mode, legend());
    const toward = hint(
      "Every route that uses only the two moves from S toward E, such as right and down.",
    );
    this.panel = element(
      "div",
      {},
      this.file.element,
      section(
        "Rules",
        rules.only((state) => !state.cheapest, toward),
        rules.only(cheapest, rules.turnCost()),
        rules.only(cheapest, rules.moves()),
        rules.facing("facing", "Start facing"),
        rules.only((state) => state.stops.length > 0, hint("A count takes no notice of stops.")),
      ),
      rules.more(cheapest),
      this.maps.element,
    );
  }

  protected options(): CountOptions {
    const { state } = this.history;
    if (state.cheapest) return { cheapest: true, ...rulesOf(state), ...endsOf(state) };
    // With no moves given, the library takes the two toward the goal.
    return { ...rulesOf({ ...state, turn: 0, moves: 4 }), ...endsOf(state) };
  }

  protected ask(): void {
    this.#inquiry.ask({ map: this.history.state.map, options: this.options() });
  }

  protected point(cell: Cell | null): void {
    this.#pointed = cell;
    this.#showShare();
  }

  protected draw(frame: Frame): void {
    const { state } = this.history;
    const answer = this.#answer;
    this.drawing.draw(frame, state.map, () => {
      if (answer !== null) this.#heat.draw(frame, answer.shares, state.map);
    });
    drawEnds(frame, state);
  }

  get #answer(): CountAnswer | null {
    return this.#inquiry.answerFor(this.history.state.map);
  }

  #showAnswer(): void {
    const answer = this.#answer;
    const digits = answer?.count ?? "…";
    const caption = answer === null ? "routes" : captionOf(answer);
    // A line may break after any comma.
    const groups = grouped(digits).split(/(?<=,)/);
    setChildren(this.#digits, ...groups.flatMap((group) => [group, element("wbr")]));
    this.#digits.classList.toggle("medium", digits.length > SHORT_DIGITS);
    this.#digits.classList.toggle("long", digits.length > MEDIUM_DIGITS);
    setChildren(this.#caption, caption);

    const trouble = this.#inquiry.trouble();
    const shown = trouble ?? this.#total;
    if (this.#result.firstChild !== shown) this.#result.replaceChildren(shown);
    this.#result.ariaBusy = String(this.#inquiry.pending);
    if (!this.#inquiry.pending) {
      const number = digits.length > MEDIUM_DIGITS ? "Very many" : grouped(digits);
      this.shell.announce(trouble?.textContent ?? `${number} ${caption}`);
    }
    this.#showShare();
    this.shell.board.redraw();
  }

  #showShare(): void {
    const cell = this.#pointed;
    if (cell === null) return;
    const { map } = this.history.state;
    const share = this.#answer?.shares[indexOf(map, cell)];
    if (share === undefined || kindAt(map, cell) === WALL) {
      this.shell.board.showTip(null);
      return;
    }
    const figure = element("b", { class: "share" }, percentage(share));
    this.showTip(cell, [figure, element("p", {}, "of routes pass here")]);
  }
}

function captionOf({ count, cost }: CountAnswer): string {
  const noun = count === "1" ? "route" : "routes";
  const what = cost === null ? noun : `cheapest ${noun}, at cost ${formatNumber(cost)}`;
  return count.length > SHORT_DIGITS
    ? `${what} (exact, in ${counted(count.length, "digit")})`
    : what;
}

function grouped(digits: string): string {
  const first = digits.length % 3 || 3;
  return digits.slice(0, first) + digits.slice(first).replace(/.../g, ",$&");
}
