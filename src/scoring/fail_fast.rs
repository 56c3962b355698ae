//! Follows a solution from case to case, to tell when `--fail-fast` can stop it.

use super::expectation::{ExpectRule, Expectation};
use super::score::ScoredCase;
use crate::verdict::Verdict::Accepted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlyDecision {
    /// It has failed in the way that it should.
    Kept,
    Broken,
}

pub struct FailFastTracker<'a> {
    expectation: &'a Expectation,
    /// The rules whose required verdict has not been seen.
    unmet: Vec<&'a ExpectRule>,
}

impl<'a> FailFastTracker<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        let unmet = expectation
            .rules()
            .iter()
            .filter(|rule| !rule.required.is_empty());
        Self {
            expectation,
            unmet: unmet.collect(),
        }
    }

    /// `None` while further cases matter.
    pub fn after(&mut self, case: ScoredCase) -> Option<EarlyDecision> {
        let rules = match self.expectation {
            Expectation::Rules(rules) => rules,
            Expectation::Verdict(expected) => {
                return match (case.verdict, expected.contains(&case.verdict)) {
                    _ if expected == &[Accepted] && !case.has_full_marks() => {
                        Some(EarlyDecision::Broken)
                    }
                    (Accepted, _) => None,
                    (_, true) => Some(EarlyDecision::Kept),
                    (_, false) => Some(EarlyDecision::Broken),
                };
            }
        };
        if rules
            .iter()
            .any(|rule| !rule.permits(case.verdict) && rule.covers(case.name))
        {
            return Some(EarlyDecision::Broken);
        }
        self.unmet
            .retain(|rule| !(rule.required.contains(&case.verdict) && rule.covers(case.name)));
        let needs_every_case = rules
            .iter()
            .any(|rule| rule.score.is_some() || rule.message.is_some() || !rule.verdict.is_empty());
        (self.unmet.is_empty()
            && !needs_every_case
            && rules.iter().any(ExpectRule::needs_a_failure))
        .then_some(EarlyDecision::Kept)
    }
}
