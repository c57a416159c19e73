//! A place on the ground as plain values, in the terms of the GeoTIFF standard.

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
    GeoKeys {
        directory: Vec<u16>,
        doubles: Option<Vec<f64>>,
        text: Option<String>,
    },
}

impl StoredCrs {
    fn of(crs: &Crs) -> Self {
        if *crs == Crs::LOCAL_METRES {
            return Self::Metres;
        }
        match crs.to_geo_keys() {
            Some(keys) => Self::GeoKeys {
                directory: keys.directory,
                doubles: keys.doubles,
                text: keys.text,
            },
            None => Self::Unknown,
        }
    }

    fn restore(self) -> Crs {
        match self {
            Self::Unknown => Crs::UNKNOWN,
            Self::Metres => Crs::LOCAL_METRES,
            Self::GeoKeys {
                directory,
                doubles,
                text,
            } => Crs::from_geo_keys(GeoKeys {
                directory,
                doubles,
                text,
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
