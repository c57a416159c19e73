// All that the worker can be asked. A task is a function `(input, context: TaskContext) => result`
// whose input and result can be posted. It may be async. Only tasks import the library's code.
//
// The worker may be restarted between any two tasks, so what a task keeps is only ever a cache.

import { countRoutes } from "../count/tasks.js";
import { findCatchment, surveyRaster } from "../flow/raster-tasks.js";
import { followArrows, openFlow } from "../flow/tasks.js";
import { openMap } from "../map/tasks.js";
import { checkSolution } from "../problems/solution/tasks.js";
import { generateInput, openInput, solveInput } from "../problems/tasks.js";
import { costsByHeading, findRoute } from "../route/tasks.js";

export const tasks = {
  openMap,
  findRoute,
  costsByHeading,
  countRoutes,
  followArrows,
  openFlow,
  surveyRaster,
  findCatchment,
  solveInput,
  openInput,
  generateInput,
  checkSolution,
};
