"""Results as xarray DataArrays."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _convert, _labels, _native
from ._flow import Flow
from ._raster import Raster, read
from ._types import DataArray, Path


def to_xarray(
    values: ArrayLike | Raster,
    like: Raster | Flow | Path | DataArray | None = None,
    *,
    nodata: float | None = None,
    name: str | None = None,
) -> Any:
    """The values as a DataArray that lies where `like` does, with no copy.

    A `Raster` brings its own place and no-data value. In floats NaN is no data; for
    counts and ids, pass `nodata=0`.

    >>> flow = Flow(Raster([[1, 4], [1, 0]], transform=(0, 30, 0, 60, 0, -30)), "esri")
    >>> int(to_xarray(flow.accumulation(), flow, nodata=0).sel(x=45, y=15))
    4
    """
    if isinstance(values, Raster):
        like = values if like is None else like
        nodata = values.nodata if nodata is None else nodata
    elif _labels.is_labelled(values):
        raise TypeError("the values are a DataArray already")
    array = np.asanyarray(values)
    _convert.require_plane(array)
    if nodata is None and array.dtype.kind == "f":
        nodata = np.nan
    fill = None if nodata is None else _stored_as(nodata, array.dtype)
    if _labels.is_labelled(like):
        _require_shape(array.shape, _labels.plane(like).shape)
        return labelled_like(like, array, name, fill)
    place = _place(like)
    if place is not None:
        _require_shape(array.shape, place.shape)
    return _placed(array, place, name, fill)


def _stored_as(nodata: float, dtype: np.dtype[Any]) -> Any:
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        if not (float(nodata).is_integer() and limits.min <= nodata <= limits.max):
            raise ValueError(f"nodata={nodata} is not a value of {dtype}")
    return dtype.type(nodata)


def _require_shape(shape: tuple[int, ...], expected: tuple[int, ...]) -> None:
    if shape != expected:
        raise ValueError(
            "the array is {}×{}, but like= is {}×{}".format(*shape, *expected)
        )


def _place(like: object) -> _native.Site | None:
    if like is None:
        return None
    if isinstance(like, str | os.PathLike):
        like = read(like)
    if isinstance(like, Raster):
        return like._raster.site()
    if isinstance(like, Flow):
        return like._flow.site()
    raise TypeError(
        f"like is a Raster, a Flow, a path or a DataArray, not {type(like).__name__}"
    )


def _placed(
    values: Any, place: _native.Site | None, name: str | None, fill: Any
) -> Any:
    """A DataArray with the labels that rioxarray gives a file."""
    import xarray

    result = xarray.DataArray(values, dims=("y", "x"), name=name, attrs=_attrs(fill))
    if place is None or place.transform is None:
        return result
    x0, a, b, y0, d, e = place.transform
    rows, cols = (np.arange(side) + 0.5 for side in values.shape)
    if b == 0 and d == 0:
        result = result.assign_coords(y=y0 + e * rows, x=x0 + a * cols)
    mapping = {"GeoTransform": " ".join(map(repr, place.transform))}
    if place.crs is not None:
        mapping |= {"crs_wkt": place.crs, "spatial_ref": place.crs}
    elif place.is_in_metres and "x" in result.coords:
        result.x.attrs["units"] = result.y.attrs["units"] = "m"
    result = result.assign_coords(spatial_ref=((), 0, mapping))
    result.encoding["grid_mapping"] = "spatial_ref"
    return result


def _attrs(fill: Any) -> dict[str, Any]:
    return {} if fill is None else {"_FillValue": fill}


def labelled_like(like: Any, values: Any, name: str | None, fill: Any) -> Any:
    """A DataArray with the axes and the place of `like`."""
    dims = _labels.plane(like).dims
    result = type(like)(values, dims=dims, name=name, attrs=_attrs(fill))
    bands = [dim for dim in like.dims if dim not in dims]
    result = result.expand_dims(bands).transpose(*like.dims).assign_coords(like.coords)
    for key in ("grid_mapping", "crs", "transform"):
        if key in like.attrs:
            result.attrs[key] = like.attrs[key]
    if "grid_mapping" in like.encoding:
        result.encoding["grid_mapping"] = like.encoding["grid_mapping"]
    return result
