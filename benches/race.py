"""Races gridway against scikit-image, python-tcod, pyastar2d, pyflwdir and igraph.

    python benches/race.py [--side 2000] [--d8 FILE.npy] [--only WORD]

Each contestant runs in a fresh process, warmed up on a small input, from the same NumPy
array, and the answers must be equal. Its time is the least of three runs, and its
memory is the process's peak above where it stood without the input (Linux only).
Footfall is too brief for that: both run here, and only their calls are timed.
"""

from __future__ import annotations

import argparse
import math
import multiprocessing
import re
import tempfile
import time
import timeit
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import igraph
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

TURN = 5
FOOTFALL = "Footfall of all pairs"
# The rows down and columns right of each of ESRI's codes, by its bit.
MOVES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def far_corner(costs: Array) -> tuple[int, int]:
    return costs.shape[0] - 1, costs.shape[1] - 1


def gridway_route(costs: Array, **rules: Any) -> float:
    return gridway.route(costs, (0, 0), far_corner(costs), weighted=True, **rules).cost


def skimage_route(costs: Array) -> float:
    _, cost = route_through_array(
        costs, (0, 0), far_corner(costs), fully_connected=True, geometric=True
    )
    return float(cost)


def tcod_route(costs: Array) -> float:
    """Moves along rows are one layer, and along columns another. A turn joins them."""
    shape = (2, *costs.shape)
    graph = tcod.path.CustomGraph(shape)
    entered = np.broadcast_to(costs, shape)
    ones = np.ones(shape, np.int8)
    for layer, (down, right) in enumerate([(0, 1), (1, 0)]):
        is_this_layer = (np.arange(2) == layer)[:, None, None]
        on_layer = np.broadcast_to(is_this_layer, shape).astype(np.int8)
        for move in [(0, down, right), (0, -down, -right)]:
            graph.add_edge(move, 1, cost=entered, condition=on_layer)
        to_other_layer = (1 - 2 * layer, 0, 0)
        graph.add_edge(to_other_layer, TURN, cost=ones)
    finder = tcod.path.Pathfinder(graph)
    for layer in (0, 1):
        finder.add_root((layer, 0, 0))
    finder.resolve()
    return float(finder.distance[:, -1, -1].min())


def pyastar_route(costs: Array) -> float:
    cells = pyastar2d.astar_path(costs, (0, 0), far_corner(costs), allow_diagonal=False)
    rows, cols = cells[1:].T
    return float(costs[rows, cols].sum(dtype=np.float64))


def gridway_accumulation(codes: Array) -> Any:
    return gridway.Flow(codes, "esri", threads=2).accumulation()


def gridway_basins(codes: Array) -> Any:
    return gridway.Flow(codes, "esri", threads=2).basins()


def pyflwdir_accumulation(codes: Array) -> Any:
    return pyflwdir.from_array(codes, ftype="d8", check_ftype=False).upstream_area()


def pyflwdir_basins(codes: Array) -> Any:
    return pyflwdir.from_array(codes, ftype="d8", check_ftype=False).basins()


@dataclass
class Race:
    work: str
    terrain: str
    peer_name: str
    peer: Contestant
    ours: Contestant
    # If the peer cannot follow the same rules: gridway under the peer's, to compare.
    ours_under_peers_rules: Contestant | None = None


def races() -> list[Race]:
    eight = partial(gridway_route, moves=8, charge="mean")
    eight_turning = partial(eight, turn=TURN)
    four_turning = partial(gridway_route, turn=TURN)
    skimage = ("scikit-image", skimage_route)
    python_tcod = ("python-tcod", tcod_route)
    pyastar = ("pyastar2d", pyastar_route)
    return [
        Race("8 neighbours, noise", "noise", *skimage, eight),
        Race("8 neighbours, hills", "hills", *skimage, eight),
        Race("8 neighbours, turn 5, noise", "noise", *skimage, eight_turning, eight),
        Race("8 neighbours, turn 5, hills", "hills", *skimage, eight_turning, eight),
        Race("4 neighbours, turn 5, noise", "whole", *python_tcod, four_turning),
        Race("4 neighbours, noise", "noise", *pyastar, gridway_route),
        Race(
            "Accumulation",
            "d8",
            "pyflwdir",
            pyflwdir_accumulation,
            gridway_accumulation,
        ),
        Race("Basins", "d8", "pyflwdir", pyflwdir_basins, gridway_basins),
    ]


def hills(side: int, random: np.random.Generator) -> Array:
    """Noise at several scales, from 0 to 1."""
    heights: Array = np.zeros((side, side), np.float32)
    for points in (4, 16, 64, 256):
        if points < side:
            coarse = random.random((points, points), np.float32)
            heights += ndimage.zoom(coarse, side / points, order=1) / math.sqrt(points)
    return np.asarray((heights - heights.min()) / np.ptp(heights))


def rivers(side: int, random: np.random.Generator) -> Array:
    """ESRI codes: the steepest way down rough hills on a tilt."""
    smooth = hills(side, random) * side / 4
    roughness = random.random((side, side), np.float32)
    tilt = np.arange(side)[:, None] / 2
    heights = smooth + roughness + tilt

    padded = np.pad(heights, 1, constant_values=-1e9)
    codes = np.zeros((side, side), np.uint8)
    steepest = np.zeros_like(heights)
    for bit, (down, right) in enumerate(MOVES):
        neighbours = padded[1 + down :, 1 + right :][:side, :side]
        slope = (heights - neighbours) / math.hypot(down, right)
        codes[slope > steepest] = 1 << bit
        np.maximum(steepest, slope, out=steepest)
    return codes


