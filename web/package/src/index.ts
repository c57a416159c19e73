// All that the package makes public. A type is named only if a caller would declare a value of it.

export { count, flow, judge, route } from "./jobs.js";
export { Router, type Guide } from "./router.js";
export type {
  Count,
  DearerArrival,
  End,
  Flow,
  Matrix,
  NoRoute,
  Route,
  Trace,
  Working,
} from "./answers.js";
export type { Cell, Facing, Files, Grid, Heading, Position, Raster, Site } from "./grids.js";
export type {
  CountOptions,
  Ends,
  FlowOptions,
  Problem,
  RouteOptions,
  Rules,
  Trip,
} from "./options.js";
