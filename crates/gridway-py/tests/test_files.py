"""Outputs appear together or not at all, and never in place of an input."""

import math
import pathlib

import numpy as np
import pytest

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")


def contents():
    return {path: path.read_bytes() for path in pathlib.Path().iterdir()}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "map.svg": "..\n..\n",
        "maze.svg": "RD\nRR\n",
        "ldd.csv": "6,6,2\n9,6,5\n",
        "rain.csv": "1,1,1\n1,1,1\n",
        "gauges.csv": "row,col\n0,0\n",
        "trips.csv": "from_row,from_col,to_row,to_col\n0,0,1,1\n",
        "room.yaml": "image: room.png\nresolution: 1\norigin: [0, 0, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    gridway.route([".."]).picture("room.png")


def first_trip():
    return gridway.Router("map.svg").routes(queries="trips.csv")[0]


@pytest.mark.parametrize(
    "write",
    [
        lambda: gridway.route("map.svg").picture("map.svg"),
        lambda: gridway.route("map.svg").geojson("map.svg"),
        lambda: gridway.route(["..", ".."], overlay="map.svg").geojson("map.svg"),
        lambda: gridway.route(gridway.read("map.svg")).geojson("map.svg"),
        lambda: gridway.route("room.yaml").picture("room.png"),
        lambda: gridway.Router("map.svg").route().picture("map.svg"),
        lambda: first_trip().geojson("trips.csv"),
        lambda: gridway.Routes("map.svg").picture("map.svg"),
        lambda: gridway.Flow("maze.svg").picture("maze.svg"),
        lambda: gridway.Flow("ldd.csv").write(fate="ldd.csv"),
        lambda: gridway.Flow("ldd.csv").write(
            accumulation="rain.csv", weights="rain.csv"
        ),
        lambda: gridway.Flow("ldd.csv").write(
            watershed="gauges.csv", points="gauges.csv"
        ),
    ],
)
def test_no_output_replaces_an_input(write):
    before = contents()
    with pytest.raises(ValueError, match="overwrite an input"):
        write()
    assert contents() == before


@pytest.mark.parametrize("load", [str, gridway.read])
def test_an_input_is_spared_from_another_working_folder(load, tmp_path, monkeypatch):
    grid = load("map.svg")
    found = gridway.route(grid)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    if isinstance(grid, gridway.Raster):
        found = gridway.route(grid)
    found.picture("map.svg")
    with pytest.raises(ValueError, match="overwrite an input"):
        found.picture("../map.svg")


def test_a_failed_raster_leaves_no_streams_behind():
    before = contents()
    flow = gridway.Flow("ldd.csv")
    with pytest.raises(ValueError, match="pits"):
        flow.write(streams="s.geojson", recode="r.npy", to_encoding="taudem")
    assert contents() == before


def test_two_outputs_cannot_share_a_name():
    with pytest.raises(ValueError, match="fate= and basins= both name"):
        gridway.Flow("ldd.csv").write(fate="x.tif", basins="x.tif")


def test_text_is_refused_tile_by_tile():
    with pytest.raises(ValueError, match=r"fate= .* \(memory=\)"):
        gridway.Flow("ldd.csv", memory="64M").write(fate="x.csv")


def test_an_edited_raster_may_be_saved_in_place():
    rain = gridway.read("rain.csv")
    gridway.write("rain.csv", rain.values * 2, like=rain)
    assert (gridway.read("rain.csv").values == 2).all()


def test_nan_is_the_nodata_of_a_written_array_of_floats():
    gridway.write("floats.tif", np.ones((2, 2)))
    gridway.write("whole.tif", np.ones((2, 2), int))
    assert math.isnan(gridway.read("floats.tif").nodata)
    assert gridway.read("whole.tif").nodata is None


def test_a_route_is_written_as_the_command_writes_it():
    found = gridway.route("map.svg")
    found.geojson("python.json")
    found.picture("python.png")
    outputs = ["--geojson", "command.json", "--picture", "command.png"]
    assert gridway._native.command(["gridway", "route", "map.svg", *outputs]) == 0
    written = {path.name: data for path, data in contents().items()}
    assert written["python.json"] == written["command.json"]
    assert written["python.png"] == written["command.png"]
