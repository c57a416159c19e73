"""Rasters as GDAL writes them: gridway must find the same values, mask and place.

Each raster is given to `flow` as weights on a grid of pits, so that a cell's sum is its
own value, scaled, or 0 where it is masked. No valid cell holds 0.
"""

import json
import pathlib
import struct
import subprocess
import sys

import numpy as np
import pytest
import rasterio
from rasterio import Affine
from rasterio.shutil import copy

import gridway

pytestmark = pytest.mark.filterwarnings(
    "ignore::rasterio.errors.NotGeoreferencedWarning"
)

INTEGERS = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"]
TYPES = [*INTEGERS, "float32", "float64"]
MISSING = ["nothing", "tag", "aux", "inside", "beside", "alpha"]
PLACE = Affine(30, 0, 500_000, 0, -20, 5_000_000)
ELSEWHERE = Affine(10, 2, 1000, 3, -10, 2000)
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
LOWEST_FLOAT = float(np.finfo("float32").min)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    command = [sys.executable, "-m", "gridway", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def assert_values_agree(path, *options):
    with rasterio.open(path) as file:
        stored = file.read(1, masked=True).astype("float64")
        scaled = np.ma.masked_invalid(stored) * file.scales[0] + file.offsets[0]
    assert scaled.compressed().all()
    with create("pits.tif", np.zeros(scaled.shape, "uint8"), transform=None, crs=None):
        pass
    sums = ["--weights", path, "--accumulation", "sums.npy"]
    run("flow", "pits.tif", "--encoding", "esri", *sums, *options)
    np.testing.assert_allclose(np.load("sums.npy"), scaled.filled(0), rtol=1e-12)


def assert_places_agree(path):
    answer = run("route", path, "--weighted", "--from", "0,1", "--to", "2,1", "--json")
    found = json.loads(answer)["coordinates"]
    with rasterio.open(path) as file:
        np.testing.assert_allclose(found, [file.xy(0, 1), file.xy(2, 1)], rtol=1e-12)


def create(path, *bands, driver="GTiff", **options):
    """A file that holds these bands, and is still open."""
    rows, cols = bands[0].shape
    options = {"crs": "EPSG:32633", "transform": PLACE, **options}
    dtype = bands[0].dtype
    file = rasterio.open(
        path, "w", driver, cols, rows, len(bands), dtype=dtype, **options
    )
    file.write(np.stack(bands))
    return file


def write_aux(path, band="", dataset=""):
    pathlib.Path(f"{path}.aux.xml").write_text(
        f'<PAMDataset>{dataset}<PAMRasterBand band="1">{band}</PAMRasterBand>'
        "</PAMDataset>"
    )


def replace_nodata_tag(path, text):
    """GDAL would tidy the text. The old tag must be `100`, in a little-endian file."""
    content = pathlib.Path(path).read_bytes()
    value = text.encode().ljust(8, b"\0") + b"\0"
    old_entry = struct.pack("<HHI4s", 42113, 2, 4, b"100")
    new_entry = struct.pack("<HHII", 42113, 2, len(value), len(content))
    assert old_entry in content
    pathlib.Path(path).write_bytes(content.replace(old_entry, new_entry) + value)


def write_world(path, transform):
    x, y = transform * (0.5, 0.5)
    terms = [transform.a, transform.d, transform.b, transform.e, x, y]
    pathlib.Path(path).write_text("".join(f"{term}\r\n" for term in terms))


def pick(random, choices):
    return choices[random.integers(len(choices))]


def some_values(random, dtype, shape):
    """They include the type's extremes, which a mask must not be confused with."""
    if dtype not in INTEGERS:
        return random.uniform(1, 1000, shape).astype(dtype)
    limits = np.iinfo(dtype)
    values = random.integers(1, 100, shape).astype(dtype)
    if limits.bits < 64:
        values[-1, -2:] = limits.min or 1, limits.max
    return values


def some_options(random, dtype):
    compressions = ["none", "lzw", "deflate", "zstd", "packbits"]
    if dtype not in ("uint64", "int64"):
        compressions += ["lerc", "lerc_deflate", "lerc_zstd"]
    options = {
        "compress": pick(random, compressions),
        "bigtiff": pick(random, ["yes", "no"]),
        "endianness": pick(random, ["little", "big"]),
        "interleave": pick(random, ["pixel", "band"]),
        "profile": pick(random, ["GDALGeoTIFF", "GDALGeoTIFF", "GeoTIFF", "BASELINE"]),
        "sparse_ok": pick(random, [True, False]),
        **pick(random, [{}, {"blockysize": 7}, TILES]),
    }
    if options["compress"] in ("lzw", "deflate", "zstd"):
        options["predictor"] = pick(random, [1, 2 if dtype in INTEGERS else 3])
    return options


def some_nodata(random, dtype):
    if dtype not in INTEGERS:
        return pick(random, [0, -9999, -9999.9, np.nan, -np.inf, LOWEST_FLOAT, 1e20])
    limits = np.iinfo(dtype)
    if limits.bits == 64:
        return pick(random, [0, 9999])
    return pick(random, [0, limits.min, limits.max])


def write_some_raster(random, dtype, missing, shape):
    values = some_values(random, dtype, shape)
    holes = random.random(shape) < 0.2
    holes[:32, :16] = True
    options = some_options(random, dtype)
    bands = [values]
    nodata = some_nodata(random, dtype)
    if missing in ("tag", "aux"):
        values[holes] = nodata
    if missing == "tag":
        options["nodata"] = nodata
    if missing == "alpha":
        bands.append(np.where(holes, 0, values).astype(dtype))
        options["alpha"] = "yes"
        if options["compress"].startswith("lerc"):
            # LERC folds interleaved alpha into a mask of its own, which is refused.
            options["interleave"] = "band"
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=missing == "inside"),
        create("in.tif", *bands, **options) as file,
    ):
        if missing in ("inside", "beside"):
            file.write_mask(~holes)
        if random.random() < 0.4:
            file.scales = [pick(random, [0.1, 0.25, 3, 1.7e-3])] * len(bands)
            file.offsets = [pick(random, [0, 273.15])] * len(bands)
        if random.random() < 0.3:
            file.build_overviews([2])
    if missing == "aux":
        write_aux("in.tif", f"<NoDataValue>{nodata!r}</NoDataValue>")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("missing", MISSING)
