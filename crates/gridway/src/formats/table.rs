//! A CSV with named columns, as people and spreadsheets save one.

use super::text::{self, Line, is_decimal_comma, is_space, lines, stated_separator, trim};
use crate::control::note;
use crate::error::{Error, Result, bail, invalid, quoted};
use csv::StringRecord;
use std::fmt;
use std::sync::Arc;

pub(super) struct Table {
    /// The columns' names. That of a column which has been taken is empty.
    names: Vec<String>,
    /// All the names, for messages.
    headings: Arc<[String]>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub place: Place,
    headings: Arc<[String]>,
    fields: StringRecord,
    separator: u8,
}

/// Where a row stands in its file, counted from 1.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Line(usize),
    Feature(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Feature(number) => write!(f, "feature {number}"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub index: usize,
}

/// `From Row`, `from-row` and `fromRow` are all `fromrow`.
fn plain(name: &str) -> String {
    name.replace('²', "2")
        .chars()
        .filter(|symbol| symbol.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn has_all(names: &[String], wanted: &[&str]) -> bool {
    let names: Vec<_> = names.iter().map(|name| plain(name)).collect();
    wanted.iter().all(|name| names.contains(&plain(name)))
}

impl Table {
    /// The header is the first line that holds all the names of one of the `layouts`, with any
    /// separator. `wanted` describes them.
    pub fn parse(text: &str, layouts: &[&[&str]], wanted: &str) -> Result<Self> {
        const MOST_LINES_TRIED: usize = 20;
        let lines: Vec<_> = lines(text).collect();
        let mut separators = vec![b',', b';', b'\t', b'|', b' '];
        let mut titles = Vec::new();
        let filled = lines.iter().filter(|line| !line.is_blank());
        for line in filled.take(MOST_LINES_TRIED) {
            if let Some(stated) = stated_separator(line.text)
                && stated.is_ascii()
            {
                separators.insert(0, stated as u8);
                continue;
            }
            for &separator in &separators {
                let names = names_in(*line, separator);
                if layouts.iter().any(|layout| has_all(&names, layout)) {
                    for title in titles {
                        note(format!("line {title} is skipped as a title"));
                    }
                    // Lines are numbered from 1, so this starts just below the header.
                    let headings = Arc::from(names.clone());
                    let rows = read_rows(&lines[line.number..], separator, &headings)?;
                    return Ok(Self {
                        names,
                        headings,
                        rows,
                    });
                }
            }
            titles.push(line.number);
        }
        if titles.is_empty() {
            bail!("the file is empty; a header line with the columns {wanted} is needed");
        }
        bail!("a header line with the columns {wanted} is needed")
    }

    /// A table of the features of a GeoJSON file, each with a field for every name.
    pub fn of_features(names: Vec<String>, records: Vec<Vec<String>>) -> Self {
        let headings = Arc::from(names.clone());
        let mut rows = Vec::new();
        for (index, fields) in records.into_iter().enumerate() {
            rows.push(Row {
                place: Place::Feature(index + 1),
                headings: Arc::clone(&headings),
                fields: fields.into(),
                separator: b',',
            });
        }
        Self {
            names,
            headings,
            rows,
        }
    }

    /// Whether all these columns are there, and not yet taken.
    pub fn has(&self, names: &[&str]) -> bool {
        has_all(&self.names, names)
    }

    /// Every column that has a name, taken or not, with that name.
    pub fn columns(&self) -> impl Iterator<Item = (Column, &str)> {
        let named = self
            .headings
            .iter()
            .enumerate()
            .filter(|(_, name)| !name.is_empty());
        named.map(|(index, name)| (Column { index }, name.as_str()))
    }

    /// A column's name as the file spells it, in quotes.
    pub fn heading(&self, column: Column) -> String {
        quoted(&self.headings[column.index])
    }

    fn find(&self, name: &str) -> Option<Column> {
        let name = plain(name);
        let index = self.names.iter().position(|own| plain(own) == name)?;
        Some(Column { index })
    }

    /// Takes the first of these columns that is there.
    pub fn take_first(&mut self, names: &[&str]) -> Option<Column> {
        let column = names.iter().find_map(|name| self.find(name))?;
        self.names[column.index].clear();
        Some(column)
    }

    /// Takes a column if it is there, and holds nothing but numbers and gaps.
    pub fn take_if_numbers(&mut self, name: &str) -> Option<Column> {
        let column = self.find(name)?;
        if self.rows.iter().any(|row| row.number(column).is_err()) {
            return None;
        }
        self.names[column.index].clear();
        Some(column)
    }

    /// Finds a column, and marks it as used.
    pub fn take(&mut self, name: &str) -> Result<Option<Column>> {
        let mut found = None;
        for (index, own) in self.names.iter_mut().enumerate() {
            if plain(own) != plain(name) {
                continue;
            }
            if found.is_some() {
                bail!("the header has the column {name} twice");
            }
            own.clear();
            found = Some(Column { index });
        }
        Ok(found)
    }

    /// Takes all these columns, if all are there.
    pub fn take_all(&mut self, names: &[&str]) -> Result<Option<Vec<Column>>> {
        if !self.has(names) {
            return Ok(None);
        }
        let mut columns = Vec::new();
        for name in names {
            columns.extend(self.take(name)?);
        }
        Ok(Some(columns))
    }

    /// A column that was not taken may be a misspelt one.
    pub fn note_unused(&self) {
        let unused = self.names.iter().filter(|name| !name.is_empty());
        let unused: Vec<_> = unused.map(|name| quoted(name)).collect();
        if !unused.is_empty() {
            note(format!("these columns are not used: {}", unused.join(", ")));
        }
    }
}

fn names_in(line: Line, separator: u8) -> Vec<String> {
    let text = joined(&[line], separator);
    match records(&text, separator).first() {
        Some((_, fields)) => fields.iter().map(str::to_owned).collect(),
        None => Vec::new(),
    }
}

fn read_rows(lines: &[Line], separator: u8, names: &Arc<[String]>) -> Result<Vec<Row>> {
    let last_named = names.iter().rposition(|name| !name.is_empty());
    let width = last_named.map_or(0, |last| last + 1);
    let text = joined(lines, separator);
    let has_odd_quote = text.matches('"').count() % 2 == 1;

    let mut rows = Vec::new();
    for (index, fields) in records(&text, separator) {
        let all_text = fields.as_slice();
        if all_text.is_empty() {
            continue;
        }
        let line = lines[0].number + index;
        if fields.iter().skip(width).any(|field| !field.is_empty()) {
            let found = fields.len();
            bail!("line {line}: there are {found} values, and the header names {width}");
        }
        if has_odd_quote && all_text.contains('\n') {
            bail!("line {line}: a quote is not closed");
        }
        rows.push(Row {
            place: Place::Line(line),
            headings: Arc::clone(names),
            fields,
            separator,
        });
    }
    Ok(rows)
}

/// The lines as the CSV reader needs them: with one kind of line break, with blank lines empty, and
/// with one kind of space if spaces separate the fields.
fn joined(lines: &[Line], separator: u8) -> String {
    let mut text = String::new();
    for line in lines {
        if !line.is_blank() {
            if separator == b' ' {
                text += &line.text.replace(is_space, " ");
            } else {
                text += line.text;
            }
        }
        text.push('\n');
    }
    text
}

/// Each record, with the number of line breaks before it.
fn records(text: &str, separator: u8) -> Vec<(usize, StringRecord)> {
    let bytes = text.as_bytes();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(bytes);
    let mut records = Vec::new();
    // The reader's own count of lines leaves out the empty ones.
    let mut line_breaks = 0;
    let mut counted_to = 0;
    let mut record = StringRecord::new();
    while reader.read_record(&mut record).unwrap_or(false) {
        let mut start = record.position().map_or(0, |place| place.byte() as usize);
        while bytes.get(start) == Some(&b'\n') {
            start += 1;
        }
        line_breaks += memchr::memchr_iter(b'\n', &bytes[counted_to..start]).count();
        counted_to = start;

        // A run of spaces is one separator.
        let fields = record
            .iter()
            .filter(|field| separator != b' ' || !field.is_empty());
        let mut tidied = StringRecord::with_capacity(record.as_slice().len(), record.len());
        tidied.extend(fields.map(tidy));
        records.push((line_breaks, tidied));
    }
    records
}

/// Trims a field, and drops the quotes that the CSV reader leaves when a space stands before them.
fn tidy(field: &str) -> &str {
    let trimmed = trim(field);
    if field.starts_with(is_space)
        && let Some(after_quote) = trimmed.strip_prefix('"')
        && let Some(inside) = after_quote.strip_suffix('"')
    {
        return inside;
    }
    trimmed
}

impl Row {
    /// The field, which is empty if the row ends before it.
    pub fn text(&self, column: Column) -> &str {
        self.fields.get(column.index).unwrap_or_default()
    }

    pub fn fault(&self, column: Column, error: Error) -> Error {
        let name = self.headings[column.index].escape_debug();
        error.at(format!("{}, column {name}", self.place))
    }

    pub fn not_negative(&self, column: Column, number: f64) -> Result<f64> {
        if number < 0.0 {
            return Err(self.fault(column, invalid!("{number} is negative")));
        }
        Ok(number)
    }

    /// A finite number, unless the field is empty or a word such as `NA`.
    pub fn number(&self, column: Column) -> Result<Option<f64>> {
        let field = self.text(column);
        if field.is_empty() {
            return Ok(None);
        }
        let number = match field.split_once(',') {
            Some((whole, fraction)) if is_decimal_comma(whole, fraction, self.separator.into()) => {
                text::number(&format!("{whole}.{fraction}"))
            }
            _ => text::number(field),
        };
        match number {
            Some(number) if number.is_finite() => Ok(Some(number)),
            Some(number) if number.is_nan() => Ok(None),
            _ => {
                let cause = text::refusal(field, "a finite number");
                Err(self.fault(column, invalid!("{cause}")))
            }
        }
    }

    pub fn required_number(&self, column: Column) -> Result<f64> {
        let missing = || self.fault(column, invalid!("the value is missing"));
        self.number(column)?.ok_or_else(missing)
    }
}
