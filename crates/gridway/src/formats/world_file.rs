//! World files, such as `.tfw`: six numbers, one to a line, that place an image on the ground.

use super::companions::Companions;
use super::{decode, metadata};
use crate::control::note;

/// The transform in the first sound world file beside the raster.
pub(super) fn beside(companions: &mut dyn Companions) -> Option<[f64; 6]> {
    for extension in extensions_for(companions.extension()) {
        let Some(bytes) = companions.with_extension(&extension) else {
            continue;
        };
        let transform = decode::text(&bytes).ok().and_then(|text| parse(&text));
        if transform.is_some() {
            return transform;
        }
        note(format!(
            "the .{extension} file beside the raster is ignored, \
             as it is not six numbers that place it"
        ));
    }
    None
}

/// In GDAL's order. For `tif` they are `tfw`, `tifw` and `wld`.
fn extensions_for(own: &str) -> Vec<String> {
    let own = own.to_ascii_lowercase();
    let mut extensions = Vec::new();
    let mut letters = own.chars();
    if let Some(first) = letters.next()
        && let Some(last) = letters.next_back()
    {
        extensions.push(format!("{first}{last}w"));
        extensions.push(format!("{own}w"));
    }
    extensions.push("wld".to_owned());
    extensions
}

fn parse(text: &str) -> Option<[f64; 6]> {
    let words = text.split_whitespace().take(6);
    let numbers: Vec<f64> = words.map(metadata::number).collect::<Option<_>>()?;
    let [x_per_col, y_per_col, x_per_row, y_per_row, x, y] = numbers[..] else {
        return None;
    };
    // The file gives the first cell's centre, and a transform its corner.
    let left = x - (x_per_col + x_per_row) / 2.0;
    let top = y - (y_per_col + y_per_row) / 2.0;
    let cell_area = x_per_col * y_per_row - x_per_row * y_per_col;
    let is_sound = cell_area.is_normal() && left.is_finite() && top.is_finite();
    is_sound.then_some([left, x_per_col, x_per_row, top, y_per_col, y_per_row])
}
