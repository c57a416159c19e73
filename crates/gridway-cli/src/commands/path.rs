//! A list of cells as text.

use gridway::Pos;
use gridway::jobs::json::Cells;

/// How many cells are shown at each end of a long list.
const EACH_END: usize = 12;
/// Leaving out fewer cells than this would save no room.
const LEAST_LEFT_OUT: usize = 5;

/// Cells joined by arrows, without the middle of a long list.
pub fn path(Cells(cells): &Cells) -> String {
    let middle = cells.len().saturating_sub(2 * EACH_END);
    if middle < LEAST_LEFT_OUT {
        return joined(cells);
    }
    let first = joined(&cells[..EACH_END]);
    let last = joined(&cells[EACH_END + middle..]);
    format!("{first} → … {middle} more (--json has all) … → {last}")
}

fn joined(cells: &[Pos]) -> String {
    let names: Vec<_> = cells.iter().map(Pos::to_string).collect();
    names.join(" → ")
}
