"""An array with labels gives what its file gives, or an error."""

import warnings

import dask.array as da
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
from affine import Affine

import gridway

pytestmark = pytest.mark.filterwarnings("ignore::gridway.Note")

PLACE = Affine(30, 0, 500_010, 0, -30, 4_100_020)


def save(path, values, transform=PLACE, crs="EPSG:32633", scale=None, **options):
    rows, cols = values.shape
    options |= {"dtype": values.dtype, "transform": transform, "crs": crs}
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, **options) as file:
        file.write(values, 1)
        if scale:
            file.scales, file.offsets = [scale[0]], [scale[1]]
    return path


def load(path, **options):
    return rioxarray.open_rasterio(path, **options).load()


@pytest.fixture
def codes(arrows, tmp_path):
    return save(tmp_path / "codes.tif", np.where(arrows == 247, 99, arrows), nodata=99)


@pytest.fixture
def rain(arrows, tmp_path):
    """Packed in integers, with gaps."""
    stored = np.random.default_rng(2).integers(0, 40, arrows.shape, np.int16)
    return save(tmp_path / "rain.tif", stored, nodata=7, scale=(0.25, 7))


FORMS = {
    "with a band": lambda array: array,
    "with no band": lambda array: array.squeeze(),
    "x before y": lambda array: array.transpose("x", "y", "band"),
    "in chunks": lambda array: array.chunk(10),
}
MIRRORS = {
    "y ascending": lambda array: array.sortby("y"),
    "x descending": lambda array: array.sortby("x", ascending=False),
    "both": lambda array: array[:, ::-1, ::-1].transpose("band", "x", "y"),
}


def each(forms):
    return pytest.mark.parametrize("form", forms.values(), ids=forms)


@each(FORMS)
@pytest.mark.parametrize("masked", [False, True])
def test_codes_flow_as_their_file_does(codes, form, masked):
    ours = gridway.Flow(form(load(codes, masked=masked)), "esri")
    theirs = gridway.Flow(codes, "esri")
    assert ours.summary() == theirs.summary()
    area = ours.accumulation(metric=True)
    assert type(area) is np.ndarray
    np.testing.assert_array_equal(area, theirs.accumulation(metric=True))


@each(FORMS | MIRRORS)
@pytest.mark.parametrize("unpack", [False, True])
@pytest.mark.parametrize("read", [str, gridway.read, load])
def test_weights_are_matched_by_their_coordinates(codes, rain, form, unpack, read):
    weights = form(load(rain, mask_and_scale=unpack))
    true = load(rain, mask_and_scale=True).values[0]
    np.testing.assert_array_equal(
        gridway.Flow(read(codes), "esri").accumulation(weights),
        gridway.Flow(codes, "esri").accumulation(true),
    )


@pytest.mark.parametrize("unpack", [False, True])
def test_costs_are_scaled_once(rain, unpack):
    ours = gridway.Router(load(rain, mask_and_scale=unpack), weighted=True)
    theirs = gridway.Router(rain, weighted=True)
    np.testing.assert_array_equal(ours.field((3, 3)), theirs.field((3, 3)))


@each(FORMS | MIRRORS)
def test_an_overlay_is_matched_by_its_coordinates(tmp_path, form):
    ground = save(tmp_path / "ground.tif", np.zeros((3, 4), np.uint8))
    walls = np.array([[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]], np.uint8)
    overlay = form(load(save(tmp_path / "walls.tif", walls)))
    found = gridway.route(ground, (0, 0), (0, 2), overlay=overlay)
    assert found.waypoints == [(0, 0), (2, 0), (2, 2), (0, 2)]


@pytest.mark.parametrize(
    "use",
    [
        lambda codes, far: gridway.Flow(codes, "esri").accumulation(far),
        lambda codes, far: gridway.dask.accumulation(load(codes), "esri", weights=far),
        lambda codes, far: gridway.route(codes, weighted=True, overlay=far),
        lambda codes, far: gridway.write(codes.with_name("out.tif"), far, like=codes),
    ],
)
def test_an_array_that_lies_elsewhere_is_refused(codes, use):
    zeros = load(codes) * 0
    with pytest.raises(ValueError, match="elsewhere"):
        use(codes, zeros.assign_coords(x=zeros.x + 100_000))


def test_an_array_has_the_very_place_of_its_file(tmp_path):
    place = Affine(1 / 1200, 0, 7.1 + 1 / 2400, 0, -1 / 1200, 47.3)
    path = save(tmp_path / "a.tif", np.ones((9, 7), np.int16), place, "EPSG:4326")
    raster = gridway.Raster(load(path))
    assert (raster.transform, raster.epsg) == (place.to_gdal(), 4326)


