//! One trip or a batch of them, as `route` and `count` take them.

use super::frame::TripFrame;
use super::guards::Given;
use super::input::Inputs;
use super::sites::{GivenSite, Sites, place_each};
use crate::control::{Mention, option, switch};
use crate::error::{Result, bail};
use crate::formats::lists::parse_pairs;
use crate::formats::{self, NamedSite};
use crate::geo::{Coordinates, Facing};
use crate::rules::{Query, Site};
use crate::space::{Heading, Pos};
use std::path::PathBuf;

/// A trip's ends and headings; [`Query`] explains them and has their defaults.
#[derive(Debug, Default)]
pub struct TripOptions {
    pub from: Vec<Coordinates>,
    pub to: Vec<Coordinates>,
    /// The cells to pass. `stops` is another name for them, which the command uses for a file.
    pub via: Option<Sites>,
    pub stops: Option<Sites>,
    pub any_order: bool,
    pub nearest: bool,
    /// Positions are `LON,LAT` on WGS 84, here and in a batch that shares these options.
    pub lonlat: bool,
    pub facing: Option<Facing>,
    pub end_facing: Option<Facing>,
    pub max_cost: Option<f64>,
}

impl TripOptions {
    /// Lays the trip on a map. A file of stops becomes one of the `inputs`.
    pub(super) fn place(&self, on: TripFrame, inputs: &mut Inputs) -> Result<PlacedTrip> {
        let [via, stops] = self.stops_given();
        stops.excludes(&via)?;
        let stops = match self.via.as_ref().or(self.stops.as_ref()) {
            Some(sites) => sites.place(on, self.lonlat, inputs)?,
            None if self.any_order => {
                bail!("{} needs {} or {}", switch("any-order"), via.0, stops.0)
            }
            None => Vec::new(),
        };
        let ends = [&self.from[..], &self.to].concat();
        let mut starts = on.frame.cells(&ends, self.lonlat)?;
        let goals = starts.split_off(self.from.len());
        Ok(PlacedTrip {
            starts,
            goals,
            stops,
            any_order: self.any_order,
            nearest: self.nearest,
            lonlat: self.lonlat,
            facing: on.compass().heading(self.facing)?,
            end_facing: on.compass().heading(self.end_facing)?,
            max_cost: self.max_cost,
        })
    }

    /// The two options that give stops.
    pub(super) fn stops_given(&self) -> [Given<Mention<'static>>; 2] {
        [
            Given(option("via"), self.via.is_some()),
            Given(option("stops"), self.stops.is_some()),
        ]
    }

    /// Fails if the trip has ends of its own, which the option for `many` trips would not use.
    pub(super) fn refuse_ends(&self, many: &Given<Mention>) -> Result<()> {
        many.excludes(&Given(option("from"), !self.from.is_empty()))?;
        many.excludes(&Given(option("to"), !self.to.is_empty()))
    }
}

/// [`TripOptions`] on one map, in cells and headings.
pub(super) struct PlacedTrip {
    starts: Vec<Pos>,
    goals: Vec<Pos>,
    pub stops: Vec<NamedSite>,
    any_order: bool,
    nearest: bool,
    pub lonlat: bool,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
    pub max_cost: Option<f64>,
}

impl PlacedTrip {
    /// The whole trip.
    pub fn query(&self) -> Query {
        let mut query = self.with_goals(self.outward());
        for stop in &self.stops {
            query = query.stop(stop.site);
        }
        query.any_order(self.any_order).nearest(self.nearest)
    }

    /// From the trip's starts to everywhere.
    pub fn outward(&self) -> Query {
        let mut query = self.limited().facing(self.facing);
        for &start in &self.starts {
            query = query.start(start);
        }
        query
    }

    /// From everywhere to the trip's goals.
    pub fn inward(&self) -> Query {
        self.with_goals(self.limited())
    }

