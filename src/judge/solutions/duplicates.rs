//! Finds the cases that need no run of their own, because an earlier case is just the same.
//!
//! Groups share cases by links or by copies, so this goes by content.

use std::collections::HashMap;

use crate::error::Result;
use crate::problem::{Case, Problem};
use crate::results::CaseResult;
use crate::scoring::MaxScore;
use crate::settings::Settings;
use crate::shortcuts;
use crate::verdict::Verdict;

/// A case, and the later ones that are just like it. All are positions among the problem's cases.
pub struct SameCases {
    pub first: usize,
    pub duplicates: Vec<usize>,
}

/// What cases have to share before their contents are worth comparing.
#[derive(PartialEq, Eq, Hash)]
struct JudgingKey {
    input_size: u64,
    /// The value of every setting, so that a new setting cannot be forgotten here.
    settings: Vec<String>,
    is_scored: bool,
}

impl JudgingKey {
    fn of(case: &Case, problem_settings: &Settings) -> Result<Self> {
        let listing = case.effective_settings(problem_settings).listing();
        Ok(Self {
            input_size: case.open_input(problem_settings)?.size,
            settings: listing
                .iter()
                .map(|setting| setting.json.to_string())
                .collect(),
            is_scored: case.max_score != MaxScore::Nothing,
        })
    }
}

/// Every case is in one entry, and the entries are in the order of their first cases.
pub fn find(problem: &Problem) -> Result<Vec<SameCases>> {
    let Problem {
        cases, settings, ..
    } = problem;
    let mut all: Vec<SameCases> = Vec::new();
    let mut alike: HashMap<JudgingKey, Vec<usize>> = HashMap::new();
    let may_have_duplicates = !settings.groups.is_empty() && shortcuts::are_allowed();
    for (position, case) in cases.iter().enumerate() {
        if may_have_duplicates && case.conflict.is_none() {
            alike
                .entry(JudgingKey::of(case, settings)?)
                .or_default()
                .push(position);
        } else {
            all.push(SameCases {
                first: position,
                duplicates: Vec::new(),
            });
        }
    }
    for positions in alike.into_values() {
        all.extend(split_by_content(&positions, problem)?);
    }
    all.sort_by_key(|same| same.first);
    Ok(all)
}

fn split_by_content(positions: &[usize], problem: &Problem) -> Result<Vec<SameCases>> {
    if let &[only] = positions {
        return Ok(vec![SameCases {
            first: only,
            duplicates: Vec::new(),
        }]);
    }
    let mut by_content: HashMap<(u128, Option<u128>), SameCases> = HashMap::new();
    for &position in positions {
        by_content
            .entry(problem.cases[position].digests(&problem.settings)?)
            .and_modify(|same| same.duplicates.push(position))
            .or_insert(SameCases {
                first: position,
                duplicates: Vec::new(),
            });
    }
    Ok(by_content.into_values().collect())
}

/// Whether the `result` of the case `first` also holds for its `duplicate`.
pub fn shares_result(result: &CaseResult, first: &Case, duplicate: &Case) -> bool {
    // These verdicts name the case's own files, or may come from what the case is worth.
    let is_about_the_case = matches!(result.verdict(), Verdict::JudgeError | Verdict::NoAnswer);
    // A checker's points may be full marks in one group, and too many or too few in another.
    let depends_on_worth = result.finding.award.is_some() && first.max_score != duplicate.max_score;
    !is_about_the_case && !depends_on_worth
}