@pytest.mark.parametrize("turn", [0, 20])
@pytest.mark.parametrize(
    ("rows", "cols", "change"),
    [
        (np.s_[5:], np.s_[2:9], Affine.translation(2, 5)),
        (np.s_[5:6], np.s_[2:3], Affine.translation(2, 5)),
        (np.s_[::-1], np.s_[:], Affine(1, 0, 0, 0, -1, 12)),
        (np.s_[1::3], np.s_[::2], Affine(2, 0, -0.5, 0, 3, 0)),
    ],
)
def test_a_slice_lies_where_its_coordinates_say(tmp_path, turn, rows, cols, change):
    place = PLACE @ Affine.rotation(turn)
    array = load(save(tmp_path / "a.tif", np.ones((12, 10), np.uint8), place))
    expected = pytest.approx((place @ change).to_gdal(), rel=1e-12)
    assert gridway.Raster(array[0, rows, cols]).transform == expected


def test_the_grid_mapping_places_an_array_with_no_coordinates(codes):
    array = load(codes, parse_coordinates=False)
    assert gridway.Raster(array).transform == PLACE.to_gdal()


def test_longitudes_in_single_precision_are_degrees():
    lon = (100 + np.arange(50) / 3600).astype(np.float32)
    lat = (60 - np.arange(40) / 3600).astype(np.float32)
    array = xr.DataArray(np.zeros((50, 40)), {"lon": lon, "lat": lat})
    raster = gridway.Raster(array)
    assert (raster.shape, raster.epsg) == ((40, 50), 4326)
    assert raster.transform[1] == pytest.approx(1 / 3600, rel=1e-3)


def test_coordinates_in_kilometres_measure_the_ground():
    axes = {name: (name, [0.25, 0.5], {"units": "km"}) for name in "yx"}
    array = xr.DataArray(np.zeros((2, 2)), axes, ("y", "x"))
    assert gridway.route(array, metric=True).cost == 500


def test_an_array_with_no_labels_lies_nowhere():
    raster = gridway.Raster(xr.DataArray(np.zeros((2, 3))))
    assert (raster.shape, raster.transform, raster.nodata) == ((2, 3), None, None)


@pytest.mark.parametrize("where", ["attrs", "encoding"])
@pytest.mark.parametrize("key", ["_FillValue", "missing_value", "nodata"])
def test_a_stated_no_data_value_is_a_wall(where, key):
    array = xr.DataArray([[1, 9, 1]])
    getattr(array, where)[key] = 9
    with pytest.raises(gridway.NoRoute):
        gridway.route(array, weighted=True)
    assert gridway.route(array, weighted=True, nodata=5).cost == 10


def test_bools_ignore_the_labels_of_the_numbers_that_were_compared():
    heights = xr.DataArray([[1, 9, 1], [1, 1, 1]], attrs={"_FillValue": 0})
    walls = (heights > 5).assign_attrs(heights.attrs)
    assert gridway.route(walls, (0, 0), (0, 2)).cost == 4


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda array: array.isel(x=[0, 1, 5]), "evenly"),
        (lambda array: array.isel(band=[0, 0]), "one band"),
        (lambda array: array.isel(x=slice(0)), "empty"),
        (lambda array: array.assign_attrs(_FillValue="none"), "not a number"),
    ],
)
@pytest.mark.parametrize("use", [gridway.Flow, gridway.dask.fate])
def test_an_array_that_is_no_raster_is_refused(codes, spoil, words, use):
    with pytest.raises(ValueError, match=words):
        use(spoil(load(codes)), "esri")


def test_a_result_is_written_where_an_array_lies(codes, tmp_path):
    like = load(codes)[:, 4:, 6:].transpose("x", "band", "y")
    basins = gridway.Flow(like, "esri").basins()
    gridway.write(tmp_path / "out.tif", basins, like=like, nodata=0)
    with rasterio.open(tmp_path / "out.tif") as file:
        assert file.transform == PLACE @ Affine.translation(6, 4)
        assert file.crs.to_epsg() == 32633


@pytest.mark.parametrize("name", ["out.asc", "out.npy", "out.csv"])
def test_writing_says_that_it_leaves_a_scale_out(rain, name):
    with pytest.warns(gridway.Note, match="without their scale"):
        gridway.write(rain.with_name(name), load(rain))


@pytest.mark.filterwarnings("error::gridway.Note")
def test_a_written_geotiff_keeps_its_scale(rain):
    gridway.write(rain.with_name("out.tif"), load(rain))
    with rasterio.open(rain.with_name("out.tif")) as file:
        assert (file.scales, file.offsets) == ((0.25,), (7,))


def test_a_masked_data_array_is_written_as_its_file_was(codes, tmp_path):
    array = load(codes, masked=True).sortby("y")
    gridway.write(tmp_path / "out.tif", array, like=codes)
    with rasterio.open(tmp_path / "out.tif") as ours, rasterio.open(codes) as theirs:
        assert (ours.nodata, ours.transform) == (99, PLACE)
        np.testing.assert_array_equal(ours.read(), theirs.read())


@pytest.mark.parametrize(
    ("dtype", "nodata", "stored"),
    [("u1", 255, "u1"), ("i4", -9999, "i4"), ("f4", -9999, "f4"), ("u1", -1, "f4")],
)
def test_a_masked_cell_is_stored_as_the_no_data_value(codes, dtype, nodata, stored):
    values = np.ma.masked_equal(np.eye(37, 53, dtype=dtype), 1)
    path = codes.with_name("out.tif")
    gridway.write(path, values, like=codes, nodata=nodata)
    with rasterio.open(path) as file:
        assert file.nodata == nodata
        np.testing.assert_array_equal(
            file.read(1), np.eye(37, 53, dtype=stored) * nodata, strict=True
        )


