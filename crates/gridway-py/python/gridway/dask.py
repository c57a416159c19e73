"""Flow on Dask arrays, and on xarray DataArrays backed by them. Install it with `pip install gridway[dask]`.

Each chunk is surveyed alone, one task joins the chunks' borders, and each chunk is then finished alone.
Only borders travel between tasks, and the result is exactly that of `gridway.Flow`, over any chunking.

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
from typing import Any, TypeVar, cast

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


def accumulation(
    codes: Lazy,
    encoding: str | Sequence[int],
    *,
    nodata: float | None = None,
    weights: Lazy | None = None,
    exclude_self: bool = False,
) -> Lazy:
    """The cells that drain through each cell, or the sum of their weights, as in `Flow.accumulation`."""
    return _solve("accumulation", codes, weights, encoding=encoding, nodata=nodata, exclude_self=exclude_self)


def basins(codes: Lazy, encoding: str | Sequence[int], *, nodata: float | None = None) -> Lazy:
    """Basin ids, as in `Flow.basins`."""
    return _solve("basins", codes, None, encoding=encoding, nodata=nodata)


def fate(codes: Lazy, encoding: str | Sequence[int], *, nodata: float | None = None) -> Lazy:
    """How each path ends, as in `Flow.fate`."""
    return _solve("fate", codes, None, encoding=encoding, nodata=nodata)


def _survey(options: dict[str, Any], codes: Block, weights: Block | None = None) -> bytes:
    return _native.survey_chunk(_convert.numbers(codes), _optional(weights), options)


def _join(job: str, chunks: Sequence[Sequence[int]], reports: list[bytes]) -> list[bytes]:
    return _native.join_chunks(job, chunks[0], chunks[1], reports)


def _finish(options: dict[str, Any], reply: bytes, codes: Block, weights: Block | None = None) -> Block:
    return _native.finish_chunk(_convert.numbers(codes), _optional(weights), reply, options)


def _optional(weights: Block | None) -> Block | None:
    return None if weights is None else _convert.numbers(weights)


def _is_labelled(given: object) -> bool:
    return hasattr(given, "dims") and hasattr(given, "attrs")


def _stated_nodata(given: Any) -> Any:
    return given.attrs.get("_FillValue", given.attrs.get("nodata")) if _is_labelled(given) else None


def _array(given: Any) -> da.Array:
    array: da.Array = da.asanyarray(given.data if _is_labelled(given) else given)
    if array.ndim != 2:
        raise ValueError(f"a grid has 2 dimensions, and this array has {array.ndim}; squeeze out a band")
    if any(math.isnan(side) for side in array.shape):
        raise ValueError("the chunks' sizes are unknown; call compute_chunk_sizes() first")
    if array.size == 0:
        raise ValueError("the grid is empty")
    return cast(da.Array, array.rechunk(tuple(tuple(size for size in sizes if size) for sizes in array.chunks)))


def _solve(job: str, given: Lazy, weights: object, **options: Any) -> Lazy:
    codes = _array(given)
    if options["nodata"] is None:
        options["nodata"] = _stated_nodata(given)
    # A cell of no data shows a bad option now, and not on a worker.
    _survey({**options, "place": (0, 0, 1, 1, 1, 1)}, np.full((1, 1), np.nan))
    inputs = [codes]
    if weights is not None:
        amounts, missing = _array(weights), _stated_nodata(weights)
        if amounts.shape != codes.shape:
            raise ValueError(f"the weights are {amounts.shape} and the grid is {codes.shape}; they must be the same")
        inputs.append((amounts if missing is None else da.ma.masked_equal(amounts, missing)).rechunk(codes.chunks))
    whole = np.uint64 if codes.size >= 2**32 - 1 else np.uint32
    meta = np.empty((0, 0), np.uint8 if job == "fate" else whole if weights is None else np.float64)
    name = f"{job}-{tokenize(inputs, options)}"
    graph = HighLevelGraph.from_collections(name, _tasks(job, name, inputs, options), cast(Any, inputs))
    result = da.Array(graph, name, codes.chunks, meta=meta)
    if not _is_labelled(given):
        return cast(Lazy, result)
    labelled: Any = given
    return cast(Lazy, type(labelled)(result, coords=labelled.coords, dims=labelled.dims, name=job))


def _tasks(job: str, name: str, inputs: list[da.Array], options: dict[str, Any]) -> dict[Any, Any]:
    heights, widths = inputs[0].chunks
    tops, lefts = ([0, *itertools.accumulate(sizes)] for sizes in (heights, widths))
    tasks: dict[Any, Any] = {}
    reports = []
    for index, (down, right) in enumerate(itertools.product(range(len(heights)), range(len(widths)))):
        own = {**options, "place": (tops[down], lefts[right], heights[down], widths[right], tops[-1], lefts[-1])}
        blocks = [(array.name, down, right) for array in inputs]
        reports.append((f"survey-{name}", index))
        tasks[reports[-1]] = (partial(_survey, own), *blocks)
        tasks[f"reply-{name}", index] = (operator.getitem, f"join-{name}", index)
        tasks[name, down, right] = (partial(_finish, own), (f"reply-{name}", index), *blocks)
    tasks[f"join-{name}"] = (partial(_join, job, (heights, widths)), reports)
    return tasks
