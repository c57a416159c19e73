//! How well a table fits some values, and what to say of a value that it does not hold.
//!
//! Advice that makes an error go away can give a wrong answer in its place: any code can be called
//! no data, and nearly any byte is a sum of ESRI codes. So each piece is given only where the
//! other values bear it out, and with the condition under which it is right.

use super::arrow::{PIT, SINK, UNKNOWN};
use super::encoding::Encoding;
use crate::control::{option, option_set, switch};
use crate::grid::{Entry, Raster};

/// A table has no more codes than this, so more distinct misfits are not those of another table.
const MOST_CODES: usize = 12;
/// A raster may have one mark for pits and one for no data that its table lacks.
const MOST_MARKS: usize = 2;

/// What some cells hold, as one table sees them.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub table: Encoding,
    /// The cells that are not in the table.
    pub misfits: usize,
    /// Their distinct values, up to one more than [`MOST_CODES`].
    distinct_misfits: Vec<Entry>,
    /// The cells that hold one of the eight headings.
    arrows: usize,
}

impl Fit {
    /// The fit of no cells.
    pub fn new(table: Encoding) -> Self {
        Self {
            table,
            misfits: 0,
            distinct_misfits: Vec::new(),
            arrows: 0,
        }
    }

    pub fn of(table: Encoding, codes: &Raster) -> Self {
        let mut fit = Self::new(table);
        for_each_entry(codes, |entry, cells| fit.add(entry, cells));
        fit
    }

    /// A sum of ESRI codes does not count as held: nearly any byte is one.
    pub fn holds(&self, entry: Entry) -> bool {
        self.table.arrow_of(entry) & (UNKNOWN | SINK) == 0
    }

    /// Counts so many cells that hold one entry.
    pub fn add(&mut self, entry: Entry, cells: usize) {
        if !self.holds(entry) {
            self.misfits += cells;
            self.remember(entry);
        } else if self.table.arrow_of(entry) < PIT {
            self.arrows += cells;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.misfits += other.misfits;
        self.arrows += other.arrows;
        for &entry in &other.distinct_misfits {
            self.remember(entry);
        }
    }

    fn remember(&mut self, misfit: Entry) {
        if self.distinct_misfits.len() <= MOST_CODES && !self.distinct_misfits.contains(&misfit) {
            self.distinct_misfits.push(misfit);
        }
    }

    /// Pits and no data are left out of the comparison, as the sea may be either.
    fn is_mostly_misfits(&self) -> bool {
        self.misfits > self.arrows
    }

    fn looks_like_heights(&self) -> bool {
        self.distinct_misfits.len() > MOST_CODES && self.is_mostly_misfits()
    }

    /// Why an entry is not in this table, which the user named, and what to do about it.
    pub fn refusal(&self, entry: Entry) -> String {
        let table = self.table;
        match entry {
            Entry::Number(_) if self.looks_like_heights() => heights(entry),
            _ if table == Encoding::Letters => format!(
                "{entry} is not an arrow: use U R D L, N E S W or ^ > v <, \
                 with . for a pit and # for no data"
            ),
            Entry::Symbol(_) => {
                format!("{entry} is not a number, as the codes of the {table} table are")
            }
            _ => format!(
                "{entry} is not in the {table} table; {}",
                self.advice(entry)
            ),
        }
    }

    /// The same where no table fits, and this one comes nearest.
    pub fn refusal_by_all(&self, entry: Entry) -> String {
        if self.table == Encoding::Letters || self.looks_like_heights() {
            return self.refusal(entry);
        }
        let mut cause = format!(
            "no table of direction codes fits all the values; {}",
            self.refusal(entry)
        );
        if self.table.arrow_of(entry) & SINK != 0 && !self.is_mostly_misfits() {
            let esri = option_set("encoding", Encoding::Esri);
            cause += &format!("; if ArcGIS wrote the file, {esri} reads a sum of codes as a pit");
        }
        cause
    }

    fn advice(&self, entry: Entry) -> String {
        let encoding = option("encoding");
        if self.distinct_misfits.len() > MOST_MARKS {
            return format!(
                "nor are several other values, so name the right table or list its eight codes \
                 with {encoding}, or if these are heights, pass {}",
                switch("dem")
            );
        }
        format!(
            "if it is a direction, name the right table with {encoding}; if it is a pit, list \
             the table's eight codes there and then {entry}; if it means no data, pass {}",
            option_set("nodata", entry),
        )
    }
}

fn heights(example: Entry) -> String {
    format!(
        "{example} is no direction code, and the raster has so many values that it looks like \
         heights or other measurements; for heights, pass {}",
        switch("dem")
    )
}

/// Calls `count` with entries and their numbers of cells, until it has had every cell.
pub(super) fn for_each_entry(codes: &Raster, mut count: impl FnMut(Entry, usize)) {
    /// With more distinct values than this, a census is no shortcut.
    const MOST_DISTINCT: usize = 1000;
    // A census would take characters among the numbers for no data.
    if codes.strays.is_empty()
        && let Some(census) = codes.census(MOST_DISTINCT)
    {
        for (entry, cells) in census {
            count(entry, cells);
        }
    } else {
        for index in 0..codes.shape().cells() {
            count(codes.entry(index), 1);
        }
    }
}
