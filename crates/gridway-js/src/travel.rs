//! The map, the trip and the rules, which `route` and `count` share.

use crate::arguments::{Arguments, is_not, position, required};
use crate::call::{Refusal, Result};
use crate::grids::{Holds, content};
use crate::request::Request;
use gridway::Coordinates;
use gridway::jobs::{Batch, CellOptions, MapOptions, RuleOptions, TripOptions};
use serde_json::Value;

impl Arguments<'_> {
    pub fn map(&mut self) -> Result<MapOptions> {
        Ok(MapOptions {
            input: self.main_grid(Holds::Map)?,
            reading: self.reading()?,
            xy: self.switch("xy")?,
            cells: self.cells()?,
            rules: self.rules()?,
        })
    }

    fn cells(&mut self) -> Result<CellOptions> {
        Ok(CellOptions {
            wall: self.text("wall")?,
            open: self.text("open")?,
            straight: self.text("straight")?,
            weighted: self.switch("weighted")?,
            class_costs: self.parse("classCosts")?,
            unknown: self.parse("unknown")?,
            overlay: self.grid("overlay")?.into_iter().collect(),
            elevation: self.grid("elevation")?,
            dem: self.switch("dem")?,
            booleans: false,
        })
    }

    fn rules(&mut self) -> Result<RuleOptions> {
        Ok(RuleOptions {
            moves: self.parse("moves")?,
            step: self.number("step")?,
            turn: self.parse("turn")?,
            max_angle: self.number("maxAngle")?,
            min_run: self.parse("minRun")?,
            max_run: self.parse("maxRun")?,
            free_ends: self.switch("freeEnds")?,
            max_turns: self.whole("maxTurns")?,
            charge: self.parse("charge")?,
            diagonal: self.number("diagonal")?,
            cut_corners: self.switch("cutCorners")?,
            graze_corners: self.switch("grazeCorners")?,
            one_way: self.switch("oneWay")?,
            clearance: self.parse("clearance")?,
            body: self.parse("body")?,
            inflate: self.parse("inflate")?,
            metric: self.switch("metric")?,
            max_grade: self.parse("maxGrade")?,
            grade_cost: self.parse("gradeCost")?,
        })
    }

    /// The ends and their headings, with nothing that only `route` takes.
    pub fn ends(&mut self) -> Result<TripOptions> {
        Ok(TripOptions {
            from: self.end("from")?,
            to: self.end("to")?,
            facing: self.parse("facing")?,
            end_facing: self.parse("endFacing")?,
            lonlat: self.switch("lonlat")?,
            ..TripOptions::default()
        })
    }

    /// An empty list would mean the default corner, which its caller can hardly have meant.
    pub fn end(&mut self, name: &'static str) -> Result<Vec<Coordinates>> {
        match self.positions(name)? {
            Some(list) if list.is_empty() => Err(Refusal(format!("`{name}` lists no position"))),
            given => Ok(given.unwrap_or_default()),
        }
    }

    pub fn trip(&mut self) -> Result<TripOptions> {
        Ok(TripOptions {
            via: self.sites("via")?,
            stops: self.sites("stops")?,
            any_order: self.switch("anyOrder")?,
            nearest: self.switch("nearest")?,
            max_cost: self.number("maxCost")?,
            ..self.ends()?
        })
    }

    pub fn batch(&mut self) -> Result<Option<Batch>> {
        let request = self.request;
        self.take("queries", |list| {
            if let Some(bytes) = content(request, &list) {
                return Ok(Batch::Bytes(bytes));
            }
            match list {
                Value::Array(trips) => pairs(request, trips),
                other => Err(is_not(&other, "a list of trips")),
            }
        })
    }
}

fn pairs(request: &Request, trips: Vec<Value>) -> Result<Batch> {
    let mut starts = Vec::new();
    let mut goals = Vec::new();
    for (index, trip) in trips.into_iter().enumerate() {
        let add = || {
            let Value::Object(fields) = trip else {
                return Err(is_not(&trip, "a trip such as { from: [0, 0], to: [2, 5] }"));
            };
            let mut fields = Arguments::new(request, fields);
            let from = required(fields.take("from", |at| position(&at))?, "from")?;
            let to = required(fields.take("to", |at| position(&at))?, "to")?;
            starts.push((from, fields.parse("facing")?));
            goals.push((to, fields.parse("endFacing")?));
            fields.finish()
        };
        add().map_err(|refusal| Refusal(format!("trip {index}: {}", refusal.0)))?;
    }
    Ok(Batch::Pairs { starts, goals })
}
