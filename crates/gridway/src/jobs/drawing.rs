//! Pictures: whether one is drawn, and on what.

use super::input::Inputs;
use super::kept::Kept;
use super::outputs::{self, Outputs, has_extension};
use crate::control::option_set;
use crate::error::{Result, bail};
use crate::render::Picture;
use crate::space::Shape;
use std::path::Path;

/// The width of a drawing in text when no terminal says otherwise.
const DEFAULT_COLUMNS: usize = 100;
/// The lines that a drawing's legend and the answer take below it.
const LINES_BELOW: usize = 5;

/// What a picture is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Png,
    Svg,
    /// Characters with no colour.
    Text,
}

impl Medium {
    fn of_file(path: &Path) -> Result<Self> {
        if has_extension(path, &["png"]) {
            Ok(Self::Png)
        } else if has_extension(path, &["svg"]) {
            Ok(Self::Svg)
        } else {
            bail!(
                "{}: the name must end in .png or .svg",
                option_set("picture", path.display())
            )
        }
    }

    pub(super) fn render(self, picture: &Picture) -> Result<Vec<u8>> {
        match self {
            Self::Png => picture.png(),
            Self::Svg => Ok(picture.svg()?.into_bytes()),
            Self::Text => Ok(picture.terminal(DEFAULT_COLUMNS, false).into_bytes()),
        }
    }
}

impl<C: Copy> Outputs<C> {
    /// Adds a picture, if it has a path.
    pub fn picture(&mut self, path: Option<&Path>, content: fn(Medium) -> C) -> Result<()> {
        match path {
            Some(path) => self.bytes("picture", Some(path), content(Medium::of_file(path)?)),
            None => Ok(()),
        }
    }
}

/// A result that a front end has kept, and may draw.
pub trait Drawn {
    /// The files that the result came from.
    fn inputs(&self) -> &Inputs;

    /// The picture's bytes.
    fn render(&self, medium: Medium) -> Result<Vec<u8>>;

    /// Writes the picture as `.png` or `.svg`.
    fn write_picture(&self, path: &Path) -> Result<()> {
        let medium = Medium::of_file(path)?;
        outputs::write_alone("picture", path, self.inputs(), || self.render(medium))
    }
}

/// Where a drawing in text would go. The default asks for none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal {
    /// Whether the user asked for a drawing.
    pub draw: bool,
    /// Whether a person reads the answer there, who gets a drawing unasked if it fits.
    pub is_interactive: bool,
    pub columns: Option<usize>,
    pub lines: Option<usize>,
    pub colour: bool,
}

impl Terminal {
    fn columns(&self) -> usize {
        self.columns.unwrap_or(DEFAULT_COLUMNS)
    }

    /// Whether a grid of this size is to be drawn here.
    pub(super) fn shows(&self, shape: Shape) -> bool {
        let fits = shape.cols <= self.columns()
            && self
                .lines
                .is_none_or(|lines| shape.rows + LINES_BELOW <= lines);
        self.draw || (self.is_interactive && fits)
    }

    pub(super) fn text(&self, picture: &Picture) -> String {
        picture.terminal(self.columns(), self.colour)
    }
}

/// What a job's run gives back, once its files are in place.
#[derive(Debug)]
pub struct Outcome<R> {
    pub report: R,
    /// The drawing for the [`Terminal`], if there is one.
    pub drawing: Option<String>,
    /// The outputs that went to memory.
    pub kept: Vec<Kept>,
}
