import os
import signal

import dask.array as da
import numpy as np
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
