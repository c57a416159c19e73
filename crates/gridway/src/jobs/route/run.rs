//! One run of `route`, from its options to its files.

use super::found::{self, FoundBatch, FoundTrip};
use super::geojson::geojson_of;
use super::matrix::Matrix;
use super::options::{Files, Options};
use super::prepared::{Prepared, finding};
use super::profile::Profile;
use super::report::{Answer, Report};
use super::spacing::Spacing;
use crate::error::Result;
use crate::jobs::drawing::{Medium, Outcome};
use crate::jobs::lines::Lines;
use crate::jobs::map::Map;
use crate::jobs::outputs::Outputs;
use crate::jobs::trip::{PlacedTrip, Trips};
use std::io;
use std::sync::Arc;

/// What a run answers.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a run has only one")]
pub enum Reply {
    Trip(Report),
    Matrix(Matrix),
    /// A batch, whose answers have been handed on one by one.
    Batch,
}

#[derive(Clone, Copy)]
enum Content {
    Field,
    FieldTo,
    Directions,
    Corridor,
    Profile,
    GeoJson,
    Picture(Medium),
}

impl Files {
    fn create(&self) -> Result<Outputs<Content>> {
        let mut outputs = Outputs::new(self.store);
        outputs.raster("field", self.field.as_deref(), Content::Field)?;
        outputs.raster("field-to", self.field_to.as_deref(), Content::FieldTo)?;
        outputs.raster(
            "directions",
            self.directions.as_deref(),
            Content::Directions,
        )?;
        outputs.raster("corridor", self.corridor.as_deref(), Content::Corridor)?;
        outputs.bytes("profile", self.profile.as_deref(), Content::Profile)?;
        outputs.bytes("geojson", self.geojson.as_deref(), Content::GeoJson)?;
        outputs.picture(self.picture.as_deref(), Content::Picture)?;
        Ok(outputs)
    }
}

/// What the search leaves for the files and the drawing.
struct Findings {
    trips: Vec<FoundTrip>,
    reply: Reply,
}

/// Runs the job. Each of a batch's answers goes to `print`, in order.
pub fn run(
    options: Options,
    print: impl FnMut(&Answer) -> io::Result<()> + Send,
) -> Result<Outcome<Reply>> {
    options.check()?;
    let mut outputs = options.files.create()?;
    let mut map = Map::read(options.map)?;
    let trip = map.place(&options.trip)?;
    if let Some(sites) = &options.matrix {
        let sites = map.place_sites(sites, trip.lonlat)?;
        let matrix = Matrix::of(&Prepared::new(map)?.router, sites, trip.max_cost)?;
        return Ok(undrawn(Reply::Matrix(matrix)));
    }
    let trips = match &options.batch {
        Some(batch) => Some(map.read_batch(batch, &trip)?),
        None => None,
    };
    outputs.refuse_replacing(&map.inputs)?;

    let prepared = Prepared::new(map)?;
    let grid = prepared.grid();
    write_fields(&prepared, &trip, &mut outputs)?;
    let corridor = match options.files.corridor {
        Some(_) => Some(prepared.router.corridor(&trip.query())?),
        None => None,
    };
    let mut terminal = options.terminal;
    let findings = match trips {
        None => single(&prepared, &trip, options.show_kernel)?,
        Some(trips) if options.costs_only => {
            print_costs(&prepared, trips, Lines::new(print, false))?;
            return Ok(undrawn(Reply::Batch));
        }
        Some(trips) => {
            // A batch is drawn only when that is asked for.
            terminal.is_interactive = false;
            let keep_routes = terminal.draw || !outputs.is_empty();
            let lines = Lines::new(print, !outputs.is_empty());
            batch(
                &prepared,
                &trips,
                options.spacing,
                keep_routes,
                options.show_kernel,
                lines,
            )?
        }
    };

    let passable = prepared.passable_grid();
    let picture = || match &findings.reply {
        Reply::Trip(report) => found::picture(
            &findings.trips,
            Some(&trip.query()),
            corridor.as_ref(),
            grid,
            passable,
            &prepared.inputs().title(&report.answer.headline()),
        ),
        Reply::Batch | Reply::Matrix(_) => FoundBatch {
            trips: &findings.trips,
            apart: options.spacing.apart,
            grid,
            passable,
            inputs: prepared.inputs(),
        }
        .picture(),
    };
    for (content, output) in outputs.iter_mut() {
        match content {
            Content::Field | Content::FieldTo | Content::Directions => {}
            Content::Corridor => {
                if let Some(corridor) = &corridor {
                    output.write(corridor)?;
                }
            }
            Content::Profile => {
                let route = findings
                    .trips
                    .first()
                    .and_then(|trip| trip.route.as_deref());
                if let Some(profile) = Profile::of(route, grid)? {
                    output.write_bytes(profile.csv().as_bytes())?;
                }
            }
            Content::GeoJson => {
                let text = geojson_of(&findings.trips, grid, options.files.wgs84)?;
                output.write_bytes(&text)?;
            }
            Content::Picture(medium) => output.write_bytes(&medium.render(&picture()?)?)?,
        }
    }
    let kept = outputs.finish(prepared.inputs())?;
    let mut drawing = None;
    if terminal.shows(grid.shape()) {
        drawing = Some(terminal.text(&picture()?));
    }
    Ok(Outcome {
        drawing,
        kept,
        report: findings.reply,
    })
}

