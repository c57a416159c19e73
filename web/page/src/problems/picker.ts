// The choice among the three problems, by their English and Korean titles.

import type { Control } from "../shell/controls.js";
import { element, uniqueId } from "../shell/dom.js";
import { PROBLEM_IDS, type ProblemId, PROBLEMS } from "./problems.js";

export function problemPicker(onChange: (problem: ProblemId) => void): Control<ProblemId> {
  const group = element("div", { class: "problems", role: "radiogroup", "aria-label": "Problem" });
  const name = uniqueId();
  const inputs = new Map<ProblemId, HTMLInputElement>();
  for (const [index, problem] of PROBLEM_IDS.entries()) {
    const { title, korean, site } = PROBLEMS[problem];
    const input = element("input", { type: "radio", name, "aria-keyshortcuts": String(index + 1) });
    input.addEventListener("change", () => onChange(problem));
    inputs.set(problem, input);
    const names = [element("b", {}, title), " ", element("span", { lang: "ko" }, korean), " "];
    const face = element("span", {}, ...names, element("small", {}, site));
    group.append(element("label", { class: "tool" }, input, face));
  }
  return {
    element: group,
    show(problem) {
      for (const [own, input] of inputs) input.checked = own === problem;
    },
  };
}
