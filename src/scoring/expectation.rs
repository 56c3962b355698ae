//! What a solution is expected to get, and whether it has.

use std::fmt;

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Serialize};

use super::scheme::is_within;
use super::score::{Score, ScoredCase, figure, is_below};
use super::tally::{GroupResult, ScoreTotals};
use crate::text::escape;
use crate::verdict::Verdict::{self, Accepted, CompileError, JudgeError};

/// Which of a problem's cases are at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    All,
    Chosen,
    Shard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Expectation {
    /// The verdict of its first failure is one of these. AC alone means full marks.
    Verdict(Vec<Verdict>),
    /// All of these hold.
    Rules(Vec<ExpectRule>),
}

/// An empty list sets no condition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExpectRule {
    /// Names or globs, of cases or their folders.
    pub cases: Vec<String>,
    pub permitted: Vec<Verdict>,
    pub required: Vec<Verdict>,
    /// The verdict of the first failure is one of these. It is AC if there is no failure.
    #[serde(default)]
    pub verdict: Vec<Verdict>,
    pub score: Option<ExpectedScore>,
    /// The checker says this of some case.
    pub message: Option<String>,
    pub is_ignored_for_time_limit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExpectedScore {
    Between(f64, f64),
    /// Short of the maximum.
    Partial,
}

/// How a promise was broken.
#[derive(Debug, Default, PartialEq)]
pub struct UnmetExpectation {
    /// The position of the case that shows it.
    pub case: Option<usize>,
    /// What no case says by itself.
    pub text: Option<String>,
}

impl Expectation {
    pub fn to_pass() -> Self {
        Expectation::Verdict(vec![Accepted])
    }

    pub fn rules(&self) -> &[ExpectRule] {
        if let Expectation::Rules(rules) = self {
            rules
        } else {
            &[]
        }
    }

    /// The verdicts that the solution may get as a whole.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let Expectation::Verdict(verdicts) = self else {
            let fits = |verdict: Verdict, rule: &ExpectRule| {
                (rule.permits(verdict) && rule.may_end_with(verdict) || !rule.cases.is_empty())
                    && (verdict != Accepted || !rule.needs_a_failure())
            };
            let all = Verdict::ALL
                .into_iter()
                .filter(|&verdict| verdict != JudgeError);
            return all
                .filter(|&it| self.rules().iter().all(|rule| fits(it, rule)))
                .collect();
        };
        verdicts.clone()
    }

    /// False for a solution that is kept for its failures.
    pub fn is_meant_to_pass(&self) -> bool {
        match self {
            Expectation::Verdict(verdicts) => verdicts.contains(&Accepted),
            Expectation::Rules(_) => self.verdicts() == [Accepted],
        }
    }

    /// A solution that does not compile has that verdict on every case.
    pub fn unmet(
        &self,
        cases: &[ScoredCase],
        tally: &ScoreTotals,
        coverage: Coverage,
    ) -> Option<UnmetExpectation> {
        match (
            cases.iter().position(|case| case.verdict == JudgeError),
            self,
        ) {
            (case @ Some(_), _) => Some(UnmetExpectation { case, text: None }),
            (None, Expectation::Verdict(expected)) => of_verdict(expected, cases, tally, coverage),
            (None, Expectation::Rules(rules)) => rules
                .iter()
                .find_map(|rule| rule.unmet(cases, tally, coverage)),
        }
    }
}

