//! One trip or a batch of them, as `route` and `count` take them.

use super::frame::Frame;
use super::guards::Given;
use super::input::Inputs;
use crate::control::option;
use crate::error::{Result, bail};
use crate::formats;
use crate::geo::Coordinates;
use crate::rules::Query;
use crate::space::Heading;
use std::path::PathBuf;

/// A trip's ends and headings; [`Query`] explains them and has their defaults.
#[derive(Debug)]
pub struct TripOptions {
    pub from: Vec<Coordinates>,
    pub to: Vec<Coordinates>,
    pub via: Vec<Coordinates>,
    /// Positions are `LON,LAT` on WGS 84, here and in a batch that shares these options.
    pub lonlat: bool,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
    pub max_cost: Option<f64>,
}

impl TripOptions {
    pub(super) fn query(&self, frame: Frame) -> Result<Query> {
        let mut query = Query::new().facing(self.facing).end_facing(self.end_facing);
        let cells = frame.cells(&[&self.via[..], &self.from, &self.to].concat(), self.lonlat)?;
        let (stops, ends) = cells.split_at(self.via.len());
        let (starts, goals) = ends.split_at(self.from.len());
        for &stop in stops {
            query = query.via(stop);
        }
        for &start in starts {
            query = query.start(start);
        }
        for &goal in goals {
            query = query.goal(goal);
        }
        if let Some(cost) = self.max_cost {
            query = query.max_cost(cost);
        }
        Ok(query)
    }

    /// Fails if the trip has ends of its own, which a batch would not use.
    pub(super) fn refuse_ends(&self) -> Result<()> {
        let queries = Given(option("queries"), true);
        queries.excludes(&Given(option("from"), !self.from.is_empty()))?;
        queries.excludes(&Given(option("to"), !self.to.is_empty()))
    }
}

/// Many pairs of start and goal.
#[derive(Debug)]
pub enum Batch {
    /// A file of queries.
    File(PathBuf),
    /// Starts and goals in pairs. A single start or goal goes with each of the others.
    Pairs {
        starts: Vec<Coordinates>,
        goals: Vec<Coordinates>,
    },
}

/// A batch that has been read. The lists are of one length.
#[derive(Default)]
pub(super) struct Trips {
    pub queries: Vec<Query>,
    pub ids: Vec<Option<String>>,
    pub weights: Vec<f64>,
}

impl Batch {
    /// The batch that these options give. They must give it in exactly one way.
    pub fn new(
        starts: Option<Vec<Coordinates>>,
        goals: Option<Vec<Coordinates>>,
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
        shared: &TripOptions,
        frame: Frame,
        inputs: &mut Inputs,
    ) -> Result<Trips> {
        let base = shared.query(frame)?;
        let mut trips = Trips::default();
        match self {
            Self::File(path) => {
                for pair in formats::read_pairs(inputs.file(path)?, frame.shape, frame.georef)? {
                    // A line's own headings come before those of the options.
                    let query = base
                        .clone()
                        .start(pair.start)
                        .goal(pair.goal)
                        .facing(pair.facing.or(shared.facing))
                        .end_facing(pair.end_facing.or(shared.end_facing));
                    trips.push(query, pair.id, pair.weight);
                }
            }
            Self::Pairs { starts, goals } => {
                let count = count_pairs(starts.len(), goals.len())?;
                let starts = frame.cells(starts, shared.lonlat)?.into_iter().cycle();
                let goals = frame.cells(goals, shared.lonlat)?.into_iter().cycle();
                for (start, goal) in starts.zip(goals).take(count) {
                    trips.push(base.clone().start(start).goal(goal), None, 1.0);
                }
            }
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
