//! Even ground and four headings: search the corners, not the cells.
//!
//! **Idea.** A leg between two turns can slide back toward the start, at no more cost, turns or
//! steps, until a wall stops it.
//!
//! **Invariant.** So some best route has only inner legs that brush past a wall's corner, and the
//! search needs labels only just past corners. The last leg is pinned by the goal, so each label
//! also tries to finish straight or with one turn.
//!
//! `docs/design.md` has the whole argument. `lanes` finds corners 64 cells at a time, `landmarks`
//! tightens the estimate, and `frontier` is the A* search over the labels.

mod frontier;
mod index;
mod kernel;
mod landmarks;
mod lanes;
mod prices;
mod view;

pub(super) use kernel::Corners;
