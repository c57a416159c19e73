//! Reading a tile's heights, and telling numbers that cannot be heights.

use super::frame::Frame;
use crate::control::{note, option, option_set};
use crate::error::{Result, invalid};
use crate::grid::{
    Entry, FAR_FROM_THE_REST, Header, Raster, Sample, ValueType, each_type, is_usual_nodata,
};

/// An `f64` holds every whole number up to this.
const EXACT_UP_TO: f64 = (1u64 << 53) as f64;

/// A tile's heights in a frame, with NaN for no data and in the frame itself.
#[inline(always)]
pub(super) fn framed(raster: &Raster, frame: Frame) -> Result<Vec<f64>> {
    let mut heights = vec![f64::NAN; frame.len()];
    let cols = frame.window.shape.cols;
    if raster.is_text() || !raster.strays.is_empty() {
        for (index, pos) in frame.window.positions().enumerate() {
            heights[frame.place(pos)] = match raster.entry(index) {
                Entry::Number(height) => height,
                Entry::NoData => f64::NAN,
                symbol => {
                    return Err(raster
                        .header
                        .fault_at(pos, format!("{symbol} is no height")));
                }
            };
        }
        return Ok(heights);
    }
    let nodata = raster.nodata().unwrap_or(f64::NAN);
    each_type!(&raster.values, values => {
        for (row, stored) in frame.rows().zip(values.chunks(cols)) {
            for (height, stored) in heights[row].iter_mut().zip(stored) {
                let stored = stored.to_f64();
                *height = if stored == nodata { f64::NAN } else { stored };
            }
        }
    });
    Ok(heights)
}

/// The two lowest and the two highest of some heights, as far as a check for no data needs them.
#[derive(Clone, Copy)]
pub(super) struct Extremes {
    low: Extreme,
    /// Negated, so that it too is the least.
    high: Extreme,
}

#[derive(Clone, Copy)]
struct Extreme {
    least: f64,
    /// Known only if the least is a usual no-data value.
    next: f64,
}

impl Extreme {
    const NONE: Self = Self {
        least: f64::INFINITY,
        next: f64::INFINITY,
    };

    #[inline(always)]
    fn of(heights: &[f64], sign: f64) -> Self {
        let least = least_above(heights, sign, f64::NAN);
        let mut next = f64::INFINITY;
        if is_usual_nodata(sign * least) {
            next = least_above(heights, sign, least);
        }
        Self { least, next }
    }

    fn include(&mut self, other: Self) {
        for value in [other.least, other.next] {
            if value < self.least {
                self.next = self.least;
                self.least = value;
            } else if value > self.least {
                self.next = value.min(self.next);
            }
        }
    }
}

/// The least of `sign` times each height, leaving out `except`. Its lanes let it vectorise.
#[inline(always)]
fn least_above(heights: &[f64], sign: f64, except: f64) -> f64 {
    let mut lanes = [f64::INFINITY; 16];
    let (chunks, rest) = heights.as_chunks::<16>();
    let include = |least: &mut f64, height: f64| {
        let value = sign * height;
        let is_less = (value < *least) & (value != except);
        *least = if is_less { value } else { *least };
    };
    for chunk in chunks {
        for (least, &height) in lanes.iter_mut().zip(chunk) {
            include(least, height);
        }
    }
    for (least, &height) in lanes.iter_mut().zip(rest) {
        include(least, height);
    }
    lanes.into_iter().fold(f64::INFINITY, f64::min)
}

impl Extremes {
    pub const NONE: Self = Self {
        low: Extreme::NONE,
        high: Extreme::NONE,
    };

    /// Fails at a number that cannot be worked with.
    #[inline(always)]
    pub fn of(heights: &[f64], frame: Frame, header: &Header) -> Result<Self> {
        let extremes = Self {
            low: Extreme::of(heights, 1.0),
            high: Extreme::of(heights, -1.0),
        };
        let (limit, cause) = match header.value_type {
            ValueType::I64 | ValueType::U64 => (EXACT_UP_TO, "whole heights must be below 2^53"),
            _ => (f64::INFINITY, "a height must be finite"),
        };
        if extremes.low.least > -limit && extremes.high.least > -limit {
            return Ok(extremes);
        }
        let mut cells = frame.window.positions();
        let pos = cells.find(|&pos| heights[frame.place(pos)].abs() >= limit);
        let pos = pos.unwrap_or(frame.window.corner);
        let height = Entry::Number(heights[frame.place(pos)]);
        let advice = option("nodata");
        Err(header.fault_at(
            pos,
            format!("{cause}; if {height} means no data, give {advice}"),
        ))
    }

    pub fn include(&mut self, other: Self) {
        self.low.include(other.low);
        self.high.include(other.high);
    }

    /// Fails if the raster declares no no-data value, but plainly has one. If it declares another,
    /// that is only noted, so that true heights of such a value can be used.
    pub fn require_declared_nodata(self, header: &Header) -> Result<()> {
        for (extreme, sign) in [(self.low, 1.0), (self.high, -1.0)] {
            let value = sign * extreme.least;
            if is_usual_nodata(value) && extreme.next - extreme.least > FAR_FROM_THE_REST {
                let value = Entry::Number(value);
                if header.declares_nodata() {
                    note(format!(
                        "some cells hold {value}, far from every other height; they are taken as heights"
                    ));
                    continue;
                }
                return Err(header.blame(invalid!(
                    "some cells hold {value}, far from every other height, and no no-data value \
                     is declared; give {}, or another value if those are true heights",
                    option_set("nodata", value)
                )));
            }
        }
        Ok(())
    }
}