fn undrawn(reply: Reply) -> Outcome<Reply> {
    Outcome {
        drawing: None,
        kept: Vec::new(),
        report: reply,
    }
}

/// Writes the rasters, which do not depend on whether the trip has a route.
fn write_fields(
    prepared: &Prepared,
    trip: &PlacedTrip,
    outputs: &mut Outputs<Content>,
) -> Result<()> {
    let mut guided = Vec::new();
    for (content, output) in outputs.iter_mut() {
        match content {
            Content::Field => output.write(&prepared.router.field(&trip.outward())?)?,
            Content::FieldTo | Content::Directions => guided.push((content, output)),
            Content::Corridor | Content::Profile | Content::GeoJson | Content::Picture(_) => {}
        }
    }
    if guided.is_empty() {
        return Ok(());
    }
    let guide = prepared.router.guide(&trip.inward())?;
    for (content, output) in guided {
        if let Content::FieldTo = content {
            output.write(&guide.costs(trip.facing)?)?;
        } else {
            output.write(&guide.directions()?)?;
        }
    }
    Ok(())
}

fn single(prepared: &Prepared, trip: &PlacedTrip, show_kernel: bool) -> Result<Findings> {
    let query = &trip.query();
    let finding = prepared.find(trip, true)?;
    let answer = Answer::of_route(None, &finding, prepared.grid(), show_kernel);
    let route = finding.ok().map(Arc::new);
    Ok(Findings {
        trips: vec![FoundTrip::new(None, route, query, prepared.grid())],
        reply: Reply::Trip(Report {
            answer,
            stop_ids: trip.stops.iter().map(|stop| stop.id.clone()).collect(),
            rules: prepared.router.describe_rules(),
        }),
    })
}

fn batch(
    prepared: &Prepared,
    trips: &Trips,
    spacing: Spacing,
    keep_routes: bool,
    show_kernel: bool,
    mut lines: Lines<impl FnMut(&Answer) -> io::Result<()> + Send>,
) -> Result<Findings> {
    let mut kept = Vec::new();
    spacing.route_all(&prepared.router, trips, |index, result| {
        let finding = finding(result)?;
        let id = trips.ids[index].clone();
        let answer = Answer::of_route(id, &finding, prepared.grid(), show_kernel);
        lines.send(&answer)?;
        if keep_routes {
            let route = finding.ok().map(Arc::new);
            let query = &trips.queries[index];
            kept.push(FoundTrip::new(answer.id, route, query, prepared.grid()));
        }
        Ok(())
    })?;
    Ok(Findings {
        trips: kept,
        reply: Reply::Batch,
    })
}

fn print_costs(
    prepared: &Prepared,
    mut trips: Trips,
    mut lines: Lines<impl FnMut(&Answer) -> io::Result<()> + Send>,
) -> Result<()> {
    prepared.router.cost_all(&trips.queries, |index, result| {
        lines.send(&Answer::of_cost(trips.ids[index].take(), &finding(result)?))
    })
}
