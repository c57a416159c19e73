//! `--draw` and `--picture`.

use super::Common;
use crate::console::Console;
use crate::failure::{Outcome, usage};
use crate::files::{Files, has_extension};
use gridway::Shape;
use gridway::render::Picture;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing")]
pub struct Drawing {
    /// Draw in the terminal; the default there, when the grid fits
    #[arg(long)]
    draw: bool,
    /// Write a picture, as .png or .svg
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

/// The terminal's columns and lines.
fn screen() -> (usize, usize) {
    let stated = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok())
        .unwrap_or(100);
    terminal_size::terminal_size().map_or((stated, 50), |(width, height)| {
        (width.0.into(), height.0.into())
    })
}

fn wants_colour(is_terminal: bool) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let capable = is_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    !is_set("NO_COLOR") && (capable || is_set("CLICOLOR_FORCE"))
}

impl Drawing {
    pub fn prepare(&self, files: &mut Files) -> Outcome {
        match &self.picture {
            Some(path) if !has_extension(path, &["png", "svg"]) => usage(format!(
                "--picture {}: the name must end in .png or .svg",
                path.display()
            )),
            path => files.bytes("--picture", path),
        }
    }

    /// The option that asks for a drawing, if one does.
    pub fn asked_by(&self) -> Option<&'static str> {
        self.picture
            .as_ref()
            .map(|_| "--picture")
            .or(self.draw.then_some("--draw"))
    }

    fn on_screen(&self, shape: Shape, common: &Common) -> bool {
        let fits = |(columns, lines)| shape.cols <= columns && shape.rows + 5 <= lines;
        self.draw || (!common.json && std::io::stdout().is_terminal() && fits(screen()))
    }

    pub fn is_wanted(&self, shape: Shape, common: &Common) -> bool {
        self.picture.is_some() || self.on_screen(shape, common)
    }

    /// Writes the picture if it was asked for, finishes the files, and then draws in the terminal.
    pub fn finish(
        &self,
        picture: Option<Picture>,
        mut files: Files,
        common: &Common,
        console: &Console,
    ) -> Outcome {
        let Some(picture) = picture else {
            return files.finish();
        };
        if let Some((output, path)) = files.get("--picture").zip(self.picture.as_ref()) {
            output.write_bytes(&if has_extension(path, &["svg"]) {
                picture.svg()?.into_bytes()
            } else {
                picture.png()?
            })?;
        }
        files.finish()?;
        let text = |is_terminal| picture.terminal(screen().0, wants_colour(is_terminal));
        match (self.on_screen(picture.shape(), common), common.json) {
            // Standard output must stay one JSON object.
            (true, true) => {
                _ = std::io::stderr().write_all(text(std::io::stderr().is_terminal()).as_bytes())
            }
            (true, false) => console.print(text(std::io::stdout().is_terminal()))?,
            (false, _) => {}
        }
        Ok(())
    }

    /// A picture's title: the file's name and what was found.
    pub fn title(file: &Path, finding: &str) -> String {
        let name = file.file_name().filter(|name| *name != "-");
        name.map_or(finding.into(), |name| {
            format!("{}: {finding}", name.display())
        })
    }
}
