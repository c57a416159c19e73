//! ROS occupancy maps: a YAML file that names an image.

use super::image;
use super::text::lines;
use crate::control::note;
use crate::error::{Error, Result, bail, invalid, quoted};
use crate::geo::Georef;
use crate::grid::{Meaning, Raster, kind};
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

pub(super) fn is_map(text: &str) -> bool {
    let has = |key| {
        lines(text).take(100).any(|line| {
            line.text
                .trim_start_matches([' ', '"', '{'])
                .starts_with(key)
        })
    };
    text.len() < 1 << 16 && has("image") && (has("resolution") || has("origin"))
}

fn number(value: &Yaml) -> Option<f64> {
    let whole = value
        .as_i64()
        .or(value.as_bool().map(i64::from))
        .map(|whole| whole as f64);
    whole.or(value.as_f64()).filter(|number| number.is_finite())
}

/// `folder` is where the YAML file lies.
pub(super) fn read(text: &str, folder: &Path) -> Result<Raster> {
    // Aliases can multiply a small file without bound, and deep nesting can exhaust the stack.
    let syntax = || {
        lines(text)
            .flat_map(|line| line.text.split(" #").next())
            .filter(|line| !line.starts_with('#'))
    };
    if syntax()
        .map(|line| line.matches(['*', '[', '{', '-', '?', ':']).count())
        .sum::<usize>()
        > 100
        || syntax()
            .map(|line| line.matches('*').count())
            .sum::<usize>()
            > 8
    {
        bail!("this YAML is far more complex than a ROS map's");
    }
    let documents = YamlLoader::load_from_str(text)
        .map_err(|error| invalid!("the YAML is damaged: {error}"))?;
    let map = documents.first().unwrap_or(&Yaml::Null);
    let field = |key: &str| {
        number(&map[key]).ok_or_else(|| invalid!("a ROS map needs a number for `{key}`"))
    };
    let origin = map["origin"]
        .as_vec()
        .and_then(|origin| origin.iter().map(number).collect::<Option<Vec<_>>>());
    let (x, y, yaw) = match origin.as_deref() {
        Some(&[x, y]) => (x, y, 0.0),
        Some(&[x, y, yaw]) => (x, y, yaw),
        _ => bail!("a ROS map needs `origin: [x, y, yaw]`"),
    };
    let (size, free) = (field("resolution")?, field("free_thresh")?);
    if size <= 0.0 || !(0.0..=1.0).contains(&free) {
        bail!("`resolution` must be above 0, and `free_thresh` from 0 to 1");
    }
    let negate = !map["negate"].is_badvalue() && field("negate")? != 0.0;
    let raw = match map["mode"].as_str().map(str::to_ascii_lowercase).as_deref() {
        None | Some("trinary" | "scale") => false,
        Some("raw") => true,
        Some(other) => bail!("{} is not a mode: use trinary, scale or raw", quoted(other)),
    };
    let path = folder.join(
        map["image"]
            .as_str()
            .ok_or_else(|| invalid!("a ROS map needs an `image`"))?,
    );
    let pixels = read_image(&path)?;
    let white = if let Meaning::Brightness { white } = pixels.header.meaning {
        white
    } else {
        255.0
    };
    let is_free = |grey: f64| match (raw, negate) {
        (true, _) => grey / 100.0 <= free,
        (_, true) => grey / white <= free,
        (_, false) => (white - grey) / white <= free,
    };
    let (shape, greys) = (pixels.shape(), || {
        (0..pixels.shape().cells()).map(|index| pixels.values.get(index))
    });
    if white == 255.0 && !negate && is_free(205.0) && greys().any(|grey| grey == 205.0) {
        note(format!(
            "grey 205 usually means unknown, but free_thresh {free} makes it open; 0.196 would close it"
        ));
    }
    let cells: Vec<_> = greys()
        .map(|grey| {
            if is_free(grey) {
                kind::OPEN
            } else {
                kind::WALL
            }
        })
        .collect();
    let ((sin, cos), height) = (yaw.sin_cos(), size * shape.rows as f64);
    let georef = Georef::metres([
        x - height * sin,
        size * cos,
        size * sin,
        y + height * cos,
        size * sin,
        -size * cos,
    ])?;
    let mut raster = Raster::of(shape, cells.into()).with_georef(georef);
    raster.header.origin.format = "ROS map";
    raster.header.origin.paths = [path].into();
    Ok(raster)
}

fn read_image(path: &Path) -> Result<Raster> {
    let read = || {
        if !std::fs::metadata(path)?.is_file() {
            bail!("it is not a regular file");
        }
        match std::fs::read(path)? {
            bytes if bytes.starts_with(image::PNG_MAGIC) => image::read_png(&bytes),
            bytes if image::is_pgm(&bytes) => image::read_pgm(&bytes),
            _ => bail!("it is neither PGM nor PNG"),
        }
    };
    read().map_err(|error: Error| error.at(format!("its image {}", path.display())))
}
