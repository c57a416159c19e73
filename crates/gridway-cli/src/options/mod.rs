//! Groups of options that several commands share.

mod drawing;
mod travel;

pub use drawing::Drawing;
pub use travel::Travel;

use gridway::formats::{Format, Reader};
use gridway::{Coordinates, Georef, Pos, Shape};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[command(next_help_heading = "Input and output")]
pub struct Common {
    /// The file's format, in place of what its content suggests: text, csv, json, movingai, asc, ros, npy, png, pgm
    /// or geotiff
    #[arg(long)]
    format: Option<Format>,
    /// The value that means no data, in place of the file's own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    nodata: Option<f64>,
    /// Whether a text grid's first line is its size or column numbers, where it could as well be a row
    #[arg(long, value_parser = ["yes", "no"], value_name = "yes|no", hide_possible_values = true)]
    header: Option<String>,
    /// Positions are X,Y: map coordinates if the file is georeferenced, else column and row
    #[arg(long)]
    xy: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Common {
    pub fn reader(&self) -> Reader {
        Reader::new()
            .format(self.format)
            .nodata(self.nodata)
            .header(self.header.as_ref().map(|header| header == "yes"))
    }

    pub fn positions(
        &self,
        given: &[Coordinates],
        shape: Shape,
        georef: Option<&Georef>,
    ) -> gridway::Result<Vec<Pos>> {
        given
            .iter()
            .map(|given| {
                if self.xy {
                    given.as_xy(shape, georef)
                } else {
                    given.as_row_col()
                }
            })
            .collect()
    }
}
