//! Refusing a job that will not fit before it allocates, and allocating large arrays.

use crate::error::{Error, ErrorKind, Result, bail, quoted};

/// Smaller requests are granted without asking the system.
const ALWAYS_GRANTED: f64 = (16 << 20) as f64;
/// Taken as the free memory on systems that do not publish it under `/proc`.
const ASSUMED: u64 = 16 << 30;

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

/// The bytes that one job may take: `GRIDWAY_MEMORY` if that is set, or else the free memory,
/// within any limit on the container or the process.
pub(crate) fn available() -> Result<u64> {
    if let Ok(size) = std::env::var("GRIDWAY_MEMORY") {
        return parse_size(&size).map_err(|error| error.at("GRIDWAY_MEMORY"));
    }
    let free = number_after("/proc/meminfo", "MemAvailable:").map_or(ASSUMED, |kib| kib * 1024);
    let limits = [
        number_after("/sys/fs/cgroup/memory.max", ""),
        number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        number_after("/proc/self/limits", "Max address space"),
    ];
    Ok(limits.into_iter().flatten().fold(free, u64::min))
}

/// The number that follows `label` in a system file. `None` if there is no such file, or if it says
/// `max` or `unlimited`.
fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(label)?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Fails if `bytes` will not fit, naming the `job`. The estimate is a float so that computing it
/// cannot wrap.
pub(crate) fn check(bytes: f64, job: impl FnOnce() -> String) -> Result<()> {
    if bytes <= ALWAYS_GRANTED {
        return Ok(());
    }
    let available = available()? as f64;
    if bytes <= available {
        return Ok(());
    }
    let message = format!(
        "{} needs about {} of memory and {} is available; GRIDWAY_MEMORY sets this limit",
        job(),
        describe(bytes),
        describe(available)
    );
    Err(Error::new(ErrorKind::Memory, message))
}

/// Zeros. On Linux a large array asks for huge pages, as NumPy's do: a search strides across
/// thousands of small ones, and faulting them in takes longer than filling them.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Vec<T> {
    let mut values = bytemuck::zeroed_vec(len);
    ask_for_huge_pages(&mut values);
    values
}

/// Covers the whole huge pages that lie inside `values`. A refusal only costs time.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(values: &mut [T]) {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    let bytes = size_of_val(values);
    let start = values.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `values`, and this advice changes no byte of it.
        #[expect(unsafe_code)]
        let _ = unsafe { madvise(start.add(skipped).cast(), length, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_values: &mut [T]) {}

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
