//! Tests of `judge import` and `judge listen`, which bring problems into a workspace.

mod listen;
mod loose_cases;
mod packages;
mod python;
mod scoring;
