//! End-to-end tests: the real binary, real compilers and real programs.

mod bundle;
mod bundle_crates;
mod cache;
mod case_files;
mod checkers;
mod cleanup;
mod comparison;
mod expectations;
mod explanations;
mod interactive;
mod languages;
mod limits;
mod reports;
mod selection;
mod settings;
mod shipped;
mod shrinking;
mod stress;
mod support;
