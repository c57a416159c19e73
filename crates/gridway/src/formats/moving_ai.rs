//! Maps and scenarios of the Moving AI benchmarks.

use super::text::{Line, lines, trim};
use crate::error::{Result, bail, quoted};
use crate::grid::{Meaning, Raster};
use crate::space::{Pos, Shape};
use crate::support::counted;

fn first_word_is(text: &str, word: &str) -> bool {
    // The word, and the space that must end it.
    let start = text.trim_start().get(..word.len() + 1);
    start.is_some_and(|start| start.trim_end().eq_ignore_ascii_case(word))
}

pub(super) fn is_map(text: &str) -> bool {
    let gives_height = |line: Line| first_word_is(line.text, "height");
    first_word_is(text, "type") && lines(text).take(8).any(gives_height)
}

pub(super) fn is_scenario(text: &str) -> bool {
    first_word_is(text, "version")
}

pub(super) fn read_map(text: &str) -> Result<Raster> {
    let mut lines = lines(text).filter(|line| !trim(line.text).is_empty());
    let shape = read_header(&mut lines)?;
    if shape.cells() > text.len() {
        let size = text.len();
        bail!("the header claims {shape} cells, and the file has only {size} bytes");
    }

    let mut cells = Vec::with_capacity(shape.cells());
    let mut row_lines = Vec::new();
    for Line { number, text } in lines {
        let row = trim(text);
        if let Some((index, symbol)) = row.char_indices().find(|(_, symbol)| !symbol.is_ascii()) {
            let column = index + 1;
            bail!("line {number}, column {column}: `{symbol}` is not a kind of terrain");
        }
        if row.len() != shape.cols {
            bail!(
                "line {number}: the row has {}, and the header gives the width as {}",
                counted(row.len(), "cell"),
                shape.cols
            );
        }
        cells.extend_from_slice(row.as_bytes());
        row_lines.push(number);
    }
    if row_lines.len() != shape.rows {
        bail!(
            "the map has {}, and the header gives the height as {}",
            counted(row_lines.len(), "row"),
            shape.rows
        );
    }

    let mut raster = Raster::of(shape, cells.into());
    raster.header.meaning = Meaning::Terrain;
    raster.header.origin.format = "Moving AI map";
    raster.header.origin.lines = row_lines.into();
    Ok(raster)
}

/// Takes the lines up to `map`, after which the rows come.
fn read_header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Shape> {
    let mut height = None;
    let mut width = None;
    for line in lines {
        let text = line.text.to_ascii_lowercase();
        let words: Vec<_> = text.split_whitespace().take(3).collect();
        let size = words.get(1).and_then(|word| word.parse::<usize>().ok());
        match words[..] {
            ["map"] => break,
            ["type", _] => {}
            ["height", _] if size.is_some() => height = size,
            ["width", _] if size.is_some() => width = size,
            _ => bail!(
                "line {}: {} is not `type`, `height N`, `width N` or `map`",
                line.number,
                quoted(line.text)
            ),
        }
    }
    let (Some(rows), Some(cols)) = (height, width) else {
        bail!("the header lacks its `height` or `width`");
    };
    Shape::checked(rows, cols)
}

/// The start and the goal on each line of a scenario for a map of this size.
pub(super) fn read_scenario(text: &str, shape: Shape) -> Result<Vec<(Pos, Pos)>> {
    let mut pairs = Vec::new();
    let after_version = lines(text).filter(|line| !line.is_blank()).skip(1);
    for line in after_version {
        let pair = parse_pair(line.text, shape);
        pairs.push(pair.map_err(|error| error.at(format!("line {}", line.number)))?);
    }
    Ok(pairs)
}

fn parse_pair(line: &str, shape: Shape) -> Result<(Pos, Pos)> {
    let Some([cols, rows, start_x, start_y, goal_x, goal_y]) = numbers_of(line) else {
        bail!("expected bucket, map, width, height, start x and y, goal x and y, and length");
    };
    if rows != shape.rows || cols != shape.cols {
        bail!(
            "the scenario is for a map of width {cols} and height {rows}, \
             and this one has {} and {}",
            shape.cols,
            shape.rows
        );
    }
    let start = Pos::new(start_y, start_x);
    let goal = Pos::new(goal_y, goal_x);
    shape.require("start", start)?;
    shape.require("goal", goal)?;
    Ok((start, goal))
}

/// The six fields before the length. The map's name may hold spaces, so they are counted from the
/// end.
fn numbers_of(line: &str) -> Option<[usize; 6]> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_bucket, _name, ref others @ .., _length] = fields[..] else {
        return None;
    };
    let mut numbers = [0; 6];
    for (number, field) in numbers.iter_mut().zip(others.last_chunk::<6>()?) {
        *number = field.parse().ok()?;
    }
    Some(numbers)
}
