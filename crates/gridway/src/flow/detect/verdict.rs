//! Weighing the evidence on each reading: loops first, then crossings where they differ widely.

use super::clashes::Clashes;
use crate::control::{note, option, option_set};
use crate::error::{Result, bail};
use crate::flow::encoding::Encoding;
use crate::flow::north::{Convention, North};

/// A reading, and the evidence on it.
pub(super) struct Trial {
    pub convention: Convention,
    /// Whether its table needs evidence to be taken.
    is_rare: bool,
    pub clashes: Clashes,
    /// `None` if it was not solved, as its arrows that meet head on said enough.
    pub counted_loops: Option<u64>,
    /// Whether it was solved, and every path ends in a pit.
    pub ends_in_pits: bool,
}

impl Trial {
    /// With no evidence yet.
    pub fn new(convention: Convention, is_rare: bool) -> Self {
        Self {
            convention,
            is_rare,
            clashes: Clashes::default(),
            counted_loops: None,
            ends_in_pits: false,
        }
    }

    /// The loops that it is known to have.
    fn loops(&self) -> u64 {
        self.counted_loops.unwrap_or(self.clashes.head_on)
    }

    fn crossings(&self) -> u64 {
        self.clashes.crossings
    }

    fn table(&self) -> Encoding {
        self.convention.table
    }
}

/// Directions that were upscaled or edited have some faults under the right reading too, so a
/// difference counts only if it is several-fold, and more than a cell or two could make.
fn is_far_fewer(few: u64, many: u64) -> bool {
    const FACTOR: u64 = 4;
    const MARGIN: u64 = 3;
    few * FACTOR + MARGIN <= many
}

/// The reading to take.
pub(super) struct Verdict<'a> {
    trials: &'a [Trial],
    taken: &'a Trial,
    /// The readings that the evidence does not rule out, with the one taken.
    tied: Vec<&'a Trial>,
}

impl<'a> Verdict<'a> {
    /// Fails if the table cannot be told. The trials come with the likeliest first.
    pub fn of(trials: &'a [Trial]) -> Result<Self> {
        let tied = best_by_crossings(best_by_loops(trials));
        let taken = if all_loop_under_common_tables(trials) {
            None
        } else {
            break_tie(trials, &tied)
        };
        let Some(taken) = taken else {
            bail!(
                "the codes fit several tables, and their loops and crossings do not tell which \
                 is right ({}); name it with {}",
                evidence(trials),
                option("encoding")
            );
        };
        Ok(Self {
            trials,
            taken,
            tied,
        })
    }

    pub fn convention(&self) -> Convention {
        self.taken.convention
    }

    /// Says what was taken, for each question that was open.
    pub fn announce(&self) {
        let taken = self.convention();
        if self.trials.iter().any(|trial| trial.table() != taken.table) {
            self.announce_table();
        }
        let opposite = Convention {
            is_flipped: !taken.is_flipped,
            ..taken
        };
        if let Some(other) = find(self.trials, opposite) {
            self.announce_north(other);
        }
    }

    fn announce_table(&self) {
        let table = self.taken.table();
        let evidence = evidence(self.trials);
        match self.tied.iter().find(|trial| trial.table() != table) {
            Some(rival) => note(format!(
                "the codes are read as {table}, but {} fits as well ({evidence}); {} settles it",
                rival.table(),
                option("encoding")
            )),
            None => note(format!(
                "the codes are read as {table}, the fitting table that loops and crossings \
                 favour ({evidence})"
            )),
        }
    }

    fn announce_north(&self, other: &Trial) {
        let meaning = match self.convention().north() {
            North::Top => "the row above",
            North::Map => "the way that y grows",
        };
        let is_tie = find(self.tied.iter().copied(), other.convention).is_some();
        let reason = if is_tie {
            "though the other reading fits as well"
        } else {
            "which its arrows favour"
        };
        note(format!(
            "the raster is south-up, and north is read as {meaning}, {reason} ({}, against {}); \
             {} reads it the other way",
            faults(self.taken),
            faults(other),
            option_set("north", other.convention.north())
        ));
    }
}

fn find<'a>(trials: impl IntoIterator<Item = &'a Trial>, wanted: Convention) -> Option<&'a Trial> {
    trials.into_iter().find(|trial| trial.convention == wanted)
}