@pytest.mark.parametrize("dtype", TYPES)
def test_values_and_mask_are_gdals(dtype, missing, seed):
    random = np.random.default_rng([seed, TYPES.index(dtype), MISSING.index(missing)])
    write_some_raster(random, dtype, missing, (45, 37))
    assert_values_agree("in.tif")


@pytest.mark.parametrize("missing", MISSING)
def test_a_raster_read_in_windows_has_the_same_mask(missing):
    random = np.random.default_rng(MISSING.index(missing))
    write_some_raster(random, "uint16", missing, (600, 1100))
    assert_values_agree("in.tif", "--memory", "32M")


@pytest.mark.parametrize(
    ("dtype", "tag", "near"),
    [
        ("float32", "-3.4028230607370965e38", -3.4028230607370965e38),
        ("float32", "-3.4e38", LOWEST_FLOAT),
        ("float32", "-3.40282e+38", LOWEST_FLOAT),
        ("float32", "-3,40282346638529e+38", LOWEST_FLOAT),
        ("float32", "-9999", -9999.002),
        ("float32", "-9999", -9999.01),
        ("float32", "1.#QNAN", np.nan),
        ("float32", "-1.#INF", -np.inf),
        ("float64", "-3.40282346638529e38", LOWEST_FLOAT),
        ("float64", "-1.79769e+308", np.finfo("float64").min),
        ("float64", "-9999.9", float(np.float32(-9999.9))),
        ("int32", "2147483647", 2147483646),
        ("uint8", "7.5", 7),
        ("uint8", "-1", 255),
    ],
)
def test_a_value_near_the_tag_is_masked_if_gdal_masks_it(dtype, tag, near):
    with create(
        "in.tif", np.array([[near, 5]], dtype), nodata=100, endianness="little"
    ):
        pass
    replace_nodata_tag("in.tif", tag)
    assert_values_agree("in.tif")


@pytest.mark.parametrize(
    ("dtype", "bits"), [("uint8", 1), ("uint8", 4), ("uint16", 12), ("uint16", 9)]
)
@pytest.mark.parametrize("layout", [{}, {**TILES, "compress": "lzw"}])
def test_samples_of_few_bits_are_unpacked(dtype, bits, layout):
    values = np.random.default_rng(bits).uniform(0, 2 ** min(bits, 12), (45, 37))
    with create("in.tif", values.astype(dtype), nbits=bits, nodata=0, **layout):
        pass
    assert_values_agree("in.tif")


