//! The flags that every job takes.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::formats::Format;
use gridway::jobs::Reading;

#[derive(clap::Args)]
#[command(next_help_heading = "Input and output")]
pub struct Common {
    /// The file's format, in place of what its content suggests: text, csv, json, movingai, asc,
    /// ros, npy, png, pgm, bmp, geotiff or vrt
    #[arg(long)]
    format: Option<Format>,
    /// The value that means no data, in place of the file's own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    nodata: Option<f64>,
    /// Whether a text grid's first line is its size or column numbers, where it could as well be a
    /// row
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true)]
    header: Option<bool>,
    /// Positions are X,Y: map coordinates if the file is georeferenced, else column and row
    #[arg(long)]
    pub xy: bool,
    /// Positions are LON,LAT on WGS 84, whatever the file's coordinate system
    #[arg(long, conflicts_with = "xy")]
    pub lonlat: bool,
    /// Write GeoJSON in longitude and latitude on WGS 84, as web maps need it
    #[arg(long)]
    pub wgs84: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
}

fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes")
}

impl Common {
    pub fn reading(&self) -> Reading {
        Reading {
            format: self.format,
            nodata: self.nodata,
            header: self.header,
        }
    }
}
