//! What the system has left for this process.

/// Taken as the free memory on systems that do not publish it under `/proc`.
const ASSUMED: u64 = 16 << 30;
/// Under `ulimit -v` a failed allocation ends the process, so this much is left for the small ones.
const ADDRESS_SPACE_MARGIN: u64 = 32 << 20;

/// The free memory, within what is left of any limit on the container or the process.
pub(super) fn free_memory() -> u64 {
    let mut free = kib_after("/proc/meminfo", "MemAvailable:").unwrap_or(ASSUMED);
    let container = number_after("/sys/fs/cgroup/memory.max", "")
        .or_else(|| number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));
    if let Some(limit) = container {
        let resident = kib_after("/proc/self/status", "RssAnon:").unwrap_or(0);
        free = free.min(limit.saturating_sub(resident));
    }
    free.min(free_address_space().unwrap_or(u64::MAX))
}

/// `None` if the address space has no limit.
pub(super) fn free_address_space() -> Option<u64> {
    let limit = number_after("/proc/self/limits", "Max address space")?;
    let mapped = kib_after("/proc/self/status", "VmSize:").unwrap_or(0);
    Some(limit.saturating_sub(mapped + ADDRESS_SPACE_MARGIN))
}

fn kib_after(path: &str, label: &str) -> Option<u64> {
    Some(number_after(path, label)? * 1024)
}

/// The number that follows `label` in a system file. `None` if there is no such file, or if it says
/// `max` or `unlimited`.
fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(label)?;
    rest.split_whitespace().next()?.parse().ok()
}
