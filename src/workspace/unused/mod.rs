//! Tells the user about files that look as if the judge should use them, but that it does not use.

pub mod notes;
pub mod strays;
