//! What `route` takes, and which of its options go together.

use super::spacing::Spacing;
use crate::control::{Mention, option, switch};
use crate::error::{Result, bail};
use crate::jobs::drawing::Terminal;
use crate::jobs::guards::Given;
use crate::jobs::kept::Store;
use crate::jobs::map::MapOptions;
use crate::jobs::sites::Sites;
use crate::jobs::trip::{Batch, TripOptions};
use std::path::PathBuf;

/// Everything that `route` takes.
#[derive(Debug)]
pub struct Options {
    pub map: MapOptions,
    pub trip: TripOptions,
    pub batch: Option<Batch>,
    pub spacing: Spacing,
    /// In place of a trip, the cost from each of these to each.
    pub matrix: Option<Sites>,
    /// A batch gives each trip's cost and no route.
    pub costs_only: bool,
    /// Each route comes with the name of the kernel that found it.
    pub show_kernel: bool,
    pub files: Files,
    pub terminal: Terminal,
}

/// The files that `route` can write.
#[derive(Debug, Default, PartialEq)]
pub struct Files {
    pub store: Store,
    pub field: Option<PathBuf>,
    pub field_to: Option<PathBuf>,
    pub directions: Option<PathBuf>,
    pub corridor: Option<PathBuf>,
    pub profile: Option<PathBuf>,
    pub geojson: Option<PathBuf>,
    /// The GeoJSON is in longitude and latitude on WGS 84.
    pub wgs84: bool,
    pub picture: Option<PathBuf>,
}

type Named = Given<Mention<'static>>;

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        if self.matrix.is_some() {
            self.check_matrix()?;
        }
        let queries = Given(option("queries"), self.batch.is_some());
        self.field().excludes(&queries)?;
        self.corridor().excludes(&queries)?;
        for stops in self.trip.stops_given() {
            self.corridor().excludes(&stops)?;
        }
        self.profile().excludes(&queries)?;
        self.map.require_heights(self.profile())?;
        if self.batch.is_some() {
            self.trip.refuse_ends(&queries)?;
        }
        for guided in self.guide_files() {
            guided.excludes(&queries)?;
            // A guide leads straight to the goals, and would not match the route beside it.
            for stops in self.trip.stops_given() {
                guided.excludes(&stops)?;
            }
        }
        let costs_only = Given(switch("costs-only"), self.costs_only);
        costs_only.needs(&queries)?;
        self.spacing.check()?;
        let apart = Given(switch("apart"), self.spacing.apart);
        apart.needs(&queries)?;
        apart.excludes(&costs_only)?;
        for stops in self.trip.stops_given() {
            apart.excludes(&stops)?;
        }
        for needs_routes in self.uses_of_routes() {
            costs_only.excludes(&needs_routes)?;
        }
        Ok(())
    }

    /// A matrix has no one trip, and no routes.
    fn check_matrix(&self) -> Result<()> {
        let matrix = Given(option("matrix"), true);
        self.trip.refuse_ends(&matrix)?;
        let mut others = vec![
            Given(option("queries"), self.batch.is_some()),
            Given(switch("costs-only"), self.costs_only),
            Given(switch("any-order"), self.trip.any_order),
            Given(switch("nearest"), self.trip.nearest),
            self.field(),
            self.corridor(),
            self.profile(),
        ];
        others.extend(self.trip.stops_given());
        others.extend(self.guide_files());
        others.extend(self.uses_of_routes());
        for other in others {
            matrix.excludes(&other)?;
        }
        for (name, facing) in [
            ("facing", self.trip.facing),
            ("end-facing", self.trip.end_facing),
        ] {
            if facing.is_some() {
                bail!(
                    "{} cannot go with {}; give each site its heading in a column `facing`",
                    matrix.0,
                    option(name)
                );
            }
        }
        Ok(())
    }

    fn field(&self) -> Named {
        Given(option("field"), self.files.field.is_some())
    }

    fn corridor(&self) -> Named {
        Given(option("corridor"), self.files.corridor.is_some())
    }

    fn profile(&self) -> Named {
        Given(option("profile"), self.files.profile.is_some())
    }

    fn guide_files(&self) -> [Named; 2] {
        [
            Given(option("field-to"), self.files.field_to.is_some()),
            Given(option("directions"), self.files.directions.is_some()),
        ]
    }

    fn uses_of_routes(&self) -> [Named; 4] {
        [
            Given(option("geojson"), self.files.geojson.is_some()),
            Given(option("picture"), self.files.picture.is_some()),
            Given(switch("draw"), self.terminal.draw),
            Given(switch("show-kernel"), self.show_kernel),
        ]
    }
}
