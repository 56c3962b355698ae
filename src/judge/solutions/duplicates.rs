//! Finds the cases that need no run of their own, because an earlier case is just the same.
//!
//! An imported problem often has one case in several scoring groups (subtasks), as a link or as a
//! copy, so cases are compared by their content.

use std::collections::HashMap;

use crate::error::Result;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::scoring::MaxScore;
use crate::settings::Settings;
use crate::shortcuts;
use crate::verdict::Verdict;

/// A case, and the later ones that are just like it. Each is given by its position among the cases.
pub struct SameCases {
    pub first: usize,
    pub duplicates: Vec<usize>,
}

impl SameCases {
    fn alone(position: usize) -> Self {
        Self {
            first: position,
            duplicates: Vec::new(),
        }
    }
}

/// What cases have to share before their contents are worth comparing.
#[derive(PartialEq, Eq, Hash)]
struct JudgingKey {
    input_size: u64,
    /// This has the value of every setting, so that a new setting cannot be forgotten here.
    settings: Vec<String>,
    is_scored: bool,
}

impl JudgingKey {
    fn new(case: &Case, problem_settings: &Settings) -> Result<Self> {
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

/// Sorts the cases into sets of equal ones. Every case is in one entry, and the entries are in the
/// order of their first cases.
pub fn find(cases: &[Case], settings: &Settings) -> Result<Vec<SameCases>> {
    let mut distinct: Vec<SameCases> = Vec::new();
    let mut positions_by_key: HashMap<JudgingKey, Vec<usize>> = HashMap::new();
    // Only problems with groups repeat their cases, so the others are spared the search.
    let may_have_duplicates = !settings.groups.is_empty() && shortcuts::are_allowed();
    for (position, case) in cases.iter().enumerate() {
        // A case with a conflict has two inputs or two answers that differ, so it equals no other.
        if may_have_duplicates && case.conflict.is_none() {
            positions_by_key
                .entry(JudgingKey::new(case, settings)?)
                .or_default()
                .push(position);
        } else {
            distinct.push(SameCases::alone(position));
        }
    }
    for positions in positions_by_key.into_values() {
        distinct.extend(split_by_content(&positions, cases, settings)?);
    }
    distinct.sort_by_key(|same| same.first);
    Ok(distinct)
}

/// Splits the cases at `positions` into sets that have the same input and the same answer.
fn split_by_content(
    positions: &[usize],
    cases: &[Case],
    settings: &Settings,
) -> Result<Vec<SameCases>> {
    if let &[only] = positions {
        return Ok(vec![SameCases::alone(only)]);
    }
    let mut by_content: HashMap<_, SameCases> = HashMap::new();
    for &position in positions {
        by_content
            .entry(cases[position].digests(settings)?)
            .and_modify(|same| same.duplicates.push(position))
            .or_insert(SameCases::alone(position));
    }
    Ok(by_content.into_values().collect())
}

/// Whether the `result` of the case `first` also holds for its `duplicate`.
pub fn shares_result(result: &CaseResult, first: &Case, duplicate: &Case) -> bool {
    // These verdicts name the case's own files, or may come from what the case is worth.
    let is_about_the_case = matches!(result.verdict(), Verdict::JudgeError | Verdict::NoAnswer);
    // The points that a checker awards may be full marks in one group, and too many or too few in
    // another.
    let depends_on_max_score =
        result.finding.award.is_some() && first.max_score != duplicate.max_score;
    !is_about_the_case && !depends_on_max_score
}
