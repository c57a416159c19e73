"""Files, and arrays that know where they lie."""

from __future__ import annotations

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
    """A grid with its no-data value and its place on the ground.

    `read` returns one, and any job takes one. Build one to give an array a place.
    `transform` is an `affine.Affine`, or six numbers in GDAL's order. It is in metres,
    or with `degrees` in longitude and latitude.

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
        if transform is not None and hasattr(transform, "to_gdal"):
            transform = transform.to_gdal()
        keywords = {**options, "transform": transform, "degrees": degrees}
        self._raster = _native.Raster(_convert.grid(grid), keywords)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._raster.shape

    @property
    def nodata(self) -> float | None:
        """The value that stands for no data."""
        return self._raster.nodata

    @property
    def transform(self) -> tuple[float, ...] | None:
        """Six numbers in GDAL's order, if the raster is georeferenced."""
        transform = self._raster.transform
        return None if transform is None else tuple(transform)

    @property
    def epsg(self) -> int | None:
        """The EPSG code of the coordinate system, if the file gave one."""
        return self._raster.epsg

    @cached_property
    def values(self) -> NDArray[Any]:
        """The numbers or characters, read-only."""
        values = self._raster.values()
        if self._raster.is_text:
            values = values.astype(np.uint32).view("U1")
        values.flags.writeable = False
        return values

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]:
        if copy:
            return np.array(self.values, dtype)
        return np.asarray(self.values, dtype)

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


def write(
    path: Path,
    values: Grid,
    like: Raster | Path | None = None,
    *,
    nodata: float | None = None,
) -> None:
    """Writes an array as .tif, .asc, .npy or .csv, placed where `like` lies.

    The file appears whole or not at all. NaN is no data in an array of floats. For
    counts and ids, pass `nodata=0`.
    """
    place: _native.Given | None = None
    if like is not None:
        place = like._raster if isinstance(like, Raster) else pathlib.Path(like)
    _native.write(path, _convert.grid(values), {"like": place, "nodata": nodata})


def judge(problem: str | int, grid: Grid) -> int:
    """The answer to "pedestrian" (1832), "racetrack" (67259) or "maze-escape" (17090).

    >>> judge("racetrack", [[0, 0, 0], [0, 0, 0], [0, 0, 0]])
    900
    """
    return _native.judge(str(problem), _convert.grid(grid))
