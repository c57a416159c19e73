// A cell's cost for each heading, laid out as a compass.

import type { Heading } from "../../../package/src/index.js";
import { element, icon } from "../shell/dom.js";
import { formatNumber } from "../shell/words.js";

export interface Compass {
  content: HTMLElement[];
  spoken: string;
}

const UP_ARROW = "M12 20V5M6 11l6-6 6 6";

export function compass(
  headings: readonly Heading[],
  costs: readonly (number | null)[],
  hasStops: boolean,
): Compass {
  const title = hasStops ? "Cost to the goal, ignoring stops," : "Cost to the goal,";
  const least = Math.min(...costs.filter((cost) => cost !== null));
  const rose = element("div", { class: "compass" }, element("i"));
  const spoken: string[] = [];
  for (const [index, heading] of headings.entries()) {
    const cost = costs[index];
    const text = cost === null ? "none" : formatNumber(cost);
    const rank = cost === null ? "blocked" : cost === least ? "best" : "";
    const attributes = { class: rank, "data-heading": heading };
    rose.append(element("span", attributes, icon(UP_ARROW), text));
    spoken.push(`${heading} ${text}`);
  }
  const caption = element("p", {}, element("b", {}, title), " if you stand here facing:");
  return { content: [caption, rose], spoken: `${title} facing ${spoken.join(", ")}` };
}
