"""Results cross to another process, and answer there as they did here."""

import io
import multiprocessing
import pathlib
import pickle
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pyproj
import pytest
import xarray as xr

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")

TOWN = [".S.+.", ".#>..", "...#E"]


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(autouse=True)
def folder(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(root / "examples/island.tif", tmp_path)
    files = {
        "town.txt": "\n".join(TOWN),
        "costs.csv": "0.1,#,3\n2,0.7,1\n",
        "trees.map": "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n",
        "room.pgm": "P2 3 2 255 254 205 254 254 0 254\n",
        "room.yaml": "image: room.pgm\nresolution: 0.05\norigin: [1, 2, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
        "feet.asc": "ncols 2\nnrows 1\nxllcorner 9e5\nyllcorner 2e5\ncellsize 10\n0 0",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "feet.prj").write_text(pyproj.CRS(2263).to_wkt("WKT1_ESRI"))


def written(write, name):
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, name)
        write(path)
        return path.read_bytes()


def answers(result):
    """What every method returns."""
    found = [repr(result)]
    match result:
        case gridway.Route():
            found += [result.cost, result.steps, result.turns, result.waypoints]
            found += [result.cells, result.coordinates, result.length_m, result.draw()]
            found += [written(result.geojson, "a.json"), result._repr_png_()]
        case gridway.Routes():
            found += [result.count, result.cost, result.cells_on_routes, result.share()]
            found += [result.sample(3), result.draw(), written(result.picture, "a.svg")]
        case gridway.Router():
            found += [result.field(), answers(result.route())]
            result.set((0, 1), "open")
            found += [result.field()]
        case gridway.Flow():
            found += [result.summary(), result.fate(), result.basins()]
            found += [result.accumulation(), result.distance(), result.recode("ldd")]
            found += [written(lambda path: result.write(fate=path), "a.tif")]
        case gridway.Raster():
            found += [result.shape, result.nodata, result.transform, result.epsg]
            found += [result.values]
    return found


def edited():
    router = gridway.Router(np.full((3, 4), 0.1), weighted=True, turn={90: 2})
    router.set((1, 1), "wall")
    router.set((0, 1), "S", weight=7)
    router.set((0, 1), "E", weight=0.3)
    return router


def placed(grid):
    return gridway.Raster(grid, transform=(0, 0.1, 0, 0, 0, -0.1))


def labelled(crs):
    axes = {"y": [6e6, 6e6 - 30], "x": [15, 45]}
    return xr.DataArray(np.zeros((2, 2)), axes, attrs={"crs": crs})


def south_up(grid):
    return gridway.Raster(grid, transform=(0, 30, 0, 0, 0, 30))


MAKERS = [
    lambda: gridway.route("town.txt", turn=5),
    lambda: gridway.route(TOWN, facing="W", end_facing="N"),
    lambda: gridway.route(["."], facing="W", end_facing="N"),
    lambda: gridway.route("room.yaml", unknown="open", metric=True),
    lambda: gridway.route("feet.asc", metric=True),
    lambda: gridway.route(labelled("+proj=laea +lat_0=50 +lon_0=9"), metric=True),
    lambda: gridway.route(labelled("EPSG:3395"), metric=True),
    lambda: gridway.route("island.tif", (99, 99), (120, 130), weighted=True),
    lambda: edited().routes((0, 0), (2, 3))[0],
    lambda: gridway.Routes("town.txt", cheapest=True, turn=5),
    lambda: gridway.Routes(np.zeros((40, 40)), (1, 1), mod=1009, moves=["E", "S"]),
    lambda: gridway.Routes(np.zeros((3, 5)), overlay=TOWN),
    lambda: gridway.Router("town.txt", moves=8, turn=1.5),
    lambda: gridway.Router("costs.csv", weighted=True),
    lambda: gridway.Router([[5, 6], [6, 5]], class_costs={5: 1, 6: 4}),
    lambda: gridway.Router("room.yaml", unknown=3),
    lambda: gridway.Router(placed(np.zeros((2, 3))), metric=True),
    edited,
    lambda: gridway.Flow("island.tif"),
    lambda: gridway.Flow("island.tif", memory="64M"),
    lambda: gridway.Flow(["RD", "UL"]),
    lambda: gridway.Flow([[6, 5], [8, 0]], "ldd", nodata=0),
    lambda: gridway.Flow(south_up([[64, 64], [1, 0]]), "esri"),
    lambda: gridway.Flow(south_up([[8, 8], [6, 5]]), "ldd", north="map"),
    lambda: gridway.Flow(south_up(np.flipud(gridway.read("island.tif")))),
    lambda: gridway.read("island.tif"),
    lambda: gridway.read("town.txt"),
    lambda: gridway.read("feet.asc"),
]


