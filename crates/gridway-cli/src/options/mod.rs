//! Groups of flags that several commands share.

mod common;
mod drawing;
mod travel;

pub use common::Common;
pub use drawing::Drawing;
pub use travel::Travel;
