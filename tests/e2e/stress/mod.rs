//! Tests of generating inputs, searching them for a failure, and shrinking it.

mod search;
mod shrinking;
mod specs;
