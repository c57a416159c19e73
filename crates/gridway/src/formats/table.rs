//! A CSV with named columns, as people and spreadsheets save one.

use super::text::{self, lines, stated_separator, trim};
use crate::control::note;
use crate::error::{Error, Result, bail, invalid, quoted};

pub(super) struct Table {
    names: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub line: usize,
    fields: csv::StringRecord,
    separator: u8,
}

/// A column's place and name.
#[derive(Clone, Copy)]
pub(super) struct Column(usize, &'static str);

/// `From Row`, `from-row` and `fromRow` are all `fromrow`.
fn plain(name: &str) -> String {
    name.replace('²', "2")
        .chars()
        .filter(|symbol| symbol.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut line, mut counted) = (0, 0);
    reader
        .into_records()
        .map_while(Result::ok)
        .map(move |record| {
            // The reader's own count of lines skips blank ones.
            let from = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            let start = from
                + text.as_bytes()[from..]
                    .iter()
                    .take_while(|&&byte| byte == b'\n')
                    .count();
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
            counted = start;
            let fields = record
                .iter()
                .filter(|field| separator != b' ' || !field.is_empty());
            (line, fields.map(tidy).collect())
        })
}

/// Drops the quotes that the CSV reader leaves when a space stands before them.
fn tidy(field: &str) -> &str {
    let spaced = field
        .starts_with(text::is_space)
        .then(|| trim(field).strip_prefix('"')?.strip_suffix('"'));
    spaced.flatten().unwrap_or(trim(field))
}

impl Table {
    /// The header is the first line that holds all the names of one of the `layouts`. `wanted` describes them.
    pub fn parse(text: &str, layouts: &[&[&'static str]], wanted: &str) -> Result<Self> {
        let is_header = |names: &[String]| {
            layouts
                .iter()
                .any(|layout| layout.iter().all(|name| names.contains(&plain(name))))
        };
        let all: Vec<_> = lines(text).collect();
        let mut separators = vec![b',', b';', b'\t', b'|', b' '];
        let mut skipped = Vec::new();
        for (place, line) in all
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_blank())
            .take(20)
        {
            if let Some(stated) = stated_separator(line.text).filter(char::is_ascii) {
                separators.insert(0, stated as u8);
                continue;
            }
            for &separator in &separators {
                let spaced = |text: &str| {
                    if separator == b' ' {
                        text.replace(text::is_space, " ")
                    } else {
                        text.into()
                    }
                };
                let header = records(&spaced(line.text), separator)
                    .next()
                    .unwrap_or_default()
                    .1;
                if is_header(&header.iter().map(plain).collect::<Vec<_>>()) {
                    skipped
                        .into_iter()
                        .for_each(|line| note(format!("line {line} is skipped as a title")));
                    let body = all[place + 1..]
                        .iter()
                        .map(|line| spaced(if line.is_blank() { "" } else { line.text }) + "\n")
                        .collect::<String>();
                    return Self::of(&header, &body, separator, line.number);
                }
            }
            skipped.push(line.number);
        }
        bail!(
            "{}a header line with the columns {wanted} is needed",
            if skipped.is_empty() {
                "the file is empty; "
            } else {
                ""
            }
        )
    }

    fn of(
        header: &csv::StringRecord,
        body: &str,
        separator: u8,
        header_line: usize,
    ) -> Result<Self> {
        let names: Vec<_> = header.iter().map(str::to_owned).collect();
        let named = names
            .iter()
            .rposition(|name| !name.is_empty())
            .map_or(0, |last| last + 1);
        let (mut rows, has_odd_quote) = (Vec::new(), body.matches('"').count() % 2 == 1);
        for (line, fields) in
            records(body, separator).filter(|(_, fields)| !fields.as_slice().is_empty())
        {
            let line = header_line + 1 + line;
            if fields.iter().skip(named).any(|field| !field.is_empty()) {
                bail!(
                    "line {line}: there are {} values, and the header names {named}",
                    fields.len()
                );
            }
            if fields.as_slice().contains('\n') && has_odd_quote {
                bail!("line {line}: a quote is not closed");
            }
            rows.push(Row {
                line,
                fields,
                separator,
            });
        }
        Ok(Self { names, rows })
    }

    /// Finds a column, and marks it as used.
    pub fn take(&mut self, name: &'static str) -> Result<Option<Column>> {
        let places: Vec<_> = (0..self.names.len())
            .filter(|&place| plain(&self.names[place]) == plain(name))
            .collect();
        if places.len() > 1 {
            bail!("the header has the column {name} twice");
        }
        Ok(places
            .first()
            .inspect(|&&place| self.names[place].clear())
            .map(|&place| Column(place, name)))
    }

    /// Takes all these columns, if all are there.
    pub fn take_all(&mut self, names: &[&'static str]) -> Result<Option<Vec<Column>>> {
        if !names
            .iter()
            .all(|name| self.names.iter().any(|known| plain(known) == plain(name)))
        {
            return Ok(None);
        }
        names.iter().map(|name| self.take(name)).collect()
    }

    /// A column that was not taken may be a misspelt one.
    pub fn note_unused(&self) {
        let unused: Vec<_> = self
            .names
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| quoted(name))
            .collect();
        if !unused.is_empty() {
            note(format!("these columns are not used: {}", unused.join(", ")));
        }
    }
}

impl Row {
    /// The field, unless the column is absent or the field empty.
    pub fn text(&self, column: Option<Column>) -> Option<&str> {
        self.fields.get(column?.0).filter(|field| !field.is_empty())
    }

    pub fn fault(&self, column: Column, error: Error) -> Error {
        error.at(format!("line {}, column {}", self.line, column.1))
    }

    /// A number, unless it is missing.
    pub fn number(&self, column: Option<Column>) -> Result<Option<f64>> {
        let Some((column, field)) = column.zip(self.text(column)) else {
            return Ok(None);
        };
        let is_decimal = |parts| text::is_decimal_comma(parts, self.separator.into());
        let with_point = field
            .split_once(',')
            .filter(|&parts| is_decimal(parts))
            .map(|_| field.replacen(',', ".", 1));
        match text::number(with_point.as_deref().unwrap_or(field)) {
            Some(number) if !number.is_infinite() => {
                Ok(Some(number).filter(|number| !number.is_nan()))
            }
            _ => Err(self.fault(
                column,
                invalid!("{}", text::refusal(field, "a finite number")),
            )),
        }
    }

    pub fn required(&self, column: Column) -> Result<f64> {
        self.number(Some(column))?
            .ok_or_else(|| self.fault(column, invalid!("the value is missing")))
    }
}
