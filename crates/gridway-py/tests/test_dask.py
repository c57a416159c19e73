import os
import signal

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from dask.distributed import Client, LocalCluster

import gridway

LAYERS = ["accumulation", "basins", "fate"]


@pytest.fixture(scope="module")
def client():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize(
    "chunks", [(37, 53), (37, 1), (1, 53), (7, 9), ((1, 0, 20, 2, 14), (3, 1, 1, 48))]
)
def test_any_chunking_gives_the_result_in_memory(client, arrows, layer, chunks):
    lazy = getattr(gridway.dask, layer)(
        da.from_array(arrows, chunks), encoding="esri", nodata=247
    )
    expected = getattr(gridway.Flow(arrows, "esri"), layer)()
    np.testing.assert_array_equal(lazy.compute(), expected, strict=True)
    assert lazy.dtype == expected.dtype


def test_weights_on_persisted_data_arrays(client, arrows):
    rain = np.random.default_rng(1).random(arrows.shape, np.float32)
    codes = xr.DataArray(
        np.where(arrows == 247, 99, arrows),
        {"y": range(37), "x": range(53)},
        attrs={"_FillValue": 99},
    )
    lazy = gridway.dask.accumulation(
        codes.chunk(10).persist(),
        "esri",
        weights=da.from_array(rain, 17),
        exclude_self=True,
    )
    assert lazy.chunks and lazy.coords.equals(codes.coords)
    np.testing.assert_array_equal(
        lazy, gridway.Flow(arrows, "esri").accumulation(rain, exclude_self=True)
    )


def test_it_is_lazy_and_names_a_bad_cell_on_the_whole_raster(client, arrows):
    arrows = arrows.astype(np.int16)
    arrows[30, 40] = 300
    lazy = gridway.dask.fate(da.from_array(arrows, 16), "esri")
    with pytest.raises(ValueError, match="30,40"):
        lazy.compute()
    with pytest.raises(ValueError, match="encoding"):
        gridway.dask.fate(da.from_array(arrows, 16), "auto")


def test_a_worker_is_killed_mid_run(client, arrows, tmp_path):
    def die_once(block, block_id=None):
        if block_id == (2, 3) and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    codes = da.from_array(arrows, 8).map_blocks(die_once, dtype=arrows.dtype)
    np.testing.assert_array_equal(
        gridway.dask.basins(codes, "esri").compute(),
        gridway.Flow(arrows, "esri").basins(),
    )
    assert (tmp_path / "died").exists()


def test_chunks_of_unknown_size_are_refused():
    codes = da.ones((4, 4), dtype="uint8", chunks=2)
    unknown = codes[codes[:, 0] > 0]
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        gridway.dask.fate(unknown, "esri")
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        gridway.dask.accumulation(codes, "esri", weights=unknown)


CHUNKINGS = [(37, 53), (37, 1), (7, 9), ((1, 0, 20, 2, 14), (3, 1, 1, 48))]


def on_the_globe(values, chunks):
    places = {"lat": 70 - np.arange(37) / 2, "lon": np.arange(53) / 2}
    return xr.DataArray(da.from_array(values, chunks), places, ("lat", "lon"))


@pytest.mark.filterwarnings("ignore::gridway.Note")
@pytest.mark.parametrize("chunks", CHUNKINGS)
@pytest.mark.parametrize("is_weighted", [False, True])
def test_areas_are_those_in_memory(arrows, chunks, is_weighted):
    codes = on_the_globe(arrows, chunks)
    rain = None
    if is_weighted:
        values = np.random.default_rng(1).random(arrows.shape)
        rain = on_the_globe(np.where(values < 0.1, np.nan, values), 17)
    options = {"weights": rain, "metric": True, "exclude_self": is_weighted}
    np.testing.assert_array_equal(
        gridway.dask.accumulation(codes, "esri", **options).values,
        gridway.Flow(codes, "esri").accumulation(**options),
        strict=True,
    )


def test_areas_need_a_place(arrows):
    with pytest.raises(ValueError, match="metric=True"):
        gridway.dask.accumulation(da.from_array(arrows), "esri", metric=True)


@pytest.mark.parametrize("chunks", CHUNKINGS)
def test_watersheds_are_those_in_memory(client, arrows, chunks):
    # Two lie on the large loop, and one is given twice.
    cells = [(2, 9), (34, 30), (2, 9), *np.argwhere(arrows != 247)[::41]]
    lazy = gridway.dask.watershed(da.from_array(arrows, chunks), "esri", cells)
    expected = gridway.Flow(arrows, "esri").watershed(cells)
    np.testing.assert_array_equal(lazy.compute(), expected, strict=True)


def test_a_watershed_takes_places_and_tables(arrows):
    codes = on_the_globe(arrows, 10)
    table = pd.DataFrame({"lon": [4.5], "lat": [69.0]})
    lazy = gridway.dask.watershed(codes, "esri", (15, 53), xy=True, points=table)
    expected = gridway.Flow(arrows, "esri").watershed([(34, 30), (2, 9)])
    np.testing.assert_array_equal(lazy, expected)
    with pytest.raises(ValueError, match="37,0"):
        gridway.dask.watershed(codes, "esri", (37, 0))
