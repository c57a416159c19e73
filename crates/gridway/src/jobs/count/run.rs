//! One run of `count`, from its options to its files.

use super::prepared::{counter, routes};
use super::report::{Answer, Questions, Report};
use crate::control::option;
use crate::count::Routes;
use crate::error::Result;
use crate::grid::Raster;
use crate::jobs::drawing::{Medium, Outcome, Terminal};
use crate::jobs::guards::Given;
use crate::jobs::kept::Store;
use crate::jobs::lines::Lines;
use crate::jobs::map::{Map, MapOptions};
use crate::jobs::outputs::Outputs;
use crate::jobs::trip::{Batch, PlacedTrip, TripOptions, Trips};
use crate::jobs::words::counted;
use crate::render::Picture;
use std::io;
use std::path::PathBuf;

/// Everything that `count` takes.
#[derive(Debug)]
pub struct Options {
    pub map: MapOptions,
    pub trip: TripOptions,
    pub batch: Option<Batch>,
    pub questions: Questions,
    pub files: Files,
    pub terminal: Terminal,
}

/// The files that `count` can write.
#[derive(Debug, Default, PartialEq)]
pub struct Files {
    pub store: Store,
    pub share: Option<PathBuf>,
    pub picture: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Content {
    Share,
    Picture(Medium),
}

impl Files {
    fn create(&self) -> Result<Outputs<Content>> {
        let mut outputs = Outputs::new(self.store);
        outputs.raster("share", self.share.as_deref(), Content::Share)?;
        outputs.picture(self.picture.as_deref(), Content::Picture)?;
        Ok(outputs)
    }
}

/// What the counting leaves for the files and the drawing.
struct Findings {
    /// Made only if a file or the drawing shows them.
    shares: Option<Raster>,
    headline: String,
    report: Option<Report>,
}

/// Runs the job. A batch has no report: each of its answers goes to `print`, in order.
pub fn run(
    options: Options,
    print: impl FnMut(&Answer) -> io::Result<()> + Send,
) -> Result<Outcome<Option<Report>>> {
    let mut terminal = options.terminal;
    if options.batch.is_some() {
        options.trip.refuse_ends(&Given(option("queries"), true))?;
        // A batch is drawn only when that is asked for.
        terminal.is_interactive = false;
    }
    let mut outputs = options.files.create()?;
    let mut map = Map::read(options.map)?;
    let trip = map.place(&options.trip)?;
    let trips = match &options.batch {
        Some(batch) => Some(map.read_batch(batch, &trip)?),
        None => None,
    };
    outputs.refuse_replacing(&map.inputs)?;

    let is_drawn = terminal.shows(map.grid.shape());
    let wants_shares = is_drawn || !outputs.is_empty();
    let findings = match trips {
        None => single(&map, &trip, &options.questions, wants_shares)?,
        Some(trips) => {
            let lines = Lines::new(print, !outputs.is_empty());
            batch(&map, trips, &options.questions, wants_shares, lines)?
        }
    };

    let mut drawing = None;
    if let Some(shares) = &findings.shares {
        let title = map.inputs.title(&findings.headline);
        let picture = || Picture::shares(&map.grid, shares).map(|picture| picture.titled(&title));
        for (content, output) in outputs.iter_mut() {
            match content {
                Content::Share => output.write(shares)?,
                Content::Picture(medium) => output.write_bytes(&medium.render(&picture()?)?)?,
            }
        }
        if is_drawn {
            drawing = Some(terminal.text(&picture()?));
        }
    }
    Ok(Outcome {
        kept: outputs.finish(&map.inputs)?,
        report: findings.report,
        drawing,
    })
}

fn single(
    map: &Map,
    trip: &PlacedTrip,
    questions: &Questions,
    wants_shares: bool,
) -> Result<Findings> {
    let routes = routes(map, trip, questions.cheapest)?;
    // The shares come first, as the coverage then costs nothing.
    let shares = wants_shares.then(|| routes.share()).transpose()?;
    let answer = questions.answer(&routes)?;
    Ok(Findings {
        shares,
        headline: answer.title(),
        report: Some(Report {
            answer,
            rules: routes.describe_rules(),
        }),
    })
}

fn batch(
    map: &Map,
    trips: Trips,
    questions: &Questions,
    wants_shares: bool,
    mut lines: Lines<impl FnMut(&Answer) -> io::Result<()> + Send>,
) -> Result<Findings> {
    let mut ids = trips.ids;
    let weighted: Vec<_> = trips.queries.into_iter().zip(trips.weights).collect();
    let mut send = |index: usize, mut answer: Answer| {
        answer.id = ids[index].take();
        lines.send(&answer)
    };
    let counter = counter(map, questions.cheapest)?;
    let shares = if questions.need_only_a_summary() {
        let consume = |index, summary| send(index, questions.answer_from(summary));
        counter.summarise(&weighted, wants_shares, questions.modulus, consume)?
    } else {
        let answer = |routes: &Routes| questions.answer(routes);
        counter.for_each(&weighted, wants_shares, answer, send)?
    };
    Ok(Findings {
        shares,
        headline: format!("footfall of {}", counted(weighted.len(), "trip")),
        report: None,
    })
}
