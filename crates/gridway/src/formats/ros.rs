//! ROS occupancy maps: a YAML file that names an image, and says where it lies and which greys are
//! free.

use super::companions::Companions;
use super::image;
use super::text::{self, lines};
use crate::control::{note, option_set};
use crate::error::{Result, bail, invalid, quoted};
use crate::geo::Georef;
use crate::grid::{Meaning, Raster, kind};
use yaml_rust2::{Yaml, YamlLoader};

/// The grey in which ROS saves a cell that the robot has not seen.
const UNKNOWN_GREY: u16 = 205;

/// The threshold that ROS saves, for a file that leaves it out.
const USUAL_OCCUPIED_THRESH: f64 = 0.65;

pub(super) fn is_map(text: &str) -> bool {
    const LONGEST: usize = 1 << 16;
    let has_key = |key: &str| {
        let mut first_lines = lines(text).take(100);
        first_lines.any(|line| {
            line.text
                .trim_start_matches([' ', '"', '{'])
                .starts_with(key)
        })
    };
    text.len() < LONGEST && has_key("image") && (has_key("resolution") || has_key("origin"))
}

/// Reads the map as 0 for open cells and 1 for the others. Pixels of the grey `nodata` are unknown.
pub(super) fn read(
    text: &str,
    nodata: Option<f64>,
    companions: &mut dyn Companions,
) -> Result<Raster> {
    let map = Map::parse(text)?;
    let bytes = companions.named(&map.image);
    let image = bytes.and_then(|bytes| image::decode(&bytes));
    let image = image.map_err(|error| error.at(format!("its image {}", map.image)))?;

    let cells = image.shape.cells();
    let mut kinds = Vec::with_capacity(cells);
    let mut unknown = Vec::with_capacity(cells);
    let mut opens_unknown_grey = false;
    for (index, &grey) in image.greys.iter().enumerate() {
        let mut state = map.state_of(grey.into(), image.white.into());
        let is_nodata = nodata == Some(grey.into()) && state != State::Occupied;
        if is_nodata || image.is_transparent(index) {
            state = State::Unknown;
        }
        let is_open = state == State::Open;
        opens_unknown_grey |= is_open && grey == UNKNOWN_GREY;
        kinds.push(if is_open { kind::OPEN } else { kind::WALL });
        unknown.push(state == State::Unknown);
    }
    if opens_unknown_grey && image.white == 255 && !map.negate {
        map.note_open_unknown_grey();
    }

    let georef = map.georef(image.shape.rows)?;
    let mut raster = Raster::of(image.shape, kinds.into()).with_georef(georef);
    raster.unknown = unknown;
    raster.header.meaning = Meaning::Occupancy;
    raster.header.origin.format = "ROS map";
    Ok(raster)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Occupied,
    Unknown,
}

/// How a pixel gives a cell's occupancy.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Between the two thresholds, a cell is unknown.
    Trinary,
    /// Between the two thresholds, a cell is graded, and can be entered.
    Scale,
    /// A pixel is its occupancy in percent, and unknown above 100.
    Raw,
}

/// What the YAML file says.
struct Map {
    image: String,
    /// A cell's side in metres.
    resolution: f64,
    /// The x and y of the bottom-left corner, and the angle by which the map is turned about it.
    origin: [f64; 3],
    /// The highest occupancy of a free cell.
    free_thresh: f64,
    /// Above this occupancy, a cell is occupied.
    occupied_thresh: f64,
    /// Whether white, not black, is occupied.
    negate: bool,
    mode: Mode,
}

