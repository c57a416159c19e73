//! The command's output files, as parts of the answer.
//!
//! A job takes a path for each output, and keeps them in memory here. The path is only an
//! extension, which chooses the format as it does for the command.

use crate::arguments::{Arguments, is_not};
use crate::call::Result;
use crate::rasters;
use crate::request::Request;
use crate::spelling::camel_case;
use gridway::jobs::{Kept, KeptContent};
use serde_json::{Value, json};
use std::path::PathBuf;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

fn file(extension: &str) -> PathBuf {
    format!("output.{extension}").into()
}

impl Arguments<'_> {
    /// Takes the switch for an output that has just one form.
    pub fn output(&mut self, name: &'static str) -> Result<Option<PathBuf>> {
        Ok(self.switch(name)?.then(PathBuf::new))
    }

    /// Takes the option for an output that is a raster, or else GeoJSON.
    pub fn raster_or_geojson(&mut self, name: &'static str) -> Result<Option<PathBuf>> {
        let path = self.take(name, |value| match value {
            Value::Bool(wanted) => Ok(wanted.then(PathBuf::new)),
            _ if value == "geojson" => Ok(Some(file("geojson"))),
            _ => Err(is_not(&value, r#"true or "geojson""#)),
        })?;
        Ok(path.flatten())
    }

    pub fn picture(&mut self) -> Result<Option<PathBuf>> {
        self.take("picture", |value| match value.as_str() {
            Some(format @ ("svg" | "png")) => Ok(file(format)),
            _ => Err(is_not(&value, r#""svg" or "png""#)),
        })
    }
}

/// Adds each output to the answer, under the name of its option.
pub fn hand_over(request: &Request, outputs: Vec<Kept>) -> Result<()> {
    for Kept { option, content } in outputs {
        let name = camel_case(option);
        match content {
            KeptContent::Raster(raster) => rasters::output(request, &name, &raster)?,
            KeptContent::Bytes(bytes) => {
                let form = match option {
                    "picture" if bytes.starts_with(PNG_SIGNATURE) => "bytes",
                    "picture" | "profile" | "report" => "text",
                    _ => "json",
                };
                request.output(&name, &json!({ "type": form }).to_string(), &bytes);
            }
        }
    }
    Ok(())
}
