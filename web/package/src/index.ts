// All that the package makes public.

export { count, flow, judge, route } from "./jobs.js";
export { Router, type Guide } from "./router.js";
export type * from "./answers.js";
export type * from "./grids.js";
export type * from "./options.js";
