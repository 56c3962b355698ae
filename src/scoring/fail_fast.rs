//! Follows a solution's results case by case, to tell when `--fail-fast` can stop judging it.
//!
//! That is as soon as it is clear whether the solution meets its *expectation*, which is its entry
//! in the `[expect]` table. A solution that is expected to get WA can stop at its first WA.

use super::expectation::{ExpectRule, Expectation};
use super::score::ScoredCase;
use crate::verdict::Verdict;

/// What is known about a solution's expectation before all its cases are judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlyDecision {
    /// The solution has failed in the way that it was expected to.
    Met,
    /// The solution has got a result that its expectation does not allow.
    Unmet,
}

/// Decides as early as possible whether one solution gets what is expected of it.
pub struct FailFastTracker<'a> {
    expectation: &'a Expectation,
    /// The rules that require a verdict which no case has had yet.
    waiting_rules: Vec<&'a ExpectRule>,
}

impl<'a> FailFastTracker<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        let rules = expectation.rules().iter();
        Self {
            expectation,
            waiting_rules: rules.filter(|rule| !rule.required.is_empty()).collect(),
        }
    }

    /// Takes the result of the next case. Returns `None` while further cases have to be judged.
    pub fn record(&mut self, case: ScoredCase) -> Option<EarlyDecision> {
        match self.expectation {
            Expectation::Verdict(expected) => decide_by_verdict(expected, case),
            Expectation::Rules(rules) => self.decide_by_rules(rules, case),
        }
    }

    fn decide_by_rules(&mut self, rules: &[ExpectRule], case: ScoredCase) -> Option<EarlyDecision> {
        let forbids_it = |rule: &ExpectRule| !rule.permits(case.verdict) && rule.covers(case.name);
        if rules.iter().any(forbids_it) {
            return Some(EarlyDecision::Unmet);
        }
        self.waiting_rules.retain(|rule| {
            let is_satisfied = rule.required.contains(&case.verdict) && rule.covers(case.name);
            !is_satisfied
        });
        if !self.waiting_rules.is_empty() || rules.iter().any(needs_every_case) {
            return None;
        }
        // A solution that may pass every case has no expected failure to stop at.
        if !rules.iter().any(ExpectRule::needs_a_failure) {
            return None;
        }
        Some(EarlyDecision::Met)
    }
}

/// If only verdicts are expected, the first failure decides.
fn decide_by_verdict(expected: &[Verdict], case: ScoredCase) -> Option<EarlyDecision> {
    // A solution that has to pass also has to get full marks, so a partial score fails it.
    if expected == [Verdict::Accepted] && !case.has_full_marks() {
        Some(EarlyDecision::Unmet)
    } else if case.verdict == Verdict::Accepted {
        None
    } else if expected.contains(&case.verdict) {
        Some(EarlyDecision::Met)
    } else {
        Some(EarlyDecision::Unmet)
    }
}

/// Whether the rule has a key that is only checked once every case has been judged.
fn needs_every_case(rule: &ExpectRule) -> bool {
    rule.score.is_some() || rule.message.is_some() || !rule.verdict.is_empty()
}
