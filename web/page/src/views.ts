// The views, in the order of their tabs. The page opens on the first.

import { CountView } from "./count/view.js";
import { FlowView } from "./flow/view.js";
import { mapStore } from "./map/map-view.js";
import { ProblemsView } from "./problems/view.js";
import { RouteView } from "./route/view.js";
import type { Shell, View } from "./shell/view.js";

export function makeViews(shell: Shell): [View, ...View[]] {
  const map = mapStore();
  return [
    new RouteView(shell, map),
    new CountView(shell, map),
    new FlowView(shell),
    new ProblemsView(shell),
  ];
}