fn of_verdict(
    expected: &[Verdict],
    cases: &[ScoredCase],
    tally: &ScoreTotals,
    coverage: Coverage,
) -> Option<UnmetExpectation> {
    if let Some(at) = cases.iter().position(|case| case.verdict != Accepted) {
        let verdict = cases[at].verdict;
        // The case that gives a known-wrong solution its verdict may be in another shard.
        let may_be_elsewhere = coverage == Coverage::Shard
            && verdict.blames_solution()
            && verdict != CompileError
            && !expected.contains(&Accepted);
        let is_kept = expected.contains(&verdict) || may_be_elsewhere;
        return (!is_kept).then_some(UnmetExpectation {
            case: Some(at),
            text: None,
        });
    }
    if !expected.contains(&Accepted) {
        let text = too_weak(expected);
        return (coverage == Coverage::All).then_some(UnmetExpectation {
            case: None,
            text: Some(text),
        });
    }
    let case = cases.iter().position(|case| !case.has_full_marks());
    let scores = [tally.total, case.and_then(|at| cases[at].score)];
    let short = scores
        .into_iter()
        .flatten()
        .find(|it| it.is_partial() && expected == [Accepted])?;
    Some(UnmetExpectation {
        case,
        text: Some(format!("it scores {short}, short of full marks")),
    })
}

fn too_weak(expected: &[Verdict]) -> String {
    let expected = Verdict::either(expected);
    format!("it should get {expected}, yet passes every case: the cases are too weak")
}

impl ExpectRule {
    pub fn covers(&self, case: &str) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let ends = || case.match_indices('/').map(|it| it.0).chain([case.len()]);
        let fits = |glob: Pattern| ends().any(|end| glob.matches_with(&case[..end], options));
        self.cases.is_empty()
            || self
                .cases
                .iter()
                .any(|it| is_within(case, it) || Pattern::new(it).is_ok_and(fits))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.is_empty() || self.permitted.contains(&verdict)
    }

    pub(super) fn may_end_with(&self, verdict: Verdict) -> bool {
        self.verdict.is_empty() || self.verdict.contains(&verdict)
    }

    pub(super) fn needs_a_failure(&self) -> bool {
        !self.may_end_with(Accepted)
            || !self.required.is_empty() && !self.required.contains(&Accepted)
    }

    /// Whether `name` is itself among the rule's `cases`, rather than inside one of them.
    fn names(&self, name: &str) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        self.cases.iter().any(|glob| {
            glob == name || Pattern::new(glob).is_ok_and(|glob| glob.matches_with(name, options))
        })
    }

    /// Holds `verdict` against the first failure.
    fn verdict_breach(&self, all: &[ScoredCase], place: &str) -> Option<UnmetExpectation> {
        let failure = all
            .iter()
            .position(|case| case.verdict != Accepted && self.covers(case.name));
        let verdict = failure.map_or(Accepted, |at| all[at].verdict);
        if self.may_end_with(verdict) {
            return None;
        }
        let expected = Verdict::either(&self.verdict);
        let text = format!("it should get {expected}{place}, yet gets {verdict}");
        Some(UnmetExpectation {
            case: failure,
            text: Some(text),
        })
    }

    /// Holds `score` against the total, or against each group that the rule names.
    fn score_breach(
        &self,
        all: &[ScoredCase],
        tally: &ScoreTotals,
        place: &str,
    ) -> Option<UnmetExpectation> {
        let target = self.score?;
        let groups: Vec<&GroupResult> = tally
            .groups
            .iter()
            .filter(|group| self.names(&group.name))
            .collect();
        if let Some(total) = tally.total
            && self.cases.is_empty()
        {
            return target.unmet(total, None, all);
        }
        if groups.is_empty() {
            let text = format!("it should score {target}, but there are no points{place}");
            return Some(UnmetExpectation {
                case: None,
                text: Some(text),
            });
        }
        groups
            .iter()
            .find_map(|group| target.unmet(group.score, Some(&group.name), all))
    }

    fn unmet(
        &self,
        all: &[ScoredCase],
        tally: &ScoreTotals,
        coverage: Coverage,
    ) -> Option<UnmetExpectation> {
        let cases = || {
            all.iter()
                .enumerate()
                .filter(|(_, case)| self.covers(case.name))
        };
        let unmet = |case: Option<usize>, text: String| {
            Some(UnmetExpectation {
                case,
                text: Some(text),
            })
        };
        let place = match &self.cases[..] {
            [] => String::new(),
            names => format!(" in {}", escape(names.join(", "))),
        };
        if let Some((at, case)) = cases().find(|(_, case)| !self.permits(case.verdict)) {
            let (permitted, verdict) = (Verdict::either(&self.permitted), case.verdict);
            return unmet(
                Some(at),
                format!("it may only get {permitted}{place}, yet gets {verdict}"),
            );
        } else if coverage != Coverage::All {
            return None;
        } else if cases().next().is_none() {
            return unmet(
                None,
                format!("its rule under [expect] finds no case{place}"),
            );
        }
        let failure = cases()
            .find(|(_, case)| !case.has_full_marks())
            .map(|it| it.0);
        if !self.required.is_empty() && !cases().any(|it| self.required.contains(&it.1.verdict)) {
            let required = Verdict::either(&self.required);
            return match (failure, &*place) {
                (None, "") => unmet(None, too_weak(&self.required)),
                _ => unmet(
                    failure,
                    format!("it should get {required} on some case{place}"),
                ),
            };
        }
        if let Some(words) = &self.message
            && !cases().any(|(_, case)| case.message.contains(&escape(words)))
        {
            let words = escape(words);
            return unmet(
                None,
                format!("the checker should say `{words}` of some case{place}"),
            );
        }
        self.verdict_breach(all, &place)
            .or_else(|| self.score_breach(all, tally, &place))
    }
}

