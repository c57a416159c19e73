//! GDAL's virtual rasters.

use crate::common::{assert_all_alike, assert_refused, numbers};
use gridway::formats::{self, Output, Reader};
use gridway::{Raster, Result};
use std::fs;

const GRID: &[u8] = b"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 300\n";

/// A `.vrt` of one row of four cells, with this inside its band.
fn vrt(band: &str) -> String {
    format!(
        "<VRTDataset rasterXSize=\"4\" rasterYSize=\"1\">\n\
         <SRS>EPSG:32633</SRS><GeoTransform>5e5, 30, 0, 5e6, 0, -30</GeoTransform>\n\
         <VRTRasterBand dataType=\"Int32\" band=\"1\">\n{band}\n</VRTRasterBand>\n</VRTDataset>\n"
    )
}

/// A source that puts two cells from a row of a file in this column.
fn source(name: &str, row: i32, col: i32, more: &str) -> String {
    format!(
        "<ComplexSource><SourceFilename relativeToVRT=\"1\">{name}</SourceFilename>{more}\
         <SrcRect xOff=\"0\" yOff=\"{row}\" xSize=\"2\" ySize=\"1\"/>\
         <DstRect xOff=\"{col}\" yOff=\"0\" xSize=\"2\" ySize=\"1\"/></ComplexSource>"
    )
}

fn read_with(main: &[u8], inner: &str) -> Result<Raster> {
    let files = [
        ("a.vrt", main),
        ("b.vrt", inner.as_bytes()),
        ("a.asc", GRID),
    ];
    Reader::new().parse_among("a.vrt", &files)
}

fn read(text: &str) -> Result<Raster> {
    read_with(text.as_bytes(), "")
}

/// The only row, with 0 for no data.
fn row_of(raster: &Raster) -> Vec<f64> {
    let cells = numbers(raster).remove(0);
    assert!(!cells.contains(&Some(0.0)));
    cells.into_iter().map(Option::unwrap_or_default).collect()
}

#[test]
fn sources_are_cut_and_placed_by_their_rectangles() {
    let text = vrt(&(source("a.asc", 0, -1, "") + &source("a.asc", 1, 3, "")));
    let raster = read(&text).unwrap();
    assert_eq!(row_of(&raster), [2.0, 0.0, 0.0, 3.0]);
    assert_eq!(raster.georef().unwrap().epsg(), Some(32633));
    assert_eq!(raster.georef().unwrap().transform()[0], 5e5);
}

#[test]
fn a_source_with_no_rectangles_lies_at_the_top_left() {
    let text = vrt("<SimpleSource><SourceFilename>a.asc</SourceFilename></SimpleSource>");
    assert_eq!(row_of(&read(&text).unwrap()), [1.0, 2.0, 0.0, 0.0]);
}

#[test]
fn a_source_s_no_data_shows_what_lies_below() {
    let text = vrt(&(source("a.asc", 0, 0, "") + &source("a.asc", 1, 0, "<NODATA>3</NODATA>")));
    assert_eq!(row_of(&read(&text).unwrap()), [1.0, 300.0, 0.0, 0.0]);
}

#[test]
fn the_band_s_no_data_value_counts_unless_it_is_hidden() {
    let band = source("a.asc", 0, 0, "") + "<NoDataValue>2</NoDataValue>";
    let raster = read(&vrt(&band)).unwrap();
    assert_eq!(raster.as_slice::<i16>().unwrap(), [1, 2, 2, 2]);
    assert_eq!(raster.nodata(), Some(2.0));
    let hidden = read(&vrt(&(band + "<HideNoDataValue>1</HideNoDataValue>"))).unwrap();
    assert_eq!(row_of(&hidden), [1.0, 2.0, 0.0, 0.0]);
}

#[test]
fn a_vrt_may_be_a_source() {
    let inner = vrt(&source("a.asc", 1, 1, ""));
    let outer = vrt(&source("b.vrt", 0, 1, ""));
    let raster = read_with(outer.as_bytes(), &inner).unwrap();
    assert_eq!(row_of(&raster), [0.0, 0.0, 3.0, 0.0]);
}

#[test]
fn a_cycle_is_refused() {
    let outer = vrt(&source("b.vrt", 0, 0, ""));
    let inner = vrt(&source("a.vrt", 0, 0, ""));
    assert_refused(read_with(outer.as_bytes(), &inner), "among its own sources");
}

