"""From heights to directions, catchments and rivers, read back by other packages."""

import json
import pickle
import threading
import time

import numpy as np
import pandas as pd
import pytest
import rasterio
import rasterio.features
import rioxarray
import shapely
from affine import Affine
from skimage.morphology import reconstruction

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")

PLACE = Affine(30, 0, 500_010, 0, -30, 4_100_020)
SINKS = [(20, 30), (280, 100)]


def rough(dtype, shape=(300, 270)):
    """Waves and noise over more than one tile. Whole numbers leave many flats."""
    rows, cols = np.indices(shape)
    noise = np.random.default_rng(3).random(shape)
    return (60 + 25 * np.sin(rows / 17) * np.cos(cols / 23) + 6 * noise).astype(dtype)


def save(path, values, transform=PLACE, **options):
    rows, cols = values.shape
    options |= {"dtype": values.dtype, "transform": transform, "crs": "EPSG:32633"}
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, **options) as file:
        file.write(values, 1)
    return path


@pytest.fixture
def heights():
    values = rough(np.int16)
    values[100:110, 250:260] = -1
    return values


@pytest.fixture
def dem(heights, tmp_path):
    return save(tmp_path / "dem.tif", heights, nodata=-1)


@pytest.fixture
def halves(heights, tmp_path):
    east = PLACE @ Affine.translation(99, 0)
    return [
        save(tmp_path / "west.tif", heights[:, :99], nodata=-1),
        save(tmp_path / "east.tif", heights[:, 99:], east, nodata=-1),
    ]


@pytest.fixture
def flow(dem):
    return gridway.Flow(dem, dem=True)


@pytest.fixture
def gauges(flow):
    rows, cols = np.argwhere(flow.accumulation() > 300)[::400][:3].T
    names = ["007", "=1+1", "Mühle, alt"]
    return pd.DataFrame({"id": names, "row": rows, "col": cols, "depth": [1.5, 2, 3]})


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "u8", "f4", "f8"])
def test_the_filled_surface_is_the_reconstruction_by_erosion(dtype):
    heights = rough(dtype)
    seed = heights.astype(float)
    seed[1:-1, 1:-1] = heights.max()
    expected = reconstruction(seed, heights.astype(float), "erosion").astype(dtype)
    assert (expected > heights).any()
    filled = gridway.Flow(heights, dem=True).filled()
    np.testing.assert_array_equal(filled, expected, strict=True)


def test_every_form_of_heights_gives_the_same_directions(heights, dem, halves, flow):
    forms = [
        dem,
        halves,
        [str(path) for path in halves],
        gridway.read(dem),
        rioxarray.open_rasterio(dem).load(),
        rioxarray.open_rasterio(dem, masked=True).load().transpose("x", "y", "band"),
        np.ma.masked_equal(heights, -1),
    ]
    expected = flow.directions()
    assert (gridway.Flow(expected, "esri").fate() == 0).sum() == 100
    for form in forms:
        np.testing.assert_array_equal(gridway.directions(form), expected, strict=True)
        np.testing.assert_array_equal(
            gridway.Flow(form, dem=True).directions(), expected
        )
    for options in ({}, {"threads": 1}, {"memory": "64M"}):
        found = gridway.directions(heights, nodata=-1, **options)
        np.testing.assert_array_equal(found, expected)


def test_a_busy_thread_does_not_change_the_directions():
    heights = rough(np.float32, (3, 20_000))
    expected = gridway.directions(heights)
    done = threading.Event()

    def spin():
        while not done.is_set():
            time.monotonic()

    busy = threading.Thread(target=spin)
    busy.start()
    try:
        found = gridway.directions(heights, threads=1)
    finally:
        done.set()
        busy.join()
    np.testing.assert_array_equal(found, expected)


def test_a_flow_keeps_its_own_heights():
    heights = rough(np.float32)
    flow = gridway.Flow(heights, dem=True)
    before = flow.filled()
    heights[:] = 0
    np.testing.assert_array_equal(flow.filled(), before)


