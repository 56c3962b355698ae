//! The modules of the judge that have to be fast, because they handle every byte of a test or every
//! run of a program, and the small modules that those depend on.
//!
//! They are a crate of their own because cargo optimises whole crates, and optimising all of the
//! judge would nearly double the wait for the first `cargo run`.

pub mod compare;
pub mod error;
pub mod files;
pub mod input;
pub mod process;
pub mod text;
