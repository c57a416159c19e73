"""Flow on Dask arrays, and on xarray DataArrays backed by them.

Install it with `pip install gridway[dask]`.

Each chunk is surveyed alone, one task joins the chunks' borders, and each chunk is then
finished alone. Only borders travel between tasks, and the result is exactly that of
`gridway.Flow`, over any chunking.

>>> import dask.array as da
>>> codes = da.ones((2, 4), dtype="uint8", chunks=(1, 3))
>>> accumulation(codes, encoding="esri").compute().tolist()
[[1, 2, 3, 4], [1, 2, 3, 4]]
"""

from __future__ import annotations

import bisect
import itertools
import math
import operator
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

try:
    import dask.array as da
    from dask.base import tokenize
    from dask.highlevelgraph import HighLevelGraph
except ImportError as error:
    raise ImportError("gridway.dask needs Dask: pip install 'gridway[dask]'") from error

from . import _convert, _labels, _native, _points
from ._types import North, Points, Positions
from ._xarray import labelled_like

__all__ = ["accumulation", "basins", "fate", "watershed"]

Lazy = TypeVar("Lazy")
Block = NDArray[Any]
Keywords = _convert.Keywords
# A point's row, column and label.
Outlet = tuple[int, int, int]


class _Place(NamedTuple):
    """A chunk's corner and size, and the whole raster's size."""

    top: int
    left: int
    rows: int
    cols: int
    all_rows: int
    all_cols: int


class _Whole(NamedTuple):
    """An array's size, with None for an unknown side, and what its labels say."""

    shape: tuple[int | None, ...]
    place: _labels.Place | None
    coding: _labels.Coding


class _Input(NamedTuple):
    """A Dask array with y before x."""

    array: da.Array
    whole: _Whole


def accumulation(
    codes: Lazy,
    encoding: str | Sequence[int],
    *,
    nodata: float | None = None,
    weights: Lazy | None = None,
    exclude_self: bool = False,
    metric: bool = False,
    north: North | None = None,
) -> Lazy:
    """What drains through each cell, as in `Flow.accumulation`.

    `metric` needs a DataArray, whose labels give the size of its cells.
    """
    areas = _native.row_areas(_input(codes).whole) if metric else None
    return _solve(
        "accumulation",
        codes,
        weights,
        encoding=encoding,
        nodata=nodata,
        exclude_self=exclude_self,
        areas=areas,
        north=north,
    )


def basins(
    codes: Lazy,
    encoding: str | Sequence[int],
    *,
    nodata: float | None = None,
    north: North | None = None,
) -> Lazy:
    """Basin ids, as in `Flow.basins`."""
    return _solve("basins", codes, None, encoding=encoding, nodata=nodata, north=north)


def fate(
    codes: Lazy,
    encoding: str | Sequence[int],
    *,
    nodata: float | None = None,
    north: North | None = None,
) -> Lazy:
    """How each path ends, as in `Flow.fate`."""
    return _solve("fate", codes, None, encoding=encoding, nodata=nodata, north=north)


def watershed(
    codes: Lazy,
    encoding: str | Sequence[int],
    at: Positions | None = None,
    *,
    points: Points | None = None,
    xy: bool = False,
    lonlat: bool = False,
    nodata: float | None = None,
    north: North | None = None,
) -> Lazy:
    """The first point that each cell drains through, as in `Flow.watershed`.

    The points are not snapped, as no cell has been read yet.
    """
    if at is None and points is None:
        raise TypeError("a watershed needs at= or points=")
    listed = _convert.positions("at", at, may_be_empty=True)
    gauges = _points.listed("points", points)
    keywords = {"at": listed, "points": gauges, "xy": xy, "lonlat": lonlat}
    cells = _native.locate_outlets(_input(codes).whole, keywords)
    outlets = [(row, col, label) for label, (row, col) in enumerate(cells, 1)]
    return _solve(
        "watershed",
        codes,
        None,
        encoding=encoding,
        nodata=nodata,
        north=north,
        outlets=outlets,
    )


def _survey(
    place: _Place, options: Keywords, codes: Block, weights: Block | None = None
) -> bytes:
    return _native.survey_chunk(
        _convert.numbers(codes), _weights(weights, options), place, options
    )


def _join(
    job: str, chunks: Sequence[Sequence[int]], reports: list[bytes]
) -> list[bytes]:
    heights, widths = chunks
    return _native.join_chunks(job, heights, widths, reports)


def _finish(
    place: _Place,
    options: Keywords,
    reply: bytes,
    codes: Block,
    weights: Block | None = None,
) -> Block:
    return _native.finish_chunk(
        _convert.numbers(codes), _weights(weights, options), reply, place, options
    )