def test_closed_sinks_take_all_the_water(dem):
    flow = gridway.Flow(dem, dem=True, sinks=SINKS, closed=True)
    assert flow.accumulation()[tuple(np.transpose(SINKS))].sum() == 300 * 270 - 100
    places = [PLACE @ (col + 0.5, row + 0.5) for row, col in SINKS]
    table = pd.DataFrame(places, columns=["x", "y"])
    for options in ({"sinks": table}, {"sinks": places, "xy": True}):
        found = gridway.directions(dem, closed=True, **options)
        np.testing.assert_array_equal(found, flow.directions())


def test_options_that_lack_their_partners_are_named(heights, arrows):
    with pytest.raises(TypeError, match="closed=True needs sinks="):
        gridway.directions(heights, closed=True)
    with pytest.raises(TypeError, match="sinks= needs dem=True"):
        gridway.Flow(arrows, "esri", sinks=SINKS)
    with pytest.raises(ValueError, match="dem=True"):
        gridway.Flow(arrows, "esri").filled()
    with pytest.raises(ValueError, match="nodata=-32768"):
        gridway.directions(np.where(heights < 0, -32768, heights))


def test_a_list_of_paths_is_one_map_for_routes(dem, halves):
    options = {"weighted": True, "turn": 2}
    whole = gridway.route(dem, (0, 0), (20, 200), **options)
    found = gridway.Router(halves, **options).route((0, 0), (20, 200))
    assert (found.cost, found.waypoints) == (whole.cost, whole.waypoints)
    assert pickle.loads(pickle.dumps(found)).waypoints == whole.waypoints


def assert_covers(feature, cells):
    polygon = shapely.geometry.shape(feature["geometry"])
    assert polygon.is_valid, shapely.is_valid_reason(polygon)
    assert polygon.area == 900 * cells.sum()
    burnt = rasterio.features.rasterize([polygon], cells.shape, transform=PLACE)
    np.testing.assert_array_equal(burnt, cells)
    return polygon


def test_polygons_are_valid_and_cover_their_cells(arrows):
    flow = gridway.Flow(gridway.Raster(arrows, transform=PLACE), "esri")
    cells = np.argwhere(flow.accumulation() > 8)[::5].tolist()
    catchments = flow.catchments(cells)
    assert any(row["next_gauge"] for row in catchments.rows)
    polygons = []
    for feature, cell in zip(catchments, cells, strict=True):
        polygons.append(assert_covers(feature, flow.watershed(cell) == 1))
    for feature in flow.catchments():
        number = feature["properties"]["id"]
        polygons.append(assert_covers(feature, flow.basins() == number))
    # Parts that touch at a corner, and holes, were among them.
    parts = shapely.get_parts(polygons)
    assert len(parts) > len(polygons)
    assert any(part.interiors for part in parts)


def test_catchments_cross_tiles_and_carry_the_report(flow, gauges):
    catchments = flow.catchments(gauges)
    for feature, cell in zip(catchments, gauges[["row", "col"]].values, strict=True):
        assert_covers(feature, flow.watershed(cell) == 1)
    assert catchments.rows == flow.report(gauges)
    assert rasterio.CRS.from_user_input(catchments.crs) == "EPSG:32633"
    assert len(catchments.__geo_interface__["features"]) == len(catchments) == 3
    west, _, east, _ = shapely.geometry.shape(
        flow.catchments(gauges, wgs84=True)[0]
    ).bounds
    assert 15 < west < east < 15.1


def test_the_report_has_means_and_bad_points(flow, gauges, heights):
    gauges.loc[3] = ["far", 999, 0, 4]
    with pytest.raises(ValueError, match="skip_bad=True"):
        flow.report(gauges)
    options = {"skip_bad": True, "mean": {"height": heights}}
    report = pd.DataFrame(flow.report(gauges, **options))
    pd.testing.assert_frame_equal(report[gauges.columns], gauges)
    assert list(report["status"]) == ["ok", "ok", "ok", "off_raster"]
    traces = flow.traces(points=gauges, **options)
    for row, trace in zip(report[:3].itertuples(), traces, strict=True):
        above = heights[flow.watershed((row.row, row.col)) == 1]
        assert row.upstream == above.size
        assert row.height == pytest.approx(above.mean())
        assert trace["means"]["height"] == pytest.approx(above.mean())


