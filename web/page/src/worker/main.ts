// The worker: it runs one task for each message.

import type { Reply, Request, TaskContext } from "./protocol.js";
import { tasks } from "./tasks.js";

type Task = (input: unknown, context: TaskContext) => unknown;

const post = self.postMessage.bind(self) as (reply: Reply, transfer?: Transferable[]) => void;

self.addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));

async function answer(data: Request): Promise<void> {
  const notes: string[] = [];
  const buffers = new Set<Transferable>();
  const context: TaskContext = {
    onNote: (note) => notes.push(note),
    progress: (value) => post({ kind: "progress", value }),
    transfer: (array) => buffers.add(array.buffer),
  };
  try {
    const task = tasks[data.task as keyof typeof tasks] as Task;
    post({ kind: "done", value: await task(data.input, context), notes }, [...buffers]);
  } catch (error) {
    post({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
}
