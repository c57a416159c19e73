// The canvas's colours, which are the style sheet's `--name: #rrggbb` properties.

export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif";

export class Theme {
  readonly #colours = new Map<string, string>();

  /** For `fillStyle` and `strokeStyle`. */
  colour(name: string): string {
    let colour = this.#colours.get(name);
    if (colour === undefined) {
      colour = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
      this.#colours.set(name, colour);
    }
    return colour;
  }

  /** For a `CellImage`. */
  pixel(name: string): number {
    return pixelOf(this.#channels(name));
  }

  /** 256 pixels that pass evenly through these colours. */
  ramp(names: readonly string[]): Uint32Array {
    const stops = names.map((name) => this.#channels(name));
    return Uint32Array.from({ length: 256 }, (_, level) => {
      const place = (level / 255) * (stops.length - 1);
      const low = stops[Math.floor(place)] ?? [];
      const high = stops[Math.ceil(place)] ?? [];
      const part = place % 1;
      return pixelOf(low.map((value, index) => value * (1 - part) + (high[index] ?? 0) * part));
    });
  }

  #channels(name: string): number[] {
    const hex = this.colour(name).slice(1);
    // The minifier writes #ffffff as #fff.
    const value = parseInt(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  }
}

function pixelOf(channels: readonly number[]): number {
  return new Uint32Array(Uint8ClampedArray.of(...channels, 255).buffer)[0] ?? 0;
}

const darkMode = matchMedia("(prefers-color-scheme: dark)");
let current = new Theme();

/** It is a new object after a switch between light and dark, so caches can be keyed by it. */
export function currentTheme(): Theme {
  return current;
}

export function onThemeChange(listener: () => void): void {
  darkMode.addEventListener("change", listener);
}

onThemeChange(() => {
  current = new Theme();
});
