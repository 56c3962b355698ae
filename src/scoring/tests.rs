use super::*;
use crate::verdict::Verdict::{self, *};

fn group(name: &str, points: f64, aggregate: Aggregate, requires: &[&str]) -> Group {
    let requires = requires.iter().map(|name| name.to_string()).collect();
    Group {
        name: name.into(),
        points: Some(points),
        aggregate,
        requires,
        ..Group::default()
    }
}

/// A case with a share of 0 is a wrong answer, and one with a negative share is not judged.
fn tallied(groups: Vec<Group>, shares: &[(&str, f64)]) -> String {
    let names: Vec<_> = shares.iter().map(|case| (case.0, None)).collect();
    let scheme = Scheme::new(false, groups, &names);
    let judged = shares.iter().zip(&scheme.cases).filter(|it| it.0.1 >= 0.0);
    let outcomes: Vec<ScoredCase> = judged
        .map(|(&(name, share), (_, max_score))| ScoredCase {
            score: max_score.earned(Some(Award::Share(share))).unwrap(),
            name,
            ..outcome(if share > 0.0 { Accepted } else { WrongAnswer })
        })
        .collect();
    let ScoreTotals { groups, total } = tally(&scheme, &outcomes);
    let groups = groups
        .iter()
        .map(|it| format!("{} {} {}", it.name, it.verdict, it.score));
    groups
        .chain(total.map(|total| total.to_string()))
        .collect::<Vec<_>>()
        .join(", ")
}

fn outcome(verdict: Verdict) -> ScoredCase<'static> {
    ScoredCase {
        name: "g/1",
        verdict,
        score: None,
        message: "",
    }
}

#[test]
fn each_aggregation_makes_its_own_score() {
    for (aggregate, partial, failed) in [
        (Aggregate::All, 0, 0),
        (Aggregate::Min, 30, 0),
        (Aggregate::Max, 60, 60),
        (Aggregate::Avg, 50, 40),
        (Aggregate::Sum, 50, 40),
        (Aggregate::SumUntilFailure, 50, 20),
    ] {
        let of = |second| {
            let shares = [("g/1", 1.0), ("g/2", 1.0), ("g/10", second)];
            tallied(vec![group("g", 60.0, aggregate, &[])], &shares)
        };
        assert_eq!(of(1.0), "g AC 60/60, 60/60");
        assert_eq!(of(0.5), format!("g AC {partial}/60, {partial}/60"));
        assert_eq!(of(0.0), format!("g WA {failed}/60, {failed}/60"));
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
    let of = |a| {
        tallied(
            groups.clone(),
            &[("a/1", a), ("ab/1", 1.0), ("b/1", 1.0), ("c/x/1", 1.0)],
        )
    };
    assert_eq!(
        of(0.0),
        "a WA 0/10, ab AC 40/40, b WA 0/20, c WA 0/30, c/x WA 0/30, 40/100"
    );
    assert!(of(1.0).ends_with("100/100"));
    assert_eq!(of(-1.0), "ab AC 40/40");
}

#[test]
fn an_empty_group_earns_nothing_and_thirds_add_up() {
    let groups = vec![
        group("g", 100.0, Aggregate::Sum, &[]),
        group("h", 5.0, Aggregate::All, &[]),
    ];
    let shares = [("g/1", 1.0), ("g/2", 1.0), ("g/3", 1.0), ("sample", 0.0)];
    assert_eq!(tallied(groups, &shares), "g AC 100/100, h NA 0/5, 100/105");
}

#[test]
fn a_checker_may_not_give_more_than_a_case_is_worth() {
    assert!(
        MaxScore::UpTo(5.0)
            .earned(Some(Award::Points(5.1)))
            .is_err()
    );
    assert!(
        MaxScore::UpTo(100.0 / 3.0)
            .earned(Some(Award::Points(33.333_333_4)))
            .is_ok()
    );
    assert!(MaxScore::Open.earned(None).is_err());
}

#[test]
fn figures_have_commas_and_no_idle_zeros() {
    let numbers = [0.0, -0.0, 100.0, 1000.5, -1_234_567.0, 1.0 / 3.0];
    assert_eq!(
        numbers.map(figure),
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

fn keeps(expectation: &Expectation, verdicts: &[Verdict], coverage: Coverage) -> bool {
    let outcomes: Vec<ScoredCase> = verdicts.iter().copied().map(outcome).collect();
    expectation
        .unmet(&outcomes, &ScoreTotals::default(), coverage)
        .is_none()
}

#[test]
fn a_plain_promise_is_about_the_first_failure() {
    let is_kept = |it| {
        keeps(
            &Expectation::Verdict(vec![it]),
            &[Accepted, TimeLimit, WrongAnswer],
            Coverage::All,
        )
    };
    assert_eq!(
        [Accepted, TimeLimit, WrongAnswer].map(is_kept),
        [false, true, false]
    );
    let wrong = Expectation::Verdict(vec![WrongAnswer]);
    assert!(!keeps(&wrong, &[WrongAnswer, JudgeError], Coverage::All));
}

#[test]
fn part_of_the_cases_cannot_refute_a_known_failure() {
    let is_ok = |it, coverage| keeps(&Expectation::Verdict(vec![WrongAnswer]), &[it], coverage);
    assert!(!is_ok(Accepted, Coverage::All) && is_ok(Accepted, Coverage::Chosen));
    assert!(!is_ok(TimeLimit, Coverage::Chosen) && is_ok(TimeLimit, Coverage::Shard));
    assert!(!is_ok(CompileError, Coverage::Shard));
    assert!(!keeps(
        &Expectation::to_pass(),
        &[WrongAnswer],
        Coverage::Shard
    ));
}

#[test]
fn rules_are_about_every_case_and_settle_at_the_required_verdict() {
    let rule = ExpectRule {
        permitted: vec![Accepted, TimeLimit],
        required: vec![TimeLimit],
        ..ExpectRule::default()
    };
    let slow = Expectation::Rules(vec![rule]);
    assert!(keeps(&slow, &[Accepted, TimeLimit], Coverage::All));
    assert!(!keeps(&slow, &[TimeLimit, WrongAnswer], Coverage::Shard));
    assert!(
        !keeps(&slow, &[Accepted], Coverage::All) && keeps(&slow, &[Accepted], Coverage::Shard)
    );
    let fate = |verdict| FailFastTracker::new(&slow).after(outcome(verdict));
    assert_eq!(
        [Accepted, TimeLimit, WrongAnswer].map(fate),
        [None, Some(EarlyDecision::Kept), Some(EarlyDecision::Broken)]
    );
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
        tallied(groups, &[("g/a/1", 1.0), ("g/b/1", 0.0)]),
        "g WA 7.5/30, g/a AC 15/15, g/b WA 0/45, 7.5/30"
    );
}

#[test]
fn the_pass_mark_says_whether_a_partial_score_blocks_other_groups() {
    let total = |pass_mark: PassMark, share: f64| {
        let first = Group {
            pass_mark,
            ..group("a", 20.0, Aggregate::Min, &[])
        };
        let second = group("b", 80.0, Aggregate::All, &["a"]);
        let line = tallied(vec![first, second], &[("a/1", share), ("b/1", 1.0)]);
        line.rsplit(' ').next().unwrap().to_owned()
    };
    assert_eq!(total(PassMark::Full, 0.5), "10/100");
    assert_eq!(total(PassMark::Accepted, 0.5), "90/100");
    assert_eq!(total(PassMark::Accepted, 0.0), "0/100");
}
