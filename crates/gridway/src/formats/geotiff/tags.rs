//! The tags that place a GeoTIFF on the ground.

use crate::control;
use crate::error::Result;
use crate::geo::{GeoTags, Georef, Unit};
use tiff_core::{Tag, TagValue};
use tiff_reader::Ifd;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;
const KEYS: u16 = 34735;
const KEY_DOUBLES: u16 = 34736;
const KEY_TEXT: u16 = 34737;
pub(super) const NO_DATA: u16 = 42113;

const MODEL: u16 = 1024;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const RASTER_SPACE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_CRS: u16 = 2048;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const USER_DEFINED: u16 = 32767;

impl GeoTags {
    fn doubles(&self, code: u16) -> &[f64] {
        self.doubles
            .iter()
            .find(|(known, _)| *known == code)
            .map_or(&[], |(_, values)| values)
    }

    /// A key's value, or its place in the tag that holds it.
    pub(super) fn key(&self, id: u16) -> Option<u16> {
        self.keys
            .as_chunks::<4>()
            .0
            .iter()
            .skip(1)
            .find(|entry| entry[0] == id)
            .map(|entry| entry[3])
    }

    pub(super) fn number(&self, id: u16) -> Option<f64> {
        self.doubles(KEY_DOUBLES)
            .get(usize::from(self.key(id)?))
            .copied()
    }

    fn transform(&self) -> Option<[f64; 6]> {
        let mut t = match (
            self.doubles(MATRIX),
            self.doubles(PIXEL_SCALE),
            self.doubles(TIE_POINTS),
        ) {
            (&[a, b, _, x, c, d, _, y, ..], ..) => [x, a, b, y, c, d],
            (_, &[dx, dy, ..], &[col, row, _, x, y, ..]) => {
                [x - col * dx, dx, 0.0, y + row * dy, 0.0, -dy]
            }
            _ => return None,
        };
        if self.key(RASTER_SPACE) == Some(PIXEL_IS_POINT) {
            (t[0], t[3]) = (t[0] - (t[1] + t[2]) / 2.0, t[3] - (t[4] + t[5]) / 2.0);
        }
        Some(t)
    }

    fn coordinate_system(&self) -> (Unit, Option<u16>) {
        let code = |key| {
            self.key(key)
                .filter(|code| (1..USER_DEFINED).contains(code))
        };
        let metres = match self.key(LINEAR_UNIT) {
            None | Some(9001) => Some(1.0),
            Some(9002) => Some(0.3048),
            Some(9003) => Some(1200.0 / 3937.0),
            Some(9036) => Some(1000.0),
            Some(_) => self
                .number(LINEAR_UNIT_SIZE)
                .filter(|size| size.is_normal() && *size > 0.0),
        };
        match (self.key(MODEL), code(PROJECTED_CRS)) {
            (Some(GEOGRAPHIC), _) => (Unit::Degrees, code(GEOGRAPHIC_CRS)),
            (_, Some(3857)) => (Unit::Mercator, Some(3857)),
            (Some(PROJECTED | USER_DEFINED), epsg) | (_, epsg @ Some(_)) => {
                (metres.map_or(Unit::Unknown, Unit::Metres), epsg)
            }
            _ => (Unit::Unknown, None),
        }
    }

    /// Tags for a transform that came from another kind of file.
    fn of(georef: &Georef) -> Self {
        let [x, a, b, y, c, d] = georef.transform();
        let doubles = match georef.is_rotated() || d > 0.0 {
            true => vec![(
                MATRIX,
                vec![a, b, 0., x, c, d, 0., y, 0., 0., 0., 0., 0., 0., 0., 1.],
            )],
            false => vec![
                (PIXEL_SCALE, vec![a, -d, 0.0]),
                (TIE_POINTS, vec![0.0, 0.0, 0.0, x, y, 0.0]),
            ],
        };
        let (model, crs) = if georef.unit == Unit::Degrees {
            (GEOGRAPHIC, GEOGRAPHIC_CRS)
        } else {
            (PROJECTED, PROJECTED_CRS)
        };
        let keys = |epsg| {
            [
                [1, 1, 0, 3],
                [MODEL, 0, 1, model],
                [RASTER_SPACE, 0, 1, PIXEL_IS_AREA],
                [crs, 0, 1, epsg],
            ]
            .concat()
        };
        Self {
            doubles,
            keys: georef.epsg.map(keys).unwrap_or_default(),
            text: None,
        }
    }
}

pub(super) fn read(ifd: &Ifd) -> Result<Option<Georef>> {
    let doubles = |code| Some((code, ifd.tag(code)?.value.as_f64_vec()?));
    let tags = GeoTags {
        doubles: [PIXEL_SCALE, TIE_POINTS, MATRIX, KEY_DOUBLES]
            .into_iter()
            .filter_map(doubles)
            .collect(),
        keys: ifd
            .tag(KEYS)
            .and_then(|tag| tag.value.as_u16_slice())
            .unwrap_or_default()
            .to_vec(),
        text: ifd
            .tag(KEY_TEXT)
            .and_then(|tag| tag.value.as_str())
            .map(str::to_owned),
    };
    let Some(transform) = tags.transform() else {
        if !tags.doubles(TIE_POINTS).is_empty() {
            control::note(
                "the file has control points but no transform, so it is read as not georeferenced",
            );
        }
        return Ok(None);
    };
    let (unit, epsg) = tags.coordinate_system();
    let mut georef = Georef::new(transform, unit)?;
    if let (Unit::Metres(metres), None) = (unit, epsg) {
        georef.proj = super::projection::proj_string(&tags, metres);
    }
    (georef.epsg, georef.tags) = (epsg, tags);
    Ok(Some(georef))
}

pub(super) fn written(georef: &Georef) -> Vec<Tag> {
    let GeoTags {
        doubles,
        keys,
        text,
    } = if georef.tags.doubles.is_empty() {
        GeoTags::of(georef)
    } else {
        georef.tags.clone()
    };
    let doubles = doubles
        .into_iter()
        .map(|(code, values)| Tag::new(code, TagValue::Double(values)));
    let keys = (!keys.is_empty()).then(|| Tag::new(KEYS, TagValue::Short(keys)));
    // The writer takes ASCII alone, and the keys count this text in bytes.
    let ascii = |text: String| {
        text.bytes()
            .map(|byte| {
                if byte.is_ascii() {
                    char::from(byte)
                } else {
                    '?'
                }
            })
            .collect()
    };
    doubles
        .chain(keys)
        .chain(text.map(|text| Tag::new(KEY_TEXT, TagValue::Ascii(ascii(text)))))
        .collect()
}
