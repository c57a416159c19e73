//! Telling a raster's table from its values and its loops, or refusing to.
//!
//! Values alone cannot tell tables that use the same codes in another order. But rivers have no
//! loops, and a wrong table tends to make them.

use super::arrow::{SINK, UNKNOWN};
use super::drainage::{Drainage, Tuning};
use super::encoding::Encoding;
use crate::control::{note, option, option_set};
use crate::error::{Result, invalid};
use crate::grid::{Entry, Raster};
use crate::tiles::{Part, Pass, Plan, Reader, Source};
use std::sync::Arc;

/// A number for each of [`Encoding::NAMED`].
type PerTable = [usize; Encoding::NAMED.len()];

/// A table that fits the values, and the loops that the raster has under it.
struct Trial {
    table: Encoding,
    loops: u64,
}

/// Solves a raster under the table that [`Encoding::Auto`] stands for.
pub(super) fn detect(source: &Arc<dyn Source>, plan: &Plan, tuning: Tuning) -> Result<Drainage> {
    let solve = |table| Drainage::new(source, table, plan, tuning);
    let fitting = fitting_tables(&**source, plan)?;
    match fitting[..] {
        // With no number among the values, the table makes no difference.
        [Encoding::Letters, ..] => return solve(Encoding::Letters),
        [only] => {
            note(format!(
                "the codes are read as {only}, the only table that fits them"
            ));
            return solve(only);
        }
        _ => {}
    }

    // Only one solution is held at a time. The first table goes last, as it is the likeliest.
    let mut trials = Vec::new();
    let mut held = None;
    for &table in fitting.iter().rev() {
        drop(held.take());
        let drainage = solve(table)?;
        let loops = drainage.graph.summary.loops;
        trials.insert(0, Trial { table, loops });
        held = Some(drainage);
    }
    let table = choose(&trials).map_err(|error| source.header().blame(error))?;
    if let Some(drainage) = held
        && drainage.encoding == table
    {
        return Ok(drainage);
    }
    solve(table)
}

/// The one table with no loops, with a note that says so.
fn choose(trials: &[Trial]) -> Result<Encoding> {
    let mut without_loops = Vec::new();
    let mut listed = Vec::new();
    for Trial { table, loops } in trials {
        listed.push(format!("{table} {loops}"));
        if *loops == 0 {
            without_loops.push(*table);
        }
    }
    let listed = listed.join(", ");
    let encoding = option("encoding");
    match without_loops[..] {
        [only] => note(format!(
            "the codes are read as {only}, the only fitting table with no loops (loops: {listed})"
        )),
        [Encoding::Esri, Encoding::Whitebox, ..] => note(format!(
            "the codes are read as esri, but whitebox fits as well (loops: {listed}); \
             {encoding} settles it"
        )),
        _ => {
            return Err(invalid!(
                "the codes fit several tables, and their loops do not tell which is right \
                 (loops: {listed}); name it with {encoding}"
            ));
        }
    }
    Ok(without_loops[0])
}

/// A sum of ESRI codes does not count as fitting: nearly any byte is one.
fn fits(table: Encoding, entry: Entry) -> bool {
    table.arrow_of(entry) & (UNKNOWN | SINK) == 0
}

fn pass_over_codes<'a>(source: &'a dyn Source, plan: &'a Plan) -> Pass<'a, Reader<'a>> {
    Pass::new("reading codes", plan, Reader::new(source, plan))
}

/// The named tables that hold every value. If there is none, the error names the first cell that is
/// not in the table which comes nearest.
fn fitting_tables(source: &dyn Source, plan: &Plan) -> Result<Vec<Encoding>> {
    let mut misfits = PerTable::default();
    pass_over_codes(source, plan).run(
        |part| Ok(count_misfits(&part.raster)),
        |counts| {
            for (total, count) in misfits.iter_mut().zip(counts) {
                *total += count;
            }
            Ok(())
        },
    )?;
    let fewest = misfits.into_iter().min().unwrap_or(0);
    let mut nearest = Vec::new();
    for ((table, _), count) in Encoding::NAMED.into_iter().zip(misfits) {
        if count == fewest {
            nearest.push(table);
        }
    }
    if fewest > 0 {
        pass_over_codes(source, plan).run(|part| require_fit(part, nearest[0]), Ok)?;
    }
    Ok(nearest)
}

/// For each named table, the number of cells that are not in it.
fn count_misfits(codes: &Raster) -> PerTable {
    /// With more distinct values than this, a census is no shortcut.
    const MOST_DISTINCT: usize = 1000;
    let mut misfits = PerTable::default();
    let mut count = |entry: Entry, cells: usize| {
        for (total, (table, _)) in misfits.iter_mut().zip(Encoding::NAMED) {
            if !fits(table, entry) {
                *total += cells;
            }
        }
    };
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
    misfits
}

/// Fails at the first cell that is not in the `nearest` table.
fn require_fit(part: &Part, nearest: Encoding) -> Result<()> {
    for (index, pos) in part.window.positions().enumerate() {
        let entry = part.raster.entry(index);
        if fits(nearest, entry) {
            continue;
        }
        let mut cause = String::new();
        if nearest != Encoding::Letters {
            cause += "no table of direction codes fits all the values; ";
        }
        cause += &nearest.refusal(entry);
        if nearest.arrow_of(entry) & SINK != 0 {
            let esri = option_set("encoding", Encoding::Esri);
            cause += &format!("; {esri} reads a sum of codes as a pit");
        }
        return Err(part.raster.header.fault_at(pos, cause));
    }
    Ok(())
}
