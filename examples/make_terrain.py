"""Draws this folder's invented landscape. It needs NumPy, SciPy and rasterio.

island.tif holds its flow directions, and slopes.tif what a road costs there.
"""

import heapq
import math
import pathlib
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]

ROWS, COLS = 240, 420
# The rows down and columns right of each of ESRI's codes, by its bit.
MOVES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
NO_DIRECTION = 247
NO_COST = 0


def island_heights() -> Array:
    """Hills of several sizes, on a dome that sinks below 0 toward the edges."""
    random = np.random.default_rng(8)
    hills = np.zeros((ROWS, COLS))
    for size in (1, 3, 8, 20):
        noise = random.normal(size=(ROWS, COLS))
        hills += ndimage.gaussian_filter(noise, size) * size**1.7
    down = np.linspace(-1, 1, ROWS)[:, None]
    right = np.linspace(-1, 1, COLS)
    dome = 14 * (0.75 - np.hypot(down, right) ** 3)
    return np.asarray(hills + dome)


def directions(heights: Array, land: Array) -> Array:
    """Floods upward from the sea. Each cell points to where the water came from."""
    codes = np.full(heights.shape, NO_DIRECTION, np.uint8)
    flooded = ~land
    coast = np.argwhere(flooded & ndimage.binary_dilation(land))
    shore = [(heights[row, col], row, col) for row, col in coast]
    heapq.heapify(shore)
    while shore:
        _, row, col = heapq.heappop(shore)
        for bit, (down, right) in enumerate(MOVES):
            cell = (row - down, col - right)
            if 0 <= cell[0] < ROWS and 0 <= cell[1] < COLS and not flooded[cell]:
                codes[cell] = 1 << bit
                flooded[cell] = True
                heapq.heappush(shore, (heights[cell], *cell))
    return codes


def road_costs(heights: Array, land: Array) -> Array:
    """From 1 on the flat to 40, with the square of the slope."""
    smooth = ndimage.gaussian_filter(heights, 2.5)
    slope = np.hypot(*np.gradient(smooth))
    costs = np.minimum(1 + slope**2 * 100 * math.pi, 40)
    return np.where(land, costs, NO_COST).astype(np.uint8)


def save(name: str, values: Array, nodata: int) -> None:
    with rasterio.open(
        pathlib.Path(__file__).with_name(name),
        "w",
        driver="GTiff",
        width=COLS,
        height=ROWS,
        count=1,
        dtype=values.dtype,
        compress="deflate",
        crs="EPSG:32633",
        transform=rasterio.Affine(50, 0, 400_000, 0, -50, 5_012_000),
        nodata=nodata,
    ) as file:
        file.write(values, 1)


def main() -> None:
    heights = island_heights()
    land = ndimage.binary_fill_holes(heights > 0)
    save("island.tif", directions(heights, land), NO_DIRECTION)
    save("slopes.tif", road_costs(heights, land), NO_COST)


if __name__ == "__main__":
    main()
