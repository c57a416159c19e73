"""Where each cell's arrow finally leads."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native
from ._drawing import Drawn, kind_of
from ._types import Cell, Counts, FileOptions, Floats, Grid, Path, Positions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _sums(weights: Grid | None, exclude_self: bool, metric: bool) -> dict[str, object]:
    cells = None if weights is None else _convert.grid(weights)
    return {"weights": cells, "exclude_self": exclude_self, "metric": metric}


def _points(at: Positions | None, points: Path | None, snap: float | str | None) -> dict[str, object]:
    if at is None and points is None:
        raise TypeError("give positions as `at`, or a file of gauges as `points`")
    return {"at": _convert.positions("at", at, may_be_empty=True), "points": points, "snap": snap}


class Flow(Drawn):
    """A raster of arrows, and where each of them finally leads. It draws itself in Jupyter.

    With `memory`, such as "256M", a GeoTIFF is worked tile by tile; use `write` to keep the results out of memory too.

    >>> flow = Flow([[1, 4], [1, 4]], encoding="esri")
    >>> flow.accumulation().tolist()
    [[1, 2], [1, 4]]
    """

    def __init__(
        self,
        grid: Grid,
        encoding: str | Sequence[int] = "auto",
        *,
        xy: bool = False,
        memory: str | int | None = None,
        **options: Unpack[FileOptions],
    ) -> None:
        cells, limit = _convert.grid(grid), None if memory is None else str(memory)
        self._flow = _native.Flow(cells, {**options, "encoding": encoding, "xy": xy, "memory": limit})
        self._path = cells.resolve() if isinstance(cells, pathlib.Path) else None
        self._is_limited = memory is not None

    def summary(self) -> dict[str, Any]:
        """The command's JSON: rows, cols, encoding, cells, ends, outlets, loops and largest_basin."""
        return self._flow.summary()

    def fate(self) -> NDArray[np.uint8]:
        """How each path ends: 0 no data, 1 edge, 2 pit, 3 into no data, 4 loop."""
        return self._flow.layer("fate", {})

    def basins(self) -> Counts:
        """Ids from 1, in row-major order of the outlet or of the loop's first cell; 0 for no data."""
        return self._flow.layer("basins", {})

    def accumulation(
        self, weights: Grid | None = None, *, exclude_self: bool = False, metric: bool = False
    ) -> NDArray[Any]:
        """The cells that drain through each cell, or as floats the sum of their weights or of their km²."""
        return self._flow.layer("accumulation", _sums(weights, exclude_self, metric))

    def distance(self, *, metric: bool = False) -> Floats:
        """The moves or metres to the outlet; NaN for no data and for cells that end in a loop."""
        return self._flow.layer("distance", {"metric": metric})

    def streams(self, min_cells: int = 1) -> NDArray[np.uint8]:
        """The Strahler order of the cells with at least this accumulation, else 0."""
        return self._flow.layer("streams", {"min_cells": min_cells})

    def recode(self, to_encoding: str | Sequence[int]) -> NDArray[Any]:
        """The same arrows in another table."""
        return self._flow.layer("recode", {"to_encoding": to_encoding})

    def loops(self) -> list[list[Cell]]:
        """Each loop's cells, in order."""
        return self._flow.loops()

    def traces(
        self,
        at: Positions | None = None,
        *,
        points: Path | None = None,
        snap: float | str | None = None,
        metric: bool = False,
    ) -> list[dict[str, Any]]:
        """Where each point leads and what drains to it, under the keys of the command's JSON."""
        return self._flow.traces({**_points(at, points, snap), "metric": metric})

    def watershed(
        self, at: Positions | None = None, *, points: Path | None = None, snap: float | str | None = None
    ) -> NDArray[np.uint32]:
        """1, 2, … for the first point that each cell drains through, else 0."""
        return self._flow.layer("watershed", _points(at, points, snap))

    def write(
        self,
        *,
        fate: Path | None = None,
        basins: Path | None = None,
        accumulation: Path | None = None,
        distance: Path | None = None,
        watershed: Path | None = None,
        streams: Path | None = None,
        recode: Path | None = None,
        weights: Grid | None = None,
        exclude_self: bool = False,
        metric: bool = False,
        at: Positions | None = None,
        points: Path | None = None,
        snap: float | str | None = None,
        min_cells: int = 1,
        to_encoding: str | Sequence[int] | None = None,
    ) -> None:
        """Writes the named outputs in one pass, as the command's options of the same names do."""
        wanted: list[tuple[str, Path | None, dict[str, object]]] = [
            ("fate", fate, {}),
            ("basins", basins, {}),
            ("accumulation", accumulation, _sums(weights, exclude_self, metric)),
            ("distance", distance, {"metric": metric}),
            ("watershed", watershed, _points(at, points, snap) if watershed else {}),
            ("streams", streams, {"min_cells": min_cells}),
            ("recode", recode, {"to_encoding": to_encoding}),
        ]
        outputs = [(name, path, options) for name, path, options in wanted if path is not None]
        taken = {
            os.path.realpath(path) for path in (self._path, weights, points) if isinstance(path, str | os.PathLike)
        }
        for name, path, _ in outputs:
            if os.path.realpath(path) in taken:
                raise ValueError(f"{name}={path} would overwrite an input or another output")
            taken.add(os.path.realpath(path))
        if streams is not None and pathlib.Path(streams).suffix.lower() in (".geojson", ".json"):
            _native.write_bytes(streams, self._flow.stream_lines({"min_cells": min_cells}).encode())
            outputs = [output for output in outputs if output[0] != "streams"]
        self._flow.write(outputs)

    def picture(self, path: Path, view: Literal["fate", "basins", "rivers"] | None = None) -> None:
        """Writes a picture as .png or .svg: by default of fates on a small grid, and of rivers on a large one."""
        _native.write_bytes(path, self._render(kind_of(path), view))

    def _render(self, kind: str, view: str | None = None) -> bytes:
        facts = self.summary()
        is_small = facts["encoding"] == "letters" or facts["rows"] * facts["cols"] <= 2500
        return self._flow.picture(view or ("fate" if is_small else "rivers"), kind)

    def _repr_png_(self) -> bytes | None:
        return None if self._is_limited else self._render("png")

    def __repr__(self) -> str:
        return "Flow({rows}×{cols}, {encoding}, outlets={outlets}, loops={loops})".format(**self.summary())
