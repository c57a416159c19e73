"""Files, and arrays that know where they lie."""

from __future__ import annotations

import math
import pathlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _convert, _native
from ._types import FileOptions, Grid, Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Raster:
    """A grid with its no-data value and its place on the ground. `read` returns one; any job takes one.

    Build one to give an array a place. `transform` is an `affine.Affine`, or six numbers in GDAL's order.
    It is in metres, or with `degrees` in longitude and latitude.

    >>> Raster([[1, 4], [1, 0]], transform=(0, 30, 0, 60, 0, -30))
    Raster(2×2, georeferenced)
    """

    def __init__(
        self,
        grid: Grid,
        *,
        transform: Sequence[float] | None = None,
        degrees: bool = False,
        **options: Unpack[FileOptions],
    ) -> None:
        place = getattr(transform, "to_gdal", lambda: transform)()
        self._raster = _native.Raster(_convert.grid(grid), {**options, "transform": place, "degrees": degrees})

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._raster.facts()[0]

    @property
    def nodata(self) -> float | None:
        """The value that stands for no data."""
        return self._raster.facts()[2]

    @property
    def transform(self) -> tuple[float, ...] | None:
        """Six numbers in GDAL's order, if the raster is georeferenced."""
        place = self._raster.place()
        return tuple(place[0]) if place else None

    @property
    def epsg(self) -> int | None:
        """The EPSG code of the coordinate system, if the file gave one."""
        place = self._raster.place()
        return place[1] if place else None

    @cached_property
    def values(self) -> NDArray[Any]:
        """The numbers or characters, read-only."""
        values = self._raster.values()
        if self._raster.facts()[1]:
            values = values.astype(np.uint32).view("U1")
        values.flags.writeable = False
        return values

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __repr__(self) -> str:
        facts = ["{}×{}".format(*self.shape)]
        if self.nodata is not None:
            facts.append(f"nodata={self.nodata:g}")
        if self.transform:
            facts.append(f"EPSG:{self.epsg}" if self.epsg else "georeferenced")
        return f"Raster({', '.join(facts)})"


def read(path: Path, **options: Unpack[FileOptions]) -> Raster:
    """Reads a file of any format that the command reads, with its georeferencing."""
    return Raster(pathlib.Path(path), **options)


def write(path: Path, values: Grid, like: Raster | Path | None = None, *, nodata: float | None = None) -> None:
    """Writes an array as .tif, .asc, .npy or .csv, placed where `like` lies. The file appears whole or not at all.

    NaN is no data in an array of floats. For counts and ids, pass `nodata=0`.
    """
    cells = _convert.grid(values)
    if nodata is None and isinstance(cells, np.ndarray) and cells.dtype.kind == "f":
        nodata = math.nan
    if like is not None and not isinstance(like, Raster):
        like = read(like)
    _native.Raster(cells, {"nodata": nodata}).write(path, like._raster if like else None)


def judge(problem: str | int, grid: Grid) -> int:
    """The answer to "pedestrian" (1832), "racetrack" (67259) or "maze-escape" (17090).

    >>> judge("racetrack", [[0, 0, 0], [0, 0, 0], [0, 0, 0]])
    900
    """
    return Raster(grid)._raster.judge(str(problem))
