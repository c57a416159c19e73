"""Places, distances and outputs agree with GDAL and PROJ in many coordinate systems."""

import json
import subprocess
import sys
import zlib
from dataclasses import dataclass, field

import numpy as np
import pytest

rasterio = pytest.importorskip("rasterio")
pyproj = pytest.importorskip("pyproj")

COMMAND = [sys.executable, "-m", "gridway"]
ROWS, COLS = 12, 16
GEOD = pyproj.Geod(ellps="WGS84")


@dataclass
class System:
    """A coordinate system, and a longitude and latitude where it is used."""

    crs: str
    near: tuple[float, float]
    #: The metres by which a place may differ, where a datum has several shifts.
    slack: float = 0.05
    #: How far a length may be out. Within 1% of true scale, plain units are kept.
    length_error: float = 0.01
    options: dict[str, str] = field(default_factory=dict)


def distorted(crs, near):
    return System(crs, near, length_error=0.001)


SHIFTED = "+ellps=intl +towgs84=-87,-98,-121,0.1,0.2,0.5,1.5"
SYSTEMS = {
    "utm": System("EPSG:32633", (15, 50)),
    "utm south": System("EPSG:32755", (147, -37)),
    "survey feet": System("EPSG:2263", (-73.5, 40.8), slack=2),
    "international feet": System("EPSG:2913", (-121, 45), slack=2),
    "compound": System("EPSG:2263+6360", (-73.5, 40.8), slack=2),
    "heights in feet": System("EPSG:26918+6360", (-74, 41), slack=2),
    "geotiff 1.1": System(
        "EPSG:2227", (-121, 37.5), 2, 0.01, {"geotiff_version": "1.1"}
    ),
    "degrees": distorted("EPSG:4326", (10, 60)),
    "degrees from arcgis": System(
        "EPSG:4326", (10, 60), options={"geotiff_keys_flavor": "ESRI_PE"}
    ),
    "degrees on another datum": System("EPSG:4277", (-2, 53), slack=5),
    "web mercator": distorted("EPSG:3857", (10, 60)),
    "esri's web mercator": distorted("ESRI:102100", (10, 60)),
    "google's web mercator": distorted("EPSG:900913", (10, 60)),
    "world mercator": distorted("EPSG:3395", (-70, -50)),
    "pacific mercator": distorted("EPSG:3832", (-170, 55)),
    "equirectangular": distorted("EPSG:4087", (25, 55)),
    "cylindrical equal area": distorted("EPSG:6933", (100, 62)),
    "albers": System("EPSG:5070", (-100, 44), slack=2),
    "esri's albers": System("ESRI:102003", (-90, 30), slack=2),
    "azimuthal equal area": System("EPSG:3035", (5, 48)),
    "sinusoidal": distorted("+proj=sinu +R=6371007.181", (60, 45)),
    "mollweide": distorted("ESRI:54009", (80, 40)),
    "arctic": distorted("EPSG:3413", (-40, 82)),
    "antarctic": distorted("EPSG:3031", (100, -84)),
    "british": System("EPSG:27700", (-2, 53), slack=5),
    "swiss": System("EPSG:2056", (8, 47), slack=2),
    "dutch": System("EPSG:28992", (5, 52), slack=2),
    "czech": System("EPSG:5514", (15, 50), slack=15),
    "paris meridian": System("EPSG:27572", (2, 47), slack=3),
    "malaysian": System("EPSG:3375", (102, 4)),
    "south african": System("EPSG:2053", (29, -26)),
    "own conic": System(
        "+proj=lcc +lat_1=40 +lat_2=46 +lat_0=38 +lon_0=12 +x_0=1000 +datum=WGS84 "
        "+units=us-ft",
        (13, 43),
    ),
    "own datum": System(f"+proj=tmerc +lon_0=9 +x_0=500000 {SHIFTED}", (10, 45)),
    "own polar": distorted("+proj=stere +lat_0=90 +lat_ts=60 +datum=WGS84", (30, 80)),
}


