"""Positions in longitude and latitude, on a raster that is projected."""

import json
import pickle

import numpy as np
import pyproj
import pytest
import xarray as xr

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")

X = 600_015 + 30 * np.arange(5)
Y = 5_200_015 - 30 * np.arange(4)
TO_DEGREES = pyproj.Transformer.from_crs(32633, 4326, always_xy=True)


def filled(value, crs="EPSG:32633"):
    return xr.DataArray(np.full((4, 5), value), {"y": Y, "x": X}, attrs={"crs": crs})


def lonlat(row, col):
    return TO_DEGREES.transform(X[col], Y[row])


def first_line(path):
    return json.loads(path.read_text())["features"][0]["geometry"]["coordinates"]


@pytest.mark.parametrize(
    "crs",
    [
        32633,
        "+init=epsg:32633",
        "+proj=utm +zone=33 +datum=WGS84",
        pyproj.CRS(32633),
        pyproj.CRS(32633).to_wkt("WKT1_ESRI"),
    ],
)
def test_a_route_takes_longitude_and_latitude(crs):
    found = gridway.route(filled(0, crs), lonlat(1, 1), lonlat(1, 4), lonlat=True)
    assert found.waypoints == [(1, 1), (1, 4)]


def test_a_system_may_be_in_cfs_parameters_alone():
    terms = pyproj.CRS(32633).to_cf()
    del terms["crs_wkt"]
    grid = filled(0).drop_attrs().assign_coords(crs=((), 0, terms))
    assert gridway.route(grid, lonlat(3, 2), lonlat=True).steps == 2


def test_counts_take_longitude_and_latitude():
    ends = lonlat(1, 1), lonlat(3, 3)
    assert gridway.count(filled(0), *ends, lonlat=True) == 6
    assert gridway.footfall(filled(0), *ends, lonlat=True)[1, 2] == 0.5


@pytest.mark.parametrize("pickled", [False, True])
def test_every_question_to_a_router_takes_longitude_and_latitude(pickled):
    router = gridway.Router(filled(0), lonlat=True)
    if pickled:
        router = pickle.loads(pickle.dumps(router))
    ends = lonlat(0, 1), lonlat(0, 3)
    router.set(lonlat(0, 2), "wall")
    assert router.route(*ends, via=lonlat(2, 2)).cost == 6
    assert router.costs(*ends)[0] == router.routes(*ends)[0].cost == 4
    assert router.field(ends[0])[0, 3] == 4


def test_flow_takes_longitude_and_latitude():
    flow = gridway.Flow(filled(1), "esri", lonlat=True)
    assert flow.traces(lonlat(2, 3))[0]["from"] == (2, 3)
    assert pickle.loads(pickle.dumps(flow)).watershed(lonlat(2, 3)).sum() == 4


def test_gauges_may_be_geojson_points(tmp_path):
    point = {"type": "Point", "coordinates": lonlat(2, 3)}
    gauge = {"type": "Feature", "properties": {"id": "weir"}, "geometry": point}
    path = tmp_path / "gauges.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": [gauge]}))
    [trace] = gridway.Flow(filled(1), "esri").traces(points=path)
    assert (trace["id"], trace["from"]) == ("weir", (2, 3))


def test_geojson_is_written_in_longitude_and_latitude(tmp_path):
    path = tmp_path / "lines.geojson"
    gridway.route(filled(0), (0, 0), (0, 4)).geojson(path, wgs84=True)
    np.testing.assert_allclose(first_line(path)[-1], lonlat(0, 4), atol=1e-6, rtol=0)
    gridway.Flow(filled(1), "esri").write(streams=path, wgs84=True)
    np.testing.assert_allclose(first_line(path)[0], lonlat(0, 0), atol=1e-6, rtol=0)


def test_lonlat_cannot_go_with_xy():
    with pytest.raises(ValueError, match="lonlat=True cannot go with xy=True"):
        gridway.route(filled(0), lonlat(0, 0), lonlat=True, xy=True)
