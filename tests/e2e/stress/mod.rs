//! Tests of generating inputs, searching them for a failure, and shrinking it.

mod aiming;
mod coverage;
mod generating;
mod maxtest;
mod notation;
mod search;
mod shrinking;
mod specs;
mod strict;
