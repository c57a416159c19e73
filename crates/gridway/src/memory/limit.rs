//! The memory limit, and the ledger of what all threads hold against it.
//!
//! Whatever is large, and either lasts or grows, holds a [`Reservation`]. What is large only for a
//! moment, on one thread, needs just a [`check`].

use super::size::{describe, parse_size};
use super::system;
use crate::error::{Error, ErrorKind, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// This much may be taken between two looks at the system, which are slow.
const UNWATCHED: u64 = 16 << 20;
/// A stated limit counts as at least this, so that small jobs are never refused.
const LEAST_LIMIT: u64 = 16 << 20;

/// WebAssembly addresses 4 GiB, and Rust allows half of that to one array.
const WEBASSEMBLY_LIMIT: u64 = i32::MAX as u64;

/// The sum of all reservations.
static HELD: AtomicU64 = AtomicU64::new(0);
/// What has been reserved since the last look at the system.
static SINCE_LAST_LOOK: AtomicU64 = AtomicU64::new(0);

/// Bytes that count against the limit until this is dropped.
#[derive(Debug, Default)]
pub(crate) struct Reservation(u64);

impl Reservation {
    /// Fails if `bytes` will not fit, naming the `job`.
    pub fn new(bytes: f64, job: impl FnOnce() -> String) -> Result<Self> {
        let mut reservation = Self::default();
        reservation.grow_to(bytes, job)?;
        Ok(reservation)
    }

    /// For what is allocated already, or has been checked, and so cannot be refused.
    pub fn existing(bytes: usize) -> Self {
        HELD.fetch_add(bytes as u64, Relaxed);
        Self(bytes as u64)
    }

    /// Raises the reservation to `bytes`, unless it is that large already.
    #[inline]
    pub fn grow_to(&mut self, bytes: f64, job: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.0 as f64 {
            return Ok(());
        }
        self.grow_by(bytes - self.0 as f64)
            .map_err(|refusal| refusal.error(bytes, self.0, &job()))
    }

    #[cold]
    fn grow_by(&mut self, more: f64) -> Result<(), Refusal> {
        // No system has this much, and the ledger cannot wrap with it.
        let more = more.min((1u64 << 56) as f64) as u64;
        // Entering it before the test keeps two threads from both taking the last of the room.
        let held_before = HELD.fetch_add(more, Relaxed);
        let unwatched = SINCE_LAST_LOOK.fetch_add(more, Relaxed) + more;
        if let Err(refusal) = admit(more, held_before, unwatched > UNWATCHED) {
            HELD.fetch_sub(more, Relaxed);
            return Err(refusal);
        }
        self.0 += more;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.0 > 0 {
            HELD.fetch_sub(self.0, Relaxed);
        }
    }
}

enum Refusal {
    /// Only so many more bytes are available.
    Room(u64),
    /// The same, where the system would map no more.
    AddressSpace(u64),
    BadLimit(Error),
}

impl Refusal {
    fn error(self, needed: f64, already_held: u64, job: &str) -> Error {
        let (room, cause) = match self {
            Self::Room(room) if cfg!(target_family = "wasm") => {
                (room, "WebAssembly sets this limit")
            }
            Self::Room(room) => (room, "GRIDWAY_MEMORY sets this limit"),
            Self::AddressSpace(room) => (
                room,
                "`ulimit -v` sets this limit, and GRIDWAY_MEMORY cannot raise it",
            ),
            Self::BadLimit(error) => return error,
        };
        let message = format!(
            "{job} needs about {} of memory and {} is available; {cause}",
            describe(needed),
            describe((room + already_held) as f64)
        );
        Error::new(ErrorKind::Memory, message)
    }
}

fn stated_limit() -> Result<Option<u64>> {
    if cfg!(target_family = "wasm") {
        return Ok(Some(WEBASSEMBLY_LIMIT));
    }
    match std::env::var("GRIDWAY_MEMORY") {
        Ok(size) => parse_size(&size)
            .map(Some)
            .map_err(|error| error.at("GRIDWAY_MEMORY")),
        Err(_) => Ok(None),
    }
}

/// A stated limit covers all that is held. The system's own figures allow for that already.
fn admit(more: u64, held: u64, look_at_the_system: bool) -> Result<(), Refusal> {
    if held.saturating_add(more) <= LEAST_LIMIT {
        return Ok(());
    }
    let stated = stated_limit().map_err(Refusal::BadLimit)?;
    let mut room = stated.map_or(u64::MAX, |limit| limit.saturating_sub(held));
    if look_at_the_system {
        SINCE_LAST_LOOK.store(0, Relaxed);
        let free = match stated {
            // A stated limit may count on swap, but no more can be mapped than the system allows.
            Some(_) => system::free_address_space().unwrap_or(u64::MAX),
            None => system::free_memory(),
        };
        room = room.min(free);
    }
    if more <= room {
        return Ok(());
    }
    match system::free_address_space() {
        Some(free) if more > free => Err(Refusal::AddressSpace(room.min(free))),
        _ => Err(Refusal::Room(room)),
    }
}

/// Fails if `bytes` will not fit, naming the `job`. The estimate is a float so that computing it
/// cannot wrap.
pub(crate) fn check(bytes: f64, job: impl FnOnce() -> String) -> Result<()> {
    let more = bytes as u64;
    admit(more, HELD.load(Relaxed), more > UNWATCHED)
        .map_err(|refusal| refusal.error(bytes, 0, &job()))
}

/// The bytes that one more job may take: what is left of `GRIDWAY_MEMORY` if that is set, or else
/// the free memory.
pub(crate) fn available() -> Result<u64> {
    Ok(match stated_limit()? {
        Some(limit) => limit.saturating_sub(HELD.load(Relaxed)),
        None => system::free_memory(),
    })
}

/// What a vector has allocated.
pub(crate) fn bytes_of<T>(values: &Vec<T>) -> usize {
    values.capacity() * size_of::<T>()
}
