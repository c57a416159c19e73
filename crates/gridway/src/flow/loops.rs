//! The list of loops, each walked from the root that its tile or the graph found.

use super::arrow_grid::ArrowGrid;
use super::drainage::Drainage;
use super::summary::End;
use crate::control::switch;
use crate::error::Result;
use crate::memory;
use crate::space::Pos;

/// A position, and at worst half of a loop's own vector.
const BYTES_PER_LISTED_CELL: f64 = 40.0;

/// Each loop's cells in order, from its root. The loops come in the order of their roots.
pub(super) fn loops(drainage: &Drainage) -> Result<Vec<Vec<Pos>>> {
    drainage.require_unlimited(switch("list-loops"))?;
    let summary = &drainage.graph.summary;
    if summary.loops == 0 {
        return Ok(Vec::new());
    }
    let most = summary.ending(End::Loop);
    memory::check(most as f64 * BYTES_PER_LISTED_CELL, || {
        format!("listing the loops of {most} cells")
    })?;

    let mut roots = drainage.pass("listing loops").collect(|tile| {
        let loops = tile.forest.loops();
        Ok(loops.map(|cells| tile.pos(cells[0] as usize)).collect())
    })?;
    roots.extend(drainage.graph.shared_loops().map(|shared| shared.root));
    roots.sort_unstable();

    let arrows = drainage.arrows()?;
    let grid = ArrowGrid::of(&arrows, drainage.lattice);
    Ok(roots.into_iter().map(|root| grid.loop_from(root)).collect())
}