def _weights(weights: Block | None, options: Keywords) -> _labels.Labelled | None:
    if weights is None:
        return None
    coding = _labels.Coding(*options["weights_coding"])
    return _labels.Labelled(_convert.numbers(weights), coding)


def _input(given: Any) -> _Input:
    coding = _labels.Coding(None, None, None)
    place = None
    if _labels.is_labelled(given):
        plane = _labels.plane(given)
        coding = _labels.coding(plane)
        place = _labels.place(plane)
        given = plane.data
    array: da.Array = da.asanyarray(given)
    _convert.require_plane(array)
    shape = tuple(None if math.isnan(side) else int(side) for side in array.shape)
    return _Input(array, _Whole(shape, place, coding))


def _aligned(codes: _Input, weights: _Input | None) -> list[da.Array]:
    """The codes, and any weights in the same order and chunks. No chunk is empty."""
    arrays = [codes.array]
    if weights:
        mirror = _native.match_weights(codes.whole, weights.whole)
        rows, cols = (-1 if is_reversed else 1 for is_reversed in mirror)
        arrays.append(weights.array[::rows, ::cols])
    chunks = tuple(tuple(filter(None, sizes)) for sizes in codes.array.chunks)
    return [array.rechunk(chunks) for array in arrays]


def _fill_value(job: str, inputs: list[da.Array], options: Keywords) -> np.generic:
    """Does the job on one cell of no data, which also shows a bad option at once."""
    cells = [np.full((1, 1), np.nan) for _ in inputs]
    if "outlets" in options:
        options = {**options, "outlets": []}
    report = _survey(_Place(0, 0, 1, 1, 1, 1), options, *cells)
    [reply] = _join(job, [[1], [1]], [report])
    # Counts and ids are wider on a huge raster, so the last step has the true size.
    rows, cols = inputs[0].shape
    result = _finish(_Place(0, 0, 1, 1, rows, cols), options, reply, *cells)
    return cast(np.generic, result[0, 0])


def _solve(job: str, given: Lazy, given_weights: object, **options: Any) -> Lazy:
    codes = _input(given)
    if options["nodata"] is None:
        options["nodata"] = codes.whole.coding.nodata
    options["setting"] = _native.chunk_setting(codes.whole, options)
    weights = None
    if given_weights is not None:
        weights = _input(given_weights)
        options["weights_coding"] = tuple(weights.whole.coding)
    inputs = _aligned(codes, weights)
    fill = _fill_value(job, inputs, options)
    name = f"{job}-{tokenize(inputs, options)}"
    tasks = _tasks(job, name, inputs, options)
    graph = HighLevelGraph.from_collections(name, tasks, cast(Any, inputs))
    meta = np.empty((0, 0), fill.dtype)
    result: Any = da.Array(graph, name, inputs[0].chunks, meta=meta)
    if _labels.is_labelled(given):
        result = labelled_like(given, result, job, fill)
    return cast(Lazy, result)


def _tasks(
    job: str, name: str, inputs: list[da.Array], options: Keywords
) -> dict[Any, Any]:
    """A survey and a finish for each chunk, with the one join between them."""
    heights, widths = inputs[0].chunks
    tops = [0, *itertools.accumulate(heights)]
    lefts = [0, *itertools.accumulate(widths)]
    join = f"join-{name}"
    tasks: dict[Any, Any] = {}
    surveys = []
    outlets: dict[tuple[int, int], list[Outlet]] = {}
    for outlet in options.get("outlets", []):
        row = bisect.bisect(tops, outlet[0]) - 1
        col = bisect.bisect(lefts, outlet[1]) - 1
        outlets.setdefault((row, col), []).append(outlet)
    chunks = itertools.product(range(len(heights)), range(len(widths)))
    for index, (row, col) in enumerate(chunks):
        place = _Place(
            tops[row], lefts[col], heights[row], widths[col], tops[-1], lefts[-1]
        )
        # A task carries only its own part of what is listed for the whole raster.
        own = dict(options)
        if "outlets" in options:
            own["outlets"] = outlets.get((row, col), [])
        if options.get("areas"):
            own["areas"] = options["areas"][tops[row] : tops[row + 1]]
        blocks = [(array.name, row, col) for array in inputs]
        survey = (f"survey-{name}", index)
        reply = (f"reply-{name}", index)
        tasks[survey] = (partial(_survey, place, own), *blocks)
        tasks[reply] = (operator.getitem, join, index)
        tasks[name, row, col] = (partial(_finish, place, own), reply, *blocks)
        surveys.append(survey)
    tasks[join] = (partial(_join, job, (heights, widths)), surveys)
    return tasks
