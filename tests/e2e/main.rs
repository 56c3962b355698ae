//! End-to-end tests: the real binary, real compilers and real programs. Windows has its own.

#![cfg(unix)]

mod builds;
mod bundling;
mod commands;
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
