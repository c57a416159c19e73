// Draws a raster's ground and rivers, and a catchment with its path downstream.

import type { Cell } from "../../../package/src/index.js";
import { CellImage } from "../board/cell-image.js";
import type { Frame } from "../board/frame.js";
import { strokePath } from "../board/shapes.js";
import { FONT, type Theme } from "../board/theme.js";
import { cellAt } from "../map/grid-map.js";
import { drawArrows } from "./arrow-drawing.js";
import { fateCode } from "./paths.js";
import type { Catchment, Survey } from "./raster-tasks.js";
import type { Region } from "./region.js";

/** From this size of cell, each shows its arrow. */
const ARROW_CELL = 14;
const SHADES = 1 << 16;
const LOOP_FATE = fateCode("loop");
const BASIN_COLOURS = ["basin-0", "basin-1", "basin-2", "basin-3", "basin-4"];

export class RasterDrawing {
  readonly #image = new CellImage();
  /** Paths are kept in cells, so that panning and zooming only scale them. */
  readonly #paths = new WeakMap<object, Path2D[]>();

  draw(frame: Frame, survey: Survey, catchment: Catchment | null): void {
    this.#image.draw(frame, [survey], (pixels) => fillGround(frame, survey, pixels));
    frame.drawGridLines();
    const { context } = frame;
    const [area, border, path] = catchment ? this.#kept(catchment, catchmentPaths) : [];
    const boldness = Math.min(3, Math.max(0.6, Math.sqrt(frame.cell / 2)));

    context.save();
    context.translate(frame.x(0), frame.y(0));
    context.scale(frame.cell, frame.cell);
    context.lineJoin = "round";
    if (catchment !== null) {
      context.fillStyle = frame.theme.colour("accent");
      context.globalAlpha = 0.3;
      context.fill(area);
      context.globalAlpha = 1;
    }
    for (const [width, rivers] of this.#kept(survey, riverPaths).entries()) {
      stroke(frame, rivers, "river", (0.7 + 0.42 * width) * boldness);
    }
    if (catchment !== null) {
      context.lineCap = "square";
      stroke(frame, border, "accent", 1.6);
      context.lineCap = "round";
      stroke(frame, path, "ground", 3 * boldness + 3);
      stroke(frame, path, "ink", 3 * boldness);
    }
    context.restore();

    if (frame.cell >= ARROW_CELL) drawArrows(frame, survey.map, 0.45);
    if (catchment !== null) drawPoint(frame, catchment.trace.from);
  }

  #kept<Source extends object>(source: Source, make: (source: Source) => Path2D[]): Path2D[] {
    const paths = this.#paths.get(source) ?? make(source);
    this.#paths.set(source, paths);
    return paths;
  }
}

/** A few words in the middle of a grid that has nothing to show. */
export function drawCaption(frame: Frame, text: string): void {
  const { context, size } = frame;
  context.font = `15px ${FONT}`;
  context.fillStyle = frame.theme.colour("muted");
  context.textAlign = "center";
  context.fillText(text, frame.x(size.cols / 2), frame.y(size.rows / 2));
}

/** `width` is in pixels, while the context is scaled to cells. */
function stroke(frame: Frame, path: Path2D, colour: string, width: number): void {
  frame.context.strokeStyle = frame.theme.colour(colour);
  frame.context.lineWidth = width / frame.cell;
  frame.context.stroke(path);
}

function drawPoint(frame: Frame, cell: Cell): void {
  const { context } = frame;
  context.beginPath();
  context.arc(...frame.centre(cell), 6, 0, 2 * Math.PI);
  strokePath(frame, "ground", 7);
  context.fillStyle = frame.theme.colour("ground");
  context.fill();
  strokePath(frame, "accent", 4);
}

function fillGround({ theme }: Frame, { ground, fate }: Survey, pixels: Uint32Array): void {
  const palette = ground.kind === "relief" ? reliefPalette(theme) : basinPalette(theme);
  const { shades } = ground;
  const noData = theme.pixel("sea");
  const loop = theme.pixel("fate-loop");
  for (let index = 0; index < pixels.length; index++) {
    if (fate[index] === 0) pixels[index] = noData;
    else if (fate[index] === LOOP_FATE) pixels[index] = loop;
    else pixels[index] = palette[shades[index]];
  }
}

function basinPalette(theme: Theme): Uint32Array {
  const colours = BASIN_COLOURS.map((name) => theme.pixel(name));
  return new Uint32Array(SHADES).map((_, shade) => colours[shade % colours.length]);
}

/** A colour for each value of `reliefOf`. */
function reliefPalette(theme: Theme): Uint32Array {
  const ramp = new Uint8Array(theme.ramp(["land-0", "land-1", "land-2", "land-3"]).buffer);
  const channels = new Uint8ClampedArray(4 * SHADES).fill(255);
  for (let shade = 0; shade < SHADES; shade++) {
    const height = shade >> 8;
    const brightness = 0.66 + (shade & 255) / 520;
    for (let channel = 0; channel < 3; channel++) {
      channels[4 * shade + channel] = ramp[4 * height + channel] * brightness;
    }
  }
  return new Uint32Array(channels.buffer);
}

function riverPaths({ rivers, map }: Survey): Path2D[] {
  const cellsOf = (line: number[]): Cell[] => line.map((index) => cellAt(map, index));
  return rivers.map((lines) => pathThrough(lines.map(cellsOf)));
}

function catchmentPaths({ region, path }: Catchment): Path2D[] {
  return [areaOf(region), borderOf(region), pathThrough(path)];
}

function pathThrough(lines: readonly Cell[][]): Path2D {
  const path = new Path2D();
  for (const line of lines) {
    path.moveTo(line[0][1] + 0.5, line[0][0] + 0.5);
    for (const [row, col] of line.slice(1)) path.lineTo(col + 0.5, row + 0.5);
  }
  return path;
}

function areaOf({ runs }: Region): Path2D {
  const path = new Path2D();
  for (const [row, col, length] of runs) path.rect(col, row, length, 1);
  return path;
}

function borderOf({ runs, tops }: Region): Path2D {
  const path = new Path2D();
  for (const [row, col, length] of runs) {
    for (const side of [col, col + length]) {
      path.moveTo(side, row);
      path.lineTo(side, row + 1);
    }
  }
  for (const [row, col] of tops) {
    path.moveTo(col, row);
    path.lineTo(col + 1, row);
  }
  return path;
}
