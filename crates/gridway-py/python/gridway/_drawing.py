"""Results that draw themselves."""

from __future__ import annotations

import pathlib
from abc import ABC, abstractmethod

from . import _native
from ._types import Path


def kind_of(path: Path) -> str:
    kind = pathlib.Path(path).suffix.lower()[1:]
    if kind not in ("png", "svg"):
        raise ValueError(f"{path}: a picture's name must end in .png or .svg")
    return kind


class Drawn(ABC):
    @abstractmethod
    def _render(self, kind: str) -> bytes: ...

    def draw(self) -> str:
        """The picture as text."""
        return self._render("text").decode()

    def picture(self, path: Path) -> None:
        """Writes the picture as .png or .svg."""
        _native.write_bytes(path, self._render(kind_of(path)))

    def _repr_png_(self) -> bytes | None:
        return self._render("png")
