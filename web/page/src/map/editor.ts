// The tools that Route and Count paint with.

import type { Cell } from "../../../package/src/index.js";
import { sameCell, type Spot, type Stroke } from "../board/scene.js";
import { choice } from "../shell/controls.js";
import { element, setChildren } from "../shell/dom.js";
import { type Keys, paintingKeys } from "../shell/keys.js";
import { ARROW_ICON, LOOK_ICON, type Tool, Toolbar } from "../shell/toolbar.js";
import { formatNumber } from "../shell/words.js";
import {
  FIRST_ARROW,
  FOREST,
  HEADINGS,
  indexOf,
  isArrow,
  kindAt,
  NO_TURN,
  OPEN,
  TERRAINS,
  WALL,
} from "./grid-map.js";
import { type MapStore, MOST_STOPS } from "./state.js";
import {
  arrowStroke,
  type Marker,
  markerStroke,
  moveMarker,
  paintStroke,
  placeOf,
} from "./strokes.js";

type ToolName = "look" | "wall" | "erase" | "no-turn" | "arrow" | "terrain" | "stop";

const TOOLS: readonly Tool<ToolName>[] = [
  {
    name: "look",
    label: "Look",
    icon: LOOK_ICON,
    hint: "Point at a cell to read it. Drag to pan.",
  },
  {
    name: "wall",
    label: "Wall",
    icon: "M4 5h16v14H4zM4 12h16M10 5v7M14.5 12v7",
    hint: "Drag to build walls, or drag S and E.",
  },
  {
    name: "erase",
    label: "Erase",
    icon: "M20 19H8.5L4 14.5 13.5 5l6.5 6.5-7.5 7.5M8.5 10l6.5 6.5",
    hint: "Drag to clear cells.",
  },
  {
    name: "no-turn",
    label: "No turn",
    icon: "M12 4v16M4 12h4M16 12h4",
    hint: "Routes pass straight through these cells.",
  },
  {
    name: "arrow",
    label: "Arrow",
    icon: ARROW_ICON,
    hint: "Drag the way that the arrows should point.",
  },
  {
    name: "terrain",
    label: "Terrain",
    icon: "M12 3.5L18.5 16h-13zM12 16v4.5",
    hint: "Paint ground with another cost.",
  },
  {
    name: "stop",
    label: "Stop",
    icon: "M12 21c-4-4.5-6.5-8-6.5-11a6.5 6.5 0 0113 0c0 3-2.5 6.5-6.5 11zM12 9.5v1",
    hint: "Click to add a stop, and again to remove it.",
  },
];

export class MapEditor {
  readonly toolbar: Toolbar<ToolName>;
  readonly keys: Keys;
  readonly #store: MapStore;
  readonly #withStops: boolean;
  readonly #prices = new Map(TERRAINS.map(({ name }) => [name, element("small")]));
  #terrain: number = FOREST;