impl Map {
    fn parse(text: &str) -> Result<Self> {
        check_simple(text)?;
        let documents = YamlLoader::load_from_str(text)
            .map_err(|error| invalid!("the YAML is damaged: {error}"))?;
        let yaml = documents.first().unwrap_or(&Yaml::Null);
        let field = |key: &str| {
            number(&yaml[key]).ok_or_else(|| invalid!("a ROS map needs a number for `{key}`"))
        };

        let Some(origin) = parse_origin(&yaml["origin"]) else {
            bail!("a ROS map needs `origin: [x, y, yaw]`");
        };
        let resolution = field("resolution")?;
        let free_thresh = field("free_thresh")?;
        if resolution <= 0.0 || !(0.0..=1.0).contains(&free_thresh) {
            bail!("`resolution` must be above 0, and `free_thresh` from 0 to 1");
        }
        let occupied_thresh = if yaml["occupied_thresh"].is_badvalue() {
            USUAL_OCCUPIED_THRESH.max(free_thresh)
        } else {
            field("occupied_thresh")?
        };
        let negate = !yaml["negate"].is_badvalue() && field("negate")? != 0.0;
        let mode = yaml["mode"].as_str().map(str::to_ascii_lowercase);
        let mode = match mode.as_deref() {
            None | Some("trinary") => Mode::Trinary,
            Some("scale") => Mode::Scale,
            Some("raw") => Mode::Raw,
            Some(other) => bail!("{} is not a mode: use trinary, scale or raw", quoted(other)),
        };
        let Some(image) = yaml["image"].as_str() else {
            bail!("a ROS map needs an `image`");
        };
        Ok(Self {
            image: image.to_owned(),
            resolution,
            origin,
            free_thresh,
            occupied_thresh,
            negate,
            mode,
        })
    }

    fn state_of(&self, grey: f64, white: f64) -> State {
        let occupancy = if self.mode == Mode::Raw {
            grey / 100.0
        } else if self.negate {
            grey / white
        } else {
            (white - grey) / white
        };
        if occupancy > 1.0 {
            State::Unknown
        } else if occupancy > self.occupied_thresh || occupancy == 1.0 {
            State::Occupied
        } else if occupancy > self.free_thresh && self.mode == Mode::Trinary {
            State::Unknown
        } else {
            State::Open
        }
    }

    fn note_open_unknown_grey(&self) {
        let cause = match self.mode {
            Mode::Trinary => format!("free_thresh {}", self.free_thresh),
            Mode::Scale | Mode::Raw => "the map's mode".to_owned(),
        };
        note(format!(
            "grey {UNKNOWN_GREY} usually means unknown, but {cause} makes it open; \
             {} would close it",
            option_set("nodata", UNKNOWN_GREY)
        ));
    }

    /// A transform starts from the top-left corner, which lies so many rows above the origin.
    fn georef(&self, rows: usize) -> Result<Georef> {
        let [x, y, yaw] = self.origin;
        let (sin, cos) = yaw.sin_cos();
        let side = self.resolution;
        let height = side * rows as f64;
        let left = x - height * sin;
        let top = y + height * cos;
        Georef::metres([left, side * cos, side * sin, top, side * sin, -side * cos])
    }
}

/// Aliases can multiply a small file without bound, and deep nesting can exhaust the stack.
fn check_simple(text: &str) -> Result<()> {
    const MOST_MARKS: usize = 100;
    const MOST_ALIASES: usize = 8;
    let mut marks = 0;
    let mut aliases = 0;
    for line in lines(text) {
        if line.text.starts_with('#') {
            continue;
        }
        let before_comment = line.text.split(" #").next().unwrap_or_default();
        marks += before_comment
            .matches(['*', '[', '{', '-', '?', ':'])
            .count();
        aliases += before_comment.matches('*').count();
    }
    if marks > MOST_MARKS || aliases > MOST_ALIASES {
        bail!("this YAML is far more complex than a ROS map's");
    }
    Ok(())
}

/// ROS takes a number in quotes as it takes a bare one.
fn any_number(yaml: &Yaml) -> Option<f64> {
    match yaml {
        Yaml::Integer(whole) => Some(*whole as f64),
        Yaml::Boolean(truth) => Some(f64::from(*truth)),
        Yaml::String(quoted) => text::number(quoted.trim()),
        _ => yaml.as_f64(),
    }
}

fn number(yaml: &Yaml) -> Option<f64> {
    any_number(yaml).filter(|value| value.is_finite())
}

/// Some mappers leave the rotation unset, which is saved as a yaw of `-nan`.
fn parse_yaw(yaml: &Yaml) -> Option<f64> {
    if any_number(yaml)?.is_nan() {
        note("the origin's yaw is not a number, so it is taken as 0");
        return Some(0.0);
    }
    number(yaml)
}

fn parse_origin(yaml: &Yaml) -> Option<[f64; 3]> {
    match yaml.as_vec()?.as_slice() {
        [x, y] => Some([number(x)?, number(y)?, 0.0]),
        [x, y, yaw] => Some([number(x)?, number(y)?, parse_yaw(yaw)?]),
        _ => None,
    }
}
