//! What `count` is asked, and what it answers.

use crate::count::{Routes, Summary};
use crate::error::Result;
use crate::jobs::DEFAULT_SEED;
use crate::jobs::json::{Cells, Number};
use crate::jobs::words::rounded;
use serde::Serialize;

/// What to find out about each trip.
#[derive(Debug)]
pub struct Questions {
    /// Count only the cheapest routes.
    pub cheapest: bool,
    pub modulus: Option<u64>,
    /// Also count the cells that some route visits.
    pub coverage: bool,
    /// Also draw so many routes at random.
    pub sample: Option<usize>,
    pub seed: Option<u64>,
}

/// The report on a single trip.
#[derive(Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub answer: Answer,
    /// The rules in force, in words.
    #[serde(skip)]
    pub rules: String,
}

/// A trip's count. A batch has one for each trip.
#[derive(Debug, Serialize)]
pub struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// In decimal digits, as most readers of JSON would round a large number.
    pub count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modulus: Option<String>,
    /// Present when the cheapest routes are counted, and then null if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Option<Number>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells_on_routes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<Vec<Cells>>,
}

impl Questions {
    /// Whether a trip's [`Summary`] answers them all.
    pub(super) fn need_only_a_summary(&self) -> bool {
        !self.coverage && self.sample.is_none()
    }

    pub(super) fn answer_from(&self, summary: Summary) -> Answer {
        Answer {
            id: None,
            count: summary.count.to_string(),
            modulus: self.modulus.map(|modulus| modulus.to_string()),
            cost: self.cheapest.then(|| summary.cost.map(Number)),
            cells_on_routes: None,
            samples: None,
        }
    }

    pub(super) fn answer(&self, routes: &Routes) -> Result<Answer> {
        let mut answer = self.answer_from(routes.summary(self.modulus)?);
        if self.coverage {
            answer.cells_on_routes = Some(routes.cells_on_routes()?);
        }
        if let Some(size) = self.sample {
            let samples = routes.sample(size, self.seed.unwrap_or(DEFAULT_SEED))?;
            answer.samples = Some(Cells::list(samples));
        }
        Ok(answer)
    }
}

impl Answer {
    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let mut headline = self.count.clone();
        if self.cost.is_some() {
            headline += " cheapest";
        }
        headline += if self.count == "1" {
            " route"
        } else {
            " routes"
        };
        if let Some(modulus) = &self.modulus {
            headline += &format!(" modulo {modulus}");
        }
        if let Some(Some(Number(cost))) = self.cost {
            headline += &format!(", at cost {}", rounded(cost));
        }
        headline
    }

    /// The headline, if it is short enough to stand above a picture.
    pub(super) fn title(&self) -> String {
        const MOST_DIGITS: usize = 40;
        if self.count.len() > MOST_DIGITS {
            format!("a count of {} digits", self.count.len())
        } else {
            self.headline()
        }
    }
}
