//! Texts that people mistake for a grid. Binary files of that kind are named in `decode`.

use crate::error::{Result, bail};

/// Fails, with what to do, if the text is XML or a JSON document that holds no plain grid.
pub(super) fn refuse(text: &str) -> Result<()> {
    const TILED: &str = "a Tiled map; export one layer as CSV, and give its tiles costs as classes";
    let text = text.trim_start();
    let what = if is_xml(text) {
        if text.contains("<PAMDataset") {
            "GDAL's metadata for a raster; give the raster, whose name lacks the .aux.xml"
        } else if text.contains("<map") && text.contains("tilewidth=") {
            TILED
        } else if text.contains("<svg") {
            "an SVG drawing; save it as PNG"
        } else {
            "XML or HTML, not a grid; save the grid as CSV or GeoTIFF"
        }
    } else if !text.starts_with('{') {
        return Ok(());
    } else if text.contains("\"tilewidth\"") && text.contains("\"layers\"") {
        TILED
    } else if text.contains("\"FeatureCollection\"") {
        "GeoJSON, which holds shapes; make a grid of them with `gdal_rasterize`"
    } else {
        return Ok(());
    };
    bail!("this is {what}")
}

/// A row of arrows may start with `<v`, but no tag does.
fn is_xml(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('<') else {
        return false;
    };
    let starts_with_name = rest.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'v');
    let has_end_tag = || rest.contains("</") || rest.contains("/>");
    rest.starts_with("?xml") || rest.starts_with("!DOCTYPE") || (starts_with_name && has_end_tag())
}
