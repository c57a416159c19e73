//! Undoing one move.

use crate::space::{Heading, Headings};

/// The cell from which a move along `heading` enters `cell`, if the cells allow that move.
/// `exits` and `offsets` are those of the whole grid.
#[inline(always)]
pub(crate) fn cell_before(
    exits: &[Headings],
    offsets: &[usize; 8],
    cell: usize,
    heading: Heading,
) -> Option<usize> {
    // An index that wraps round a side of the grid names a cell with no such exit.
    let before = cell.wrapping_sub(offsets[heading as usize]);
    exits.get(before)?.contains(heading).then_some(before)
}
