//! A flow as its arrows, which need no file and are all that its answers depend on.
//!
//! A flow from heights is stored as the filled ones and its sinks. Filling those again changes
//! nothing, and the arrows follow from the filled surface alone.

use crate::error::Result;
use crate::flow::{Accumulation, Encoding, Flow, Layer, North};
use crate::grid::Raster;
use crate::jobs::flow::{LayerKind, LayerOptions, Prepared, View};

/// The table of stored arrows. It has codes for pits and no data, and they fit in a byte.
pub const TABLE: Encoding = Encoding::Esri;

/// The arrows in [`TABLE`], with their place.
pub fn arrows(flow: &Prepared) -> Result<Raster> {
    flow.layer(LayerKind::Recode, plain_options())
}

/// The north under which `arrows`, which are those of `flow`, give its answers.
pub fn north(flow: &Prepared, arrows: &Raster) -> Result<North> {
    let is_south_up = arrows
        .georef()
        .is_some_and(|georef| georef.transform()[5] > 0.0);
    if !is_south_up {
        return Ok(North::Top);
    }
    let read_from_top = Flow::with_north(arrows.clone(), TABLE, North::Top, None)?;
    let layers = [
        (
            LayerKind::Accumulation,
            Layer::Accumulation(Accumulation::new()),
        ),
        (LayerKind::Basins, Layer::Basins),
        (LayerKind::Fate, Layer::Fate),
    ];
    for (kind, layer) in layers {
        if flow.layer(kind, plain_options())?.values != read_from_top.layer(&layer)?.values {
            return Ok(North::Map);
        }
    }
    Ok(North::Top)
}

/// The sinks of a flow from heights, which are its only pits, as a list of points.
pub fn sinks(flow: &Prepared) -> Result<Option<String>> {
    const PIT: u8 = 0;
    let arrows = arrows(flow)?;
    let mut lines = String::new();
    for index in memchr::memchr_iter(PIT, arrows.values.bytes()) {
        let pos = arrows.shape().pos(index);
        lines += &format!("{},{}\n", pos.row, pos.col);
    }
    Ok((!lines.is_empty()).then(|| format!("row,col\n{lines}")))
}

fn plain_options() -> LayerOptions {
    LayerOptions {
        to_encoding: Some(TABLE),
        ..LayerOptions::default()
    }
}

/// The default view of arrows that were first read in this table, if the table decides it.
pub fn view_of(encoding: Encoding) -> Option<View> {
    (encoding == Encoding::Letters).then_some(View::Fate)
}
