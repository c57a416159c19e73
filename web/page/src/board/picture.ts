// The whole grid as a PNG, whatever part of it the board shows.

import { Frame } from "./frame.js";
import type { Scene } from "./scene.js";

const RATIO = 2;
const MARGIN = 16;
const SIDE = 1100;
const LARGEST_CELL = 36;

/** Null if the browser cannot make it. */
export async function picture(scene: Scene): Promise<Blob | null> {
  const size = scene.size();
  const fitting = Math.min(size.roomyCell ?? LARGEST_CELL, SIDE / Math.max(size.rows, size.cols));
  const cell = Math.max(1, Math.floor(fitting * RATIO)) / RATIO;
  const canvas = document.createElement("canvas");
  canvas.width = (size.cols * cell + 2 * MARGIN) * RATIO;
  canvas.height = (size.rows * cell + 2 * MARGIN) * RATIO;
  const context = canvas.getContext("2d");
  if (context === null) return null;
  const frame = new Frame(context, size, { left: MARGIN, top: MARGIN, cell }, RATIO);
  frame.drawGround();
  scene.draw(frame);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
