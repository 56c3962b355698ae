//! Tests scoring and expectations on made-up results, with no programs to run.

use super::*;
use crate::verdict::Verdict::{self, Accepted, CompileError, JudgeError, TimeLimit, WrongAnswer};

/// How a solution did on one case.
#[derive(Clone, Copy)]
enum Attempt {
    /// The case is accepted, with this share of its points.
    Earned(f64),
    Wrong,
    NotJudged,
}

const FULL: Attempt = Attempt::Earned(1.0);
const HALF: Attempt = Attempt::Earned(0.5);

fn group(name: &str, points: f64, aggregate: Aggregate, requires: &[&str]) -> Group {
    Group {
        name: name.into(),
        points: Some(points),
        aggregate,
        requires: requires.iter().map(|name| name.to_string()).collect(),
        ..Group::default()
    }
}

/// Scores the `attempts`, which name their cases. It writes each group's result and then the total,
/// as in "a WA 0/10, b AC 40/40, 40/50".
fn scores(groups: Vec<Group>, attempts: &[(&str, Attempt)]) -> String {
    let cases: Vec<ListedCase> = attempts
        .iter()
        .map(|&(name, _)| ListedCase {
            name,
            own_points: None,
        })
        .collect();
    let scheme = Scheme::new(UnpricedCases::WorthNothing, groups, &cases);

    let mut outcomes: Vec<ScoredCase> = Vec::new();
    for (&(name, attempt), (_, max_score)) in attempts.iter().zip(&scheme.cases) {
        let (verdict, share) = match attempt {
            Attempt::Earned(share) => (Accepted, share),
            Attempt::Wrong => (WrongAnswer, 0.0),
            Attempt::NotJudged => continue,
        };
        outcomes.push(ScoredCase {
            name,
            verdict,
            score: max_score.earned(Some(Award::Share(share))).unwrap(),
            message: "",
        });
    }

    let totals = tally(&scheme, &outcomes);
    let mut parts: Vec<String> = Vec::new();
    for group in totals.groups {
        parts.push(format!("{} {} {}", group.name, group.verdict, group.score));
    }
    if let Some(total) = totals.total {
        parts.push(total.to_string());
    }
    parts.join(", ")
}

#[test]
fn each_aggregation_makes_its_own_score() {
    for (aggregate, with_half, with_wrong) in [
        (Aggregate::All, 0, 0),
        (Aggregate::Min, 30, 0),
        (Aggregate::Max, 60, 60),
        (Aggregate::Avg, 50, 40),
        (Aggregate::Sum, 50, 40),
        (Aggregate::SumUntilFailure, 50, 20),
    ] {
        // In the order of bytes, `g/10` is the second case.
        let scores_with = |attempt: Attempt| {
            let attempts = [("g/1", FULL), ("g/2", FULL), ("g/10", attempt)];
            scores(vec![group("g", 60.0, aggregate, &[])], &attempts)
        };
        assert_eq!(scores_with(FULL), "g AC 60/60, 60/60");
        assert_eq!(
            scores_with(HALF),
            format!("g AC {with_half}/60, {with_half}/60")
        );
        assert_eq!(
            scores_with(Attempt::Wrong),
            format!("g WA {with_wrong}/60, {with_wrong}/60")
        );
    }
}

#[test]
fn prerequisites_reach_through_other_groups_and_into_inner_ones() {
    let groups = vec![
        group("a", 10.0, Aggregate::All, &[]),
        group("b", 20.0, Aggregate::All, &["a"]),
        group("c", 30.0, Aggregate::Sum, &["b"]),
        group("c/x", 30.0, Aggregate::All, &[]),
        group("ab", 40.0, Aggregate::All, &[]),
    ];
    let scores_with = |in_a: Attempt| {
        let attempts = [
            ("a/1", in_a),
            ("ab/1", FULL),
            ("b/1", FULL),
            ("c/x/1", FULL),
        ];
        scores(groups.clone(), &attempts)
    };
    assert_eq!(
        scores_with(Attempt::Wrong),
        "a WA 0/10, ab AC 40/40, b WA 0/20, c WA 0/30, c/x WA 0/30, 40/100"
    );
    assert!(scores_with(FULL).ends_with("100/100"));
    assert_eq!(scores_with(Attempt::NotJudged), "ab AC 40/40");
}

#[test]
fn an_empty_group_earns_nothing_and_thirds_add_up() {
    let groups = vec![
        group("g", 100.0, Aggregate::Sum, &[]),
        group("h", 5.0, Aggregate::All, &[]),
    ];
    let attempts = [
        ("g/1", FULL),
        ("g/2", FULL),
        ("g/3", FULL),
        ("sample", Attempt::Wrong),
    ];
    assert_eq!(scores(groups, &attempts), "g AC 100/100, h NA 0/5, 100/105");
}

#[test]
fn an_average_of_groups_is_worth_the_average_of_their_points() {
    let groups = vec![
        Group {
            name: "g".into(),
            aggregate: Aggregate::Avg,
            ..Group::default()
        },
        group("g/a", 15.0, Aggregate::All, &[]),
        group("g/b", 45.0, Aggregate::All, &[]),
    ];
    assert_eq!(
        scores(groups, &[("g/a/1", FULL), ("g/b/1", Attempt::Wrong)]),
        "g WA 7.5/30, g/a AC 15/15, g/b WA 0/45, 7.5/30"
    );
}

