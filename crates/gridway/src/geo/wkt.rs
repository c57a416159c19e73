//! Looking things up in a coordinate system's well-known text (WKT).
//!
//! The text nests, as in `PROJCS["name",GEOGCS[…],UNIT["metre",1],AUTHORITY["EPSG","32633"]]`. Its
//! parts have units and codes too, but those of the whole system come last.

/// Well-known text, in upper case.
pub(super) struct Wkt(String);

impl Wkt {
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_ascii_uppercase())
    }

    pub fn is_geographic(&self) -> bool {
        self.0.starts_with("GEOG")
    }

    /// ArcInfo's older notation starts with `Projection`, and has no brackets.
    pub fn is_projected(&self) -> bool {
        self.0.starts_with("PROJ") && self.0.contains('[')
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// The code of the whole system. Only its own bracket and the system's close after it.
    pub fn epsg(&self) -> Option<u16> {
        let (_, after) = self.0.rsplit_once("[\"EPSG\"")?;
        if after.matches(']').count() != 2 {
            return None;
        }
        second_field(after)?.parse().ok()
    }

    pub fn metres_per_unit(&self) -> Option<f64> {
        let (_, after) = self.0.rsplit_once("UNIT[")?;
        let metres: f64 = second_field(after)?.parse().ok()?;
        (metres.is_normal() && metres > 0.0).then_some(metres)
    }

    /// The EPSG code for a name such as `WGS_1984_UTM_Zone_33N`.
    pub fn utm_code(&self) -> Option<u16> {
        let after = self.0.strip_prefix("PROJCS[\"WGS_1984_UTM_ZONE_")?;
        let (name, _) = after.split_once('"')?;
        let (zone, hemisphere) = name.split_at_checked(name.len().checked_sub(1)?)?;
        let zone: u8 = zone.parse().ok()?;
        let first_code = if hemisphere == "N" { 32600 } else { 32700 };
        Some(first_code + u16::from(zone))
    }
}

fn second_field(fields: &str) -> Option<&str> {
    let field = fields.split([',', ']']).nth(1)?;
    Some(field.trim().trim_matches('"'))
}
