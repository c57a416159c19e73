//! The WebAssembly half of the JavaScript package. `web/package` is the other half.
//!
//! It only converts, to and from the library's job layer. Each export takes one [`Request`], which
//! holds the arguments as JSON and the arrays beside it, and returns the answer as JSON.
//!
//! [`Request`]: request::Request

mod arguments;
mod call;
mod count;
mod files;
mod flow;
mod grids;
mod guide;
mod judge;
mod rasters;
mod request;
mod route;
mod router;
mod show;
mod spelling;
mod travel;
