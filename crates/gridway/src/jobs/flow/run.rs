//! One run of `flow`, from its options to its files.

use super::files::{self, Files, needs_whole_raster};
use super::layers::LayerOptions;
use super::prepared::{ArrowOptions, Opened};
use super::report::Report;
use super::view::View;
use crate::control::{option, switch};
use crate::error::Result;
use crate::jobs::drawing::{Medium, Outcome, Terminal};
use crate::jobs::guards::Given;
use crate::jobs::json::Cells;

/// Everything that `flow` takes.
#[derive(Debug)]
pub struct Options {
    pub arrows: ArrowOptions,
    pub layers: LayerOptions,
    pub list_loops: bool,
    pub files: Files,
    pub view: Option<View>,
    pub terminal: Terminal,
}

impl Options {
    /// Fails if an option lacks its partner, and so would have no effect.
    fn check(&self) -> Result<()> {
        let Self { files, layers, .. } = self;

        let accumulation = Given(option("accumulation"), files.accumulation.is_some());
        Given(switch("exclude-self"), layers.exclude_self).needs(&accumulation)?;
        Given(option("weights"), layers.weights.is_some()).needs(&accumulation)?;

        files.check_with(layers)?;
        if layers.points.snap.is_some() {
            layers.points.require_for(option("snap"))?;
        }

        if layers.points.skip_bad {
            layers.points.require_for(switch("skip-bad"))?;
        }
        self.arrows.check()?;

        let dem = Given(switch("dem"), self.arrows.dem);
        let directions = Given(option("directions"), files.directions.is_some());
        directions.needs(&dem)?;
        Given(option("filled"), files.filled.is_some()).needs(&dem)?;
        let hand = Given(option("hand"), files.hand.is_some());
        let heights = format!("{} or {}", switch("dem"), option("elevation"));
        hand.needs(&Given(
            heights,
            self.arrows.dem || layers.elevation.is_some(),
        ))?;
        let is_drawn = files.picture.is_some() || self.terminal.draw;
        Given(option("elevation"), layers.elevation.is_some() && !is_drawn).needs(&hand)?;

        let has_streams = files.streams.is_some() || files.subbasins.is_some() || hand.1;
        let users = format!(
            "{}, {} or {}",
            option("streams"),
            option("subbasins"),
            hand.0
        );
        let streams = Given(users, has_streams || is_drawn);
        Given(option("min-cells"), layers.min_cells.is_some()).needs(&streams)?;
        Given(option("min-area"), layers.min_area.is_some()).needs(&streams)?;

        let recode = Given(option("recode"), files.recode.is_some());
        let to_encoding = Given(option("to-encoding"), layers.to_encoding.is_some());
        recode.needs(&to_encoding)?;
        let coded = format!("{} or {}", recode.0, directions.0);
        to_encoding.needs(&Given(coded, recode.1 || directions.1))
    }
}

/// Runs the job.
pub fn run(options: Options) -> Result<Outcome<Report>> {
    options.check()?;
    let outputs = options.files.create()?;
    let has_points = options.layers.points.are_given();
    let mut opened = Opened::new(options.arrows)?;
    let mut layers = opened.read_layers(options.layers, &options.files)?;
    outputs.refuse_replacing(&opened.inputs)?;
    if opened.is_tiled() {
        options.files.refuse_untiled(&outputs)?;
        if options.list_loops {
            needs_whole_raster(switch("list-loops"))?;
        }
        if options.terminal.draw {
            needs_whole_raster(switch("draw"))?;
        }
    }

    let prepared = opened.solve()?;
    let flow = &prepared.flow;
    let mut report = Report {
        summary: prepared.summary(),
        traces: None,
        skipped: None,
        loop_cells: None,
    };
    let mut survey = None;
    if has_points {
        layers.points.snap(flow)?;
        report.traces = Some(survey.insert(layers.survey(flow)?).traces(layers.metric)?);
        report.skipped = layers.points.skipped();
    }
    if options.list_loops {
        report.loop_cells = Some(Cells::list(flow.loops()?));
    }

    let subject = prepared.subject(Some(&layers));
    let view = options
        .view
        .unwrap_or(subject.default_view(options.files.view()));
    let mut drawing = None;
    if !prepared.is_tiled() && options.terminal.shows(flow.shape()) {
        let picture = subject.picture(view, Medium::Text)?;
        drawing = Some(options.terminal.text(&picture));
    }
    let kept = files::write(
        outputs,
        flow,
        prepared.dem.as_ref(),
        &layers,
        survey,
        view,
        &prepared.inputs,
    )?;
    Ok(Outcome {
        report,
        drawing,
        kept,
    })
}