/// The readings with no loops or, if all have some, those with about the fewest.
fn best_by_loops(trials: &[Trial]) -> Vec<&Trial> {
    let mut best: Vec<_> = trials.iter().collect();
    let loop_free = trials.iter().filter(|trial| trial.loops() == 0);
    if let Some(crossings) = loop_free.map(Trial::crossings).min() {
        // A stray loop does not lose to a reading that avoids loops by crossing everywhere.
        best.retain(|trial| {
            let faults = trial.loops() + trial.crossings();
            trial.loops() == 0 || is_far_fewer(faults * STRAY_LOOP_CAUTION, crossings)
        });
    } else if let Some(fewest) = trials.iter().map(Trial::loops).min() {
        best.retain(|trial| !is_far_fewer(fewest, trial.loops()));
    }
    best
}

/// How much wider than usual a difference in crossings must be to excuse loops.
const STRAY_LOOP_CAUTION: u64 = 4;

/// The readings with about the fewest crossings.
fn best_by_crossings(mut trials: Vec<&Trial>) -> Vec<&Trial> {
    let telling = trials.iter().filter(|trial| trial.clashes.could_cross());
    if let Some(fewest) = telling.map(|trial| trial.crossings()).min() {
        trials.retain(|trial| !is_far_fewer(fewest, trial.crossings()));
    }
    trials
}

/// Whether several common tables fit, and no reading is free of loops. The raster is then damaged,
/// or in a table that is not known, and the least bad reading would be a guess.
fn all_loop_under_common_tables(trials: &[Trial]) -> bool {
    let mut common = trials.iter().filter(|trial| !trial.is_rare);
    let first = common.next().map(Trial::table);
    let has_several = common.any(|trial| Some(trial.table()) != first);
    has_several && trials.iter().all(|trial| trial.loops() > 0)
}

/// The likeliest of the `tied` readings, unless their tables are equally likely.
fn break_tie<'a>(trials: &'a [Trial], tied: &[&'a Trial]) -> Option<&'a Trial> {
    if tied.iter().all(|trial| trial.table() == tied[0].table()) {
        return tied.first().copied();
    }
    // PCRaster allows no path to end but in a pit. If that holds only with 9 for the pit, and not
    // with its own 5, it did not write the raster.
    if let [ldd, clockwise] = tied[..]
        && ldd.table() == Encoding::Ldd
        && clockwise.table() == Encoding::Clockwise
        && clockwise.ends_in_pits
        && !ldd.ends_in_pits
    {
        return Some(clockwise);
    }
    for is_flipped in [false, true] {
        if let Some(table) = presumed_table(trials, is_flipped)
            && let Some(trial) = find(tied.iter().copied(), Convention { table, is_flipped })
        {
            return Some(trial);
        }
    }
    None
}

/// The one common table that fits, or else the one with no loops. ESRI's is far more common than
/// Whitebox's, which has the same codes.
fn presumed_table(trials: &[Trial], is_flipped: bool) -> Option<Encoding> {
    let mut common: Vec<_> = trials.iter().collect();
    common.retain(|trial| !trial.is_rare && trial.convention.is_flipped == is_flipped);
    if common.len() > 1 {
        common.retain(|trial| trial.loops() == 0);
    }
    let tables: Vec<_> = common.into_iter().map(Trial::table).collect();
    match tables[..] {
        [only] => Some(only),
        [Encoding::Esri, Encoding::Whitebox, ..] => Some(Encoding::Esri),
        _ => None,
    }
}

fn loops_text(trial: &Trial) -> String {
    match trial.counted_loops {
        Some(loops) => loops.to_string(),
        None => format!("{} or more", trial.loops()),
    }
}

fn faults(trial: &Trial) -> String {
    let loops = loops_text(trial);
    format!("loops {loops} and crossings {}", trial.crossings())
}

/// The loops and the crossings under each reading.
fn evidence(trials: &[Trial]) -> String {
    let mut loops = Vec::new();
    let mut crossings = Vec::new();
    for trial in trials {
        let mut name = trial.table().to_string();
        if trial.convention.is_flipped {
            name += &format!(" with {}", option_set("north", North::Map));
        }
        loops.push(format!("{name} {}", loops_text(trial)));
        crossings.push(format!("{name} {}", trial.crossings()));
    }
    format!(
        "loops: {}; crossings: {}",
        loops.join(", "),
        crossings.join(", ")
    )
}
