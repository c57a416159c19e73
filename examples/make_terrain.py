"""Draws this folder's invented landscape: island.tif, its flow directions, and slopes.tif, what a road costs there.

It needs NumPy, SciPy and rasterio.
"""

import heapq
import math
import pathlib
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

ROWS, COLS = 240, 420
SIDES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def directions(heights: NDArray[Any], land: NDArray[Any]) -> NDArray[Any]:
    """Floods upward from the sea. Each cell points to the neighbour that the water reached it from."""
    codes, reached = np.full(heights.shape, 247, np.uint8), ~land
    shore = [(heights[row, col], row, col) for row, col in np.argwhere(reached & ndimage.binary_dilation(land))]
    heapq.heapify(shore)
    while shore:
        _, row, col = heapq.heappop(shore)
        for bit, (down, right) in enumerate(SIDES):
            cell = (row - down, col - right)
            if 0 <= cell[0] < ROWS and 0 <= cell[1] < COLS and not reached[cell]:
                codes[cell], reached[cell] = 1 << bit, True
                heapq.heappush(shore, (heights[cell], *cell))
    return codes


def save(name: str, values: NDArray[Any], nodata: int) -> None:
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(50, 0, 400_000, 0, -50, 5_012_000), "nodata": nodata}
    path = pathlib.Path(__file__).with_name(name)
    with rasterio.open(path, "w", "GTiff", COLS, ROWS, 1, dtype=values.dtype, compress="deflate", **place) as file:
        file.write(values, 1)


def main() -> None:
    random = np.random.default_rng(8)
    hills = sum(ndimage.gaussian_filter(random.normal(size=(ROWS, COLS)), size) * size**1.7 for size in (1, 3, 8, 20))
    down, right = np.ogrid[-1 : 1 : ROWS * 1j, -1 : 1 : COLS * 1j]
    heights = hills + 14 * (0.75 - np.hypot(down, right) ** 3)
    land = ndimage.binary_fill_holes(heights > 0)
    save("island.tif", directions(heights, land), 247)
    slope = np.hypot(*np.gradient(ndimage.gaussian_filter(heights, 2.5)))
    save("slopes.tif", np.where(land, np.minimum(1 + slope**2 * 100 * math.pi, 40), 0).astype(np.uint8), 0)


if __name__ == "__main__":
    main()
