//! Every pin's links, scanned once.

use super::lanes::Lanes;
use super::links::{Link, Scanner};
use super::pins::Pin;
use super::prices::Prices;
use crate::control;
use crate::error::Result;
use crate::memory::Reservation;

const PINS_AT_ONCE: usize = 4096;

pub(super) struct StoredLinks {
    /// Where each pin's links begin, and last where they all end.
    starts: Vec<usize>,
    links: Vec<Link>,
    _memory: Reservation,
}

fn bytes(pins: usize, links: usize) -> f64 {
    (pins * size_of::<usize>() + links * size_of::<Link>()) as f64
}

impl StoredLinks {
    pub fn new(lanes: &Lanes, prices: Prices) -> Result<Self> {
        let pins = lanes.pin_count();
        let mut starts = vec![0];
        let mut links = Vec::new();
        let mut memory = Reservation::default();
        let scan = |_: &mut (), part: usize| {
            let mut found = Vec::new();
            let mut ends = Vec::new();
            for pin in part * PINS_AT_ONCE..pins.min((part + 1) * PINS_AT_ONCE) {
                let links = &mut found;
                Scanner {
                    lanes,
                    prices,
                    links,
                }
                .scan_from_pin(Pin(pin as u32));
                ends.push(found.len());
            }
            Ok((found, ends))
        };
        let parts = pins.div_ceil(PINS_AT_ONCE);
        control::in_order("preparing", parts, scan, |_, (found, ends)| {
            memory.grow_to(bytes(pins, links.len() + found.len()), String::new)?;
            starts.extend(ends.iter().map(|end| links.len() + end));
            links.extend(found);
            Ok(())
        })?;
        links.shrink_to_fit();
        Ok(Self {
            starts,
            links,
            _memory: memory,
        })
    }

    #[inline]
    pub fn of(&self, pin: Pin) -> &[Link] {
        &self.links[self.starts[pin.index()]..self.starts[pin.index() + 1]]
    }

    /// The links into each pin, each naming the pin that it comes from.
    pub fn reversed(&self) -> Result<Self> {
        let pins = self.starts.len() - 1;
        let memory = Reservation::new(bytes(pins, self.links.len()), String::new)?;
        // A counting sort. Each pin's place counts down from the end of its links to their start.
        let mut starts = vec![0; pins + 1];
        for link in &self.links {
            starts[link.pin.index()] += 1;
        }
        for pin in 0..pins {
            starts[pin + 1] += starts[pin];
        }
        let mut links = self.links.clone();
        for from in (0..pins as u32).map(Pin) {
            for &link in self.of(from) {
                let place = &mut starts[link.pin.index()];
                *place -= 1;
                links[*place] = link;
                links[*place].pin = from;
            }
        }
        Ok(Self {
            starts,
            links,
            _memory: memory,
        })
    }
}
