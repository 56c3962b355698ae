//! The crashes and warnings that are read from what programs and compilers print, in a form that
//! is the same for every language.

pub mod crash;
pub mod own_sources;
pub mod warnings;
