//! What every step needs that builds or runs *mutants*, the versions of a solution with one edit.

use super::building::MutantBuilder;
use super::clock::Clock;
use super::running::MutantRunner;
use super::trial::Trial;
use crate::judge::Session;

#[derive(Clone, Copy)]
pub struct MutationContext<'a> {
    pub session: &'a Session,
    pub builder: &'a MutantBuilder<'a>,
    pub runner: &'a MutantRunner<'a>,
    pub clock: &'a Clock,
    /// The problem's own cases, from the smallest.
    pub cases: &'a [Trial],
}
