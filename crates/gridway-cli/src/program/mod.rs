//! Running the user's program on one input, and ending it with all that it started.

mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

#[cfg(unix)]
pub use run::end_all_then;
pub use run::{execute, run};
pub use system::allow_deep_recursion;
