"""Points from tables and shapes, and results as shapes and DataArrays."""

import json

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import rioxarray
import shapely
import xarray as xr

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")


@pytest.fixture
def island(root):
    return root / "examples/island.tif"


@pytest.fixture
def flow(island):
    return gridway.Flow(island, "esri")


@pytest.fixture
def gauges(island):
    """Two cells on land, in the raster's own coordinates."""
    codes = rioxarray.open_rasterio(island).load()
    upstream = gridway.Flow(codes, "esri").accumulation()
    rows, cols = np.argwhere(upstream > 500)[[0, -1]].T
    columns = {"id": ["007", "Mühle, alt"], "row": rows, "col": cols}
    places = gpd.points_from_xy(codes.x[cols], codes.y[rows])
    return gpd.GeoDataFrame(columns, geometry=places, crs=codes.rio.crs)


def found(flow, points):
    return [(each["id"], *each["from"]) for each in flow.traces(points=points)]


def expected(gauges, ids=None):
    return list(zip(ids or gauges["id"], gauges["row"], gauges["col"], strict=True))


def test_a_data_frame_is_read_as_its_file(flow, gauges, tmp_path):
    table = pd.DataFrame({"id": gauges["id"], "area_km2": [1.5, None]})
    table["x"], table["y"] = gauges.geometry.x, gauges.geometry.y
    table.to_csv(tmp_path / "gauges.csv", index=False)
    assert found(flow, table) == expected(gauges)
    from_file = flow.traces(points=tmp_path / "gauges.csv", snap="300m")
    assert flow.traces(points=table, snap="300m") == from_file


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857", "+proj=moll +datum=WGS84"])
def test_a_geo_data_frame_brings_its_system(flow, gauges, crs):
    assert found(flow, gauges.to_crs(crs)) == expected(gauges)


@pytest.mark.parametrize("kind", [pd.DataFrame, gpd.GeoDataFrame])
def test_an_index_of_names_gives_the_ids(flow, gauges, kind):
    table = kind(gauges.rename(columns={"id": "pegel"}))
    assert found(flow, table.set_index("pegel")) == expected(gauges)
    stations = table.rename(columns={"pegel": "station"})
    assert found(flow, stations) == expected(gauges)


def test_bare_shapes_are_longitudes_and_latitudes(flow, gauges):
    places = list(gauges.to_crs(4326).geometry)
    numbered = expected(gauges, ["1", "2"])
    assert found(flow, places) == numbered
    assert found(flow, shapely.MultiPoint(places)) == numbered
    assert found(flow, places[0]) == numbered[:1]
    assert found(flow, json.loads(gauges.to_json())) == expected(gauges)


def test_a_bad_table_is_refused_with_its_place(flow):
    with pytest.raises(ValueError, match="line 3: "):
        flow.traces(points=pd.DataFrame({"row": [1, 10**6], "col": [1, 1]}))
    with pytest.raises(ValueError, match="feature 1: its geometry is not one point"):
        flow.traces(points=shapely.box(0, 0, 1, 1))
    with pytest.raises(TypeError, match="points is a path, a DataFrame"):
        flow.traces(points=3)


def test_a_route_is_a_shape():
    place = (100, 10, 0, 50, 0, -10)
    route = gridway.route(gridway.Raster([[0, 0], [1, 0]], transform=place))
    assert list(shapely.geometry.shape(route).coords) == route.coordinates
    assert route.__geo_interface__["properties"]["cost"] == route.cost


@pytest.mark.parametrize("kind", ["path", "raster", "flow", "array"])
def test_a_result_lies_where_its_input_does(flow, island, kind):
    codes = rioxarray.open_rasterio(island).load().squeeze(drop=True)
    like = {"path": island, "raster": gridway.read(island), "flow": flow}
    basins = flow.basins()
    result = gridway.to_xarray(basins, like.get(kind, codes), nodata=0, name="basins")
    assert np.shares_memory(result.values, basins)
    assert result.rio.crs == codes.rio.crs
    assert result.rio.transform() == codes.rio.transform()
    assert (result.name, result.rio.nodata) == ("basins", 0)
    xr.align(result, codes, join="exact")


@pytest.mark.parametrize("place", [(5, 30, 0, 60, 0, -30), (5, 24, 18, 60, 18, -24)])
def test_a_raster_returns_from_xarray_unchanged(arrows, place):
    raster = gridway.Raster(arrows, transform=place, nodata=247)
    again = gridway.Raster(gridway.to_xarray(raster))
    assert (again.transform, again.nodata) == (raster.transform, raster.nodata)


def test_to_xarray_refuses_what_does_not_fit(flow):
    with pytest.raises(ValueError, match="the array is 2×2, but like= is"):
        gridway.to_xarray(np.zeros((2, 2)), flow)
    with pytest.raises(ValueError, match="nodata=-1 is not a value of uint32"):
        gridway.to_xarray(flow.basins(), flow, nodata=-1)
