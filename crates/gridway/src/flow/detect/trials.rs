//! Trying each reading that the values and the user allow.

use super::clashes::count_clashes;
use super::tables::{Candidate, fitting_tables};
use super::verdict::{Trial, Verdict};
use crate::control::{note, option_set};
use crate::error::{Result, invalid};
use crate::flow::decoder::Decoder;
use crate::flow::drainage::{Drainage, Tuning};
use crate::flow::encoding::Encoding;
use crate::flow::north::{Convention, North, is_south_up};
use crate::flow::summary::End;
use crate::grid::Header;
use crate::tiles::{Plan, Source};
use std::sync::Arc;

/// Solves a raster. Whichever of the table and north is left open is told from the codes.
pub(in crate::flow) fn solve(
    source: &Arc<dyn Source>,
    encoding: Encoding,
    north: Option<North>,
    plan: &Plan,
    tuning: Tuning,
) -> Result<Drainage> {
    let header = source.header();
    let flips = possible_flips(header, north)?;
    let candidates = match encoding.validate()? {
        Encoding::Auto => fitting_tables(&**source, plan)?,
        table => vec![Candidate {
            table,
            is_rare: false,
        }],
    };
    if let [Candidate { table, .. }] = candidates[..]
        && table != encoding
        && table != Encoding::Letters
    {
        note(format!(
            "the codes are read as {table}, the only table that fits them"
        ));
    }

    let mut trials = Vec::new();
    for &is_flipped in flips {
        for &Candidate { table, is_rare } in &candidates {
            trials.push(Trial::new(Convention { table, is_flipped }, is_rare));
        }
    }
    let solve = |convention| Drainage::new(source, convention, plan, tuning);
    if let [only] = &trials[..] {
        return solve(only.convention);
    }

    add_clashes(&mut trials, &**source, plan)?;
    let last_solved = add_loops(&mut trials, solve)?;
    let verdict = Verdict::of(&trials).map_err(|error| header.blame(error))?;
    verdict.announce();
    match last_solved.filter(|drainage| drainage.convention == verdict.convention()) {
        Some(drainage) => Ok(drainage),
        None => solve(verdict.convention()),
    }
}

/// The values that [`Convention::is_flipped`] may have.
fn possible_flips(header: &Header, north: Option<North>) -> Result<&'static [bool]> {
    if north == Some(North::Map) && header.georef().is_none() {
        return Err(header.blame(invalid!(
            "{} needs a georeferenced raster, to tell which way y grows",
            option_set("north", North::Map)
        )));
    }
    Ok(match north {
        None if is_south_up(header) => &[false, true],
        Some(North::Map) if is_south_up(header) => &[true],
        _ => &[false],
    })
}

fn add_clashes(trials: &mut [Trial], source: &dyn Source, plan: &Plan) -> Result<()> {
    let decoder = |trial: &Trial| Decoder::new(trial.convention, source.header());
    let decoders: Vec<_> = trials.iter().map(decoder).collect();
    let counts = count_clashes(source, plan, &decoders)?;
    for (trial, clashes) in trials.iter_mut().zip(counts) {
        trial.clashes = clashes;
    }
    Ok(())
}

/// Counts the loops that could change the verdict. Only one solution is held at a time, and the
/// last is returned.
fn add_loops(
    trials: &mut [Trial],
    solve: impl Fn(Convention) -> Result<Drainage>,
) -> Result<Option<Drainage>> {
    let mut by_promise: Vec<_> = trials.iter_mut().collect();
    by_promise.sort_by_key(|trial| trial.clashes.total());
    let mut held = None;
    let mut found_loop_free = false;
    for trial in by_promise {
        // It has loops, and no fewer clashes than a reading without: it has lost already.
        if found_loop_free && trial.clashes.head_on > 0 {
            continue;
        }
        drop(held.take());
        let drainage = solve(trial.convention)?;
        let summary = &drainage.graph.summary;
        trial.counted_loops = Some(summary.loops);
        trial.ends_in_pits = summary.ending(End::Pit) == summary.cells;
        found_loop_free |= summary.loops == 0;
        held = Some(drainage);
    }
    Ok(held)
}
