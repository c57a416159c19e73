//! `gridway count`.

use crate::console::{Console, counted, path, rounded};
use crate::failure::Outcome;
use crate::files::Files;
use crate::json::{self, Number};
use crate::options::{Common, Drawing, Travel};
use gridway::formats::Pair;
use gridway::render::Picture;
use gridway::{Footfall, Grid, Pos, Raster, Routes};
use serde_json::{Value, json};
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway count town.txt
  gridway count grid.json --mod 1000000007
  gridway count town.txt --cheapest --turn 2 --coverage --sample 3
  gridway count town.txt --cheapest --queries trips.csv --share footfall.csv --picture footfall.png";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: Travel,
    /// Count modulo M, from 1 to 2^63 - 1
    #[arg(
        long = "mod",
        value_name = "M",
        allow_negative_numbers = true,
        help_heading = "Results"
    )]
    modulus: Option<u64>,
    /// Count only the cheapest routes; moves may then lead back
    #[arg(long, help_heading = "Results")]
    cheapest: bool,
    /// Also count the cells that some route visits
    #[arg(long, help_heading = "Results")]
    coverage: bool,
    /// Write each cell's visits per route, as .tif, .asc, .npy or .csv; with --queries, their weighted sum
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    share: Option<PathBuf>,
    /// Also give N routes, each equally likely
    #[arg(long, value_name = "N", help_heading = "Results")]
    sample: Option<usize>,
    /// The seed of --sample
    #[arg(long, value_name = "S", default_value_t = 0, help_heading = "Results")]
    seed: u64,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

struct Answer {
    count: String,
    cost: Option<f64>,
    coverage: Option<usize>,
    samples: Option<Vec<Vec<Pos>>>,
}

impl Args {
    pub fn run(&self, console: &Console) -> Outcome {
        let mut files = self.travel.files()?;
        files.raster("--share", &self.share)?;
        self.drawing.prepare(&mut files)?;
        let grid = self.travel.grid(&self.common, &files)?;
        if let Some(pairs) = self.travel.pairs(&grid)? {
            return self.batch(&grid, &pairs, files, console);
        }
        let (rules, query) = (self.travel.rules(), self.travel.query(&grid, &self.common)?);
        let routes = if self.cheapest {
            Routes::cheapest(&grid, &rules, &query)
        } else {
            Routes::new(&grid, &rules, &query)
        }?;
        let drawn = self.drawing.is_wanted(grid.shape(), &self.common);
        let shares = (drawn || self.share.is_some())
            .then(|| routes.share())
            .transpose()?;
        let answer = self.answer(&routes)?;
        let title = if answer.count.len() > 40 {
            format!("a count of {} digits", answer.count.len())
        } else {
            self.headline(&answer)
        };
        self.deliver(
            &grid,
            shares.as_ref(),
            drawn.then_some(title),
            files,
            console,
        )?;
        if self.common.json {
            return Ok(console.print_json(&self.json(&answer, None))?);
        }
        console.print(self.headline(&answer))?;
        answer
            .coverage
            .iter()
            .try_for_each(|&cells| console.print(counted(cells as u64, "cell") + " on routes"))?;
        answer
            .samples
            .iter()
            .flatten()
            .try_for_each(|sample| console.print(format!("sample: {}", path(sample))))?;
        Ok(console.print(format!("rules: {}", routes.describe_rules()))?)
    }

    fn batch(&self, grid: &Grid, pairs: &[Pair], files: Files, console: &Console) -> Outcome {
        let (rules, drawn) = (self.travel.rules(), self.drawing.asked_by().is_some());
        let footfall = if self.cheapest {
            Footfall::cheapest(grid, &rules)
        } else {
            Footfall::new(grid, &rules)
        }?;
        let trips: Vec<_> = pairs
            .iter()
            .map(|pair| (self.travel.query_for(pair), pair.weight))
            .collect();
        let print = |index: usize, answer| {
            Ok(console.print_json(&self.json(&answer, pairs[index].id.as_deref()))?)
        };
        let shares = footfall.for_each(
            &trips,
            drawn || self.share.is_some(),
            |routes| self.answer(routes),
            print,
        )?;
        let title = format!("footfall of {}", counted(pairs.len() as u64, "trip"));
        self.deliver(
            grid,
            shares.as_ref(),
            drawn.then_some(title),
            files,
            console,
        )
    }

    /// Writes the files, with a drawing if it has a `title`.
    fn deliver(
        &self,
        grid: &Grid,
        shares: Option<&Raster>,
        title: Option<String>,
        mut files: Files,
        console: &Console,
    ) -> Outcome {
        files
            .get("--share")
            .zip(shares)
            .map(|(output, shares)| output.write(shares))
            .transpose()?;
        let picture = |(shares, title): (_, String)| {
            Picture::shares(grid, shares)
                .map(|picture| picture.titled(&Drawing::title(&self.travel.file, &title)))
        };
        self.drawing.finish(
            shares.zip(title).map(picture).transpose()?,
            files,
            &self.common,
            console,
        )
    }

    fn answer(&self, routes: &Routes) -> gridway::Result<Answer> {
        Ok(Answer {
            count: match self.modulus {
                Some(modulus) => routes.count_mod(modulus)?.to_string(),
                None => routes.count()?.to_string(),
            },
            cost: routes.cost(),
            coverage: self
                .coverage
                .then(|| routes.cells_on_routes())
                .transpose()?,
            samples: self
                .sample
                .map(|count| routes.sample(count, self.seed))
                .transpose()?,
        })
    }

    fn headline(&self, Answer { count, cost, .. }: &Answer) -> String {
        let (kind, plural) = (
            if self.cheapest { "cheapest " } else { "" },
            if count == "1" { "" } else { "s" },
        );
        let modulo = self
            .modulus
            .map(|modulus| format!(" modulo {modulus}"))
            .unwrap_or_default();
        let cost = cost
            .map(|cost| format!(", at cost {}", rounded(cost)))
            .unwrap_or_default();
        format!("{count} {kind}route{plural}{modulo}{cost}")
    }

    fn json(&self, answer: &Answer, id: Option<&str>) -> Value {
        let fields = [
            ("id", id.map(Value::from)),
            ("count", Some(json!(answer.count))),
            (
                "modulus",
                self.modulus.map(|modulus| modulus.to_string().into()),
            ),
            (
                "cost",
                self.cheapest.then(|| json!(answer.cost.map(Number))),
            ),
            ("cells_on_routes", answer.coverage.map(Value::from)),
            ("samples", answer.samples.as_deref().map(json::paths)),
        ];
        json::object(fields)
    }
}
