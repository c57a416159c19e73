// Mouse, pen and touch. One pointer strokes or pans, two fingers pinch, and the wheel zooms.

import type { Spot, Stroke } from "./scene.js";
import type { Surface } from "./surface.js";

const MOUSE_REACH = 11;
const FINGER_REACH = 22;
/** A press that moves less than this is a tap. */
const TAP_SLACK = 6;

interface Point {
  x: number;
  y: number;
}

export class PointerInput {
  readonly #surface: Surface;
  readonly #down = new Map<number, Point>();
  #stroke: Stroke | null = null;
  /** Where a press began, for as long as it may still be a tap. */
  #tap: Point | null = null;

  constructor(surface: Surface) {
    this.#surface = surface;
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => {
      this.#down.delete(event.pointerId);
      this.cancel();
    });
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") surface.pointAt(null, "pointer");
    });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.cancel();
    });
  }

  cancel(): void {
    this.#stroke?.cancel();
    this.#stroke = null;
    this.#tap = null;
  }

  #press(event: PointerEvent): void {
    const surface = this.#surface;
    const point = this.#pointOf(event);
    surface.canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, point);
    if (this.#down.size > 1) {
      this.cancel();
      surface.pointAt(null, "pointer");
      return;
    }
    const spot = this.#spotOf(event);
    if (event.button !== 0 || !surface.camera.isOnGrid(spot)) {
      surface.pointAt(null, "pointer");
      return;
    }
    this.#stroke = surface.scene?.press(spot) ?? null;
    if (this.#stroke === null) this.#tap = point;
    else surface.pointAt(spot.cell, "pointer", true);
  }

  #move(event: PointerEvent): void {
    const before = this.#down.get(event.pointerId);
    if (before === undefined) {
      this.#hover(event);
      return;
    }
    const point = this.#pointOf(event);
    if (this.#tap !== null && distance(this.#tap, point) < TAP_SLACK) return;
    this.#tap = null;
    this.#down.set(event.pointerId, point);
    if (this.#stroke === null) {
      this.#moveCamera(event.pointerId, before, point);
    } else {
      const spot = this.#spotOf(event);
      this.#stroke.move(spot);
      this.#surface.pointAt(spot.cell, "pointer", true);
    }
  }

  #moveCamera(id: number, before: Point, now: Point): void {
    const { camera } = this.#surface;
    const other = [...this.#down].find(([each]) => each !== id)?.[1];
    if (other === undefined) {
      camera.pan(now.x - before.x, now.y - before.y);
    } else {
      // The point midway between the fingers moves half as far as one of them.
      camera.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
      const factor = Math.max(1, distance(now, other)) / Math.max(1, distance(before, other));
      camera.zoom(factor, (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    this.#surface.redraw();
  }

  #release(event: PointerEvent): void {
    if (!this.#down.delete(event.pointerId)) return;
    const { cell } = this.#spotOf(event);
    const tapped = this.#tap !== null;
    this.#stroke?.end();
    this.#stroke = null;
    this.#tap = null;
    if (tapped) this.#surface.scene?.tap?.(cell);
    if (event.pointerType === "touch") this.#surface.pointAt(tapped ? cell : null, "pointer");
    else this.#hover(event);
  }

  #hover(event: MouseEvent): void {
    const surface = this.#surface;
    const spot = this.#spotOf(event);
    const onGrid = surface.camera.isOnGrid(spot);
    surface.canvas.style.cursor = onGrid ? (surface.scene?.cursor?.(spot) ?? "crosshair") : "grab";
    surface.pointAt(onGrid ? spot.cell : null, "pointer");
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad arrives as small turns of the wheel with Ctrl.
    const exponent = Math.max(-0.4, Math.min(0.4, -pixels * (event.ctrlKey ? 0.01 : 0.002)));
    const { x, y } = this.#pointOf(event);
    this.#surface.camera.zoom(Math.exp(exponent), x, y);
    this.#surface.redraw();
  }

  #pointOf(event: MouseEvent): Point {
    const box = this.#surface.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  #spotOf(event: MouseEvent): Spot {
    const { x, y } = this.#pointOf(event);
    const finger = event instanceof PointerEvent && event.pointerType === "touch";
    return this.#surface.camera.spotAt(x, y, finger ? FINGER_REACH : MOUSE_REACH);
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
