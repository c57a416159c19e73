//! The routes of one trip, ready for many questions, and the footfall of a batch.

use super::pairs::Pairs;
use crate::control::option;
use crate::count::{Footfall, Routes, TripList};
use crate::error::{Result, bail};
use crate::grid::Raster;
use crate::jobs::DEFAULT_SEED;
use crate::jobs::drawing::{Drawn, Medium};
use crate::jobs::guards::Given;
use crate::jobs::input::Inputs;
use crate::jobs::map::Map;
use crate::jobs::trip::{Batch, PlacedTrip, TripOptions};
use crate::render::Picture;
use crate::space::Pos;
use num_bigint::BigUint;

/// The size of a sample when none is given.
pub const DEFAULT_SAMPLES: usize = 1;

/// One trip's [`Routes`], with the map that they are on.
#[derive(Debug)]
pub struct Prepared {
    map: Map,
    routes: Routes,
    modulus: Option<u64>,
}

pub(super) fn routes(map: &Map, trip: &PlacedTrip, cheapest: bool) -> Result<Routes> {
    let query = trip.query();
    if cheapest {
        Routes::cheapest(&map.grid, &map.rules, &query)
    } else {
        Routes::new(&map.grid, &map.rules, &query)
    }
}

pub(super) fn counter(map: &Map, cheapest: bool) -> Result<Footfall> {
    if cheapest {
        Footfall::cheapest(&map.grid, &map.rules)
    } else {
        Footfall::new(&map.grid, &map.rules)
    }
}

impl Prepared {
    /// All the trip's routes, or only the cheapest.
    pub fn new(
        mut map: Map,
        trip: &TripOptions,
        cheapest: bool,
        modulus: Option<u64>,
    ) -> Result<Self> {
        let trip = map.place(trip)?;
        Ok(Self {
            routes: routes(&map, &trip, cheapest)?,
            map,
            modulus,
        })
    }

    /// The routes, for their cost, shares and coverage.
    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    /// The grid's size and the rules, in words.
    pub fn describe(&self) -> String {
        format!(
            "{}; {}",
            self.map.grid.shape(),
            self.routes.describe_rules()
        )
    }

    /// The number of routes: exact, or modulo the modulus.
    pub fn count(&self) -> Result<BigUint> {
        Ok(self.routes.summary(self.modulus)?.count)
    }

    /// Routes at random; see [`Routes::sample`].
    pub fn sample(&self, size: Option<usize>, seed: Option<u64>) -> Result<Vec<Vec<Pos>>> {
        let size = size.unwrap_or(DEFAULT_SAMPLES);
        self.routes.sample(size, seed.unwrap_or(DEFAULT_SEED))
    }
}

impl Drawn for Prepared {
    fn inputs(&self) -> &Inputs {
        &self.map.inputs
    }

    fn render(&self, medium: Medium) -> Result<Vec<u8>> {
        // The title leaves the count out, which can take far longer than the shares.
        let title = self.map.inputs.title("visits per route");
        let shares = self.routes.share()?;
        medium.render(&Picture::shares(&self.map.grid, &shares)?.titled(&title))
    }
}

/// The sum of the shares of a batch's trips, each times its weight. A file gives its own weights.
pub fn footfall(
    mut map: Map,
    batch: &Batch,
    shared: &TripOptions,
    cheapest: bool,
    weights: Option<Vec<f64>>,
) -> Result<Raster> {
    let queries = Given(option("queries"), !matches!(batch, Batch::Pairs { .. }));
    Given(option("weights"), weights.is_some()).excludes(&queries)?;
    let shared = map.place(shared)?;
    if let Some(mut pairs) = Pairs::new(batch, &shared, map.frame().frame)? {
        require_one_each(weights.as_deref(), pairs.count())?;
        pairs.weights = weights;
        return counter(&map, cheapest)?.share_of(&pairs);
    }
    let trips = map.read_batch(batch, &shared)?;
    require_one_each(weights.as_deref(), trips.queries.len())?;
    let weights = weights.unwrap_or(trips.weights);
    let weighted: Vec<_> = trips.queries.into_iter().zip(weights).collect();
    counter(&map, cheapest)?.share(&weighted)
}

fn require_one_each(weights: Option<&[f64]>, pairs: usize) -> Result<()> {
    if weights.is_some_and(|weights| weights.len() != pairs) {
        bail!("there must be one weight for each pair");
    }
    Ok(())
}
