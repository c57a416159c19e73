//! The way across a flat: toward its outlets, and away from higher ground. This follows R. Barnes,
//! C. Lehman and D. Mulla, "An efficient assignment of drainage direction over flat surfaces"
//! (2014).

use super::bits::Bits;
use super::descent::{Order, state};
use super::distances::UNREACHED;
use super::frame::Frame;

/// What a distance is measured from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shore {
    /// The flat cells with a way out.
    Low,
    /// The flat cells beside higher ground.
    High,
}

impl Shore {
    pub const BOTH: [Self; 2] = [Self::Low, Self::High];

    /// Its cells within one tile.
    #[inline(always)]
    pub fn cells(self, frame: Frame, states: &[u8]) -> Bits {
        // Flat with a way of under 8, or flat and beside higher ground.
        let (mask, wanted) = match self {
            Self::Low => (state::FLAT | 8, state::FLAT),
            Self::High => (state::BESIDE_HIGHER, state::BESIDE_HIGHER),
        };
        Bits::of(frame, states, |state| state & mask == wanted)
    }

    /// What its distances are multiplied by in a cell's remainders.
    pub fn unit(self) -> u8 {
        match self {
            Self::Low => 1,
            Self::High => 4,
        }
    }
}

#[inline(always)]
pub(super) fn flat_cells(frame: Frame, states: &[u8]) -> Bits {
    Bits::of(frame, states, |state| state & state::FLAT != 0)
}

/// A flat cell's two distances modulo 4, beside its [`state::FLAT`] flag. Those of neighbours
/// differ by 1 at most, so that is enough to compare them.
pub(super) fn remainders(distances: [u32; 2]) -> u8 {
    let mut byte = state::FLAT;
    for (shore, distance) in Shore::BOTH.into_iter().zip(distances) {
        if distance != UNREACHED {
            byte += (distance % 4) as u8 * shore.unit();
        }
    }
    byte
}

/// Points each undecided cell to the flat neighbour with the least `2·low − high`.
#[inline(always)]
pub(super) fn decide(states: &mut [u8], remainders: &[u8], frame: Frame, order: &Order) {
    let cols = frame.window.shape.cols;
    for row in frame.rows() {
        let own = &remainders[row.clone()][..cols];
        let around = frame.around(remainders, &row, order);
        let states = &mut states[row][..cols];
        for col in 0..cols {
            let mut least = u8::MAX;
            for (way, neighbours) in around.iter().enumerate() {
                let neighbour = neighbours[col];
                // Each is 1 more than a difference, so from 0 to 2.
                let low_gain = neighbour.wrapping_sub(own[col]).wrapping_add(1) & 3;
                let high_loss = (own[col] >> 2).wrapping_sub(neighbour >> 2).wrapping_add(1) & 3;
                let rank = (2 * low_gain + high_loss) << 3 | way as u8;
                least = least.min(if neighbour & state::FLAT != 0 {
                    rank
                } else {
                    u8::MAX
                });
            }
            let is_undecided = states[col] & state::WAY == state::UNDECIDED;
            states[col] = if is_undecided { least & 7 } else { states[col] };
        }
    }
}
