//! Refusing a job that will not fit before it allocates, and allocating large arrays.

use crate::error::{Error, ErrorKind, Result, invalid, quoted};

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
    let bare = upper
        .strip_suffix("IB")
        .or(upper.strip_suffix('B'))
        .unwrap_or(&upper);
    let power = ['K', 'M', 'G', 'T']
        .iter()
        .position(|&unit| bare.ends_with(unit))
        .map_or(0, |index| index + 1);
    let number = bare[..bare.len() - power.min(1)].trim().parse::<f64>().ok();
    let bytes = number
        .map(|number| number * 1024f64.powi(power as i32))
        .filter(|bytes| (1.0..1e19).contains(bytes));
    bytes
        .map(|bytes| bytes as u64)
        .ok_or_else(|| invalid!("{} is not a size such as 256M or 2G", quoted(text)))
}

pub(crate) fn describe(bytes: f64) -> String {
    let power = ((bytes.max(1.0).log2() / 10.0) as usize).min(5);
    format!(
        "{:.1} {}",
        bytes / 1024f64.powi(power as i32),
        ["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power]
    )
}

/// The bytes that one job may take.
pub(crate) fn available() -> Result<u64> {
    if let Ok(size) = std::env::var("GRIDWAY_MEMORY") {
        return parse_size(&size).map_err(|error| error.at("GRIDWAY_MEMORY"));
    }
    let number_after = |path: &str, label: &str| -> Option<u64> {
        std::fs::read_to_string(path)
            .ok()?
            .split_once(label)?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let free = number_after("/proc/meminfo", "MemAvailable:").map_or(ASSUMED, |kib| kib * 1024);
    let caps = [
        number_after("/sys/fs/cgroup/memory.max", ""),
        number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        number_after("/proc/self/limits", "Max address space"),
    ];
    Ok(caps.into_iter().flatten().fold(free, u64::min))
}

/// Fails if `bytes` will not fit. The estimate is a float so that computing it cannot wrap.
pub(crate) fn check(bytes: f64, job: impl FnOnce() -> String) -> Result<()> {
    if bytes <= ALWAYS_GRANTED {
        return Ok(());
    }
    let available = available()? as f64;
    if bytes <= available {
        return Ok(());
    }
    let (job, need, have) = (job(), describe(bytes), describe(available));
    let message = format!(
        "{job} needs about {need} of memory and {have} is available; GRIDWAY_MEMORY sets this limit"
    );
    Err(Error::new(ErrorKind::Memory, message))
}

/// Zeros. On Linux a large array asks for huge pages, as NumPy's do: a search strides across thousands of small
/// ones, and faulting them in takes longer than filling them.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut values = bytemuck::zeroed_vec(len);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = values.as_mut_ptr() as *mut u8;
        let skipped = start.align_offset(HUGE_PAGE);
        if let length @ 1.. = (len * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE
        {
            // SAFETY: the range lies inside `values`, and this advice changes no byte of it.
            #[expect(unsafe_code)]
            let _ = unsafe {
                rustix::mm::madvise(
                    start.add(skipped).cast(),
                    length,
                    rustix::mm::Advice::LinuxHugepage,
                )
            };
        }
    }
    values
}