def test_the_longest_path_is_the_greatest_distance_above(flow, gauges):
    metres = flow.distance(metric=True)
    cells = gauges[["row", "col"]].values
    for feature, cell in zip(flow.longest_paths(gauges), cells, strict=True):
        longest = metres[flow.watershed(cell) == 1].max() - metres[tuple(cell)]
        assert feature["properties"]["length_m"] == pytest.approx(longest)
        assert shapely.geometry.shape(feature).length == pytest.approx(longest, 1e-3)


def test_links_join_and_own_their_subbasins(flow):
    network = flow.network(min_area="45ha")
    lines = {each["properties"]["id"]: each["geometry"] for each in network}
    joined = [row for row in network.rows if row["next_id"]]
    assert joined
    for row in joined:
        end = lines[row["id"]]["coordinates"][-1]
        assert end == lines[row["next_id"]]["coordinates"][0]
    is_stream = flow.streams(min_area="45ha") > 0
    np.testing.assert_array_equal(is_stream, flow.accumulation(metric=True) >= 0.45)
    subbasins = flow.subbasins(min_area="45ha")
    assert set(subbasins[is_stream]) == set(lines)
    for feature in flow.subbasin_polygons(min_area="45ha"):
        assert_covers(feature, subbasins == feature["properties"]["id"])


def test_hand_is_the_height_above_the_first_stream_cell(flow, dem):
    streams = np.argwhere(flow.streams(500))
    first = flow.watershed(streams).astype(int)
    filled = flow.filled()
    expected = np.where(first, filled - filled[tuple(streams.T)][first - 1], np.nan)
    np.testing.assert_array_equal(flow.hand(500), expected)
    mirrored = gridway.to_xarray(filled, dem, nodata=-1).sortby("y")
    arrows = gridway.Flow(gridway.to_xarray(flow.directions(), flow), "esri")
    np.testing.assert_array_equal(arrows.hand(500, elevation=mirrored), expected)


def test_files_hold_what_the_methods_give(flow, gauges, tmp_path):
    rasters = {
        "directions": flow.directions(),
        "filled": flow.filled(),
        "subbasins": flow.subbasins(500),
        "hand": flow.hand(500),
    }
    vectors = {
        "catchments": flow.catchments(gauges),
        "longest_path": flow.longest_paths(gauges),
        "streams": flow.network(500),
    }
    paths = {name: tmp_path / f"{name}.tif" for name in rasters}
    paths |= {name: tmp_path / f"{name}.geojson" for name in vectors}
    paths |= {"report": tmp_path / "report.csv", "picture": tmp_path / "map.png"}
    flow.write(points=gauges, min_cells=500, **paths)
    for name, values in rasters.items():
        with rasterio.open(paths[name]) as file:
            np.testing.assert_array_equal(file.read(1), values)
    for name, features in vectors.items():
        assert json.loads(paths[name].read_bytes()) == features.__geo_interface__
    upstream = [row["upstream"] for row in flow.report(gauges)]
    assert list(pd.read_csv(paths["report"])["upstream"]) == upstream
    assert paths["picture"].read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("memory", [None, "64M"])
@pytest.mark.parametrize("options", [{}, {"sinks": SINKS, "closed": True}])
def test_a_pickle_keeps_the_heights_and_sinks(halves, memory, options):
    flow = gridway.Flow(halves, dem=True, memory=memory, **options)
    again = pickle.loads(pickle.dumps(flow))
    assert again.summary() == flow.summary()
    np.testing.assert_array_equal(again.directions(), flow.directions())
    np.testing.assert_array_equal(again.filled(), flow.filled(), strict=True)


@pytest.mark.parametrize("mark", [-999, 65535, 9.97e36])
def test_a_mean_refuses_an_undeclared_no_data_value(mark):
    heights = np.tile(np.arange(4.0), (3, 1))
    rain = np.full(heights.shape, 500.0)
    rain[1, 2] = mark
    flow = gridway.Flow(heights, dem=True)
    with pytest.raises(ValueError, match="no no-data value is declared"):
        flow.report([(1, 0)], mean={"rain": rain})
