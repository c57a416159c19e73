"""The cheapest route."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native
from ._drawing import Drawn
from ._errors import note
from ._types import Cell, Floats, Grid, MapOptions, Path, Position, Positions, RouteOptions, TripOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Route(Drawn):
    """A cheapest route, with the fewest turns among those. It draws itself in Jupyter."""

    cost: float
    steps: int
    turns: int

    def __init__(self, found: _native.Route, on: _native.Map | _native.Router) -> None:
        self._found, self._on = found, on
        self.cost, self.steps, self.turns = found.totals()

    @cached_property
    def waypoints(self) -> list[Cell]:
        """The start, each cell where the heading changes, and the goal."""
        return self._found.waypoints()

    @cached_property
    def cells(self) -> NDArray[np.intp]:
        """Every cell, one row and column to a line; `array[tuple(route.cells.T)]` picks them."""
        return self._found.cells()

    @property
    def coordinates(self) -> list[tuple[float, float]] | None:
        """The waypoints as map x and y, on a georeferenced grid."""
        return self._found.coordinates

    @property
    def length_m(self) -> float | None:
        """The length in metres, on a georeferenced grid."""
        return self._found.length_m

    def geojson(self, path: Path) -> None:
        """Writes the route as GeoJSON."""
        _native.write_bytes(path, self._found.geojson(self._on).encode())

    def _render(self, kind: str) -> bytes:
        return self._on.picture(self._found, kind)

    def __repr__(self) -> str:
        return f"Route(cost={self.cost:.12g}, steps={self.steps}, turns={self.turns})"


def _router(on: _native.Map) -> _native.Router:
    router = _native.Router(on)
    if router.advice:
        note(router.advice)
    return router


def route(
    grid: Grid, start: Positions | None = None, goal: Positions | None = None, **options: Unpack[RouteOptions]
) -> Route:
    """The cheapest route from any start to any goal, or `NoRoute` with the reason.

    With none given, they are the marks S and E, or else the corners. For many queries, use a `Router`.

    >>> found = route([[0, 0, 0], [1, 1, 0], [0, 0, 0]], (0, 0), (2, 2), step=100, turn=500)
    >>> found.cost, found.waypoints
    (900.0, [(0, 0), (0, 2), (2, 2)])
    """
    of_map, of_trip = _convert.split(options)
    on = _convert.prepare(grid, of_map)
    return Route(_router(on).route(_convert.trip(start, goal, of_trip)), on)


class Router:
    """A grid and its rules, prepared once for many queries. Any number of threads may use it.

    >>> router = Router(["..#..", ".....", "..#.."], turn=5)
    >>> router.costs([(0, 0), (1, 0)], [(0, 4), (1, 4)]).tolist()
    [16.0, 4.0]
    >>> router.set((1, 2), "wall")
    >>> router.routes((0, 0), (0, 4))
    [None]
    """

    def __init__(self, grid: Grid, **options: Unpack[MapOptions]) -> None:
        self._router = _router(_convert.prepare(grid, options))

    def route(
        self, start: Positions | None = None, goal: Positions | None = None, **options: Unpack[TripOptions]
    ) -> Route:
        """The cheapest route from any start to any goal, or `NoRoute` with the reason."""
        return Route(self._router.route(_convert.trip(start, goal, options)), self._router)

    def costs(
        self,
        starts: Positions | None = None,
        goals: Positions | None = None,
        *,
        queries: Path | None = None,
        **options: Unpack[TripOptions],
    ) -> Floats:
        """The cost from each start to the goal at the same index, or for each line of a file; NaN for no route."""
        return self._router.costs(_convert.batch(starts, goals, queries, options))

    def routes(
        self,
        starts: Positions | None = None,
        goals: Positions | None = None,
        *,
        queries: Path | None = None,
        **options: Unpack[TripOptions],
    ) -> list[Route | None]:
        """The routes of the same pairs as `costs`; None for no route."""
        found = self._router.routes(_convert.batch(starts, goals, queries, options))
        return [None if each is None else Route(each, self._router) for each in found]

    def field(
        self, start: Positions | None = None, *, facing: str | None = None, max_cost: float | None = None
    ) -> Floats:
        """The cheapest cost from the starts to every cell; NaN where there is none."""
        return self._router.field(_convert.trip(start, None, {"facing": facing, "max_cost": max_cost}))

    def set(self, at: Position, cell: str = "open", *, weight: float | None = None) -> None:
        """Changes one cell to "open", "wall", "straight" or an arrow such as "NE", with a weight if there are any."""
        for pair in _convert.positions("at", at) or []:
            self._router.set(pair, cell, weight)

    def __repr__(self) -> str:
        return f"Router({self._router.description})"
