//! What a picture of a flow shows.

use crate::error::{Error, Result, bail, quoted};
use crate::flow::{Encoding, Flow, Layer};
use crate::jobs::input::Inputs;
use crate::render::Picture;
use crate::space::Pos;
use std::str::FromStr;

/// Up to this many cells, a picture has room for each cell's arrow.
const MOST_CELLS_FOR_FATES: usize = 2500;

/// What to draw. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Fate,
    Basins,
    Rivers,
    Watershed,
}

impl FromStr for View {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "fate" => Self::Fate,
            "basins" => Self::Basins,
            "rivers" => Self::Rivers,
            "watershed" => Self::Watershed,
            _ => bail!(
                "{} is not a view: use {}",
                quoted(name),
                Self::NAMES.join(", ")
            ),
        })
    }
}

impl View {
    /// The names that it parses from.
    pub const NAMES: [&str; 4] = ["fate", "basins", "rivers", "watershed"];

    /// The view when none is asked for: fates for a maze or a small grid, and otherwise rivers.
    pub(super) fn suited_to(flow: &Flow) -> Self {
        if flow.encoding() == Encoding::Letters || flow.shape().cells() <= MOST_CELLS_FOR_FATES {
            Self::Fate
        } else {
            Self::Rivers
        }
    }

    fn subject(self) -> &'static str {
        match self {
            Self::Fate => "where paths end",
            Self::Basins => "basins",
            Self::Rivers => "accumulation",
            Self::Watershed => "watersheds",
        }
    }

    pub(super) fn picture(
        self,
        flow: &Flow,
        points: &[Pos],
        inputs: &Inputs,
    ) -> Result<Picture<'static>> {
        let picture = match self {
            Self::Fate => Picture::fates(flow)?,
            Self::Basins => Picture::basins(flow, &Layer::Basins)?,
            Self::Rivers => Picture::rivers(flow)?,
            Self::Watershed => Picture::basins(flow, &Layer::Watershed(points.to_vec()))?,
        };
        Ok(picture
            .with_points(points)
            .titled(&inputs.title(self.subject())))
    }
}
