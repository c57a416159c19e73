//! Maps and scenarios of the Moving AI benchmarks.

use super::Pair;
use super::text::{lines, trim};
use crate::error::{Result, bail, invalid, quoted};
use crate::grid::{Meaning, Origin, Raster};
use crate::space::{Pos, Shape};

fn first_word_is(text: &str, word: &str) -> bool {
    text.trim_start()
        .get(..word.len() + 1)
        .is_some_and(|start| start.trim_end().eq_ignore_ascii_case(word))
}

pub(super) fn is_map(text: &str) -> bool {
    first_word_is(text, "type")
        && lines(text)
            .take(8)
            .any(|line| first_word_is(line.text, "height"))
}

pub(super) fn is_scenario(text: &str) -> bool {
    first_word_is(text, "version")
}

pub(super) fn read_map(text: &str) -> Result<Raster> {
    let mut lines = lines(text).filter(|line| !trim(line.text).is_empty());
    let (mut height, mut width) = (None, None);
    for line in lines.by_ref() {
        let words: Vec<_> = line
            .text
            .split_whitespace()
            .take(3)
            .map(str::to_ascii_lowercase)
            .collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["height", size] if size.parse::<usize>().is_ok() => height = size.parse().ok(),
            ["width", size] if size.parse::<usize>().is_ok() => width = size.parse().ok(),
            _ => bail!(
                "line {}: {} is not `type`, `height N`, `width N` or `map`",
                line.number,
                quoted(line.text)
            ),
        }
    }
    let (rows, cols) = height
        .zip(width)
        .ok_or_else(|| invalid!("the header lacks its `height` or `width`"))?;
    let shape = Shape::checked(rows, cols)?;
    if shape.cells() > text.len() {
        bail!(
            "the header claims {shape} cells, and the file has only {} bytes",
            text.len()
        );
    }
    let (mut cells, mut numbers) = (Vec::with_capacity(shape.cells()), Vec::new());
    for line in lines {
        let (row, number) = (trim(line.text), line.number);
        if let Some((column, symbol)) = row.char_indices().find(|(_, symbol)| !symbol.is_ascii()) {
            bail!(
                "line {number}, column {}: `{symbol}` is not a kind of terrain",
                column + 1
            );
        }
        if row.len() != cols {
            bail!(
                "line {number}: the row has {} cells, and the header gives the width as {cols}",
                row.len()
            );
        }
        cells.extend_from_slice(row.as_bytes());
        numbers.push(number);
    }
    if numbers.len() != rows {
        bail!(
            "the map has {} rows, and the header gives the height as {rows}",
            numbers.len()
        );
    }
    let mut raster = Raster::of(shape, cells.into());
    (raster.header.meaning, raster.header.origin) = (
        Meaning::Terrain,
        Origin {
            format: "Moving AI map",
            lines: numbers.into(),
            ..Origin::default()
        },
    );
    Ok(raster)
}

pub(super) fn read_scenario(text: &str, shape: Shape) -> Result<Vec<Pair>> {
    let pair = |text: &str| {
        // The map's name may hold spaces, so the fields are counted from the end.
        let fields: Vec<_> = text.split_whitespace().rev().collect();
        let numbers = fields
            .get(1..7)
            .filter(|_| fields.len() >= 9)
            .into_iter()
            .flatten()
            .map(|field| field.parse().ok());
        let Some(&[to_y, to_x, y, x, rows, cols]) =
            numbers.collect::<Option<Vec<usize>>>().as_deref()
        else {
            bail!("expected bucket, map, width, height, start x and y, goal x and y, and length");
        };
        if (Shape { rows, cols }) != shape {
            bail!(
                "the scenario is for a map of width {cols} and height {rows}, and this one has {} and {}",
                shape.cols,
                shape.rows
            );
        }
        let (start, goal) = (Pos::new(y, x), Pos::new(to_y, to_x));
        shape
            .require("start", start)
            .and(shape.require("goal", goal))?;
        Ok(Pair {
            start,
            goal,
            id: None,
            facing: None,
            end_facing: None,
            weight: 1.0,
        })
    };
    let rows = lines(text).filter(|line| !line.is_blank()).skip(1);
    rows.map(|line| pair(line.text).map_err(|error| error.at(format!("line {}", line.number))))
        .collect()
}
