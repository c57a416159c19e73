// What the pointer and the keyboard act on.

import type { Cell } from "../../../package/src/index.js";
import type { Camera } from "./camera.js";
import type { Scene } from "./scene.js";

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  readonly scene: Scene | null;
  /** The cell that is pointed at. */
  readonly pointed: Cell | null;
  /** Marks a cell. The scene is asked about it too, unless a stroke is under way. */
  pointAt(cell: Cell | null, by: "pointer" | "keyboard", stroking?: boolean): void;
  redraw(): void;
}
