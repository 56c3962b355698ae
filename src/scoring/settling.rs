//! Follows a solution from case to case, to tell when `--fail-fast` can stop it.

use super::promise::{Promise, Rule};
use super::score::Outcome;
use crate::verdict::Verdict::Accepted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It has failed in the way that it should.
    Kept,
    Broken,
}

pub struct Settling<'a> {
    promise: &'a Promise,
    /// The rules whose required verdict has not been seen.
    unmet: Vec<&'a Rule>,
}

impl<'a> Settling<'a> {
    pub fn new(promise: &'a Promise) -> Self {
        let unmet = promise
            .rules()
            .iter()
            .filter(|rule| !rule.required.is_empty());
        Self {
            promise,
            unmet: unmet.collect(),
        }
    }

    /// `None` while further cases matter.
    pub fn after(&mut self, case: Outcome) -> Option<Fate> {
        let rules = match self.promise {
            Promise::Rules(rules) => rules,
            Promise::Verdict(expected) => {
                return match (case.verdict, expected.contains(&case.verdict)) {
                    _ if expected == &[Accepted] && !case.has_full_marks() => Some(Fate::Broken),
                    (Accepted, _) => None,
                    (_, true) => Some(Fate::Kept),
                    (_, false) => Some(Fate::Broken),
                };
            }
        };
        if rules
            .iter()
            .any(|rule| !rule.permits(case.verdict) && rule.covers(case.name))
        {
            return Some(Fate::Broken);
        }
        self.unmet
            .retain(|rule| !(rule.required.contains(&case.verdict) && rule.covers(case.name)));
        let needs_every_case = rules
            .iter()
            .any(|rule| rule.score.is_some() || rule.message.is_some() || !rule.verdict.is_empty());
        (self.unmet.is_empty() && !needs_every_case && rules.iter().any(Rule::needs_a_failure))
            .then_some(Fate::Kept)
    }
}
