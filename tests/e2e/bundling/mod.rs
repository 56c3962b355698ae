//! Tests of `judge bundle`, which turns a solution and its libraries into one file to submit.

mod atcoder;
mod basics;
mod crates;
mod golden;
mod imports;
mod not_self_contained;
mod online;
mod pruning;
mod submit;