@pytest.mark.parametrize("missing", ["tag", "inside", "alpha"])
def test_a_cloud_optimised_file_keeps_its_mask(missing):
    write_some_raster(np.random.default_rng(1), "uint8", missing, (300, 200))
    copy("in.tif", "cloud.tif", driver="COG", blocksize=128)
    assert_values_agree("cloud.tif")


@pytest.mark.parametrize("mask", ["inside", "alpha"])
def test_a_mask_and_a_tag_rank_as_in_gdal(mask):
    values = np.array([[1, 2, 3]], "uint8")
    valid = np.array([[0, 255, 255]], "uint8")
    bands = [values, valid] if mask == "alpha" else [values]
    with create("in.tif", *bands, nodata=2, alpha="yes") as file:
        if mask == "inside":
            file.write_mask(valid)
    assert_values_agree("in.tif")


@pytest.mark.parametrize(
    "band", ["<NoDataValue>3</NoDataValue>", "<Scale>4</Scale>", "<Offset>4</Offset>"]
)
def test_an_aux_xml_and_the_tags_rank_as_in_gdal(band):
    with create("in.tif", np.array([[1, 2, 3]], "uint8"), nodata=2) as file:
        file.scales = [0.5]
        file.offsets = [10]
    write_aux("in.tif", band)
    assert_values_agree("in.tif")


@pytest.mark.parametrize(("driver", "path"), [("AAIGrid", "in.asc"), ("PNG", "in.png")])
@pytest.mark.parametrize("missing", ["aux", "beside"])
def test_other_formats_take_their_companions_too(driver, path, missing):
    with create("in.tif", np.array([[1, 2, 3]], "uint8")) as file:
        if missing == "beside":
            file.write_mask(np.array([[True, False, True]]))
    copy("in.tif", path, driver=driver)
    nodata = "<NoDataValue>3</NoDataValue>" if missing == "aux" else ""
    write_aux(path, f"{nodata}<Scale>0.5</Scale>")
    assert_values_agree(path)


@pytest.mark.parametrize("has_tags", [False, True])
@pytest.mark.parametrize("has_aux", [False, True])
@pytest.mark.parametrize("world", ["in.tfw", "in.tifw", "in.wld", "in.TFW"])
def test_the_place_is_the_one_that_gdal_takes(has_tags, has_aux, world):
    place = {} if has_tags else {"crs": None, "transform": None}
    with create("in.tif", np.ones((3, 4), "uint8"), **place):
        pass
    write_world(world, ELSEWHERE)
    if has_aux:
        write_aux("in.tif", dataset="<GeoTransform>7, 2, 0, 9, 0, -2</GeoTransform>")
    assert_places_agree("in.tif")


@pytest.mark.parametrize("world", [None, "in.pgw"])
def test_an_image_lies_where_gdal_puts_it(world):
    with create("in.png", np.ones((3, 4), "uint8"), driver="PNG"):
        pass
    if world:
        write_world(world, ELSEWHERE)
    assert_places_agree("in.png")


def test_a_scale_survives_reading_and_writing(tmp_path):
    profile = {"driver": "GTiff", "width": 2, "height": 1, "count": 1, "dtype": "int16"}
    transform = rasterio.Affine(10, 0, 0, 0, -10, 0)
    with rasterio.open(tmp_path / "a.tif", "w", transform=transform, **profile) as file:
        file.write(np.array([[[1, 2]]], "int16"))
        file.scales = [0.25]
        file.offsets = [3.0]
    gridway.write(tmp_path / "b.tif", gridway.read(tmp_path / "a.tif"))
    with rasterio.open(tmp_path / "b.tif") as file:
        assert (file.scales, file.offsets) == ((0.25,), (3.0,))


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_a_world_file_keeps_the_system_that_the_keys_name(tmp_path):
    profile = {"driver": "GTiff", "width": 2, "height": 1, "count": 1, "dtype": "uint8"}
    with rasterio.open(tmp_path / "a.tif", "w", crs="EPSG:2263", **profile) as file:
        file.write(np.zeros((1, 1, 2), "uint8"))
    (tmp_path / "a.tfw").write_text("10\n0\n0\n-10\n1000005\n200005\n")
    route = gridway.route(tmp_path / "a.tif", metric=True)
    assert route.cost == pytest.approx(3.048, rel=1e-3)
