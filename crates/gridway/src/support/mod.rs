//! Small tools that know nothing of grids.

mod counted;
mod flags;
mod union_find;

pub use counted::counted;
pub(crate) use flags::{pack_flags, unpack_flags};
pub(crate) use union_find::UnionFind;
