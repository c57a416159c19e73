//! Even ground and eight headings: search the tips of the walls, not the cells.
//!
//! **Idea.** A leg between two bends can slide sideways, at no more cost, turns or steps, until the
//! tip of a wall pins it. The cells beside those tips are the subgoals of T. Uras, S. Koenig and
//! C. Hernández (2013). Sliding always one way, so that diagonal moves come early, leaves few ways
//! on from each, as in the jump point search of D. Harabor and A. Grastien (2011).
//!
//! **Invariant.** Every link is a real way, at no less than its real score. Some best route is a
//! chain of links from pin to pin, at exactly its score.
//!
//! **Why it is exact.** A* with an estimate that is never too high finds the best chain.
//! `docs/design.md` has the argument for the pins.
//!
//! `pins` says what a pin is, and `lanes` how far each cell is from the next. `links` scans the ways
//! between pins, and `direct` finds the last way, to the goal. `stored` and `landmarks` make `search`
//! quicker on a map that stays as it is.

mod direct;
mod kernel;
mod landmarks;
mod lanes;
mod links;
mod pins;
mod prices;
mod search;
mod stored;

pub(super) use kernel::Subgoals;
