"""Where each cell's arrow finally leads."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native, _points, _stored
from ._drawing import Drawn
from ._features import Features, report_rows
from ._native import Layer, Vector
from ._types import (
    Cell,
    Counts,
    FileOptions,
    Floats,
    Grid,
    North,
    Path,
    PointOptions,
    Points,
    Positions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _optional(grid: Grid | None) -> _native.Given | None:
    return None if grid is None else _convert.grid(grid)


def _stamp(path: Path) -> list[int]:
    """What changes when a file does."""
    status = os.stat(path)
    return [status.st_size, status.st_mtime_ns]


def _stamps(paths: Sequence[Path]) -> list[int]:
    return [number for path in paths for number in _stamp(path)]


def _by_name(given: object, sinks: Any, reading: object) -> _stored.State | None:
    """What opens the files again, since those too large for memory pickle by name."""
    paths = given if isinstance(given, tuple) else (given,)
    if not all(isinstance(path, pathlib.Path) and path.is_file() for path in paths):
        return None
    names = [os.path.abspath(path) for path in paths]
    if isinstance(sinks, str | os.PathLike):
        sinks = pathlib.Path(sinks).read_bytes()
    return {
        "path": names[0],
        "more_paths": names[1:],
        "stamp": _stamps(names),
        "sinks": sinks,
        "reading": reading,
    }


def directions(
    dem: Grid,
    *,
    sinks: Points | Positions | None = None,
    closed: bool = False,
    xy: bool = False,
    lonlat: bool = False,
    north: North | None = None,
    memory: str | int | None = None,
    **options: Unpack[FileOptions],
) -> NDArray[np.uint8]:
    """The way that water leaves each cell of an elevation model, in ESRI's codes.

    Hollows are filled and flats drained. A sink is 0, and no data 247. The arguments
    are those of `Flow`. An array is read in place, so leave it alone meanwhile.

    >>> directions([[9, 9, 9], [9, 2, 5], [9, 9, 9]])[1].tolist()
    [1, 1, 1]
    """
    keywords = {
        **options,
        "dem": True,
        "sinks": _points.sinks(sinks, xy=xy, lonlat=lonlat),
        "closed": closed,
        "north": north,
        "memory": memory,
    }
    return _native.directions(_convert.grid(dem), keywords)


class Flow(Drawn):
    """A raster of arrows, and where each of them finally leads. It draws in Jupyter.

    With `dem` the values are heights, and the arrows follow from them. `sinks` are then
    kept as pits, and with `closed` they are the only outlets. A list of paths is one
    mosaic.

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
        dem: bool = False,
        sinks: Points | Positions | None = None,
        closed: bool = False,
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
        if dem or closed:
            keywords |= {"dem": dem, "closed": closed}
        given = _convert.grid(grid)
        pits = _points.sinks(sinks, xy=xy, lonlat=lonlat)
        self._flow = _native.Flow(given, {**keywords, "sinks": pits})
        self._options = _stored.rules(keywords)
        self._lonlat = lonlat
        self._file = _by_name(given, pits, options) if self._flow.is_tiled else None

    def _points(
        self, points: Points | Positions | None, options: Mapping[str, Any]
    ) -> _convert.Keywords:
        """The keywords of some points. Bare positions may stand for a list."""
        at = options.get("at")
        is_bare = isinstance(points, list | tuple | np.ndarray)
        if at is None and is_bare and not _points.are_listed(points):
            at = points
            points = None
        means = options.get("mean") or {}
        if not isinstance(means, Mapping):
            raise TypeError('mean is a dict of grids by name, as {"rain": "rain.tif"}')
        return {
            **options,
            "at": _convert.positions("at", at, may_be_empty=True),
            "lonlat": self._lonlat,
            "points": _points.listed("points", points),
            "mean": [(name, _convert.grid(grid)) for name, grid in means.items()],
        }

    def _features(
        self, kind: Vector, keywords: _convert.Keywords, wgs84: bool
    ) -> Features:
        text = self._flow.text(kind, {**keywords, "wgs84": wgs84})
        with _stored.quietly():
            return Features(text, "EPSG:4326" if wgs84 else self._flow.site().crs)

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
            "weights": _optional(weights),
            "exclude_self": exclude_self,
            "metric": metric,
        }
        return self._flow.layer(Layer.ACCUMULATION, keywords)

    def distance(self, *, metric: bool = False) -> Floats:
        """The moves or metres to the outlet; NaN for no data and paths that loop."""
        return self._flow.layer(Layer.DISTANCE, {"metric": metric})

    def streams(
        self, min_cells: int = _native.DEFAULT_MIN_CELLS, *, min_area: str | None = None
    ) -> NDArray[np.uint8]:
        """The Strahler order of the stream cells, else 0.

        A stream begins at an accumulation of `min_cells`, or of an area such as
        "10km2". By default every cell is one.
        """
        keywords = {"min_cells": min_cells, "min_area": min_area}
        if min_cells == _native.DEFAULT_MIN_CELLS:
            del keywords["min_cells"]
        return self._flow.layer(Layer.STREAMS, keywords)

    def network(
        self,
        min_cells: int | None = None,
        *,
        min_area: str | None = None,
        wgs84: bool = False,
    ) -> Features:
        """The same streams as lines between confluences.

        Each has id, next_id, order, length_m, upstream and upstream_km2.
        """
        keywords = {"min_cells": min_cells, "min_area": min_area}
        return self._features(Vector.STREAMS, keywords, wgs84)

    def subbasins(
        self, min_cells: int | None = None, *, min_area: str | None = None
    ) -> Counts:
        """The id of the first link of `network` that each cell drains into, else 0."""
        keywords = {"min_cells": min_cells, "min_area": min_area}
        return self._flow.layer(Layer.SUBBASINS, keywords)

    def subbasin_polygons(
        self,
        min_cells: int | None = None,
        *,
        min_area: str | None = None,
        wgs84: bool = False,
    ) -> Features:
        """The same sub-basins as polygons."""
        keywords = {"min_cells": min_cells, "min_area": min_area}
        return self._features(Vector.SUBBASINS, keywords, wgs84)

    def hand(
        self,
        min_cells: int | None = None,
        *,
        min_area: str | None = None,
        elevation: Grid | None = None,
    ) -> NDArray[np.floating[Any]]:
        """Each cell's height above the first stream cell on its path, else NaN.

        The heights are `elevation`, or else the filled ones.
        """
        keywords = {
            "min_cells": min_cells,
            "min_area": min_area,
            "elevation": _optional(elevation),
        }
        return self._flow.layer(Layer.HAND, keywords)

    def filled(self) -> NDArray[Any]:
        """The heights with their hollows filled, in the input's type."""
        return self._flow.filled()

    def directions(self, to_encoding: str | Sequence[int] = "esri") -> NDArray[Any]:
        """The arrows, as codes."""
        return self._flow.layer(Layer.DIRECTIONS, {"to_encoding": to_encoding})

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
        skip_bad: bool = False,
        mean: Mapping[str, Grid] | None = None,
    ) -> list[dict[str, Any]]:
        """Where each point leads and what drains to it, as in the command's JSON."""
        options = {"at": at, "snap": snap, "skip_bad": skip_bad, "mean": mean}
        return self._flow.traces({**self._points(points, options), "metric": metric})

    def watershed(
        self,
        at: Positions | None = None,
        *,
        points: Points | None = None,
        snap: float | str | None = None,
        skip_bad: bool = False,
    ) -> NDArray[np.uint32]:
        """1, 2, … for the first point that each cell drains through, else 0."""
        options = {"at": at, "snap": snap, "skip_bad": skip_bad}
        return self._flow.layer(Layer.WATERSHED, self._points(points, options))

    def catchments(
        self,
        points: Points | Positions | None = None,
        *,
        wgs84: bool = False,
        **options: Unpack[PointOptions],
    ) -> Features:
        """Each point's whole catchment as a polygon, with its row of `report`.

        With no points it is each basin.

        >>> Flow(["RRD", "UU."]).catchments([(0, 1)]).rows[0]["upstream"]
        4
        """
        return self._features(Vector.CATCHMENTS, self._points(points, options), wgs84)

    def report(
        self, points: Points | Positions | None = None, **options: Unpack[PointOptions]
    ) -> list[dict[str, Any]]:
        """A row for each point, as the command's report has it, for `DataFrame(rows)`.

        `mean` holds grids by name, to average over each catchment. With `skip_bad`, a
        point off the raster or on no data gets a status in place of an error.
        """
        keywords = self._points(points, options)
        return report_rows(self._flow.text(Vector.REPORT, keywords))

    def longest_paths(
        self,
        points: Points | Positions | None = None,
        *,
        at: Positions | None = None,
        snap: float | str | None = None,
        skip_bad: bool = False,
        wgs84: bool = False,
    ) -> Features:
        """The longest flow path into each point, as a line."""
        keywords = self._points(points, {"at": at, "snap": snap, "skip_bad": skip_bad})
        return self._features(Vector.LONGEST_PATHS, keywords, wgs84)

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
        directions: Path | None = None,
        filled: Path | None = None,
        subbasins: Path | None = None,
        hand: Path | None = None,
        catchments: Path | None = None,
        longest_path: Path | None = None,
        report: Path | None = None,
        picture: Path | None = None,
        weights: Grid | None = None,
        elevation: Grid | None = None,
        exclude_self: bool = False,
        metric: bool = False,
        at: Positions | None = None,
        points: Points | None = None,
        snap: float | str | None = None,
        skip_bad: bool = False,
        mean: Mapping[str, Grid] | None = None,
        min_cells: int | None = None,
        min_area: str | None = None,
        to_encoding: str | Sequence[int] | None = None,
        wgs84: bool = False,
    ) -> None:
        """Writes the named outputs in one pass: all of them, or on an error none.

        The arguments are the command's options of the same names.
        """
        options = {"at": at, "snap": snap, "skip_bad": skip_bad, "mean": mean}
        keywords = {
            "fate": fate,
            "basins": basins,
            "accumulation": accumulation,
            "distance": distance,
            "watershed": watershed,
            "streams": streams,
            "recode": recode,
            "directions": directions,
            "filled": filled,
            "subbasins": subbasins,
            "hand": hand,
            "catchments": catchments,
            "longest_path": longest_path,
            "report": report,
            "picture": picture,
            "weights": _optional(weights),
            "elevation": _optional(elevation),
            "exclude_self": exclude_self,
            "metric": metric,
            "min_cells": min_cells,
            "min_area": min_area,
            "to_encoding": to_encoding,
            "wgs84": wgs84,
            **self._points(points, options),
        }
        self._flow.write(keywords)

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
            if self._file is not None:
                self._flow = self._reopen(self._file)
                return
            if self._options.get("dem"):
                options = {"sinks": state["sinks"]}
            else:
                options = {"encoding": state["table"], "north": state["north"]}
            self._flow = _native.Flow.restore(state, {**self._options, **options})

    def _reopen(self, file: _stored.State) -> _native.Flow:
        paths = tuple(map(pathlib.Path, [file["path"], *file.get("more_paths", [])]))
        if _stamps(paths) != file["stamp"]:
            name = (
                paths[0] if len(paths) == 1 else f"a file of the mosaic of {paths[0]}"
            )
            raise ValueError(f"{name} has changed since this Flow read it")
        options = {**self._options, **file["reading"], "sinks": file.get("sinks")}
        return _native.Flow(paths, options)

    def __repr__(self) -> str:
        template = "Flow({rows}×{cols}, {encoding}, outlets={outlets}, loops={loops})"
        return template.format(**self.summary())