  constructor(store: MapStore, { withStops }: { withStops: boolean }) {
    this.#store = store;
    this.#withStops = withStops;
    const tools = TOOLS.filter((tool) => withStops || tool.name !== "stop").map((tool) => {
      return tool.name === "terrain" ? { ...tool, options: this.#terrainChoice() } : tool;
    });
    this.toolbar = new Toolbar(tools, "wall");
    this.keys = paintingKeys(
      tools.length,
      ["S E", "Place the start, the goal"],
      ["Del", "Clear the cell"],
    );
  }

  update(): void {
    const { map, terrainCosts } = this.#store.state;
    for (const name of ["no-turn", "arrow", "terrain"] as const) {
      this.toolbar.enable(name, map.weights === null);
    }
    for (const [name, price] of this.#prices) {
      setChildren(price, formatNumber(terrainCosts[name]));
    }
  }

  press(at: Spot): Stroke | null {
    const store = this.#store;
    const tool = this.toolbar.current;
    const marker = this.#markerNear(at);
    if (marker !== null) {
      const removes = typeof marker === "number" && (tool === "stop" || tool === "erase");
      const click = removes ? () => this.#removeStop(marker) : undefined;
      return markerStroke(store, at.cell, marker, click);
    }
    switch (tool) {
      case "look":
        return null;
      case "wall":
        return paintStroke(store, at.cell, WALL);
      case "erase":
        return paintStroke(store, at.cell, OPEN);
      case "no-turn":
        return paintStroke(store, at.cell, NO_TURN);
      case "terrain":
        return paintStroke(store, at.cell, this.#terrain);
      case "arrow":
        return arrowStroke(store, at.cell);
      case "stop":
        return this.#addStop(at.cell);
    }
  }

  cursor(at: Spot): string {
    if (this.#markerNear(at) !== null) return "move";
    return this.toolbar.current === "look" ? "grab" : "crosshair";
  }

  /** S and E bring the ends to the cursor, and Delete clears its cell. */
  key(key: string, cell: Cell): boolean {
    const store = this.#store;
    if (key === "s" || key === "e") {
      moveMarker(store, key === "s" ? "start" : "goal", cell);
    } else if (key === "delete" || key === "backspace") {
      const stop = this.#stops.findIndex((each) => sameCell(each, cell));
      if (stop >= 0) this.#removeStop(stop);
      else paintStroke(store, cell, OPEN).end();
    } else {
      return false;
    }
    store.commit();
    return true;
  }

  describe(cell: Cell): string {
    const { start, goal } = this.#store.state;
    const parts = [this.#describeGround(cell)];
    if (sameCell(cell, start)) parts.push("start");
    if (sameCell(cell, goal)) parts.push("goal");
    if (this.#stops.some((stop) => sameCell(stop, cell))) parts.push("stop");
    return parts.join(", ");
  }

  get #stops(): readonly Cell[] {
    return this.#withStops ? this.#store.state.stops : [];
  }

  #describeGround(cell: Cell): string {
    const { map } = this.#store.state;
    const kind = kindAt(map, cell);
    if (kind === WALL) return "wall";
    if (kind === NO_TURN) return "no turn";
    if (isArrow(kind)) return `arrow ${HEADINGS[kind - FIRST_ARROW]}`;
    if (map.weights !== null) return `weight ${formatNumber(map.weights[indexOf(map, cell)])}`;
    return TERRAINS.find((terrain) => terrain.kind === kind)?.name ?? "open";
  }

  #markerNear(at: Spot): Marker | null {
    const markers: Marker[] = ["start", "goal", ...this.#stops.keys()];
    let nearest: Marker | null = null;
    let least = at.reach;
    for (const marker of markers) {
      const place = placeOf(this.#store.state, marker);
      if (sameCell(place, at.cell)) return marker;
      const distance = Math.hypot(place[1] + 0.5 - at.x, place[0] + 0.5 - at.y);
      if (distance < least) {
        nearest = marker;
        least = distance;
      }
    }
    return nearest;
  }

  #addStop(cell: Cell): Stroke | null {
    const { map, stops } = this.#store.state;
    if (kindAt(map, cell) === WALL || stops.length === MOST_STOPS) return null;
    this.#store.preview({ stops: [...stops, cell] });
    return markerStroke(this.#store, cell, stops.length);
  }

  #removeStop(index: number): void {
    this.#store.preview({ stops: this.#store.state.stops.toSpliced(index, 1) });
  }

  #terrainChoice(): HTMLElement {
    const options = TERRAINS.map(({ kind, name, label }) => {
      const swatch = element("i", { class: `swatch ${name}` });
      const price = this.#prices.get(name) ?? "";
      return { value: kind, label, before: swatch, after: price };
    });
    const control = choice<number>("Kind of terrain", options, (kind) => (this.#terrain = kind));
    control.show(this.#terrain);
    control.element.classList.add("terrains");
    return control.element;
  }
}
