//! What a solution is expected to get, as its entry in the settings' `[expect]` table says. A
//! problem setter keeps wrong and slow solutions, and expects them to fail, to show that the cases
//! are strong enough.
//!
//! `unmet.rs` checks a solution's results against its expectation.

use std::fmt;

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Serialize};

use super::group::is_within;
use super::score::{Score, format_points, is_below};
use crate::verdict::Verdict;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Expectation {
    /// The solution's first failure has one of these verdicts, where AC stands for having no
    /// failure. If AC is the only one, the solution also has to get full marks.
    Verdict(Vec<Verdict>),
    /// All of these rules hold.
    Rules(Vec<ExpectRule>),
}

impl Expectation {
    /// Returns what is expected of a solution with no entry under `[expect]`.
    pub fn to_pass() -> Self {
        Expectation::Verdict(vec![Verdict::Accepted])
    }

    /// Returns the rules. An expectation that only names verdicts has none.
    pub fn rules(&self) -> &[ExpectRule] {
        match self {
            Expectation::Verdict(_) => &[],
            Expectation::Rules(rules) => rules,
        }
    }

    /// Lists the overall verdicts that the solution may get. Its overall verdict is that of its
    /// first failure, or AC if it has none.
    pub fn verdicts(&self) -> Vec<Verdict> {
        match self {
            Expectation::Verdict(verdicts) => verdicts.clone(),
            Expectation::Rules(rules) => expectable_verdicts()
                .filter(|&verdict| rules.iter().all(|rule| rule.allows_overall(verdict)))
                .collect(),
        }
    }

    /// Whether this is a right solution, and not one that is kept for its failures.
    pub fn is_meant_to_pass(&self) -> bool {
        match self {
            Expectation::Verdict(verdicts) => verdicts.contains(&Verdict::Accepted),
            Expectation::Rules(_) => self.verdicts() == [Verdict::Accepted],
        }
    }

    /// Describes the failures that the rules demand, and then the total scores that they demand.
    fn demands(&self) -> Vec<String> {
        let mut demands: Vec<String> = Vec::new();
        for rule in self.rules() {
            if !rule.allows_first_failure(Verdict::Accepted) {
                demands.push(Verdict::either(&rule.verdict));
            } else if rule.needs_a_failure() {
                demands.push(Verdict::either(&rule.required));
            }
        }
        for rule in self.rules() {
            if let Some(score) = rule.score
                && rule.is_about_all_cases()
            {
                demands.push(match score {
                    ExpectedScore::Between(..) => format!("{score} points"),
                    ExpectedScore::Partial => score.to_string(),
                });
            }
        }
        demands.dedup();
        demands
    }
}

/// Writes a few words that can follow "expected", such as "TLE or RE" or "WA, 30 points".
impl fmt::Display for Expectation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let demands = self.demands();
        if !demands.is_empty() {
            return formatter.write_str(&demands.join(", "));
        }
        let verdicts = self.verdicts();
        if verdicts.len() == expectable_verdicts().count() {
            formatter.write_str("any verdict")
        } else {
            formatter.write_str(&Verdict::either(&verdicts))
        }
    }
}

/// Lists every verdict but a judge error. That one is the problem's fault, so no solution can be
/// expected to get one.
fn expectable_verdicts() -> impl Iterator<Item = Verdict> {
    Verdict::ALL
        .into_iter()
        .filter(|&verdict| verdict != Verdict::JudgeError)
}

/// Conditions on a solution's results. An empty list or a `None` sets no condition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExpectRule {
    /// The cases that the rule is about, as names or globs of cases or of their folders. If there
    /// are none, it is about all cases.
    pub cases: Vec<String>,
    /// Every case gets one of these verdicts.
    pub permitted: Vec<Verdict>,
    /// At least one case gets one of these verdicts.
    pub required: Vec<Verdict>,
    /// The first failure has one of these verdicts, where AC stands for having no failure.
    #[serde(default)]
    pub verdict: Vec<Verdict>,
    /// The total score, or the score of each group that `cases` names.
    pub score: Option<ExpectedScore>,
    /// The checker's message on some case contains this text.
    pub message: Option<String>,
    /// Whether `judge timelimit` takes no account of this rule.
    pub is_ignored_for_time_limit: bool,
}

impl ExpectRule {
    /// Whether the rule is about the case with this name.
    pub fn covers(&self, case: &str) -> bool {
        self.is_about_all_cases() || self.cases.iter().any(|glob| glob_covers(glob, case))
    }

    /// Whether a case that the rule covers may get this verdict.
    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.is_empty() || self.permitted.contains(&verdict)
    }

    pub(super) fn is_about_all_cases(&self) -> bool {
        self.cases.is_empty()
    }

    /// Whether `cases` names this very group, and not merely a folder around it.
    pub(super) fn names_group(&self, group: &str) -> bool {
        self.cases.iter().any(|glob| {
            glob == group || Pattern::new(glob).is_ok_and(|pattern| matches_path(&pattern, group))
        })
    }

    /// Whether the first failure may have this verdict. AC stands for having no failure.
    pub(super) fn allows_first_failure(&self, verdict: Verdict) -> bool {
        self.verdict.is_empty() || self.verdict.contains(&verdict)
    }

    /// Whether a solution that passes every case would break this rule by its verdicts.
    pub(super) fn needs_a_failure(&self) -> bool {
        let requires_a_failure =
            !self.required.is_empty() && !self.required.contains(&Verdict::Accepted);
        requires_a_failure || !self.allows_first_failure(Verdict::Accepted)
    }

    /// Whether a solution can keep to this rule and have this overall verdict.
    fn allows_overall(&self, verdict: Verdict) -> bool {
        if verdict == Verdict::Accepted && self.needs_a_failure() {
            return false;
        }
        // A rule about only some cases leaves the others free to get any verdict.
        !self.is_about_all_cases() || (self.permits(verdict) && self.allows_first_failure(verdict))
    }
}

/// Whether `glob` names or matches the `case`, or one of the folders that it is in.
fn glob_covers(glob: &str, case: &str) -> bool {
    if is_within(case, glob) {
        return true;
    }
    let Ok(pattern) = Pattern::new(glob) else {
        return false;
    };
    let folders = case.match_indices('/').map(|(slash, _)| &case[..slash]);
    folders
        .chain([case])
        .any(|path| matches_path(&pattern, path))
}

/// Matches as a shell does, so that `*` does not reach across a `/`.
fn matches_path(pattern: &Pattern, path: &str) -> bool {
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    pattern.matches_with(path, options)
}

/// The value of a rule's `score` key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExpectedScore {
    /// The lowest and the highest score that are allowed. They are equal for an exact score.
    Between(f64, f64),
    /// Any score that is short of the maximum. If there is no maximum, every score will do.
    Partial,
}

impl ExpectedScore {
    pub(super) fn is_met_by(self, score: Score) -> bool {
        match self {
            ExpectedScore::Between(low, high) => {
                !is_below(score.points, low) && !is_below(high, score.points)
            }
            ExpectedScore::Partial => score.is_partial() || score.max.is_none(),
        }
    }
}

/// Writes words that can follow "it should score".
impl fmt::Display for ExpectedScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            ExpectedScore::Between(low, high) if low == high => {
                formatter.write_str(&format_points(low))
            }
            ExpectedScore::Between(low, high) => {
                write!(
                    formatter,
                    "{} to {}",
                    format_points(low),
                    format_points(high)
                )
            }
            ExpectedScore::Partial => formatter.write_str("part of the points"),
        }
    }
}
