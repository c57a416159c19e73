//! A place on the ground as plain values, in the notations that files use.

use crate::error::Result;
use crate::geo::{Crs, GeoKeys, Georef, Placement};
use serde::{Deserialize, Serialize};

/// A [`Georef`].
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredPlace {
    /// In GDAL's order.
    transform: [f64; 6],
    /// The tags that stated the transform, if a GeoTIFF did.
    tags: Option<Placement>,
    crs: StoredCrs,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredCrs {
    Unknown,
    /// Metres on a plane that has no name.
    Metres,
    /// `EPSG:n` as a URN, or well-known text.
    Name(String),
    /// The content of a `.prj` file.
    Prj(String),
    /// The three tags of a GeoTIFF.
    GeoKeys {
        directory: Vec<u16>,
        doubles: Option<Vec<f64>>,
        text: Option<String>,
    },
}

impl StoredCrs {
    /// The notation that the system was stated in, so that outputs go on repeating it. Failing
    /// that, the first that can state it.
    fn of(crs: &Crs) -> Self {
        let mut notations = Vec::new();
        notations.extend(crs.name().map(Self::Name));
        notations.extend(crs.to_prj().map(Self::Prj));
        notations.extend(crs.to_geo_keys().map(|keys| Self::GeoKeys {
            directory: keys.directory,
            doubles: keys.doubles,
            text: keys.text,
        }));
        notations.extend([Self::Unknown, Self::Metres]);
        let exact = notations.iter().position(|each| each.restore() == *crs);
        notations.swap_remove(exact.unwrap_or(0))
    }

    fn restore(&self) -> Crs {
        match self {
            Self::Unknown => Crs::UNKNOWN,
            Self::Metres => Crs::LOCAL_METRES,
            Self::Name(name) => Crs::from_wkt(name),
            Self::Prj(text) => Crs::from_prj(text),
            Self::GeoKeys {
                directory,
                doubles,
                text,
            } => Crs::from_geo_keys(GeoKeys {
                directory: directory.clone(),
                doubles: doubles.clone(),
                text: text.clone(),
            }),
        }
    }
}

impl StoredPlace {
    pub fn of(georef: &Georef) -> Self {
        Self {
            transform: georef.transform(),
            tags: georef.placement.clone(),
            crs: StoredCrs::of(georef.crs()),
        }
    }

    pub fn restore(self) -> Result<Georef> {
        let mut georef = Georef::new(self.transform, self.crs.restore())?;
        georef.placement = self.tags;
        Ok(georef)
    }
}
