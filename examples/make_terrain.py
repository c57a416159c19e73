"""Draws this folder's invented landscape. It needs NumPy, SciPy and rasterio.

dem/ holds its heights in two tiles, island.tif its flow directions, slopes.tif what a
road costs there, and rain.tif a year's rain, on a coarser grid of its own.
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
NO_HEIGHT = -32768
NO_RAIN = 0
UTM = "EPSG:32633"
PLACE = rasterio.Affine(50, 0, 400_000, 0, -50, 5_012_000)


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


def rain() -> Array:
    """Millimetres, with most in the north-west."""
    down, right = np.mgrid[:15, :30]
    return np.asarray(1500 - 30 * down - 20 * right, np.uint16)


def save(
    name: str, values: Array, nodata: int, place: Any = PLACE, crs: str = UTM
) -> None:
    path = pathlib.Path(__file__).parent / name
    path.parent.mkdir(exist_ok=True)
    with rasterio.open(
        path,
        "w",
        driver="GTiff",
        width=values.shape[1],
        height=values.shape[0],
        count=1,
        dtype=values.dtype,
        compress="deflate",
        crs=crs,
        transform=place,
        nodata=nodata,
    ) as file:
        file.write(values, 1)


def main() -> None:
    heights = island_heights()
    land = ndimage.binary_fill_holes(heights > 0)
    save("island.tif", directions(heights, land), NO_DIRECTION)
    save("slopes.tif", road_costs(heights, land), NO_COST)

    metres = np.where(land, np.ceil(heights * 15), NO_HEIGHT).astype(np.int16)
    half = COLS // 2
    eastern = PLACE * rasterio.Affine.translation(half, 0)
    save("dem/west.tif", metres[:, :half], NO_HEIGHT)
    save("dem/east.tif", metres[:, half:], NO_HEIGHT, eastern)
    degrees = rasterio.Affine(0.01, 0, 13.71, 0, -0.01, 45.28)
    save("rain.tif", rain(), NO_RAIN, degrees, "EPSG:4326")


if __name__ == "__main__":
    main()
