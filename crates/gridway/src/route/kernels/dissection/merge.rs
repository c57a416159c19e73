//! A region's tables, from those of its halves.
//!
//! A score runs from having made one move to having made another. A region's *through* matrix has
//! that for each move that enters it and each that leaves, by ways within it.

use super::keys::NO_WAY;
use super::matrix::Matrix;
use super::region::Cut;
use fearless_simd::Simd;

/// The ways between moves of the cut. Each step of such a way goes through one half.
#[inline(always)]
pub(super) fn across<S: Simd>(simd: S, cut: &Cut, halves: [&Matrix; 2]) -> Matrix {
    let size = cut.moves.len();
    let mut across = Matrix::new(size, size);
    for (half, through) in halves.into_iter().enumerate() {
        let outer_leaving = cut.leaving[half].len();
        for (row, crossing) in (cut.entering[half].len()..).zip(cut.in_to(half)) {
            let ways = across.row_mut(crossing);
            ways[cut.out_of(half)].copy_from_slice(&through.row(row)[outer_leaving..]);
            ways[crossing] = 0;
        }
    }
    across.close(simd);
    across
}

/// The ways from the cut out of the region: across it, and after a last crossing through one half.
#[inline(always)]
pub(super) fn outward<S: Simd>(
    simd: S,
    cut: &Cut,
    halves: [&Matrix; 2],
    across: &Matrix,
) -> Matrix {
    let mut outward = Matrix::new(cut.moves.len(), cut.leaving_count());
    for (half, through) in halves.into_iter().enumerate() {
        let places = &cut.leaving[half];
        let mut ways = vec![NO_WAY; places.len()];
        for crossing in 0..cut.moves.len() {
            ways.fill(NO_WAY);
            let to_last_crossings = &across.row(crossing)[cut.in_to(half)];
            through.combine_rows(simd, cut.entering[half].len(), to_last_crossings, &mut ways);
            let row = outward.row_mut(crossing);
            for (&place, &way) in places.iter().zip(&ways) {
                row[place as usize] = way;
            }
        }
    }
    outward
}

/// The ways into the region and onto the cut: through one half to a first crossing, and across.
#[inline(always)]
pub(super) fn inward<S: Simd>(simd: S, cut: &Cut, halves: [&Matrix; 2], across: &Matrix) -> Matrix {
    let mut inward = Matrix::new(cut.moves.len(), cut.entering_count());
    let mut ways = vec![NO_WAY; cut.moves.len()];
    for (half, through) in halves.into_iter().enumerate() {
        for (row, &place) in cut.entering[half].iter().enumerate() {
            ways.fill(NO_WAY);
            let to_first_crossings = &through.row(row)[cut.leaving[half].len()..];
            across.combine_rows(simd, cut.out_of(half).start, to_first_crossings, &mut ways);
            for (crossing, &way) in ways.iter().enumerate() {
                inward.row_mut(crossing)[place as usize] = way;
            }
        }
    }
    inward
}

/// The region's own through matrix: a way stays in the half that it enters, or crosses the cut.
#[inline(always)]
pub(super) fn through<S: Simd>(
    simd: S,
    cut: &Cut,
    halves: [&Matrix; 2],
    outward: &Matrix,
) -> Matrix {
    let mut whole = Matrix::new(cut.entering_count(), cut.leaving_count());
    for (half, through) in halves.into_iter().enumerate() {
        for (row, &place) in cut.entering[half].iter().enumerate() {
            let ways = whole.row_mut(place as usize);
            let (staying, to_first_crossings) = through.row(row).split_at(cut.leaving[half].len());
            for (&leaving, &way) in cut.leaving[half].iter().zip(staying) {
                ways[leaving as usize] = way;
            }
            outward.combine_rows(simd, cut.out_of(half).start, to_first_crossings, ways);
        }
    }
    whole
}