#[test]
fn the_pass_mark_says_whether_a_partial_score_blocks_other_groups() {
    let total = |pass_mark: PassMark, in_a: Attempt| {
        let first = Group {
            pass_mark,
            ..group("a", 20.0, Aggregate::Min, &[])
        };
        let second = group("b", 80.0, Aggregate::All, &["a"]);
        let line = scores(vec![first, second], &[("a/1", in_a), ("b/1", FULL)]);
        line.rsplit(' ').next().unwrap().to_owned()
    };
    assert_eq!(total(PassMark::Full, HALF), "10/100");
    assert_eq!(total(PassMark::Accepted, HALF), "90/100");
    assert_eq!(total(PassMark::Accepted, Attempt::Wrong), "0/100");
}

#[test]
fn a_checker_may_not_give_more_than_a_case_is_worth() {
    let earned = |max: f64, points: f64| MaxScore::UpTo(max).earned(Some(Award::Points(points)));
    assert!(earned(5.0, 5.1).is_err());
    assert!(earned(100.0 / 3.0, 33.333_333_4).is_ok());
}

#[test]
fn a_checker_has_to_score_a_case_that_has_no_maximum() {
    assert!(MaxScore::Open.earned(None).is_err());
}

#[test]
fn figures_have_commas_and_no_trailing_zeros() {
    let numbers = [0.0, -0.0, 100.0, 1000.5, -1_234_567.0, 1.0 / 3.0];
    assert_eq!(
        numbers.map(format_points),
        ["0", "0", "100", "1,000.5", "-1,234,567", "0.333333"]
    );
}

#[test]
fn a_relative_score_is_the_ratio_to_the_best() {
    assert_eq!(Objective::Max.relative(Some(50.0), Some(200.0)), 0.25);
    assert_eq!(Objective::Min.relative(Some(200.0), Some(50.0)), 0.25);
    assert_eq!(Objective::Min.relative(Some(0.0), Some(0.0)), 1.0);
    assert_eq!(Objective::Min.relative(None, Some(50.0)), 0.0);
}

fn case_with(verdict: Verdict) -> ScoredCase<'static> {
    ScoredCase {
        name: "g/1",
        verdict,
        score: None,
        message: "",
    }
}

fn expects(verdict: Verdict) -> Expectation {
    Expectation::Verdict(vec![verdict])
}

/// Expects a solution that is right, but too slow on some case.
fn expects_only_time_outs() -> Expectation {
    Expectation::Rules(vec![ExpectRule {
        permitted: vec![Accepted, TimeLimit],
        required: vec![TimeLimit],
        ..ExpectRule::default()
    }])
}

/// Whether a solution whose cases get these `verdicts` meets the expectation.
fn is_met(expectation: &Expectation, verdicts: &[Verdict], coverage: Coverage) -> bool {
    let cases: Vec<ScoredCase> = verdicts.iter().copied().map(case_with).collect();
    let unmet = expectation.unmet(&cases, &ScoreTotals::default(), coverage);
    unmet.is_none()
}

#[test]
fn an_expected_verdict_is_about_the_first_failure() {
    let verdicts = [Accepted, TimeLimit, WrongAnswer];
    assert!(is_met(&expects(TimeLimit), &verdicts, Coverage::All));
    assert!(!is_met(&expects(Accepted), &verdicts, Coverage::All));
    assert!(!is_met(&expects(WrongAnswer), &verdicts, Coverage::All));
}

#[test]
fn a_judge_error_is_never_expected() {
    let verdicts = [WrongAnswer, JudgeError];
    assert!(!is_met(&expects(WrongAnswer), &verdicts, Coverage::All));
}

#[test]
fn a_wrong_solution_may_pass_part_of_the_cases() {
    let wrong = expects(WrongAnswer);
    assert!(is_met(&wrong, &[Accepted], Coverage::Chosen));
    assert!(!is_met(&wrong, &[Accepted], Coverage::All));
}

#[test]
fn only_in_a_shard_may_a_wrong_solution_fail_in_another_way() {
    let wrong = expects(WrongAnswer);
    assert!(is_met(&wrong, &[TimeLimit], Coverage::Shard));
    assert!(!is_met(&wrong, &[TimeLimit], Coverage::Chosen));
    assert!(!is_met(&wrong, &[CompileError], Coverage::Shard));
    assert!(!is_met(&expects(Accepted), &[WrongAnswer], Coverage::Shard));
}

#[test]
fn a_rule_is_about_every_case() {
    let slow = expects_only_time_outs();
    assert!(is_met(&slow, &[Accepted, TimeLimit], Coverage::All));
    assert!(!is_met(&slow, &[TimeLimit, WrongAnswer], Coverage::Shard));
    assert!(!is_met(&slow, &[Accepted], Coverage::All));
    assert!(is_met(&slow, &[Accepted], Coverage::Shard));
}

#[test]
fn fail_fast_stops_at_a_required_or_a_forbidden_verdict() {
    let slow = expects_only_time_outs();
    let decision_after = |verdict: Verdict| FailFastTracker::new(&slow).record(case_with(verdict));
    assert_eq!(decision_after(Accepted), None);
    assert_eq!(decision_after(TimeLimit), Some(EarlyDecision::Met));
    assert_eq!(decision_after(WrongAnswer), Some(EarlyDecision::Unmet));
}
