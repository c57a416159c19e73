//! Sizes in words.

use crate::error::{Result, bail, quoted};

/// Reads a size such as `256M` or `1.5G`, in powers of 1024, as bytes.
///
/// ```
/// assert_eq!(gridway::parse_size("1.5K")?, 1536);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn parse_size(text: &str) -> Result<u64> {
    let upper = text.trim().to_ascii_uppercase();
    // `2G`, `2GB` and `2GiB` are the same size.
    let bare = upper.strip_suffix("IB").or(upper.strip_suffix('B'));
    let (number, unit) = split_unit(bare.unwrap_or(&upper));
    match number.trim().parse::<f64>() {
        Ok(number) if (1.0..1e19).contains(&(number * unit)) => Ok((number * unit) as u64),
        _ => bail!("{} is not a size such as 256M or 2G", quoted(text)),
    }
}

/// The text before a size's unit, and the bytes in that unit.
fn split_unit(size: &str) -> (&str, f64) {
    let mut unit = 1.0;
    for letter in ['K', 'M', 'G', 'T'] {
        unit *= 1024.0;
        if let Some(number) = size.strip_suffix(letter) {
            return (number, unit);
        }
    }
    (size, 1.0)
}

/// A size for a message, such as `1.5 GiB`.
pub(crate) fn describe(bytes: f64) -> String {
    const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let mut amount = bytes;
    let mut unit = 0;
    while amount >= 1024.0 && unit + 1 < UNITS.len() {
        amount /= 1024.0;
        unit += 1;
    }
    format!("{amount:.1} {}", UNITS[unit])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_may_spell_its_unit_in_any_usual_way() {
        for text in ["2097152", "2097152B", "2048k", "2M", " 2 MB ", "2MiB"] {
            assert_eq!(parse_size(text), Ok(2 << 20), "{text}");
        }
    }

    #[test]
    fn a_size_below_a_byte_or_beyond_64_bits_is_refused() {
        for text in ["", "G", "0", "-1K", "0.5", "nan", "inf", "1e9T", "2X"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_is_described_in_its_largest_unit() {
        assert_eq!(describe(1023.0), "1023.0 B");
        assert_eq!(describe(1.5 * 1024.0 * 1024.0), "1.5 MiB");
        assert_eq!(describe(2f64.powi(61)), "2048.0 PiB");
    }
}
