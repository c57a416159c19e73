//! The weighted trips of a footfall, however they are stored.

use super::kernel::graph_supports;
use crate::error::{Result, bail};
use crate::rules::{Model, Query, Trip};
use crate::space::{Heading, Pos};

/// A trip from one cell to one other, with no stops and no cost limit.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub start: Pos,
    pub goal: Pos,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
}

/// Trips by index. A [`Query`] for each of a million pairs takes longer to make than their footfall
/// does, so a list need only make the queries that are asked for.
pub(crate) trait TripList: Sync {
    fn count(&self) -> usize;

    fn weight(&self, index: usize) -> f64;

    fn query(&self, index: usize) -> Query;

    /// The trip, if it is a mere pair. Its ends may be walls, or off the grid.
    fn pair(&self, index: usize, model: &Model) -> Option<Pair>;
}

impl TripList for [(Query, f64)] {
    fn count(&self) -> usize {
        self.len()
    }

    fn weight(&self, index: usize) -> f64 {
        self[index].1
    }

    fn query(&self, index: usize) -> Query {
        self[index].0.clone()
    }

    fn pair(&self, index: usize, model: &Model) -> Option<Pair> {
        let query = &self[index].0;
        let (&[start], &[goal]) = (
            &query.starts_on(&model.grid)[..],
            &query.goals_on(&model.grid)[..],
        ) else {
            return None;
        };
        let trip = Trip::new(model, query).ok()?;
        let is_counted = trip.features().into_iter().all(graph_supports);
        is_counted.then_some(Pair {
            start,
            goal,
            facing: trip.facing,
            end_facing: trip.end_facing,
        })
    }
}

pub(super) fn check_weights(trips: &(impl TripList + ?Sized)) -> Result<()> {
    for index in 0..trips.count() {
        let weight = trips.weight(index);
        if !(weight.is_finite() && weight >= 0.0) {
            let number = index + 1;
            bail!("trip {number}: the weight {weight} is not a finite number of 0 or more");
        }
    }
    Ok(())
}
