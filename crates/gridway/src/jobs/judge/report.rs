//! What `judge` answers.

use crate::error::Result;
use crate::jobs::json::{self, Cells};
use crate::judge::{self, Board, Explanation, Failure, Kind, Problem, Run};
use crate::space::{Heading, Pos};
use serde::{Serialize, Serializer};
use std::time::Duration;

/// Past this many cells, an input is better generated than read on a screen.
pub const MOST_CELLS_SHOWN: usize = 1000;

/// The report of whichever task was asked for.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Report {
    Answered(Answered),
    Generated(Generated),
    Checked(Checked),
    NotCompiled(NotCompiled),
}

/// The answer for an input.
#[derive(Debug, Serialize)]
pub struct Answered {
    pub answer: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Working>,
}

/// A valid input, with its answer.
#[derive(Debug, Serialize)]
pub struct Generated {
    #[serde(serialize_with = "json::as_text")]
    pub input: Board,
    pub answer: u64,
}

/// How a program fared.
#[derive(Debug, Serialize)]
pub struct Checked {
    pub verdict: &'static str,
    /// The inputs that it answered rightly.
    pub passed: usize,
    #[serde(flatten)]
    pub failure: Option<Failed>,
}

/// A solution that its compiler refused. Its keys mean what they do for a [`Checked`] one.
#[derive(Debug, Serialize)]
pub struct NotCompiled {
    verdict: &'static str,
    passed: usize,
    /// What the compiler said.
    pub output: String,
}

impl NotCompiled {
    pub(super) fn new(output: String) -> Self {
        Self {
            verdict: "compile error",
            passed: 0,
            output,
        }
    }
}

/// The input on which a program fails, as in [`Failure`].
#[derive(Debug, Serialize)]
pub struct Failed {
    #[serde(serialize_with = "json::as_text")]
    pub input: Board,
    pub expected: u64,
    /// What it printed, or how it crashed.
    pub output: Option<String>,
    /// For a wrong answer to a small input.
    pub explanation: Option<Working>,
    /// `None` for a published sample.
    pub origin: Option<Origin>,
    #[serde(skip)]
    pub run: Run,
    #[serde(skip)]
    pub shrunk: bool,
    #[serde(skip)]
    pub time_limit: Duration,
}

/// What generates a failing input, as it was before shrinking.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Origin {
    #[serde(serialize_with = "json::as_text")]
    pub kind: Kind,
    pub seed: u64,
}

impl Checked {
    pub(super) fn new(
        problem: Problem,
        report: judge::Report,
        time_limit: Duration,
    ) -> Result<Self> {
        let verdict = match report.failure.as_ref().map(|failure| &failure.run) {
            None => "passed",
            Some(Run::Printed(_)) => "wrong answer",
            Some(Run::Crashed(_)) => "crash",
            Some(Run::TimedOut) => "time-out",
            Some(Run::Flooded) => "too much output",
        };
        let failure = match report.failure {
            Some(failure) => Some(Failed::new(problem, failure, time_limit)?),
            None => None,
        };
        Ok(Self {
            verdict,
            passed: report.passed,
            failure,
        })
    }
}

impl Failed {
    fn new(problem: Problem, failure: Failure, time_limit: Duration) -> Result<Self> {
        let output = match &failure.run {
            Run::Printed(output) => Some(output.trim().to_owned()),
            Run::Crashed(description) => Some(description.clone()),
            Run::TimedOut | Run::Flooded => None,
        };
        let is_wrong_answer = matches!(failure.run, Run::Printed(_));
        let mut explanation = None;
        if is_wrong_answer && failure.input.shape().cells() <= MOST_CELLS_SHOWN {
            explanation = Some(Working(problem.explain(&failure.input.raster())?));
        }
        Ok(Self {
            input: failure.input,
            expected: failure.expected,
            output,
            explanation,
            run: failure.run,
            origin: failure.origin.map(|(kind, seed)| Origin { kind, seed }),
            shrunk: failure.shrunk,
            time_limit,
        })
    }
}

/// An [`Explanation`] that is written as its tables.
#[derive(Debug)]
pub struct Working(pub Explanation);

/// One list for each row.
type Table = Vec<Vec<Option<u64>>>;

#[derive(Serialize)]
#[serde(untagged)]
enum Tables<'a> {
    Counts {
        from_left: &'a Table,
        from_above: &'a Table,
    },
    Costs {
        #[serde(serialize_with = "by_heading")]
        arriving: &'a [(Heading, Table)],
        waypoints: Cells,
        dearer_arrivals: Vec<DearerArrival>,
    },
    Fates {
        ends: Vec<Vec<String>>,
        loop_cells: Vec<Cells>,
    },
}

/// A cell of the route at which the cheapest arrival is not the one to go on from.
#[derive(Serialize)]
struct DearerArrival {
    #[serde(serialize_with = "json::as_pair")]
    cell: Pos,
    #[serde(serialize_with = "json::as_text")]
    heading: Heading,
    cost: u64,
    #[serde(serialize_with = "json::as_text")]
    cheapest_heading: Heading,
    cheapest_cost: u64,
}

fn dearer_arrivals(explanation: &Explanation) -> Vec<DearerArrival> {
    let mut arrivals = Vec::new();
    for winner in explanation.dearer_arrivals() {
        arrivals.push(DearerArrival {
            cell: winner.cell,
            heading: winner.heading,
            cost: winner.cost,
            cheapest_heading: winner.cheapest_heading,
            cheapest_cost: winner.cheapest_cost,
        });
    }
    arrivals
}

fn by_heading<S: Serializer>(
    tables: &[(Heading, Table)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let named = tables
        .iter()
        .map(|(heading, table)| (heading.to_string(), table));
    serializer.collect_map(named)
}

impl Serialize for Working {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables = match &self.0 {
            Explanation::Counts {
                from_left,
                from_above,
            } => Tables::Counts {
                from_left,
                from_above,
            },
            Explanation::Costs { arriving, route } => Tables::Costs {
                arriving,
                waypoints: Cells(route.waypoints().to_vec()),
                dearer_arrivals: dearer_arrivals(&self.0),
            },
            Explanation::Fates { ends, loops } => Tables::Fates {
                ends: ends
                    .iter()
                    .map(|row| row.iter().map(ToString::to_string).collect())
                    .collect(),
                loop_cells: Cells::list(loops.clone()),
            },
        };
        tables.serialize(serializer)
    }
}
