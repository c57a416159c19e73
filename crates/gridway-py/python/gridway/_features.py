"""The GeoJSON and the report that the library writes, as Python values."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

# The apostrophe that keeps a spreadsheet from running or rounding a field.
_TEXT_MARK = re.compile(r"^'(?=\s*[-=+@]|0\d+$|\d{16,}$)")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_TEXT_COLUMNS = {"id", "next_gauge", "status"}


class Features:
    """Polygons or lines with their properties: a GeoJSON feature collection.

    It has `__geo_interface__`, and is a sequence of its features.
    """

    def __init__(self, text: bytes, crs: str | None) -> None:
        self._collection: dict[str, Any] = json.loads(text)
        self._crs = crs

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self._collection

    @property
    def crs(self) -> str | None:
        """The coordinate system, as PROJ takes it, if it is known."""
        return self._crs

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Each feature's properties."""
        return [feature["properties"] for feature in self]

    def __len__(self) -> int:
        return len(self._collection["features"])

    def __getitem__(self, index: int) -> dict[str, Any]:
        feature: dict[str, Any] = self._collection["features"][index]
        return feature

    def __iter__(self) -> Iterator[dict[str, Any]]:
        yield from self._collection["features"]

    def __repr__(self) -> str:
        return f"Features({len(self)})"


def report_rows(text: bytes) -> list[dict[str, Any]]:
    """A dict for each line of the report, with None for an empty field."""
    names, *lines = csv.reader(io.StringIO(text.decode(), newline=""))
    columns = {
        _TEXT_MARK.sub("", name): _values(name, [line[index] for line in lines])
        for index, name in enumerate(names)
    }
    rows = zip(*columns.values(), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _values(name: str, fields: list[str]) -> list[Any]:
    if name == "touches_edge":
        return [field == "true" if field else None for field in fields]
    are_numbers = all(_NUMBER.fullmatch(field) for field in fields if field)
    if are_numbers and name.lower() not in _TEXT_COLUMNS:
        return [_number(field) if field else None for field in fields]
    return [_TEXT_MARK.sub("", field) or None for field in fields]


def _number(field: str) -> float:
    return int(field) if field.lstrip("+-").isdigit() else float(field)