@pytest.mark.parametrize("make", MAKERS)
def test_a_result_answers_alike_in_another_process(pool, make):
    result = make()
    there = pool.submit(answers, result).result()
    np.testing.assert_equal(there, answers(result))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("town.txt", {}),
        ("trees.map", {}),
        ("room.pgm", {}),
        ("room.yaml", {"unknown": 2}),
        ("costs.csv", {"weighted": True}),
    ],
)
def test_a_raster_keeps_what_its_cells_mean(pool, name, options):
    there = pool.submit(gridway.route, gridway.read(name), **options).result()
    here = gridway.route(name, **options)
    assert (there.cost, there.waypoints) == (here.cost, here.waypoints)


def test_a_raster_keeps_its_scale():
    packed = xr.DataArray([[1, 3]], attrs={"scale_factor": 0.1, "add_offset": 2.5})
    copy = pickle.loads(pickle.dumps(gridway.Raster(packed)))
    assert gridway.route(copy, weighted=True).cost == 2.8


@pytest.mark.parametrize(
    ("place", "xy", "door"),
    [
        (np.array, False, (0, 1)),
        (np.array, True, (1, 0)),
        (placed, True, (0.15, -0.05)),
    ],
)
def test_a_shut_door_keeps_its_weight_in_a_pickle(place, xy, door):
    router = gridway.Router(place([[1, 7, 2]]), weighted=True, xy=xy)
    router.set(door, "wall")
    for _ in range(2):
        router = pickle.loads(pickle.dumps(router))
    with pytest.raises(gridway.NoRoute):
        router.route()
    router.set(door, "open")
    assert router.route().cost == 9


def test_no_route_comes_back_with_its_reason(pool):
    with pytest.raises(gridway.NoRoute) as caught:
        pool.submit(gridway.route, ["S#E"]).result()
    assert "wall" in caught.value.reason


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert module.startswith("numpy") or "_native" not in module
        assert module.partition(".")[0] in ("gridway", "numpy")
        return super().find_class(module, name)


@pytest.mark.parametrize("make", MAKERS)
def test_a_pickle_holds_only_plain_values(make):
    result = make()
    assert repr(PlainUnpickler(io.BytesIO(pickle.dumps(result))).load()) == repr(result)


@pytest.mark.parametrize("make", [gridway.route, gridway.Routes, gridway.Router])
def test_later_changes_to_the_arguments_do_not_reach_a_pickle(make):
    walls, moves = np.zeros((3, 3)), ["E", "S"]
    result = make(walls, moves=moves)
    walls[1] = 1
    moves.append("SE")
    np.testing.assert_equal(
        answers(pickle.loads(pickle.dumps(result))), answers(result)
    )


def test_a_flow_in_memory_needs_its_file_no_longer():
    flow = gridway.Flow("island.tif")
    pathlib.Path("island.tif").unlink()
    assert pickle.loads(pickle.dumps(flow)).summary() == flow.summary()


def test_a_flow_on_disk_refuses_a_file_that_has_changed():
    stored = pickle.dumps(gridway.Flow("island.tif", memory="64M"))
    gridway.write("island.tif", np.ones((2, 2), np.uint8))
    with pytest.raises(ValueError, match="has changed"):
        pickle.loads(stored)


def test_a_copy_still_spares_the_files_that_were_read():
    route, flow = pickle.loads(
        pickle.dumps([gridway.route("town.txt"), gridway.Flow("island.tif")])
    )
    with pytest.raises(ValueError, match="overwrite an input"):
        route.geojson("town.txt")
    with pytest.raises(ValueError, match="overwrite an input"):
        flow.write(fate="island.tif")


def test_the_routes_of_one_router_are_pickled_with_one_grid():
    walls = np.zeros((300, 300), np.uint8)
    routes = gridway.Router(walls).routes((0, 0), [(1, col) for col in range(50)])
    assert len(pickle.dumps(routes)) < 2 * walls.size


@pytest.mark.parametrize(
    "make", [gridway.route, gridway.Routes, gridway.Router, gridway.Raster]
)
def test_a_pickle_from_a_later_release_is_refused(make):
    result = make(["."])
    with pytest.raises(ValueError, match="upgrade"):
        result.__setstate__({**result.__getstate__(), "version": 2})


def test_a_route_stored_in_the_first_version_is_read():
    place = {"transform": (0, 2, 0, 4, 0, -2), "tags": None, "crs": "metres"}
    cells = {
        "version": 1,
        "cells": np.array([[0, 2], [1, 0]], np.uint8),
        "exits": None,
        "weights": None,
        "facts": {"starts": [], "goals": [], "place": place},
    }
    route = gridway.Route.__new__(gridway.Route)
    route.__setstate__(
        {
            "version": 1,
            "files": [],
            "is_titled": False,
            "map": gridway._stored.load_map(cells),
            "route": {"cost": 7.0, "turns": 1, "waypoints": [(0, 0), (1, 1)]},
        }
    )
    assert repr(route) == "Route(cost=7, steps=1, turns=1)"
    assert route.coordinates == [(1, 3), (3, 1)]
