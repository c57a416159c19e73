// All that the worker can be asked. A task is a function `(input, context: TaskContext) => result`
// whose input and result can be posted. Only tasks import the library's code.
//
// The worker may be restarted between any two tasks, so what a task keeps is only ever a cache.

import { show } from "../../../package/src/internal.js";

export const tasks = { show };
