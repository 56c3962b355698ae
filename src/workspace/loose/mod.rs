//! Reads plain folders, where sources and cases lie side by side.

pub mod cases;
pub mod folder;
