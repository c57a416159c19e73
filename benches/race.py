"""Races gridway against scikit-image, python-tcod, pyastar2d and pyflwdir, and checks that the answers are equal.

    python benches/race.py [--side 2000] [--d8 FILE.npy] [--only WORD]

Each contestant runs in a fresh process, warmed up on a small input, from the same NumPy array. Its time is the
least of three runs, and its memory is the process's peak above where it stood without the input (Linux only).
"""

from __future__ import annotations

import argparse
import math
import multiprocessing
import pathlib
import re
import tempfile
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pyastar2d
import pyflwdir
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage
from skimage.graph import route_through_array

import gridway

Array = NDArray[Any]
Contestant = Callable[[Array], Any]


def corner(costs: Array) -> tuple[int, int]:
    return costs.shape[0] - 1, costs.shape[1] - 1


def ours_route(costs: Array, **rules: Any) -> float:
    return gridway.route(costs, (0, 0), corner(costs), weighted=True, **rules).cost


def skimage_route(costs: Array) -> float:
    return float(route_through_array(costs, (0, 0), corner(costs), fully_connected=True, geometric=True)[1])


def tcod_route(costs: Array) -> float:
    """One layer for moves along rows and one for moves along columns; changing layer is the turn."""
    graph = tcod.path.CustomGraph((2, *costs.shape))
    entered, ones = np.broadcast_to(costs, (2, *costs.shape)), np.ones((2, *costs.shape), np.int8)
    for layer, (down, right) in enumerate([(0, 1), (1, 0)]):
        on_layer = np.broadcast_to((np.arange(2) == layer)[:, None, None], ones.shape).astype(np.int8)
        for sign in (1, -1):
            graph.add_edge((0, sign * down, sign * right), 1, cost=entered, condition=on_layer)
        graph.add_edge((1 - 2 * layer, 0, 0), 5, cost=ones)
    finder = tcod.path.Pathfinder(graph)
    for layer in (0, 1):
        finder.add_root((layer, 0, 0))
    finder.resolve()
    return float(finder.distance[:, -1, -1].min())


def pyastar_route(costs: Array) -> float:
    cells = pyastar2d.astar_path(costs, (0, 0), corner(costs), allow_diagonal=False)
    return float(costs[tuple(cells[1:].T)].sum(dtype=np.float64))


def ours_flow(codes: Array, layer: str) -> Array:
    result: Array = getattr(gridway.Flow(codes, "esri", threads=2), layer)()
    return result


def pyflwdir_flow(codes: Array, layer: str) -> Array:
    network = pyflwdir.from_array(codes, ftype="d8", check_ftype=False)
    result: Array = network.upstream_area() if layer == "accumulation" else network.basins()
    return result


def digest(answer: Any) -> float:
    """A cost as it is, and a raster as a checksum, with no data as 0."""
    if isinstance(answer, float):
        return answer
    return float(zlib.crc32(np.maximum(answer, 0).astype(np.uint32).tobytes()))


def memory(field: str) -> float:
    status = pathlib.Path("/proc/self/status")
    found = re.search(rf"{field}:\s*(\d+)", status.read_text()) if status.exists() else None
    return 1024.0 * int(found[1]) if found else math.nan


def measure(contestant: Contestant, path: pathlib.Path) -> tuple[float, float, float]:
    """The answer's digest, the seconds, and the peak bytes for each cell, the input among them."""
    contestant(np.load(path, mmap_mode="r")[-40:, -40:].copy())
    if not math.isnan(before := memory("VmRSS")):
        pathlib.Path("/proc/self/clear_refs").write_text("5")
    array, times, peaks = np.load(path), [], []
    for _ in range(3):
        answer, began = None, time.perf_counter()
        answer = contestant(array)
        times.append(time.perf_counter() - began)
        peaks.append(memory("VmHWM") - before)
    return digest(answer), min(times), peaks[0] / array.size


