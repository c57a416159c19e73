//! Collecting the lowest saddle between each two hollows.

/// The higher of two neighbouring cells in different hollows.
#[derive(Clone, Copy)]
pub(super) struct Saddle {
    pub hollows: [u32; 2],
    pub height: f64,
}

const CACHE_BITS: u32 = 11;
const NONE: Saddle = Saddle {
    hollows: [0; 2],
    height: f64::INFINITY,
};

/// Two hollows meet along many cells that lie close together, so a small cache of the latest pairs
/// removes most repeats. Those that remain do no harm.
pub(super) struct Saddles {
    latest: Box<[Saddle; 1 << CACHE_BITS]>,
    all: Vec<Saddle>,
}

impl Saddles {
    pub fn new() -> Self {
        Self {
            latest: Box::new([NONE; _]),
            all: Vec::new(),
        }
    }

    /// An infinite height is no saddle.
    #[inline(always)]
    pub fn add(&mut self, a: u32, b: u32, height: f64) {
        let hollows = [a.min(b), a.max(b)];
        let pair = u64::from(hollows[0]) << 32 | u64::from(hollows[1]);
        let hash = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - CACHE_BITS);
        let held = &mut self.latest[hash as usize];
        if held.hollows == hollows {
            held.height = if height < held.height {
                height
            } else {
                held.height
            };
            return;
        }
        if held.height < f64::INFINITY {
            self.all.push(*held);
        }
        *held = Saddle { hollows, height };
    }

    pub fn finish(mut self) -> Vec<Saddle> {
        let held = self.latest.iter();
        self.all
            .extend(held.filter(|saddle| saddle.height < f64::INFINITY));
        self.all
    }
}