@pytest.mark.parametrize(
    "place",
    [
        PLACE,
        PLACE @ Affine.rotation(20),
        PLACE @ Affine.rotation(20) @ Affine.scale(1, 2),
        Affine(30, 0, 0, 0, -30, 0),
        Affine(30, 0, 0, 0, -30, 60),
        Affine(30, 0, 500_000, 0, -30, 0),
        Affine(0.1, 0, -180, 0, 0.2, -90),
    ],
)
def test_a_transform_is_understood_in_either_order(place):
    for given in (place, place.to_gdal(), tuple(place), tuple(place)[:6]):
        assert gridway.Raster([[0]], transform=given).transform == place.to_gdal()


@pytest.mark.parametrize("given", [(0, 1, 0.5, 10, 0, -1), (100, 0, 30, 0, 30, 0)])
def test_a_sheared_or_turned_transform_stays_in_gdals_order(given):
    assert gridway.Raster([[0]], transform=given).transform == given


@pytest.mark.parametrize("given", [(30, 0, 30, 0, -30, 0), (1, 2, 3)])
def test_numbers_that_give_no_one_transform_are_refused(given):
    with pytest.raises(ValueError, match="Affine"):
        gridway.Raster([[0]], transform=given)


@each(FORMS | MIRRORS)
def test_dask_matches_weights_by_their_coordinates(codes, rain, form):
    weights = form(load(rain)).chunk(13)
    lazy = gridway.dask.accumulation(load(codes).chunk(10), "esri", weights=weights)
    np.testing.assert_array_equal(
        lazy.compute(scheduler="sync")[0],
        gridway.Flow(codes, "esri").accumulation(rain),
    )


@each(FORMS)
@pytest.mark.parametrize(
    ("layer", "options"),
    [
        ("fate", {}),
        ("basins", {}),
        ("accumulation", {}),
        ("accumulation", {"exclude_self": True}),
        ("accumulation", {"weights": np.ones((37, 53))}),
    ],
)
def test_a_dask_result_is_the_file_that_flow_writes(codes, form, layer, options):
    path = codes.with_name("out.tif")
    gridway.Flow(codes, "esri").write(**{layer: path}, **options)
    given = form(load(codes))
    lazy = getattr(gridway.dask, layer)(given, "esri", **options)
    expected = form(load(path))
    xr.testing.assert_equal(lazy.compute(scheduler="sync"), expected)
    np.testing.assert_equal(lazy.attrs["_FillValue"], expected.rio.nodata)
    assert lazy.rio.crs == given.rio.crs


def test_dask_gives_the_note_on_missing_weights(arrows):
    weights = np.where(np.indices(arrows.shape).sum(0) % 3, 1.0, np.nan)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        gridway.Flow(arrows, "esri").accumulation(weights)
        lazy = gridway.dask.accumulation(
            da.from_array(arrows, 10), "esri", weights=weights
        )
        lazy.compute(scheduler="sync")
    notes = [str(each.message) for each in caught if "no weight" in str(each.message)]
    assert len(notes) == 2 and notes[0] == notes[1]


def test_dask_refuses_weights_of_another_size(arrows):
    with pytest.raises(ValueError, match="same size"):
        gridway.dask.accumulation(arrows, "esri", weights=arrows[1:])


@pytest.mark.parametrize("layer", ["fate", "basins", "accumulation"])
@pytest.mark.parametrize("north", ["top", "map"])
def test_dask_reads_north_as_it_is_told(codes, layer, north):
    south_up = load(codes)[0].sortby("y")
    lazy = getattr(gridway.dask, layer)(south_up.chunk(10), "esri", north=north)
    expected = getattr(gridway.Flow(south_up, "esri", north=north), layer)()
    np.testing.assert_array_equal(lazy.compute(scheduler="sync"), expected)


def test_dask_says_which_north_it_takes(codes):
    with pytest.warns(gridway.Note, match='north="map"'):
        gridway.dask.fate(load(codes).sortby("y"), "esri")


def test_a_sorted_array_drains_as_it_did(codes):
    south_up = gridway.Flow(load(codes).sortby("y"), "esri", north="map")
    np.testing.assert_array_equal(
        south_up.accumulation()[::-1], gridway.Flow(codes, "esri").accumulation()
    )


def test_flow_wraps_round_a_globe_in_any_chunks():
    axes = {"lat": [45, -45], "lon": [-135, -45, 45, 135]}
    globe = xr.DataArray([[0, 1, 1, 1], [16, 0, 16, 16]], axes)
    lazy = gridway.dask.accumulation(globe.chunk(lon=3), "esri")
    assert lazy.values.tolist() == [[4, 1, 2, 3], [1, 4, 3, 2]]
    assert gridway.Flow(globe, "esri").accumulation().tolist() == lazy.values.tolist()
