"""Files, and arrays that know where they lie."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _convert, _labels, _native, _stored
from ._types import DataArray, FileOptions, Grid, Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Raster:
    """A grid with its no-data value and its place on the ground.

    `read` returns one, and any job takes one. Build one to give an array a place.
    `transform` is an `affine.Affine` or its numbers, or six numbers in GDAL's order. It
    is in metres, or with `degrees` in longitude and latitude.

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
        transform = _labels.affine_numbers(transform)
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

    def __getstate__(self) -> _stored.State:
        return _stored.versioned(self._raster.state())

    def __setstate__(self, state: _stored.State) -> None:
        self._raster = _native.Raster.restore(_stored.checked(state))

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
    like: Raster | Path | DataArray | None = None,
    *,
    nodata: float | None = None,
) -> None:
    """Writes an array as .tif, .asc, .npy or .csv, placed where `like` lies.

    The file appears whole or not at all. NaN and masked cells are no data, and are
    stored as `nodata` if that is given. For counts and ids, pass `nodata=0`.
    """
    place: _native.Given | None = None
    if isinstance(like, str):
        place = pathlib.Path(like)
    elif isinstance(like, Raster | os.PathLike) or _labels.is_labelled(like):
        place = _convert.grid(like)
    elif like is not None:
        raise TypeError(
            f"like is a Raster, a path or a DataArray, not {type(like).__name__}"
        )
    cells = _convert.grid(_filled(values, nodata))
    _native.write(path, cells, {"like": place, "nodata": nodata})


def _filled(values: Grid, nodata: float | None) -> Grid:
    """Masked integers stay integers, where their type can hold the no-data value."""
    if nodata is None or not isinstance(values, np.ma.MaskedArray):
        return values
    if values.dtype.kind not in "iu" or not float(nodata).is_integer():
        return values
    limits = np.iinfo(values.dtype)
    return values.filled(int(nodata)) if limits.min <= nodata <= limits.max else values


def judge(problem: str | int, grid: Grid) -> int:
    """The answer to "pedestrian" (1832), "racetrack" (67259) or "maze-escape" (17090).

    >>> judge("racetrack", [[0, 0, 0], [0, 0, 0], [0, 0, 0]])
    900
    """
    return _native.judge(str(problem), _convert.grid(grid))
