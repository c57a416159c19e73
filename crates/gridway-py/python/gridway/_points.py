"""Tables and shapes of points, as the CSV or GeoJSON that the library reads.

So a table's columns have just the names and meanings that they have in a file.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _convert, _labels


def are_listed(given: object) -> bool:
    """Whether the points are a file, a table or shapes, and no bare positions."""
    is_file = isinstance(given, str | os.PathLike)
    return is_file or _is_table(given) or _are_shapes(given)


def _is_table(given: object) -> bool:
    return hasattr(given, "columns")


def _are_shapes(given: object) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and all(_are_shapes(item) for item in given)
    # Asking the object itself would have a GeoDataFrame convert all its rows.
    has_interface = hasattr(type(given), "__geo_interface__")
    return (
        has_interface
        or isinstance(given, Mapping)
        or hasattr(given, "__geo_interface__")
    )


def listed(name: str, given: object) -> Any:
    """A file's path as it is, and other points as a file's content."""
    if given is None or isinstance(given, str | os.PathLike):
        return given
    return _text(name, given).encode()


def sinks(given: object, *, xy: bool, lonlat: bool) -> Any:
    """As `listed`, and bare positions too."""
    if given is None or are_listed(given):
        return listed("sinks", given)
    header = "lon,lat" if lonlat else "x,y" if xy else "row,col"
    pairs = _convert.positions("sinks", given) or []
    lines = [header, *(f"{first},{second}" for first, second in pairs)]
    return "\n".join(lines).encode()


def _text(name: str, given: Any) -> str:
    if _are_shapes(given):
        return json.dumps(_collection(given))
    if hasattr(given, "to_csv") and _is_table(given):
        return str(_with_ids(given).to_csv(index=False))
    raise TypeError(
        f"{name} is a path, a DataFrame or anything with __geo_interface__, "
        f"not {type(given).__name__}"
    )


def _with_ids(table: Any) -> Any:
    """The table with its index as a column, unless that only numbers the rows."""
    index = table.index
    if index.nlevels > 1:
        return table.reset_index()
    if index.name is None and index.dtype.kind in "iu":
        return table
    taken = {str(column).lower() for column in table.columns}
    for name in ("id", str(index.name or "index")):
        if name.lower() not in taken:
            return table.rename_axis(name).reset_index()
    return table


def _collection(given: Any) -> dict[str, Any]:
    """A feature collection of plain values, with its coordinate system if any."""
    is_frame = _is_table(given) and hasattr(given, "rename_axis")
    features = _features(_with_ids(given) if is_frame else given)
    if is_frame:
        # These are the numbers of its rows, which would hide a column of names.
        features = [{**feature, "id": None} for feature in features]
    collection: dict[str, Any] = {"type": "FeatureCollection", "features": features}
    if getattr(given, "crs", None) is not None:
        name = _labels.crs_text(given.crs)
        collection["crs"] = {"type": "name", "properties": {"name": name}}
    elif not is_frame and not isinstance(given, list | tuple):
        collection["crs"] = _interface(given).get("crs")
    plain: dict[str, Any] = _plain(collection)
    return plain


def _interface(given: Any) -> Mapping[str, Any]:
    interface: Mapping[str, Any] = getattr(given, "__geo_interface__", given)
    return interface


def _features(given: Any) -> list[Mapping[str, Any]]:
    if isinstance(given, list | tuple):
        return [feature for item in given for feature in _features(item)]
    shape = _interface(given)
    kind = shape.get("type")
    if kind == "FeatureCollection":
        return _features(list(shape["features"]))
    if kind == "Feature":
        return [shape]
    if kind == "MultiPoint":
        places = shape["coordinates"]
        return _features([{"type": "Point", "coordinates": xy} for xy in places])
    return [{"type": "Feature", "geometry": shape}]


def _plain(value: Any) -> Any:
    """The value in JSON's types. What has none, such as a date, becomes text."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, str | int | None) else str(value)