impl ExpectedScore {
    /// `score` is that of `group`, or the total if there is none.
    fn unmet(
        self,
        score: Score,
        group: Option<&str>,
        all: &[ScoredCase],
    ) -> Option<UnmetExpectation> {
        if self.admits(score) {
            return None;
        }
        let place = group
            .map(|name| format!(" in {}", escape(name)))
            .unwrap_or_default();
        let text = format!("it should score {self}{place}, yet scores {score}");
        let is_low = matches!(self, ExpectedScore::Between(low, _) if score.points < low);
        let lost_points = |case: &ScoredCase| {
            !case.has_full_marks() && group.is_none_or(|name| is_within(case.name, name))
        };
        let case = if is_low {
            all.iter().position(lost_points)
        } else {
            None
        };
        Some(UnmetExpectation {
            case,
            text: Some(text),
        })
    }

    fn admits(self, score: Score) -> bool {
        match self {
            ExpectedScore::Between(low, high) => {
                !is_below(score.points, low) && !is_below(high, score.points)
            }
            ExpectedScore::Partial => score.is_partial() || score.max.is_none(),
        }
    }
}

impl fmt::Display for ExpectedScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            ExpectedScore::Between(low, high) if low == high => out.write_str(&figure(low)),
            ExpectedScore::Between(low, high) => write!(out, "{} to {}", figure(low), figure(high)),
            ExpectedScore::Partial => out.write_str("part of the points"),
        }
    }
}

/// In a few words, to follow "expected".
impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failures = self.rules().iter().filter(|rule| rule.needs_a_failure());
        let mut parts: Vec<String> = Vec::new();
        for rule in failures {
            let wanted = if rule.may_end_with(Accepted) {
                &rule.required
            } else {
                &rule.verdict
            };
            parts.push(Verdict::either(wanted));
        }
        let totals = self.rules().iter().filter(|rule| rule.cases.is_empty());
        parts.extend(totals.filter_map(|rule| match rule.score? {
            ExpectedScore::Partial => Some(ExpectedScore::Partial.to_string()),
            target => Some(format!("{target} points")),
        }));
        parts.dedup();
        match self.verdicts() {
            _ if !parts.is_empty() => out.write_str(&parts.join(", ")),
            any if any.len() + 1 == Verdict::ALL.len() => out.write_str("any verdict"),
            verdicts => out.write_str(&Verdict::either(&verdicts)),
        }
    }
}