def hills(side: int, random: np.random.Generator) -> Array:
    """Noise at several scales, from 0 to 1."""
    scales = [scale for scale in (4, 16, 64, 256) if scale < side]
    layers = (ndimage.zoom(random.random((n, n), np.float32), side / n, order=1) / math.sqrt(n) for n in scales)
    heights: Array = sum(layers, np.zeros((side, side), np.float32))
    return np.asarray((heights - heights.min()) / np.ptp(heights))


def rivers(side: int, random: np.random.Generator) -> Array:
    """ESRI codes: the steepest way down rough hills on a tilt."""
    heights = hills(side, random) * side / 4 + random.random((side, side), np.float32) + np.arange(side)[:, None] / 2
    padded, codes = np.pad(heights, 1, constant_values=-1e9), np.zeros((side, side), np.uint8)
    steepest = np.zeros_like(heights)
    for bit, (down, right) in enumerate([(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]):
        drop = (heights - padded[1 + down :, 1 + right :][:side, :side]) / math.hypot(down, right)
        codes[drop > steepest] = 1 << bit
        np.maximum(steepest, drop, out=steepest)
    return codes


# Work, input, peer's name, peer, gridway, and what gridway answers under the peer's own rules if those differ.
diagonal = partial(ours_route, moves=8, charge="mean")
RACES: list[tuple[str, str, str, Contestant, Contestant, Contestant | None]] = [
    ("8 neighbours, noise", "noise", "scikit-image", skimage_route, diagonal, None),
    ("8 neighbours, hills", "hills", "scikit-image", skimage_route, diagonal, None),
    ("8 neighbours, turn 5, noise", "noise", "scikit-image", skimage_route, partial(diagonal, turn=5), diagonal),
    ("8 neighbours, turn 5, hills", "hills", "scikit-image", skimage_route, partial(diagonal, turn=5), diagonal),
    ("4 neighbours, turn 5, noise", "whole", "python-tcod", tcod_route, partial(ours_route, turn=5), None),
    ("4 neighbours, noise", "noise", "pyastar2d", pyastar_route, ours_route, None),
    *(
        (
            layer.capitalize(),
            "d8",
            "pyflwdir",
            partial(pyflwdir_flow, layer=layer),
            partial(ours_flow, layer=layer),
            None,
        )
        for layer in ("accumulation", "basins")
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--side", type=int, default=2000, help="of the weights; the arrows' is three times this")
    parser.add_argument("--d8", type=pathlib.Path, help="ESRI codes as uint8, in place of the generated ones")
    parser.add_argument("--only", default="", help="run only the races whose name holds this")
    options = parser.parse_args()
    makers: dict[str, Callable[[np.random.Generator], Array]] = {
        "whole": lambda random: random.integers(1, 10, (options.side, options.side), np.uint8),
        "noise": lambda random: 1 + 9 * random.random((options.side, options.side), np.float32),
        "hills": lambda random: 1 + 19 * hills(options.side, random),
        "d8": lambda random: np.load(options.d8) if options.d8 else rivers(3 * options.side, random),
    }
    print("| Work | Peer | Peer's time | gridway's | Ratio | Peer's bytes a cell | gridway's |")
    print("|---|---|---|---|---|---|---|")
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        for work, kind, name, peer, ours, equivalent in (race for race in RACES if options.only in race[0]):
            path, results = pathlib.Path(folder, f"{kind}.npy"), []
            if not path.exists():
                np.save(path, makers[kind](np.random.default_rng(1)))
            for contestant in (peer, ours):
                with ProcessPoolExecutor(1, context) as pool:
                    results.append(pool.submit(measure, contestant, path).result())
            (expected, peer_time, peer_bytes), (answer, our_time, our_bytes) = results
            answer = equivalent(np.load(path)) if equivalent else answer
            if not math.isclose(answer, expected, rel_tol=0 if kind == "d8" else 1e-5):
                raise SystemExit(f"{work}: gridway answers {answer} and {name} {expected}")
            times = f"{peer_time:.2f} s | {our_time:.3f} s | {peer_time / our_time:.1f}×"
            print(f"| {work} | {name} | {times} | {peer_bytes:.1f} | {our_bytes:.1f} |", flush=True)


if __name__ == "__main__":
    main()