    fn with_goals(&self, mut query: Query) -> Query {
        for &goal in &self.goals {
            query = query.goal(goal);
        }
        query.end_facing(self.end_facing)
    }

    fn limited(&self) -> Query {
        match self.max_cost {
            Some(cost) => Query::new().max_cost(cost),
            None => Query::new(),
        }
    }

    /// Whether it asks for more than a way between two ends, with the headings there.
    pub fn has_more_than_ends(&self) -> bool {
        !self.stops.is_empty() || self.max_cost.is_some() || self.any_order || self.nearest
    }
}

/// Many pairs of start and goal.
#[derive(Debug)]
pub enum Batch {
    /// A file of queries.
    File(PathBuf),
    /// Such a file's content.
    Bytes(Vec<u8>),
    /// Starts and goals in pairs. A single start or goal goes with each of the others.
    Pairs {
        starts: Vec<GivenSite>,
        goals: Vec<GivenSite>,
    },
}

/// A batch that has been read. The lists are of one length.
#[derive(Default)]
pub(super) struct Trips {
    pub queries: Vec<Query>,
    pub ids: Vec<Option<String>>,
    pub weights: Vec<f64>,
    /// Where there are no ids, a file's trips are numbered from 1, and a list's from 0.
    pub first_number: usize,
}

impl Batch {
    /// The batch that these options give. They must give it in exactly one way.
    pub fn new(
        starts: Option<Vec<GivenSite>>,
        goals: Option<Vec<GivenSite>>,
        queries: Option<PathBuf>,
    ) -> Result<Self> {
        match (starts, goals, queries) {
            (Some(starts), Some(goals), None) => Ok(Self::Pairs { starts, goals }),
            (None, None, Some(path)) => Ok(Self::File(path)),
            _ => bail!(
                "give either {} and {}, or {}",
                option("starts"),
                option("goals"),
                option("queries")
            ),
        }
    }

    /// The batch's trips, each with the stops, headings and limit of `shared`.
    pub(super) fn read(
        &self,
        shared: &PlacedTrip,
        on: TripFrame,
        inputs: &mut Inputs,
    ) -> Result<Trips> {
        let base = shared.query();
        // A trip's own headings come before those of the options.
        let between = |start: Site, goal: Site| {
            base.clone()
                .start(start.pos)
                .goal(goal.pos)
                .facing(start.facing.or(shared.facing))
                .end_facing(goal.facing.or(shared.end_facing))
        };
        let mut trips = Trips::default();
        let listed = match self {
            Self::File(path) => {
                formats::read_pair_list(inputs.file(path)?, on.frame.shape, on.compass())?
            }
            Self::Bytes(bytes) => parse_pairs(bytes, on.frame.shape, on.compass())?,
            Self::Pairs { starts, goals } => {
                let count = count_pairs(starts.len(), goals.len())?;
                let starts = place_each(starts, on, shared.lonlat)?.into_iter().cycle();
                let goals = place_each(goals, on, shared.lonlat)?.into_iter().cycle();
                for (start, goal) in starts.zip(goals).take(count) {
                    trips.push(between(start, goal), None, 1.0);
                }
                return Ok(trips);
            }
        };
        trips.first_number = 1;
        for pair in listed {
            let start = Site::new(pair.start, pair.facing);
            let goal = Site::new(pair.goal, pair.end_facing);
            trips.push(between(start, goal), pair.id, pair.weight);
        }
        Ok(trips)
    }
}

fn count_pairs(starts: usize, goals: usize) -> Result<usize> {
    if starts == 1 {
        Ok(goals)
    } else if goals == 1 || goals == starts {
        Ok(starts)
    } else {
        bail!("there are {starts} starts and {goals} goals; they go in pairs")
    }
}

impl Trips {
    fn push(&mut self, query: Query, id: Option<String>, weight: f64) {
        self.queries.push(query);
        self.ids.push(id);
        self.weights.push(weight);
    }
}