def make_terrain(name: str, side: int, d8_file: Path | None) -> Any:
    random = np.random.default_rng(1)
    if name == "whole":
        return random.integers(1, 10, (side, side), np.uint8)
    if name == "noise":
        return 1 + 9 * random.random((side, side), np.float32)
    if name == "hills":
        return 1 + 19 * hills(side, random)
    return np.load(d8_file) if d8_file else rivers(3 * side, random)


@dataclass
class Measurement:
    digest: float
    seconds: float
    # At the peak of the first run, with the input's own.
    bytes_per_cell: float


def digest(answer: Any) -> float:
    """A cost as it is, and a raster as a checksum, with no data as 0."""
    if isinstance(answer, float):
        return answer
    return float(zlib.crc32(np.maximum(answer, 0).astype(np.uint32).tobytes()))


def memory(field: str) -> float:
    """The bytes in a field of this process's status, or NaN if it has none."""
    status = Path("/proc/self/status")
    if not status.exists():
        return math.nan
    found = re.search(rf"{field}:\s*(\d+)", status.read_text())
    return 1024.0 * int(found[1]) if found else math.nan


def measure(contestant: Contestant, path: Path) -> Measurement:
    contestant(np.load(path, mmap_mode="r")[-40:, -40:].copy())
    memory_before = memory("VmRSS")
    if not math.isnan(memory_before):
        # Resets the record of the peak.
        Path("/proc/self/clear_refs").write_text("5")
    array = np.load(path)
    times = []
    peaks = []
    for _ in range(3):
        # Frees the last answer before the clock starts.
        answer = None
        began = time.perf_counter()
        answer = contestant(array)
        times.append(time.perf_counter() - began)
        peaks.append(memory("VmHWM") - memory_before)
    return Measurement(digest(answer), min(times), peaks[0] / array.size)


def measure_in_fresh_process(contestant: Contestant, path: Path) -> Measurement:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, contestant, path).result()


def run(race: Race, path: Path) -> None:
    """Prints a race's row, or exits if the answers differ."""
    peer = measure_in_fresh_process(race.peer, path)
    ours = measure_in_fresh_process(race.ours, path)
    answer = ours.digest
    if race.ours_under_peers_rules:
        answer = race.ours_under_peers_rules(np.load(path))
    tolerance = 0 if race.terrain == "d8" else 1e-5
    if not math.isclose(answer, peer.digest, rel_tol=tolerance):
        raise SystemExit(
            f"{race.work}: gridway answers {answer} and {race.peer_name} {peer.digest}"
        )
    print_row(race.work, race.peer_name, peer, ours)


def print_row(work: str, peer_name: str, peer: Measurement, ours: Measurement) -> None:
    cells = [
        work,
        peer_name,
        f"{peer.seconds:.3f} s",
        f"{ours.seconds:.3f} s",
        f"{peer.seconds / ours.seconds:.3g}×",
    ]
    for size in (peer.bytes_per_cell, ours.bytes_per_cell):
        cells.append("-" if math.isnan(size) else f"{size:.1f}")
    print(f"| {' | '.join(cells)} |", flush=True)


def time_here(call: Callable[[], object]) -> Measurement:
    return Measurement(math.nan, min(timeit.repeat(call, number=1, repeat=9)), math.nan)


def race_footfall() -> None:
    """Every ordered pair of open cells on 32×32, against igraph's betweenness."""
    walls = np.random.default_rng(1).random((32, 32)) < 0.1
    cells = np.argwhere(~walls)
    starts = np.repeat(cells, len(cells), axis=0)
    goals = np.tile(cells, (len(cells), 1))
    footfall = partial(gridway.footfall, walls, starts, goals, cheapest=True, threads=1)
    lattice = igraph.Graph.Lattice(walls.shape, circular=False)
    graph = lattice.induced_subgraph(np.flatnonzero(~walls), "copy_and_delete")

    # Betweenness takes each pair one way only, and leaves out the ends of a route.
    components = graph.connected_components()
    reached = np.array(components.sizes())[components.membership]
    expected = 2 * np.array(graph.betweenness()) + 2 * reached - 1
    if not np.allclose(footfall()[~walls], expected, rtol=1e-9, atol=0):
        raise SystemExit(f"{FOOTFALL}: gridway's answer is not igraph's")
    work = f"{FOOTFALL} ({len(starts):,})"
    print_row(work, "igraph", time_here(graph.betweenness), time_here(footfall))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--side",
        type=int,
        default=2000,
        help="of the weights; the arrows' is three times this",
    )
    parser.add_argument(
        "--d8", type=Path, help="ESRI codes as uint8, in place of the generated ones"
    )
    parser.add_argument(
        "--only", default="", help="run only the races whose name holds this"
    )
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    print(
        "| Work | Peer | Peer's time | gridway's | Ratio "
        "| Peer's bytes a cell | gridway's |"
    )
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for race in races():
            if options.only not in race.work:
                continue
            path = Path(folder, f"{race.terrain}.npy")
            if not path.exists():
                np.save(path, make_terrain(race.terrain, options.side, options.d8))
            run(race, path)
    if options.only in FOOTFALL:
        race_footfall()


if __name__ == "__main__":
    main()
