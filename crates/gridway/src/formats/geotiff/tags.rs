//! The tags that place a GeoTIFF on the ground, and that give its no-data value.

use crate::control::note;
use crate::error::{Result, bail, quoted};
use crate::formats::print::nodata_text;
use crate::formats::text::number;
use crate::geo::{Crs, GeoKeys, Georef, Placement};
use crate::grid::{Header, Scale};
use tiff_core::{Tag, TagValue};
use tiff_reader::Ifd;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;
const KEY_DIRECTORY: u16 = 34735;
const KEY_DOUBLES: u16 = 34736;
const KEY_TEXT: u16 = 34737;
pub(super) const GDAL_METADATA: u16 = 42112;
const NO_DATA: u16 = 42113;

fn value(ifd: &Ifd, code: u16) -> Option<&TagValue> {
    Some(&ifd.tag(code)?.value)
}

pub(super) fn read_nodata(ifd: &Ifd) -> Result<Option<f64>> {
    let text = value(ifd, NO_DATA).and_then(TagValue::as_str);
    let text = text.unwrap_or_default().trim();
    if text.is_empty() {
        return Ok(None);
    }
    let Some(nodata) = number(text) else {
        bail!("the no-data value {} is not a number", quoted(text));
    };
    Ok(Some(nodata))
}

pub(super) fn read_georef(ifd: &Ifd) -> Result<Option<Georef>> {
    let mut placement = Placement::new();
    for code in [PIXEL_SCALE, TIE_POINTS, MATRIX] {
        if let Some(doubles) = value(ifd, code).and_then(TagValue::as_f64_vec) {
            placement.push((code, doubles));
        }
    }
    let Some(mut transform) = transform_of(&placement) else {
        if !doubles_of(&placement, TIE_POINTS).is_empty() {
            note(
                "the file has control points but no transform, so it is read as not georeferenced",
            );
        }
        return Ok(None);
    };
    let keys = read_keys(ifd);
    if keys.pixel_is_point() {
        // From the first cell's centre to its corner.
        transform[0] -= (transform[1] + transform[2]) / 2.0;
        transform[3] -= (transform[4] + transform[5]) / 2.0;
    }
    let mut georef = Georef::new(transform, Crs::from_geo_keys(keys))?;
    georef.placement = Some(placement);
    Ok(Some(georef))
}

/// The coordinate system that the keys name, if there are any.
pub(super) fn read_crs(ifd: &Ifd) -> Option<Crs> {
    value(ifd, KEY_DIRECTORY)?;
    Some(Crs::from_geo_keys(read_keys(ifd)))
}

fn read_keys(ifd: &Ifd) -> GeoKeys {
    let directory = value(ifd, KEY_DIRECTORY).and_then(TagValue::as_u16_slice);
    let text = value(ifd, KEY_TEXT).and_then(TagValue::as_str);
    GeoKeys {
        directory: directory.unwrap_or_default().to_vec(),
        doubles: value(ifd, KEY_DOUBLES).and_then(TagValue::as_f64_vec),
        text: text.map(str::to_owned),
    }
}

fn doubles_of(placement: &Placement, code: u16) -> &[f64] {
    match placement.iter().find(|(own, _)| *own == code) {
        Some((_, doubles)) => doubles,
        None => &[],
    }
}

/// A file gives either a 4×4 matrix, or a cell's size and one point that it ties to the map.
fn transform_of(placement: &Placement) -> Option<[f64; 6]> {
    if let &[x_per_col, x_per_row, _, x, y_per_col, y_per_row, _, y, ..] =
        doubles_of(placement, MATRIX)
    {
        return Some([x, x_per_col, x_per_row, y, y_per_col, y_per_row]);
    }
    let &[dx, dy] = doubles_of(placement, PIXEL_SCALE).first_chunk()?;
    let &[col, row, _, x, y] = doubles_of(placement, TIE_POINTS).first_chunk()?;
    Some([x - col * dx, dx, 0.0, y + row * dy, 0.0, -dy])
}

/// The tags for a transform that no GeoTIFF stated, though its `keys` may be from one.
fn placement_of(georef: &Georef, keys: Option<&GeoKeys>) -> Placement {
    let [mut x, x_per_col, x_per_row, mut y, y_per_col, y_per_row] = georef.transform();
    if keys.is_some_and(GeoKeys::pixel_is_point) {
        x += (x_per_col + x_per_row) / 2.0;
        y += (y_per_col + y_per_row) / 2.0;
    }
    let is_north_up = !georef.is_rotated() && y_per_row < 0.0;
    if is_north_up {
        return vec![
            (PIXEL_SCALE, vec![x_per_col, -y_per_row, 0.0]),
            (TIE_POINTS, vec![0.0, 0.0, 0.0, x, y, 0.0]),
        ];
    }
    let matrix = [
        [x_per_col, x_per_row, 0.0, x],
        [y_per_col, y_per_row, 0.0, y],
        [0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ];
    vec![(MATRIX, matrix.concat())]
}

/// The tags that state a raster's place and no-data value.
pub(super) fn tags_for(header: &Header) -> Vec<Tag> {
    let mut tags = Vec::new();
    if let Some(georef) = header.georef() {
        let keys = georef.crs().to_geo_keys();
        let placement = georef.placement.clone();
        for (code, doubles) in placement.unwrap_or_else(|| placement_of(georef, keys.as_ref())) {
            tags.push(Tag::new(code, TagValue::Double(doubles)));
        }
        if let Some(keys) = keys {
            push_keys(keys, &mut tags);
        }
    }
    if let Some(scale) = header.scale {
        tags.push(Tag::new(
            GDAL_METADATA,
            TagValue::Ascii(scale_as_xml(scale)),
        ));
    }
    if let Some(nodata) = header.nodata {
        tags.push(Tag::new(NO_DATA, TagValue::Ascii(nodata_text(nodata))));
    }
    tags
}

fn push_keys(keys: GeoKeys, tags: &mut Vec<Tag>) {
    if let Some(doubles) = keys.doubles {
        tags.push(Tag::new(KEY_DOUBLES, TagValue::Double(doubles)));
    }
    if !keys.directory.is_empty() {
        tags.push(Tag::new(KEY_DIRECTORY, TagValue::Short(keys.directory)));
    }
    if let Some(text) = keys.text {
        // The writer takes ASCII alone, and the keys count this text in bytes.
        let as_ascii = |byte: u8| {
            if byte.is_ascii() {
                char::from(byte)
            } else {
                '?'
            }
        };
        let text = text.bytes().map(as_ascii).collect();
        tags.push(Tag::new(KEY_TEXT, TagValue::Ascii(text)));
    }
}

fn scale_as_xml(Scale { factor, offset }: Scale) -> String {
    format!(
        "<GDALMetadata>\
         <Item name=\"SCALE\" sample=\"0\" role=\"scale\">{factor}</Item>\
         <Item name=\"OFFSET\" sample=\"0\" role=\"offset\">{offset}</Item>\
         </GDALMetadata>"
    )
}
