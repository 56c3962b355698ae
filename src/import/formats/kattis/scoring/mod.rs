//! Adds the groups and points of an ICPC/Kattis package to the plan.
//!
//! The legacy and the current version of the format score by different keys. This file chooses
//! between them, and `legacy` or `current` translates the keys into the types of `rules`.
//! `legacy_keys` looks the legacy keys up, and `dialect` guesses whether they are meant as Kattis
//! or as DOMjudge reads them.

mod current;
mod dialect;
mod legacy;
mod legacy_keys;
mod rules;

use std::path::Path;

use super::data::TestData;
use super::manifest::{Manifest, Version};
use crate::error::Result;
use crate::import::errors::unsupported;
use crate::import::package::Package;
use crate::import::plan::Plan;

const LEGACY_KEYS: &[&str] = &[
    "on_reject",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];
const CURRENT_KEYS: &[&str] = &["max_score", "score_aggregation", "scoring"];

pub fn add_scoring(
    package: &Package,
    manifest: &Manifest,
    data: &TestData,
    output_validator: Option<&Path>,
    plan: &mut Plan,
) -> Result<()> {
    refuse_custom_grading(data)?;
    if !manifest.has_kind("scoring") {
        return check_pass_fail_problem(manifest, data, plan);
    }
    let rules = if is_scored_by_legacy_keys(manifest, data) {
        note_ignored_keys(CURRENT_KEYS, data, plan);
        let notes = &mut plan.notes;
        dialect::read_in_likelier_dialect(package, manifest, data, output_validator, notes)?
    } else {
        note_ignored_keys(LEGACY_KEYS, data, plan);
        current::read(data, output_validator)?
    };

    let is_lower_better = manifest.is_lower_score_better();
    // With no maximum, `objective` says whether a higher or a lower score is better.
    if rules.has_unbounded_scores {
        let objective = if is_lower_better { "min" } else { "max" };
        plan.settings.set("objective", objective);
    } else if is_lower_better {
        return Err(unsupported(
            "`objective: min` with no scores from its validator",
        ));
    }
    rules.write_to(&mut plan.settings, data);
    Ok(())
}

/// A package that has the keys of only one version means those, whichever version it claims.
fn is_scored_by_legacy_keys(manifest: &Manifest, data: &TestData) -> bool {
    let has_legacy_keys = data.sets_any(LEGACY_KEYS);
    let has_current_keys = data.sets_any(CURRENT_KEYS);
    if has_legacy_keys == has_current_keys {
        manifest.version == Version::Legacy
    } else {
        has_legacy_keys
    }
}

fn note_ignored_keys(ignored_keys: &[&str], data: &TestData, plan: &mut Plan) {
    for key in ignored_keys {
        if data.sets_any(&[key]) {
            plan.add_note(format!(
                "ignored `{key}` in data/: it belongs to another version of the format"
            ));
        }
    }
}

fn refuse_custom_grading(data: &TestData) -> Result<()> {
    for folder in data.folders() {
        if data.inherited(folder, &["grading"]).as_str() == Some("custom") {
            return Err(unsupported(format_args!(
                "a program that adds up the results (`grading: custom`, in data/{folder})"
            )));
        }
    }
    Ok(())
}

/// Checks a problem that has no points. It may not use the flags that let a submission pass
/// although a case fails, and any scores in it get a note.
fn check_pass_fail_problem(manifest: &Manifest, data: &TestData, plan: &mut Plan) -> Result<()> {
    for flag in ["always_accept", "accept_if_any_accepted", "ignore_sample"] {
        if data.uses_grader_flag(flag) {
            return Err(unsupported(format_args!("`{flag}` in a pass-fail problem")));
        }
    }
    if manifest.has_kind("score") || data.sets_any(&["accept_score", "max_score", "scoring"]) {
        plan.add_note("ignored the scores: problem.yaml lacks `type: scoring`");
    }
    Ok(())
}
