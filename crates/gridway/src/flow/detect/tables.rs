//! The named tables that hold all of a raster's values.

use crate::error::Result;
use crate::flow::encoding::Encoding;
use crate::flow::fit::{Fit, for_each_entry};
use crate::grid::{Entry, Raster};
use crate::tiles::{Part, Pass, Plan, Reader, Source};

/// A table that may be the raster's.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub table: Encoding,
    /// Whether few tools write these values in this table, so that it needs evidence to be taken.
    pub is_rare: bool,
}

/// What some cells hold.
struct Survey {
    /// One for each of [`Encoding::NAMED`].
    fits: [Fit; Encoding::NAMED.len()],
    has_zero: bool,
    has_eight: bool,
    has_minus_two: bool,
}

impl Survey {
    fn new() -> Self {
        Self {
            fits: Encoding::NAMED.map(|(table, _)| Fit::new(table)),
            has_zero: false,
            has_eight: false,
            has_minus_two: false,
        }
    }

    fn of(codes: &Raster) -> Self {
        let mut survey = Self::new();
        for_each_entry(codes, |entry, cells| {
            for fit in &mut survey.fits {
                fit.add(entry, cells);
            }
            survey.has_zero |= entry == Entry::Number(0.0);
            survey.has_eight |= entry == Entry::Number(8.0);
            survey.has_minus_two |= entry == Entry::Number(-2.0);
        });
        survey
    }

    fn merge(&mut self, other: &Self) {
        for (fit, more) in self.fits.iter_mut().zip(&other.fits) {
            fit.merge(more);
        }
        self.has_zero |= other.has_zero;
        self.has_eight |= other.has_eight;
        self.has_minus_two |= other.has_minus_two;
    }

    /// The tables with the fewest misfits, the likeliest first.
    fn nearest(&self) -> Vec<&Fit> {
        // Each of SAGA's tools writes north as 0 or as 8, and none as both.
        let has_both_norths = self.has_zero && self.has_eight;
        let mut fits: Vec<_> = self.fits.iter().collect();
        fits.retain(|fit| fit.table != Encoding::Saga || !has_both_norths);
        let fewest = fits.iter().map(|fit| fit.misfits).min();
        fits.retain(|fit| Some(fit.misfits) == fewest);
        fits
    }

    fn candidate(&self, table: Encoding) -> Candidate {
        let is_rare = match table {
            Encoding::Clockwise => true,
            Encoding::Saga => self.has_eight,
            Encoding::Esri => self.has_minus_two,
            _ => false,
        };
        Candidate { table, is_rare }
    }
}

/// The named tables that hold every value, the likeliest first. If there is none, the error names
/// the first cell that is not in the table which comes nearest.
pub(super) fn fitting_tables(source: &dyn Source, plan: &Plan) -> Result<Vec<Candidate>> {
    let pass = || Pass::new("reading codes", plan, Reader::new(source, plan));
    let mut survey = Survey::new();
    pass().run(
        |part| Ok(Survey::of(&part.raster)),
        |of_part| {
            survey.merge(&of_part);
            Ok(())
        },
    )?;
    let mut nearest = survey.nearest();
    if nearest[0].misfits > 0 {
        pass().run(|part| require_fit(part, &nearest), Ok)?;
    }
    // With no number among the values, the table makes no difference.
    if nearest[0].table == Encoding::Letters {
        nearest.truncate(1);
    }
    let candidates = nearest.iter().map(|fit| survey.candidate(fit.table));
    Ok(candidates.collect())
}

/// Fails at the first cell that is not in the first of the `nearest` tables.
fn require_fit(part: &Part, nearest: &[&Fit]) -> Result<()> {
    for (index, pos) in part.window.positions().enumerate() {
        let entry = part.raster.entry(index);
        // Letters come first, but say nothing of a number that a table of numbers cannot.
        let fit = match (entry, nearest) {
            (Entry::Number(_), [first, second, ..]) if first.table == Encoding::Letters => second,
            _ => nearest[0],
        };
        if !fit.holds(entry) {
            return Err(part.raster.header.fault_at(pos, fit.refusal_by_all(entry)));
        }
    }
    Ok(())
}
