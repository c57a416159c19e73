"""Users' grids and positions, in the few forms that the native module takes."""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

TRIP_OPTIONS = ("facing", "end_facing", "via", "max_cost", "cheapest", "mod")


def numbers(values: NDArray[Any]) -> NDArray[Any]:
    """A C-ordered array of a type that Rust has, with NaN where it is masked. One that is so already is not copied."""
    if values.ndim != 2:
        raise ValueError(f"a grid has 2 dimensions, and this array has {values.ndim}")
    if values.dtype.kind not in "biuf":
        raise TypeError(f"a grid holds real numbers or bools, not {values.dtype}")
    if np.ma.is_masked(values):
        values = np.ma.filled(values.astype(np.result_type(values.dtype, np.float32)), np.nan)
    if values.dtype.kind == "b":
        return np.ascontiguousarray(values, np.uint8)
    size = min(max(values.itemsize, 4), 8) if values.dtype.kind == "f" else values.itemsize
    return np.require(values, f"{values.dtype.kind}{size}", ["C", "A", "E"])


def grid(given: object) -> _native.Given:
    held = getattr(given, "_raster", None)
    if isinstance(held, _native.Raster):
        return held
    if isinstance(given, str) and "\n" in given:
        return given.encode()
    if isinstance(given, str | os.PathLike):
        return pathlib.Path(given)
    if isinstance(given, list | tuple):
        return _rows(given)
    if not hasattr(given, "__array__"):
        raise TypeError(f"a grid is a path, a list of strings, a nested list or an array, not {type(given).__name__}")
    values = np.asanyarray(given)
    if values.dtype.kind in "OSU" and values.ndim in (1, 2):
        return _rows((values.astype(str) if values.dtype.kind == "S" else values).tolist())
    return numbers(values)


def _rows(rows: Sequence[Any]) -> _native.Given:
    if all(isinstance(row, str) for row in rows):
        return list(rows)
    if not all(isinstance(row, list | tuple | np.ndarray) for row in rows):
        raise TypeError("a grid's rows must be all strings or all lists")
    if len({len(row) for row in rows}) == 1 and (values := np.array(rows)).dtype.kind in "biuf":
        return numbers(values)
    # The reader of JSON names the place of a ragged row or an unknown cell.
    return json.dumps(rows, default=_plain).encode()


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a cell is a number or a character, not {type(value).__name__}")


def positions(name: str, given: object, may_be_empty: bool = False) -> list[list[float]] | None:
    """One position or many, as a list."""
    if given is None:
        return None
    try:
        pairs = np.asarray(given)
    except ValueError:
        pairs = np.empty((1, 0))
    if may_be_empty and pairs.shape in ((0,), (0, 2)):
        return []
    if pairs.dtype.kind not in "iuf" or pairs.ndim not in (1, 2) or pairs.shape[-1] != 2 or not pairs.size:
        raise ValueError(f"{name} must be a pair of numbers or a list of pairs, not {given!r}")
    listed: list[list[float]] = pairs.reshape(-1, 2).tolist()
    return listed


def trip(start: object, goal: object, options: Mapping[str, Any]) -> dict[str, object]:
    via = positions("via", options.get("via"), may_be_empty=True)
    return {**options, "start": positions("start", start), "goal": positions("goal", goal), "via": via}


def batch(starts: object, goals: object, queries: object, options: Mapping[str, Any]) -> dict[str, Any]:
    """Pairs of start and goal. A single start or goal goes with each of the others."""
    if (starts is None) != (goals is None) or (starts is None) == (queries is None):
        raise TypeError("give either starts and goals, or queries")
    firsts, lasts = positions("starts", starts, True) or [], positions("goals", goals, True) or []
    if len(firsts) == 1:
        firsts *= len(lasts)
    elif len(lasts) == 1:
        lasts *= len(firsts)
    if len(firsts) != len(lasts):
        raise ValueError(f"there are {len(firsts)} starts and {len(lasts)} goals; they go in pairs")
    via = positions("via", options.get("via"), may_be_empty=True)
    return {**options, "via": via, "starts": firsts, "goals": lasts, "queries": queries}


def split(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options of the map, and those of the trip."""
    of_map = {name: value for name, value in options.items() if name not in TRIP_OPTIONS}
    return of_map, {name: value for name, value in options.items() if name in TRIP_OPTIONS}


def _is_row(value: object) -> bool:
    if isinstance(value, str):
        return "\n" not in value and not os.path.isfile(value)
    if not isinstance(value, list | tuple):
        return False
    return all(len(cell) == 1 if isinstance(cell, str) else np.ndim(cell) == 0 for cell in value)


def _holds_bools(given: Any) -> bool:
    while isinstance(given, list | tuple) and given:
        given = given[0]
    return isinstance(given, bool) or getattr(given, "dtype", None) == np.dtype(bool)


def prepare(given: object, options: Mapping[str, Any]) -> _native.Map:
    options = dict(options)
    if (options.get("weighted") or options.get("class_costs")) and _holds_bools(given):
        options["nodata"] = 1  # True stays a wall.
    overlay = options.pop("overlay", None)
    is_list = isinstance(overlay, list | tuple) and not (overlay and all(map(_is_row, overlay)))
    overlays = [] if overlay is None else overlay if is_list else [overlay]
    return _native.Map(grid(given), [grid(layer) for layer in overlays], options)
