//! Raising the water in hollows until it spills: Kruskal's algorithm over their saddles.
//!
//! The first few hollows are *open*: the outside, and in a tile those on its border, whose level
//! depends on other tiles. A closed hollow fills up to the saddle at which its group first joins a
//! group with an open one. From there on it shares that one's fate, so its true level is the
//! greater of the two. This follows R. Barnes, "Parallel Priority-Flood depression filling for
//! trillion cell digital elevation models" (2016).

use super::saddles::Saddle;
use crate::support::UnionFind;

/// The hollow that stands for all the outlets.
pub(super) const OUTSIDE: u32 = 0;

/// Where a hollow's water goes.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Spill {
    /// Infinite if it never gets out.
    pub level: f64,
    /// An open hollow.
    pub into: u32,
}

pub(super) struct Flood {
    /// By hollow.
    pub spills: Vec<Spill>,
    /// Those that join the open hollows, with nothing lower between them.
    pub saddles: Vec<Saddle>,
}

pub(super) fn flood(hollows: usize, open: usize, mut saddles: Vec<Saddle>) -> Flood {
    saddles.sort_unstable_by_key(|saddle| in_order(saddle.height));
    let never = Spill {
        level: f64::INFINITY,
        into: OUTSIDE,
    };
    let mut spills = vec![never; hollows];
    for (hollow, spill) in spills[..open].iter_mut().enumerate() {
        spill.level = f64::NEG_INFINITY;
        spill.into = hollow as u32;
    }
    // A group's root is its least member, so that is open if any member is.
    let mut groups = UnionFind::new(hollows);
    // The members of each closed group form a ring.
    let mut next_member: Vec<u32> = (0..hollows as u32).collect();
    let mut between_open = Vec::new();
    for Saddle { hollows, height } in saddles {
        let roots = hollows.map(|hollow| groups.root(hollow as usize));
        let lesser = roots[0].min(roots[1]);
        let greater = roots[0].max(roots[1]);
        if lesser == greater {
            continue;
        }
        groups.join(lesser, greater);
        if greater < open {
            let hollows = [lesser as u32, greater as u32];
            between_open.push(Saddle { hollows, height });
        } else if lesser < open {
            let mut member = greater;
            loop {
                spills[member].level = height;
                spills[member].into = lesser as u32;
                member = next_member[member] as usize;
                if member == greater {
                    break;
                }
            }
        } else {
            next_member.swap(lesser, greater);
        }
    }
    Flood {
        spills,
        saddles: between_open,
    }
}

/// An integer that sorts as the height does, and faster.
#[inline]
fn in_order(height: f64) -> i64 {
    let bits = height.to_bits() as i64;
    bits ^ ((bits >> 63) & i64::MAX)
}
