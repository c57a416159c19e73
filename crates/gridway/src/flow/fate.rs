//! How each cell's path ends: each root is labelled with its [`End`], and labels travel upstream.

use super::drainage::Drainage;
use super::graph::BorderGraph;
use super::summary::End;
use super::tile::Tile;
use crate::grid::{ValueType, Values};
use crate::tiles::LazyRaster;

pub(super) fn layer(drainage: &Drainage) -> LazyRaster<'_, Tile> {
    let at_nodes = node_fates(&drainage.graph);
    drainage.lazy_raster(ValueType::U8, 0.0, move |tile| {
        let onward = drainage.graph.onward_of(tile.index, &at_nodes);
        Ok(fates(tile, &onward))
    })
}

/// The fate of each node of the graph.
pub(super) fn node_fates(graph: &BorderGraph) -> Vec<u8> {
    let mut ends = Vec::with_capacity(graph.node_count() + 1);
    for tile in &graph.tiles {
        for link in &tile.links {
            ends.push(link.end.map_or(0, |end| end as u8));
        }
    }
    for shared in graph.shared_loops() {
        ends[shared.node] = End::Loop as u8;
    }
    graph.extend_paths(ends)
}

/// One tile's fates, given the fate that follows each slot of its perimeter.
pub(super) fn fates(tile: &Tile, onward: &[u8]) -> Values {
    let mut ends = tile.filled(0);
    for root in tile.roots() {
        let root = root as usize;
        ends[root] = tile.end_at(root).unwrap_or(End::Loop) as u8;
    }
    // An exit with nothing after it points into no data.
    let onward = onward
        .iter()
        .map(|&end| if end == 0 { End::NoData as u8 } else { end });
    tile.extend_paths(&mut ends, onward);
    tile.unframed(&ends, 0, |end| end).into()
}
