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

from . import _convert, _native

__all__ = ["accumulation", "basins", "fate"]

Lazy = TypeVar("Lazy")
Block = NDArray[Any]
Keywords = _convert.Keywords


class _Place(NamedTuple):
    """A chunk's corner and size, and the whole raster's size."""

    top: int
    left: int
    rows: int
    cols: int
    all_rows: int
    all_cols: int


def accumulation(
    codes: Lazy,
    encoding: str | Sequence[int],
    *,
    nodata: float | None = None,
    weights: Lazy | None = None,
    exclude_self: bool = False,
) -> Lazy:
    """What drains through each cell, as in `Flow.accumulation`."""
    return _solve(
        "accumulation",
        codes,
        weights,
        encoding=encoding,
        nodata=nodata,
        exclude_self=exclude_self,
    )


def basins(
    codes: Lazy, encoding: str | Sequence[int], *, nodata: float | None = None
) -> Lazy:
    """Basin ids, as in `Flow.basins`."""
    return _solve("basins", codes, None, encoding=encoding, nodata=nodata)


def fate(
    codes: Lazy, encoding: str | Sequence[int], *, nodata: float | None = None
) -> Lazy:
    """How each path ends, as in `Flow.fate`."""
    return _solve("fate", codes, None, encoding=encoding, nodata=nodata)


def _survey(
    place: _Place, options: Keywords, codes: Block, weights: Block | None = None
) -> bytes:
    return _native.survey_chunk(
        _convert.numbers(codes), _optional(weights), place, options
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
        _convert.numbers(codes), _optional(weights), reply, place, options
    )


def _optional(weights: Block | None) -> Block | None:
    return None if weights is None else _convert.numbers(weights)


def _is_labelled(given: object) -> bool:
    """Whether it is an xarray DataArray, told without importing xarray."""
    return hasattr(given, "dims") and hasattr(given, "attrs")


def _stated_nodata(given: Any) -> Any:
    if not _is_labelled(given):
        return None
    return given.attrs.get("_FillValue", given.attrs.get("nodata"))


def _array(given: Any) -> da.Array:
    """A 2-D Dask array with no empty chunk."""
    array: da.Array = da.asanyarray(given.data if _is_labelled(given) else given)
    if array.ndim != 2:
        raise ValueError(
            f"a grid has 2 dimensions, and this array has {array.ndim}; "
            "squeeze out a band"
        )
    if any(math.isnan(side) for side in array.shape):
        raise ValueError(
            "the chunks' sizes are unknown; call compute_chunk_sizes() first"
        )
    if array.size == 0:
        raise ValueError("the grid is empty")
    chunks = tuple(tuple(size for size in sizes if size) for sizes in array.chunks)
    return cast(da.Array, array.rechunk(chunks))


def _weights_like(codes: da.Array, given: object) -> da.Array:
    """The weights in the chunks of the codes, masked where they have no data."""
    weights = _array(given)
    if weights.shape != codes.shape:
        raise ValueError(
            f"the weights are {weights.shape} and the grid is {codes.shape}; "
            "they must be the same"
        )
    nodata = _stated_nodata(given)
    if nodata is not None:
        weights = da.ma.masked_equal(weights, nodata)
    return cast(da.Array, weights.rechunk(codes.chunks))


def _result_type(job: str, inputs: list[da.Array], options: Keywords) -> np.dtype[Any]:
    """Does the job on one cell of no data, which also shows a bad option at once."""
    cells = [np.full((1, 1), np.nan) for _ in inputs]
    report = _survey(_Place(0, 0, 1, 1, 1, 1), options, *cells)
    [reply] = _join(job, [[1], [1]], [report])
    # Counts and ids are wider on a huge raster, so the last step has the true size.
    rows, cols = inputs[0].shape
    return _finish(_Place(0, 0, 1, 1, rows, cols), options, reply, *cells).dtype


def _solve(job: str, given: Lazy, weights: object, **options: Any) -> Lazy:
    codes = _array(given)
    if options["nodata"] is None:
        options["nodata"] = _stated_nodata(given)
    inputs = [codes]
    if weights is not None:
        inputs.append(_weights_like(codes, weights))
    meta = np.empty((0, 0), _result_type(job, inputs, options))
    name = f"{job}-{tokenize(inputs, options)}"
    tasks = _tasks(job, name, inputs, options)
    graph = HighLevelGraph.from_collections(name, tasks, cast(Any, inputs))
    result: Any = da.Array(graph, name, codes.chunks, meta=meta)
    if _is_labelled(given):
        like: Any = given
        result = type(like)(result, coords=like.coords, dims=like.dims, name=job)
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
    chunks = itertools.product(range(len(heights)), range(len(widths)))
    for index, (row, col) in enumerate(chunks):
        place = _Place(
            tops[row], lefts[col], heights[row], widths[col], tops[-1], lefts[-1]
        )
        blocks = [(array.name, row, col) for array in inputs]
        survey = (f"survey-{name}", index)
        reply = (f"reply-{name}", index)
        tasks[survey] = (partial(_survey, place, options), *blocks)
        tasks[reply] = (operator.getitem, join, index)
        tasks[name, row, col] = (partial(_finish, place, options), reply, *blocks)
        surveys.append(survey)
    tasks[join] = (partial(_join, job, (heights, widths)), surveys)
    return tasks
