//! End-to-end tests, which run the real binary with real compilers on real programs. Each test
//! builds a small workspace with the help of `support`. Windows has its own tests, in
//! `tests/windows/`.

#![cfg(unix)]

mod builds;
mod bundling;
mod commands;
mod editing;
mod first_steps;
mod importing;
mod judging;
mod languages;
mod reports;
mod shipped;
mod shortcuts;
mod stress;
mod support;
mod workspace;
