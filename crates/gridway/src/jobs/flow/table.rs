//! The table of points: the rows of the report, and the properties of the catchments.

use super::points::Entry;
use super::survey::Survey;
use crate::control::{note, option};
use crate::error::{Result, bail, quoted};
use crate::flow::LongestPath;
use crate::formats::geojson::{Properties, json_number};
use crate::formats::lists::sheet;
use crate::geo::Ground;
use crate::jobs::words::rounded;
use serde_json::Value;

const ID: &str = "id";
/// What is found of a point. The means follow these.
const FINDINGS: [&str; 10] = [
    "snap_x",
    "snap_y",
    "snap_distance",
    "upstream",
    "upstream_km2",
    "area_error_pct",
    "longest_m",
    "next_gauge",
    "touches_edge",
    "status",
];

/// Fails unless each mean can have a column of its name.
pub(super) fn check_names<'a>(means: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut taken = vec![ID];
    taken.extend(FINDINGS);
    for name in means {
        if name.trim().is_empty() {
            bail!("each {} needs a name", option("mean"));
        }
        if taken.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            let name = quoted(name);
            bail!(
                "{} cannot be named {name}, as another column is",
                option("mean")
            );
        }
        taken.push(name);
    }
    Ok(())
}

/// A length, an area or a mean, to nine significant digits; null if there is none.
pub(super) fn measure(value: Option<f64>) -> Value {
    value.map_or(Value::Null, |value| json_number(rounded(value)))
}

pub(super) struct Table<'a> {
    pub survey: Survey<'a>,
    pub longest: Vec<LongestPath>,
    /// Empty if the cells have no known size.
    areas: Vec<f64>,
    /// Those of the list's own columns.
    own_names: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(survey: Survey<'a>) -> Result<Self> {
        let flow = survey.flow;
        let mut areas = Vec::new();
        if Ground::for_areas(flow.georef(), flow.shape(), "an area").is_ok() {
            areas = survey.areas()?;
        }
        if flow.georef().is_some()
            && let Err(error) = Ground::new(flow.georef(), flow.shape(), "longest_m")
        {
            note(error.to_string());
        }
        Ok(Self {
            longest: flow.longest_paths(&survey.points.cells())?,
            own_names: own_names(&survey),
            areas,
            survey,
        })
    }

    fn found_names(&self) -> impl Iterator<Item = &str> {
        let means = self.survey.means.iter().map(|&(name, _)| name);
        FINDINGS.into_iter().chain(means)
    }

    /// The findings and means of the placed point with this index.
    fn found(&self, index: usize) -> Vec<Value> {
        let point = &self.survey.points.placed[index];
        let trace = &self.survey.traces[index];
        let (x, y) = match self.survey.flow.georef() {
            Some(georef) => georef.centre(point.pos),
            None => (point.pos.col as f64, point.pos.row as f64),
        };
        let area = self.areas.get(index).copied();
        let stated = point.area_km2.filter(|&stated| stated > 0.0);
        let error = area
            .zip(stated)
            .map(|(area, stated)| 100.0 * (area - stated) / stated);
        let mut values = vec![
            json_number(x),
            json_number(y),
            measure(point.moved.or(Some(0.0))),
            trace.upstream.into(),
            measure(area),
            // A difference of near equals has its rounding in its first digits.
            measure(error.map(|percent| (percent * 1e6).round() / 1e6)),
            measure(self.longest[index].length_m),
            self.survey.next_name(index).into(),
            trace.touches_edge.into(),
            "ok".into(),
        ];
        values.extend(
            self.survey
                .means
                .iter()
                .map(|(_, means)| measure(means[index])),
        );
        values
    }

    /// Those of the placed point with this index.
    pub fn properties(&self, index: usize) -> Properties {
        let points = self.survey.points;
        let point = &points.placed[index];
        let mut properties = Properties::default();
        properties.set(ID, point.name());
        for (column, (own, name)) in points.columns.iter().zip(&self.own_names).enumerate() {
            if own.is_id && name.eq_ignore_ascii_case(ID) {
                continue;
            }
            let value = match point.entry.fields.get(column) {
                Some(field) if own.is_numeric => field.parse().map_or(Value::Null, json_number),
                field => field.cloned().into(),
            };
            properties.set(name.clone(), value);
        }
        for (name, value) in self.found_names().zip(self.found(index)) {
            properties.set(name.to_owned(), value);
        }
        properties
    }

    /// The report, with a line for every point in the order in which they were given.
    pub fn csv(&self) -> String {
        let points = self.survey.points;
        let mut lines = Vec::new();
        for (index, point) in points.placed.iter().enumerate() {
            let mut fields = self.own_fields(&point.entry, point.name());
            fields.extend(self.found(index).into_iter().map(field_of));
            lines.push((point.entry.number, fields));
        }
        for point in &points.set_aside {
            let mut fields = self.own_fields(&point.entry, point.entry.given.clone());
            for name in self.found_names() {
                fields.push(if name == "status" { point.status } else { "" }.to_owned());
            }
            lines.push((point.entry.number, fields));
        }
        lines.sort_by_key(|&(number, _)| number);

        let mut names = Vec::from_iter(self.lacks_ids().then_some(ID));
        names.extend(self.own_names.iter().map(String::as_str));
        names.extend(self.found_names());
        let mut text = String::new();
        sheet::write_line(names, &mut text);
        for (_, fields) in lines {
            sheet::write_line(fields, &mut text);
        }
        text
    }

    /// Whether the report needs a column of ids, for `next_gauge` to refer to.
    fn lacks_ids(&self) -> bool {
        !self.survey.points.columns.iter().any(|column| column.is_id)
    }

    fn own_fields(&self, entry: &Entry, name: String) -> Vec<String> {
        let mut fields = Vec::from_iter(self.lacks_ids().then(|| name.clone()));
        for (index, column) in self.survey.points.columns.iter().enumerate() {
            let own = if column.is_id {
                Some(&name)
            } else {
                entry.fields.get(index)
            };
            fields.push(own.cloned().unwrap_or_default());
        }
        fields
    }
}

fn field_of(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// The names of the list's columns, with `_given` after any that another column has.
fn own_names(survey: &Survey) -> Vec<String> {
    let mut taken: Vec<String> = FINDINGS.map(str::to_owned).into();
    taken.extend(survey.means.iter().map(|(name, _)| name.to_string()));
    let first_own = taken.len();
    for column in &survey.points.columns {
        let mut name = column.name.clone();
        while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            name += "_given";
        }
        taken.push(name);
    }
    taken.split_off(first_own)
}
