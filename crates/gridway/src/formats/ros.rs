//! ROS occupancy maps: a YAML file that names an image, and says where it lies and which greys are
//! free.

use super::companions::Companions;
use super::image;
use super::text::lines;
use crate::control::note;
use crate::error::{Result, bail, invalid, quoted};
use crate::geo::Georef;
use crate::grid::{Meaning, Raster, kind};
use yaml_rust2::{Yaml, YamlLoader};

/// The grey in which ROS saves a cell that the robot has not seen.
const UNKNOWN_GREY: f64 = 205.0;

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

pub(super) fn read(text: &str, companions: &mut dyn Companions) -> Result<Raster> {
    let map = Map::parse(text)?;
    let image = read_image(&map.image, companions);
    let image = image.map_err(|error| error.at(format!("its image {}", map.image)))?;
    let white = match image.header.meaning {
        Meaning::Brightness { white } => white,
        _ => 255.0,
    };

    let shape = image.shape();
    let mut kinds = Vec::with_capacity(shape.cells());
    let mut has_unknown = false;
    for greys in image.values.batches() {
        has_unknown |= greys.contains(&UNKNOWN_GREY);
        kinds.extend(greys.into_iter().map(|grey| map.kind_of(grey, white)));
    }
    let is_usual_image = white == 255.0 && !map.negate;
    if has_unknown && is_usual_image && map.kind_of(UNKNOWN_GREY, white) == kind::OPEN {
        note(format!(
            "grey 205 usually means unknown, but free_thresh {} makes it open; \
             0.196 would close it",
            map.free_thresh
        ));
    }

    let mut raster = Raster::of(shape, kinds.into()).with_georef(map.georef(shape.rows)?);
    raster.header.origin.format = "ROS map";
    Ok(raster)
}

fn read_image(name: &str, companions: &mut dyn Companions) -> Result<Raster> {
    let bytes = companions.named(name)?;
    if image::is_png(&bytes) {
        image::read_png(&bytes)
    } else if image::is_pgm(&bytes) {
        image::read_pgm(&bytes)
    } else {
        bail!("it is neither PGM nor PNG")
    }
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
    /// Whether white, not black, is occupied.
    negate: bool,
    /// Whether a pixel is its occupancy in percent.
    is_raw: bool,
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
        let negate = !yaml["negate"].is_badvalue() && field("negate")? != 0.0;
        let mode = yaml["mode"].as_str().map(str::to_ascii_lowercase);
        let is_raw = match mode.as_deref() {
            None | Some("trinary" | "scale") => false,
            Some("raw") => true,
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
            negate,
            is_raw,
        })
    }

    fn kind_of(&self, grey: f64, white: f64) -> u8 {
        let occupancy = if self.is_raw {
            grey / 100.0
        } else if self.negate {
            grey / white
        } else {
            (white - grey) / white
        };
        if occupancy <= self.free_thresh {
            kind::OPEN
        } else {
            kind::WALL
        }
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

fn number(yaml: &Yaml) -> Option<f64> {
    let value = match *yaml {
        Yaml::Integer(whole) => whole as f64,
        Yaml::Boolean(truth) => f64::from(truth),
        _ => yaml.as_f64()?,
    };
    value.is_finite().then_some(value)
}

fn parse_origin(yaml: &Yaml) -> Option<[f64; 3]> {
    match yaml.as_vec()?.as_slice() {
        [x, y] => Some([number(x)?, number(y)?, 0.0]),
        [x, y, yaw] => Some([number(x)?, number(y)?, number(yaw)?]),
        _ => None,
    }
}
