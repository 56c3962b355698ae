//! Checks a solution's results against its [`Expectation`], and says how they fall short of it.
//!
//! The expectation is the solution's entry in the `[expect]` table: either the verdicts that it may
//! get, or rules such as `{ required = "TLE", cases = "big" }`. Each check here returns `None` if
//! it finds nothing wrong.

use super::expectation::{ExpectRule, Expectation, ExpectedScore};
use super::group::is_within;
use super::score::{Score, ScoredCase};
use super::tally::{GroupResult, ScoreTotals};
use crate::text::escape;
use crate::verdict::Verdict;

/// Which of a problem's cases are judged. If only some are, a solution that should fail may pass
/// them all without breaking its expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    All,
    /// Only some cases are judged, such as those that `--case` selects.
    Chosen,
    /// Only one machine's share is judged, under `--shard`. `judge combine` checks the whole run
    /// later.
    Shard,
}

/// How a solution differs from what was expected of it.
#[derive(Debug, Default, PartialEq)]
pub struct UnmetExpectation {
    /// The index of the judged case that shows the difference, if one case does.
    pub case: Option<usize>,
    /// The explanation. It is left out if that case's own verdict says it all.
    pub text: Option<String>,
}

impl UnmetExpectation {
    fn shown_by(case: usize) -> Self {
        Self {
            case: Some(case),
            text: None,
        }
    }

    fn explained(case: Option<usize>, text: String) -> Self {
        Self {
            case,
            text: Some(text),
        }
    }

    /// The solution should have got one of the `expected` verdicts, but has failed no case.
    fn cases_are_too_weak(expected: &[Verdict]) -> Self {
        let expected = Verdict::either(expected);
        let text =
            format!("it should get {expected}, yet passes every case: the cases are too weak");
        Self::explained(None, text)
    }
}

impl Expectation {
    /// Finds the first way in which a solution's results differ from this expectation. If the
    /// solution does not compile, the caller passes `cases` that all have `CompileError`.
    pub fn unmet(
        &self,
        cases: &[ScoredCase],
        tally: &ScoreTotals,
        coverage: Coverage,
    ) -> Option<UnmetExpectation> {
        // A judge error is the problem's fault, and no expectation allows one.
        let is_judge_error = |case: &ScoredCase| case.verdict == Verdict::JudgeError;
        if let Some(position) = cases.iter().position(is_judge_error) {
            return Some(UnmetExpectation::shown_by(position));
        }
        match self {
            Expectation::Verdict(expected) => check_verdict(expected, cases, tally, coverage),
            Expectation::Rules(rules) => rules
                .iter()
                .find_map(|rule| RuleChecker { rule, cases, tally }.check(coverage)),
        }
    }
}

/// Checks an expectation that only names the `expected` verdicts.
fn check_verdict(
    expected: &[Verdict],
    cases: &[ScoredCase],
    tally: &ScoreTotals,
    coverage: Coverage,
) -> Option<UnmetExpectation> {
    let is_failure = |case: &ScoredCase| case.verdict != Verdict::Accepted;
    let should_fail = !expected.contains(&Verdict::Accepted);
    if let Some(position) = cases.iter().position(is_failure) {
        let verdict = cases[position].verdict;
        // Another shard may have an earlier failure, which would decide the solution's verdict. A
        // compile error, though, is the same in every shard.
        let another_shard_may_decide = should_fail
            && coverage == Coverage::Shard
            && verdict.blames_solution()
            && verdict != Verdict::CompileError;
        if expected.contains(&verdict) || another_shard_may_decide {
            return None;
        }
        return Some(UnmetExpectation::shown_by(position));
    }
    if should_fail && coverage == Coverage::All {
        return Some(UnmetExpectation::cases_are_too_weak(expected));
    }
    if expected == [Verdict::Accepted] {
        return check_full_marks(cases, tally);
    }
    None
}

/// Checks that a solution whose cases are all accepted has lost no points.
fn check_full_marks(cases: &[ScoredCase], tally: &ScoreTotals) -> Option<UnmetExpectation> {
    let partial_case = cases.iter().position(|case| !case.has_full_marks());
    // The message shows the total if that is short, or else the first case that lost points. If
    // there is neither, nothing is wrong.
    let score = match tally.total {
        Some(total) if total.is_partial() => total,
        _ => cases[partial_case?].score?,
    };
    let text = format!("it scores {score}, short of full marks");
    Some(UnmetExpectation::explained(partial_case, text))
}

/// Checks each key of one rule against one solution's results.
struct RuleChecker<'a> {
    rule: &'a ExpectRule,
    /// All the judged cases, including those that the rule does not cover.
    cases: &'a [ScoredCase<'a>],
    tally: &'a ScoreTotals,
}

