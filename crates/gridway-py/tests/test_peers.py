"""Agreement with the tools that users have now."""

import numpy as np
import pyflwdir
import pyogrio
import pytest
import rasterio
import rasterio.warp
from skimage.graph import MCP_Geometric, route_through_array

import gridway


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("moves", [4, 8])
def test_costs_agree_with_scikit_image(seed, moves):
    random = np.random.default_rng(seed)
    costs = np.where(
        random.random((40, 55)) < 0.08, np.inf, random.random((40, 55)) * 9 + 0.1
    )
    costs[:2, :2] = costs[-2:, -2:] = 1
    rules = {"weighted": True, "moves": moves, "charge": "mean", "cut_corners": True}
    _, expected = route_through_array(
        costs, (0, 0), (39, 54), fully_connected=moves == 8
    )
    assert gridway.route(costs, **rules).cost == pytest.approx(expected)
    field, _ = MCP_Geometric(costs, fully_connected=moves == 8).find_costs([(0, 0)])
    np.testing.assert_allclose(
        gridway.Router(costs, **rules).field((0, 0)),
        np.where(field < np.inf, field, np.nan),
    )


@pytest.mark.parametrize("seed", range(3))
def test_flow_agrees_with_pyflwdir(seed):
    random = np.random.default_rng(seed)
    transform = rasterio.Affine(0.01, 0, 7, 0, -0.01, 52)
    peer = pyflwdir.from_dem(
        random.random((290, 310)).cumsum(0) % 9, transform=transform, latlon=True
    )
    flow = gridway.Flow(
        gridway.Raster(peer.to_array("d8"), transform=transform, degrees=True), "esri"
    )
    rain = random.random(peer.shape)
    np.testing.assert_array_equal(flow.accumulation(), peer.upstream_area())
    np.testing.assert_array_equal(flow.basins(), peer.basins())
    np.testing.assert_array_equal(flow.streams(), peer.stream_order())
    np.testing.assert_array_equal(flow.distance(), peer.stream_distance())
    np.testing.assert_allclose(flow.accumulation(rain), peer.accuflux(rain))
    np.testing.assert_allclose(
        flow.accumulation(metric=True), peer.upstream_area("km2"), rtol=0.005
    )


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("EPSG:4326", rasterio.Affine(0.1, 0, -3, 0, -0.2, 50)),
        ("EPSG:3035", rasterio.Affine(30, 5, 4e6, 5, -30, 3e6)),
        (
            "+proj=laea +lat_0=10 +lon_0=20 +units=ft",
            rasterio.Affine(10, 0, 0, 0, 10, 0),
        ),
    ],
)
@pytest.mark.parametrize("space", ["Area", "Point"])
def test_rasterio_reads_what_gridway_writes(crs, transform, space, arrows, tmp_path):
    source = tmp_path / "d8.tif"
    with rasterio.open(
        source, "w", "GTiff", 53, 37, 1, crs, transform, "uint8", nodata=247
    ) as file:
        file.write(arrows, 1)
        file.update_tags(AREA_OR_POINT=space)
    raster = gridway.read(source)
    flow = gridway.Flow(source, "esri", memory="32M")
    assert raster.transform == pytest.approx(transform.to_gdal())
    flow.write(basins=tmp_path / "basins.tif", fate=tmp_path / "fate.tif")
    gridway.write(tmp_path / "distance.tif", flow.distance(), like=raster)
    for name in ("basins", "fate", "distance"):
        with (
            rasterio.open(tmp_path / f"{name}.tif") as file,
            rasterio.open(source) as original,
        ):
            assert (file.crs, file.transform) == (original.crs, original.transform)
            assert file.profile["tiled"] and file.compression
            np.testing.assert_array_equal(file.read(1), getattr(flow, name)())
            assert not file.read_masks(1)[arrows == 247].any()


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:4326",
        "EPSG:3035",
        "+proj=utm +zone=12 +south +ellps=GRS80",
        "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.6 +datum=NAD83",
        "+proj=lcc +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.6 +x_0=5000 "
        "+ellps=GRS80 +units=us-ft",
        "+proj=laea +lat_0=10 +lon_0=20",
        "+proj=tmerc +lon_0=3.3 +k=0.99 +y_0=-90000",
        "+proj=sinu +lon_0=40",
    ],
)
@pytest.mark.filterwarnings("ignore:cells are")
def test_gdal_places_a_route_where_the_raster_lies(crs, tmp_path):
    transform = rasterio.Affine(2, 0, 9, 0, -2, 51)
    with rasterio.open(
        tmp_path / "map.tif", "w", "GTiff", 3, 2, 1, crs, transform, "uint8"
    ) as file:
        file.write(np.zeros((1, 2, 3), np.uint8))
    gridway.route(tmp_path / "map.tif").geojson(tmp_path / "route.geojson")
    read = pyogrio.read_info(tmp_path / "route.geojson")
    bounds = rasterio.warp.transform_bounds(
        read["crs"], "EPSG:4326", *read["total_bounds"]
    )
    assert bounds == pytest.approx(
        rasterio.warp.transform_bounds(crs, "EPSG:4326", 10, 48, 14, 50), abs=1e-7
    )
