//! Telling a raster's table from its values and its loops, or refusing to.

use super::arrow::{SINK, UNKNOWN};
use super::borders::Borders;
use super::encoding::{Decoder, Encoding};
use super::survey::Survey;
use super::tile::Tile;
use super::tiles::Tiles;
use crate::control::note;
use crate::error::{Result, invalid};
use crate::grid::{Entry, Raster};

pub(super) struct Surveyed {
    pub decoder: Decoder,
    pub borders: Borders,
    /// Each tile's arrows, unless memory is limited.
    pub packed: Option<Vec<Vec<u8>>>,
}

/// The first pass over all tiles.
pub(super) fn survey(tiles: &Tiles, encoding: Encoding) -> Result<Surveyed> {
    let decoder = Decoder::new(encoding, tiles.source.header());
    let (mut found, keeps) = ((Vec::new(), Vec::new()), tiles.plan.limit.is_none());
    let work = |tile: &Tile| Ok((Survey::of(tile), keeps.then(|| tile.packed())));
    tiles.each("following arrows", &decoder, None, work, |one| {
        found.extend([one]);
        Ok(())
    })?;
    let (surveys, packed): (_, Vec<_>) = found;
    Ok(Surveyed {
        decoder,
        borders: Borders::new(tiles.tiling.clone(), surveys)?,
        packed: packed.into_iter().collect(),
    })
}

/// For each named table, the number of cells that are not in it.
fn misfits(tiles: &Tiles) -> Result<[usize; Encoding::NAMED.len()]> {
    let mut totals = [0; Encoding::NAMED.len()];
    let count = |_, part: Raster| {
        let all = || {
            (0..part.shape().cells())
                .map(|index| (part.entry(index), 1))
                .collect()
        };
        let entries = part
            .census(1000)
            .filter(|_| part.strays.is_empty())
            .unwrap_or_else(all);
        Ok(Encoding::NAMED.map(|(table, _)| {
            entries
                .iter()
                .filter(|e| !fits(table, e.0))
                .map(|e| e.1)
                .sum::<usize>()
        }))
    };
    tiles.each_part(count, |counts| {
        totals
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total += count);
        Ok(())
    })?;
    Ok(totals)
}

fn fits(table: Encoding, entry: Entry) -> bool {
    table.arrow_of(entry) & (UNKNOWN | SINK) == 0
}

/// Names the first cell that is not in the table which fits best.
fn refuse(tiles: &Tiles, nearest: Encoding) -> Result<()> {
    let check = |tile: usize, part: Raster| {
        let Some(index) =
            (0..part.shape().cells()).find(|&index| !fits(nearest, part.entry(index)))
        else {
            return Ok(());
        };
        let (entry, mut cause) = (part.entry(index), String::new());
        if nearest != Encoding::Letters {
            cause += "no table of direction codes fits all the values; ";
        }
        cause += &nearest.refusal(entry);
        if nearest.arrow_of(entry) & SINK != 0 {
            cause += "; --encoding esri reads a sum of codes as a pit";
        }
        Err(part
            .header
            .fault_at(tiles.tiling.window(tile).pos(index), cause))
    };
    tiles.each_part(check, Ok)
}

pub(super) fn detect(tiles: &Tiles) -> Result<Surveyed> {
    let tables = Encoding::NAMED
        .map(|(table, _)| table)
        .into_iter()
        .zip(misfits(tiles)?);
    let fitting: Vec<_> = tables
        .clone()
        .filter(|&(_, misfits)| misfits == 0)
        .map(|(table, _)| table)
        .collect();
    match fitting[..] {
        [] => refuse(
            tiles,
            tables
                .min_by_key(|&(_, misfits)| misfits)
                .map_or(Encoding::Esri, |(table, _)| table),
        )?,
        [Encoding::Letters, ..] => return survey(tiles, Encoding::Letters),
        [only] => {
            note(format!(
                "the codes are read as {only}, the only table that fits them"
            ));
            return survey(tiles, only);
        }
        _ => {}
    }
    // Only one survey is held at a time. The first table goes last, as it is the likeliest to be kept.
    let (mut loops, mut last) = (Vec::new(), None);
    for &table in fitting.iter().rev() {
        drop(last.take());
        loops.insert(
            0,
            (
                table,
                last.insert(survey(tiles, table)?).borders.summary.loops,
            ),
        );
    }
    let clean: Vec<_> = loops
        .iter()
        .filter(|&&(_, loops)| loops == 0)
        .map(|&(table, _)| table)
        .collect();
    let listed = loops
        .iter()
        .map(|(table, loops)| format!("{table} {loops}"))
        .collect::<Vec<_>>()
        .join(", ");
    match clean[..] {
        [only] => note(format!(
            "the codes are read as {only}, the only fitting table with no loops (loops: {listed})"
        )),
        [Encoding::Esri, Encoding::Whitebox, ..] => note(format!(
            "the codes are read as esri, but whitebox fits as well (loops: {listed}); --encoding settles it"
        )),
        _ => {
            let error = invalid!(
                "the codes fit several tables, and their loops do not tell which is right (loops: {listed}); name it with --encoding"
            );
            return Err(tiles.source.header().blame(error));
        }
    }
    last.filter(|last| last.decoder.encoding == clean[0])
        .map_or_else(|| survey(tiles, clean[0]), Ok)
}
