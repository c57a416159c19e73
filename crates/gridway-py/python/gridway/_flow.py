"""Where each cell's arrow finally leads."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native, _points, _stored
from ._drawing import Drawn
from ._native import Layer
from ._types import (
    Cell,
    Counts,
    FileOptions,
    Floats,
    Grid,
    North,
    Path,
    Points,
    Positions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _weights(weights: Grid | None) -> _native.Given | None:
    return None if weights is None else _convert.grid(weights)


def _stamp(path: Path) -> list[int]:
    """What changes when a file does."""
    status = os.stat(path)
    return [status.st_size, status.st_mtime_ns]


class Flow(Drawn):
    """A raster of arrows, and where each of them finally leads. It draws in Jupyter.

    On a south-up raster, `north` says whether the code for north means the row above
    ("top") or the way that y grows ("map"). By default the arrows decide, with a note.

    With `memory`, such as "256M", a GeoTIFF is worked tile by tile; use `write` to keep
    the results out of memory too.

    >>> flow = Flow([[1, 4], [1, 4]], encoding="esri")
    >>> flow.accumulation().tolist()
    [[1, 2], [1, 4]]
    """

    def __init__(
        self,
        grid: Grid,
        encoding: str | Sequence[int] = _native.DEFAULT_ENCODING,
        *,
        xy: bool = False,
        lonlat: bool = False,
        north: North | None = None,
        memory: str | int | None = None,
        **options: Unpack[FileOptions],
    ) -> None:
        keywords = {
            **options,
            "encoding": encoding,
            "xy": xy,
            "north": north,
            "memory": memory,
        }
        given = _convert.grid(grid)
        self._flow = _native.Flow(given, keywords)
        self._options = _stored.rules(keywords)
        self._lonlat = lonlat
        # A file that is too large for memory is pickled by name.
        self._file: _stored.State | None = None
        is_file = isinstance(given, pathlib.Path) and given.is_file()
        if self._flow.is_tiled and is_file:
            path = os.path.abspath(str(given))
            self._file = {"path": path, "stamp": _stamp(path), "reading": options}

    @contextmanager
    def _points(
        self, at: Positions | None, points: Points | None, snap: float | str | None
    ) -> Iterator[_convert.Keywords]:
        listed = _convert.positions("at", at, may_be_empty=True)
        with _points.as_file("points", points) as path:
            yield {"at": listed, "lonlat": self._lonlat, "points": path, "snap": snap}

    def summary(self) -> dict[str, Any]:
        """Where the paths end, in numbers, under the keys of the command's JSON.

        They are rows, cols, encoding, cells, ends, outlets, loops and largest_basin.
        """
        return self._flow.summary()

    def fate(self) -> NDArray[np.uint8]:
        """How each path ends: 0 no data, 1 edge, 2 pit, 3 into no data, 4 loop."""
        return self._flow.layer(Layer.FATE, {})

    def basins(self) -> Counts:
        """Each cell's basin, or 0 for no data.

        Ids run from 1, in row-major order of the outlet or of the loop's first cell.
        """
        return self._flow.layer(Layer.BASINS, {})

    def accumulation(
        self,
        weights: Grid | None = None,
        *,
        exclude_self: bool = False,
        metric: bool = False,
    ) -> NDArray[Any]:
        """The cells that drain through each cell.

        With `weights` or `metric` it is the sum of their weights or km², as floats.
        """
        keywords = {
            "weights": _weights(weights),
            "exclude_self": exclude_self,
            "metric": metric,
        }
        return self._flow.layer(Layer.ACCUMULATION, keywords)

    def distance(self, *, metric: bool = False) -> Floats:
        """The moves or metres to the outlet; NaN for no data and paths that loop."""
        return self._flow.layer(Layer.DISTANCE, {"metric": metric})

    def streams(self, min_cells: int = _native.DEFAULT_MIN_CELLS) -> NDArray[np.uint8]:
        """The Strahler order of the cells with at least this accumulation, else 0."""
        return self._flow.layer(Layer.STREAMS, {"min_cells": min_cells})

    def recode(self, to_encoding: str | Sequence[int]) -> NDArray[Any]:
        """The same arrows in another table."""
        return self._flow.layer(Layer.RECODE, {"to_encoding": to_encoding})

    def loops(self) -> list[list[Cell]]:
        """Each loop's cells, in order."""
        return self._flow.loops()

    def traces(
        self,
        at: Positions | None = None,
        *,
        points: Points | None = None,
        snap: float | str | None = None,
        metric: bool = False,
    ) -> list[dict[str, Any]]:
        """Where each point leads and what drains to it, as in the command's JSON."""
        with self._points(at, points, snap) as given:
            return self._flow.traces({**given, "metric": metric})

    def watershed(
        self,
        at: Positions | None = None,
        *,
        points: Points | None = None,
        snap: float | str | None = None,
    ) -> NDArray[np.uint32]:
        """1, 2, … for the first point that each cell drains through, else 0."""
        with self._points(at, points, snap) as given:
            return self._flow.layer(Layer.WATERSHED, given)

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
        points: Points | None = None,
        snap: float | str | None = None,
        min_cells: int = _native.DEFAULT_MIN_CELLS,
        to_encoding: str | Sequence[int] | None = None,
        wgs84: bool = False,
    ) -> None:
        """Writes the named outputs in one pass: all of them, or on an error none.

        The arguments are the command's options of the same names.
        """
        keywords = {
            "fate": fate,
            "basins": basins,
            "accumulation": accumulation,
            "distance": distance,
            "watershed": watershed,
            "streams": streams,
            "recode": recode,
            "weights": _weights(weights),
            "exclude_self": exclude_self,
            "metric": metric,
            "min_cells": min_cells,
            "to_encoding": to_encoding,
            "wgs84": wgs84,
        }
        with self._points(at, points, snap) as given:
            self._flow.write({**keywords, **given})

    def picture(
        self, path: Path, view: Literal["fate", "basins", "rivers"] | None = None
    ) -> None:
        """Writes a picture as .png or .svg.

        By default it shows fates on a small grid, and rivers on a large one.
        """
        self._flow.picture(path, view)

    @property
    def _drawable(self) -> _native.Flow:
        return self._flow

    def _repr_png_(self) -> bytes | None:
        return None if self._flow.is_tiled else super()._repr_png_()

    def __getstate__(self) -> _stored.State:
        state = {"options": self._options, "lonlat": self._lonlat, "file": self._file}
        if self._file is None:
            with _stored.quietly():
                state.update(self._flow.state())
        return _stored.versioned(state)

    def __setstate__(self, state: _stored.State) -> None:
        self._options = _stored.checked(state)["options"]
        self._lonlat = state["lonlat"]
        self._file = state["file"]
        with _stored.quietly():
            if self._file is None:
                options = {"encoding": state["table"], "north": state["north"]}
                self._flow = _native.Flow.restore(state, {**self._options, **options})
            else:
                self._flow = self._reopen(self._file)

    def _reopen(self, file: _stored.State) -> _native.Flow:
        path = pathlib.Path(file["path"])
        if _stamp(path) != file["stamp"]:
            raise ValueError(f"{path} has changed since this Flow read it")
        return _native.Flow(path, {**self._options, **file["reading"]})

    def __repr__(self) -> str:
        template = "Flow({rows}×{cols}, {encoding}, outlets={outlets}, loops={loops})"
        return template.format(**self.summary())