#[test]
fn sources_that_multiply_are_refused() {
    let outer = vrt(&source("b.vrt", 0, 9, "").repeat(1100));
    let inner = vrt(&source("a.asc", 0, 0, "").repeat(1000));
    assert_refused(read_with(outer.as_bytes(), &inner), "takes up to");
}

#[test]
fn it_reads_alike_however_it_is_saved() {
    let text = vrt(&source("a.asc", 0, 1, ""));
    let rounded = text.replace("xOff=\"1\"", "xOff=\"0.99999999998\"");
    let other_case = text.replace("DstRect", "dstrect");
    let declared = format!("<?xml version=\"1.0\"?>\n{text}");
    let texts = [&text, &rounded, &other_case, &declared].map(String::as_str);
    assert_all_alike(&texts, |bytes| Ok(row_of(&read_with(bytes, "")?)));
}

#[test]
fn what_is_not_a_plain_copy_is_refused_by_name() {
    let text = vrt(&source("a.asc", 1, 1, "<!---->"));
    let mask = "<MaskBand><VRTRasterBand><SimpleSource><SourceFilename>b.tif</SourceFilename>\
        </SimpleSource></VRTRasterBand></MaskBand><SRS>";
    let stale = "<SourceProperties RasterXSize=\"9\" RasterYSize=\"9\"/>";
    let changes = [
        (
            "yOff=\"0\" xSize=\"2\"",
            "yOff=\"0\" xSize=\"3\"",
            "resampling",
        ),
        ("xOff=\"1\"", "xOff=\"1.5\"", "between two cells"),
        ("xOff=\"1\"", "xOff=\"1e99\"", "xOff of its DstRect"),
        ("xOff=\"1\"", "xOff=\"7\"", "none of its sources"),
        (
            "band=\"1\"",
            "subClass=\"VRTDerivedRasterBand\"",
            "pixel function",
        ),
        (
            "<VRTDataset",
            "<VRTDataset subClass=\"VRTWarpedDataset\"",
            "resampling",
        ),
        (
            "ComplexSource",
            "KernelFilteredSource",
            "KernelFilteredSource",
        ),
        ("<!---->", "<LUT>0:1</LUT>", "LUT"),
        ("<!---->", "<ScaleRatio>2</ScaleRatio>", "ScaleRatio"),
        ("<!---->", "<SourceBand>2</SourceBand>", "no band 2"),
        ("<!---->", stale, "build that again"),
        ("<SRS>", mask, "a mask"),
        ("</VRTDataset>", "<VRTRasterBand/></VRTDataset>", "2 bands"),
        ("</VRTDataset>", "", "damaged"),
        ("Int32", "CInt32", "CInt32"),
        ("Int32", "Byte", "300 does not fit"),
        ("a.asc", "gone.tif", "source gone.tif"),
        ("Size=\"4\"", "Size=\"2000000000\"", "nearly all are gaps"),
        ("Size=\"4\"", "Size=\"-4\"", "empty"),
    ];
    for (old, new, words) in changes {
        assert_refused(read(&text.replace(old, new)), words);
    }
}

#[test]
fn only_local_files_are_sources() {
    let names = [
        "/vsicurl/https://example.invalid/a.asc",
        "/vsizip/a.zip/a.asc",
        "https://example.invalid/a.asc",
        "NETCDF:a.asc:z",
        r"\\example.invalid\share\a.asc",
    ];
    for name in names {
        assert_refused(
            read(&vrt(&source(name, 0, 0, ""))),
            "not a plain local file",
        );
    }
}

#[test]
fn deep_xml_is_refused() {
    assert_refused(read(&vrt(&"<a>".repeat(100_000))), "deep");
}

#[test]
fn relative_names_start_from_the_vrt_and_no_output_replaces_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tiles")).unwrap();
    let tile = folder.path().join("tiles/a.tif");
    formats::write(&tile, &Raster::new(1, 2, vec![5u8, 6]).unwrap()).unwrap();
    let path = folder.path().join("all.vrt");
    let text = vrt(&source("tiles/a.tif", 0, 2, ""));
    fs::write(&path, &text).unwrap();
    let raster = formats::read(&path).unwrap();
    assert_eq!(row_of(&raster), [0.0, 0.0, 5.0, 6.0]);
    assert!(Output::raster(&tile).unwrap().replaces_image_of(&raster));

    fs::write(&path, text.replace("VRT=\"1\"", "VRT=\"0\"")).unwrap();
    assert_refused(formats::read(&path), "source tiles/a.tif");
}
