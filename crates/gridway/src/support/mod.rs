//! Small tools that know nothing of grids.

mod flags;
mod union_find;

pub(crate) use flags::{pack_flags, unpack_flags};
pub(crate) use union_find::UnionFind;
