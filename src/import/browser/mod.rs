//! Takes in the problems that a browser extension sends to `judge listen`.
//!
//! [`http`] receives a request, and [`companion`] saves the problem in it. `placement` decides
//! which problem of the workspace that is, mostly by what `problem_url` makes of its address.

pub mod companion;
pub mod http;
mod placement;
mod problem_url;