impl RuleChecker<'_> {
    fn check(&self, coverage: Coverage) -> Option<UnmetExpectation> {
        if let Some(unmet) = self.check_permitted() {
            return Some(unmet);
        }
        // One case is enough to break `permitted`, but the other keys depend on every case.
        if coverage != Coverage::All {
            return None;
        }
        self.check_covers_a_case()
            .or_else(|| self.check_required())
            .or_else(|| self.check_message())
            .or_else(|| self.check_first_failure())
            .or_else(|| self.check_score())
    }

    fn check_permitted(&self) -> Option<UnmetExpectation> {
        let position = self.find_covered(|case| !self.rule.permits(case.verdict))?;
        let permitted = Verdict::either(&self.rule.permitted);
        let scope = self.scope();
        let verdict = self.cases[position].verdict;
        let text = format!("it may only get {permitted}{scope}, yet gets {verdict}");
        Some(UnmetExpectation::explained(Some(position), text))
    }

    /// A rule that covers no case most likely has a typo in its `cases`.
    fn check_covers_a_case(&self) -> Option<UnmetExpectation> {
        if self.cases.iter().any(|case| self.rule.covers(case.name)) {
            return None;
        }
        let text = format!("its rule under [expect] matches no case{}", self.scope());
        Some(UnmetExpectation::explained(None, text))
    }

    fn check_required(&self) -> Option<UnmetExpectation> {
        let required = &self.rule.required;
        let has_required_verdict = |case: &ScoredCase| required.contains(&case.verdict);
        if required.is_empty() || self.find_covered(has_required_verdict).is_some() {
            return None;
        }
        let other_failure = self.find_covered(|case| !case.has_full_marks());
        if other_failure.is_none() && self.rule.is_about_all_cases() {
            return Some(UnmetExpectation::cases_are_too_weak(required));
        }
        let required = Verdict::either(required);
        let text = format!("it should get {required} on some case{}", self.scope());
        Some(UnmetExpectation::explained(other_failure, text))
    }

    fn check_message(&self) -> Option<UnmetExpectation> {
        // The messages of the cases are escaped, so the words to look for have to be as well.
        let words = escape(self.rule.message.as_ref()?);
        let has_the_words = |case: &ScoredCase| case.message.contains(&words);
        if self.find_covered(has_the_words).is_some() {
            return None;
        }
        let scope = self.scope();
        let text = format!("the checker should say `{words}` on some case{scope}, but never does");
        Some(UnmetExpectation::explained(None, text))
    }

    /// Checks the rule's `verdict` key.
    fn check_first_failure(&self) -> Option<UnmetExpectation> {
        let first_failure = self.find_covered(|case| case.verdict != Verdict::Accepted);
        let verdict = match first_failure {
            Some(position) => self.cases[position].verdict,
            None => Verdict::Accepted,
        };
        if self.rule.allows_first_failure(verdict) {
            return None;
        }
        let expected = Verdict::either(&self.rule.verdict);
        let scope = self.scope();
        let text = format!("it should get {expected}{scope}, yet gets {verdict}");
        Some(UnmetExpectation::explained(first_failure, text))
    }

    /// Checks the total score, or the score of each group that the rule names.
    fn check_score(&self) -> Option<UnmetExpectation> {
        let expected = self.rule.score?;
        if self.rule.is_about_all_cases()
            && let Some(total) = self.tally.total
        {
            return self.check_one_score(expected, total, None);
        }
        let all_groups = self.tally.groups.iter();
        let named_groups: Vec<&GroupResult> = all_groups
            .filter(|group| self.rule.names_group(&group.name))
            .collect();
        if named_groups.is_empty() {
            let scope = self.scope();
            let text = format!("it should score {expected}, but there are no points{scope}");
            return Some(UnmetExpectation::explained(None, text));
        }
        named_groups
            .iter()
            .find_map(|group| self.check_one_score(expected, group.score, Some(&group.name)))
    }

    /// `score` is that of `group`, or the total if no group is given.
    fn check_one_score(
        &self,
        expected: ExpectedScore,
        score: Score,
        group: Option<&str>,
    ) -> Option<UnmetExpectation> {
        if expected.is_met_by(score) {
            return None;
        }
        let scope = match group {
            Some(name) => format!(" in {}", escape(name)),
            None => String::new(),
        };
        let text = format!("it should score {expected}{scope}, yet scores {score}");
        // A case that lost points shows why a score is too low. No case shows why one is too high.
        let is_too_low = matches!(expected, ExpectedScore::Between(low, _) if score.points < low);
        let case = if is_too_low {
            self.cases.iter().position(|case| {
                !case.has_full_marks() && group.is_none_or(|name| is_within(case.name, name))
            })
        } else {
            None
        };
        Some(UnmetExpectation::explained(case, text))
    }

    /// Returns the position of the first case that the rule covers, and that `is_wanted` accepts.
    fn find_covered(&self, is_wanted: impl Fn(&ScoredCase) -> bool) -> Option<usize> {
        self.cases
            .iter()
            .position(|case| is_wanted(case) && self.rule.covers(case.name))
    }

    /// Returns the words that limit a message to the rule's cases, such as " in sample, small".
    fn scope(&self) -> String {
        if self.rule.is_about_all_cases() {
            String::new()
        } else {
            format!(" in {}", escape(self.rule.cases.join(", ")))
        }
    }
}