def gridway(*args):
    done = subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def write_raster(path, system, seed):
    """Open ground in cells of about 100 m, somewhere near the system's place."""
    random = np.random.default_rng(seed)
    crs = pyproj.CRS(system.crs).to_2d()
    lon, lat = np.add(system.near, random.uniform(-0.2, 0.2, 2))
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    side = 0.001 if crs.is_geographic else 100 / crs.axis_info[0].unit_conversion_factor
    is_tiff = path.suffix == ".tif"
    with rasterio.open(
        path,
        "w",
        driver="GTiff" if is_tiff else "AAIGrid",
        width=COLS,
        height=ROWS,
        count=1,
        dtype="uint8",
        crs=system.crs,
        transform=rasterio.Affine(side, 0, x, 0, -side, y),
        **(system.options if is_tiff else {}),
    ) as raster:
        raster.write(np.zeros((1, ROWS, COLS), "uint8"))


def lon_lat(crs, x, y):
    return pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(x, y)


def place_of(path, cell):
    """Where GDAL and PROJ put a cell's centre."""
    with rasterio.open(path) as raster:
        return lon_lat(raster.crs.to_wkt(version="WKT2_2019"), *raster.xy(*cell))


def metres_between(first, second):
    return GEOD.inv(*first, *second)[2]


@pytest.fixture(params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture(params=["tif", "asc"])
def source(request, system, tmp_path):
    path = tmp_path / f"source.{request.param}"
    write_raster(path, system, zlib.crc32(system.crs.encode()))
    return path


def test_longitude_and_latitude_lead_to_the_same_cells_and_back(source, system):
    cells = [[1, 2], [10, 13]]
    places = [place_of(source, cell) for cell in cells]
    start, goal = (f"{lon},{lat}" for lon, lat in places)
    lines = source.with_name("route.geojson")
    trip = ["--lonlat", "--from", start, "--to", goal]
    answer = gridway("route", source, *trip, "--json", "--wgs84", "--geojson", lines)
    waypoints = json.loads(answer)["waypoints"]
    assert [waypoints[0], waypoints[-1]] == cells

    collection = json.loads(lines.read_text())
    assert "crs" not in collection
    points = collection["features"][0]["geometry"]["coordinates"]
    assert metres_between(points[0], places[0]) < system.slack
    assert metres_between(points[-1], places[1]) < system.slack


def test_distances_are_those_on_the_ground(source, system):
    goals = [(0, 11), (11, 0), (11, 11)]
    queries = source.with_name("queries.csv")
    rows = "".join(f"0,0,{row},{col}\n" for row, col in goals)
    queries.write_text("from_row,from_col,to_row,to_col\n" + rows)
    answers = gridway("route", source, "--metric", "--moves", 8, "--queries", queries)
    costs = [json.loads(line)["cost"] for line in answers.splitlines()]
    start = place_of(source, (0, 0))
    expected = [metres_between(start, place_of(source, goal)) for goal in goals]
    assert costs == pytest.approx(expected, rel=system.length_error)


@pytest.mark.parametrize("name", ["field.tif", "field.asc"])
def test_outputs_open_in_the_same_place_and_system(source, name):
    output = source.with_name(name)
    lines = source.with_name("route.geojson")
    gridway("route", source, "--field", output, "--geojson", lines)
    first = place_of(source, (0, 0))
    assert metres_between(place_of(output, (0, 0)), first) < 0.01
    with rasterio.open(source) as before, rasterio.open(output) as after:
        assert after.transform.almost_equals(before.transform, 1e-7)
        assert after.crs.is_projected == before.crs.is_projected
        assert after.crs.units_factor[1] == pytest.approx(before.crs.units_factor[1])

    collection = json.loads(lines.read_text())
    crs = collection["crs"]["properties"]["name"] if "crs" in collection else 4326
    point = collection["features"][0]["geometry"]["coordinates"][0]
    assert metres_between(lon_lat(crs, *point), first) < 0.01

    # gridway reads its own output as lying where the source does.
    gridway("route", output, "--weighted", "--overlay", source, "--metric")
