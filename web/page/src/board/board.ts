// The canvas that every view draws on. A view gives it a `Scene`, and calls `redraw` when an
// answer arrives. Panning, zooming, the cursor and the screen's density are handled here.

import type { Cell } from "../../../package/src/index.js";
import { button, iconOnly } from "../shell/controls.js";
import { element } from "../shell/dom.js";
import { Camera } from "./camera.js";
import { Frame } from "./frame.js";
import { KeyboardInput, ZOOM_STEP } from "./keyboard.js";
import { PointerInput } from "./pointer.js";
import { sameCell, type Scene } from "./scene.js";
import { outlineCell } from "./shapes.js";
import type { Surface } from "./surface.js";
import { onThemeChange } from "./theme.js";

/** The tip leaves its corner when the cell that it is about comes this near. */
const TIP_GAP = 28;

export class Board implements Surface {
  readonly canvas = element("canvas", {
    tabindex: "0",
    role: "application",
    "aria-label": "Grid",
    "aria-describedby": "board-keys",
  });
  readonly camera = new Camera();
  readonly #tip = element("div", { class: "tip", hidden: "" });
  readonly #spoken = element("div", { class: "unseen", "aria-live": "polite" });
  readonly #inputs = [new PointerInput(this), new KeyboardInput(this)];
  #scene: Scene | null = null;
  #pointed: Cell | null = null;
  /** The cell that the scene was last asked about. */
  #asked: Cell | null = null;
  #byKeyboard = false;
  #drawPending = false;

  constructor(host: HTMLElement) {
    host.prepend(this.canvas, this.#tip, this.#spoken, this.#zoomButtons());
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    // A move to a screen of another density resizes the window, but not always the canvas.
    window.addEventListener("resize", () => this.redraw());
    onThemeChange(() => this.redraw());
  }

  get scene(): Scene | null {
    return this.#scene;
  }

  get pointed(): Cell | null {
    return this.#pointed;
  }

  show(scene: Scene): void {
    for (const input of this.#inputs) input.cancel();
    this.pointAt(null, "pointer");
    this.#scene = scene;
    this.redraw();
  }

  /** Draws before the next frame, once however often it is called. */
  redraw(): void {
    if (this.#scene !== null) this.camera.setGrid(this.#scene.size());
    if (!sameCell(this.#pointed, this.#pointed && this.camera.nearestCell(...this.#pointed))) {
      this.pointAt(null, "pointer");
    }
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#draw();
    });
  }

  /** Shows the whole grid. */
  fit(): void {
    this.camera.fit();
    this.redraw();
  }

  /** Shows the whole grid, and scrolls the page to it. */
  reveal(): void {
    this.fit();
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  /** Shows a card about the cell that is pointed at, in a corner away from it. Null hides it. */
  showTip(content: HTMLElement | null): void {
    const cell = this.#asked;
    this.#tip.hidden = content === null || cell === null;
    if (content === null || cell === null) return;
    this.#tip.replaceChildren(content);
    const { left, top, cell: side } = this.camera.placement;
    const fromRight = this.canvas.clientWidth - (left + (cell[1] + 1) * side);
    const fromTop = top + cell[0] * side;
    const inTheWay =
      fromRight < this.#tip.offsetWidth + TIP_GAP && fromTop < this.#tip.offsetHeight + TIP_GAP;
    this.#tip.classList.toggle("aside", inTheWay);
    if (this.#byKeyboard) this.#speak(cell, content.ariaLabel ?? content.innerText);
  }

  pointAt(cell: Cell | null, by: "pointer" | "keyboard", stroking = false): void {
    const moved = !sameCell(cell, this.#pointed);
    this.#pointed = cell;
    this.#byKeyboard = by === "keyboard";
    if (this.#byKeyboard && cell !== null) this.#speak(cell, "");
    const asked = stroking ? null : cell;
    if (!sameCell(asked, this.#asked)) {
      this.#asked = asked;
      if (asked === null) this.showTip(null);
      this.#scene?.point?.(asked);
    }
    if (moved) this.redraw();
  }

  #speak(cell: Cell, more: string): void {
    const place = `Row ${String(cell[0])}, column ${String(cell[1])}`;
    this.#spoken.textContent = `${place}: ${this.#scene?.describe(cell) ?? ""}. ${more}`;
  }

  #zoomButtons(): HTMLElement {
    const zoom = (factor: number) => () => {
      this.camera.zoom(factor);
      this.redraw();
    };
    const buttons = [
      button("Zoom in", zoom(ZOOM_STEP), "M6 12h12M12 6v12"),
      button("Zoom out", zoom(1 / ZOOM_STEP), "M6 12h12"),
      button("Fit the grid", () => this.fit(), "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4"),
    ];
    return element("div", { class: "zoom" }, ...buttons.map((each) => iconOnly(each)));
  }

  #draw(): void {
    const { canvas, camera } = this;
    const context = canvas.getContext("2d", { alpha: false });
    const { width, height } = canvas.getBoundingClientRect();
    if (context === null || this.#scene === null || width === 0) return;
    const ratio = window.devicePixelRatio;
    if (canvas.width !== Math.round(width * ratio)) canvas.width = Math.round(width * ratio);
    if (canvas.height !== Math.round(height * ratio)) canvas.height = Math.round(height * ratio);
    const size = this.#scene.size();
    camera.setGrid(size);
    camera.setViewport(width, height, ratio);

    const frame = new Frame(context, size, camera.placement, ratio);
    frame.drawGround();
    context.save();
    this.#scene.draw(frame);
    context.restore();
    if (this.#pointed === null) return;
    if (this.#byKeyboard) outlineCell(frame, this.#pointed, "focus", 3);
    else outlineCell(frame, this.#pointed, "ink", 1.5);
  }
}
