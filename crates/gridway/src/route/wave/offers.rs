//! Pricing the moves out of a batch of cells, and listing those that would help a neighbour.

use super::prices::heading;
use super::{Label, Wave};
use crate::rules::small_units;
use crate::space::Heading;

/// The cells whose offers are listed together.
pub(super) const BATCH: usize = 32;

/// A cell's moves lie as its neighbours do in memory: three rows of three, each padded to a vector of four.
const SLOTS: [usize; 8] = [1, 2, 6, 10, 9, 8, 4, 0];

/// For each set of slots, the set of their headings.
static HEADINGS: [u8; 4096] = {
    let (mut table, mut index) = ([0; 4096], 0);
    while index < 4096 * 8 {
        let (set, heading) = (index / 8, index % 8);
        table[set] |= ((set >> SLOTS[heading] & 1) << heading) as u8;
        index += 1;
    }
    table
};

/// For each set of headings, its members as the bytes of a word, and how many they are.
static MEMBERS: [(u64, usize); 256] = {
    let (mut table, mut set) = ([(0, 0); 256], 1usize);
    while set < 256 {
        let (rest, count) = table[set & (set - 1)];
        table[set] = (rest << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    table
};

pub(super) struct Offers {
    costs: [[u64; 12]; BATCH],
    /// Each is 8 times a cell's place in the batch, plus a heading.
    listed: [u8; 8 * BATCH],
    count: usize,
    /// By slot, unless they differ from row to row.
    lengths: Option<[f64; 12]>,
}

impl Offers {
    pub fn new(lengths: Option<&[f64; 8]>) -> Self {
        let by_slot = |lengths: &[f64; 8]| {
            std::array::from_fn(|slot| {
                SLOTS
                    .iter()
                    .position(|&own| own == slot)
                    .map_or(0.0, |way| lengths[way])
            })
        };
        Self {
            costs: [[0; 12]; BATCH],
            listed: [0; 8 * BATCH],
            count: 0,
            lengths: lengths.map(by_slot),
        }
    }

    /// Each offer's cell, by its place in the batch, with its heading and its cost.
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Heading, u64)> {
        let offers = self.listed[..self.count]
            .iter()
            .map(|&offer| (usize::from(offer / 8), usize::from(offer % 8)));
        offers.map(|(place, way)| {
            (
                place,
                Heading::from_index(way),
                self.costs[place][SLOTS[way]],
            )
        })
    }
}

impl<W: Copy + Into<f64>> Wave<'_, W> {
    #[inline(always)]
    pub(super) fn list<const WAYS: usize, const LANES: usize>(
        &self,
        labels: &[Label<LANES>],
        cells: &[u32],
        offers: &mut Offers,
    ) {
        let (labels, cols, mut helps) = (
            &labels[..self.weights.len()],
            self.offsets[Heading::S as usize],
            [0; BATCH],
        );
        for ((&cell, costs), helps) in cells.iter().zip(&mut offers.costs).zip(&mut helps) {
            let cell = cell as usize;
            let is_inside = cell > cols && cell + cols + 3 <= labels.len();
            *helps = self.exits[cell].0
                & match &offers.lengths {
                    Some(lengths) if LANES == 0 && is_inside => {
                        self.by_rows(labels, cell, cols, lengths, costs)
                    }
                    _ => self.one_by_one::<WAYS, LANES>(labels, cell, costs),
                };
        }
        let mut count = 0;
        for (place, &helps) in helps[..cells.len()].iter().enumerate() {
            let (headings, more) = MEMBERS[usize::from(helps)];
            let numbers = headings + 8 * place as u64 * 0x0101_0101_0101_0101;
            offers.listed[count..][..8].copy_from_slice(&numbers.to_le_bytes());
            count += more;
        }
        offers.count = count;
    }

    /// Fills in the costs of a cell's moves, and returns the headings of those that would help.
    #[inline(always)]
    fn one_by_one<const WAYS: usize, const LANES: usize>(
        &self,
        labels: &[Label<LANES>],
        cell: usize,
        costs: &mut [u64; 12],
    ) -> u8 {
        let (here, move_cost, mut helps) = (labels[cell], self.moves_from(cell), 0);
        for way in 0..WAYS {
            let heading = heading(WAYS, way);
            let next = cell
                .wrapping_add(self.offsets[heading as usize])
                .min(labels.len() - 1);
            let cost = here.facing(way) + move_cost(heading, self.weights[next]);
            costs[SLOTS[heading as usize]] = cost;
            helps |= u8::from(cost < labels[next].facing(way)) << heading as u8;
        }
        helps
    }

    /// The same for free turns, with one vector for each row.
    #[inline(always)]
    fn by_rows<const LANES: usize>(
        &self,
        labels: &[Label<LANES>],
        cell: usize,
        cols: usize,
        lengths: &[f64; 12],
        costs: &mut [u64; 12],
    ) -> u8 {
        let (cost, (own, entered), mut helps) = (labels[cell].cost(), self.rates(cell), 0);
        let (mut weights, mut theirs) = ([0.0; 12], [0; 12]);
        for (row, first) in [cell - cols - 1, cell - 1, cell + cols - 1]
            .into_iter()
            .enumerate()
        {
            let (labels, four) = (&labels[first..first + 4], &self.weights[first..first + 4]);
            for lane in 0..4 {
                (weights[4 * row + lane], theirs[4 * row + lane]) =
                    (four[lane].into(), labels[lane].cost());
            }
        }
        let priced: [u64; 12] = std::array::from_fn(|slot| {
            cost + small_units(own + weights[slot] * entered, lengths[slot])
        });
        for slot in 0..12 {
            helps |= u16::from((priced[slot] as i64) < theirs[slot] as i64) << slot;
        }
        *costs = priced;
        HEADINGS[usize::from(helps)]
    }
}
