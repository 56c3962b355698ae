//! Chooses the rules by which a package adds up its scores, and writes them as groups.

mod current;
mod legacy;
mod reading;

use std::path::Path;

use super::data::{Data, SECRET};
use super::manifest::{Manifest, Version};
use super::{annotations, validators};
use crate::error::Result;
use crate::import::plan::{Package, Plan, programs_in, unsupported};
use crate::import::yaml;
use legacy::{Dialect, ValidatorScores};
use reading::Reading;

const LEGACY_KEYS: [&str; 5] = [
    "on_reject",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];
const CURRENT_KEYS: [&str; 3] = ["max_score", "score_aggregation", "scoring"];
/// The flags that decide a group's verdict. DOMjudge knows none of them.
const VERDICT_FLAGS: [&str; 5] = [
    "always_accept",
    "accept_if_any_accepted",
    "first_error",
    "worst_error",
    "no_errors",
];

pub fn read(
    package: &Package,
    manifest: &Manifest,
    data: &Data,
    validator: Option<&Path>,
    plan: &mut Plan,
) -> Result<()> {
    refuse_custom_grading(data)?;
    if !manifest.is("scoring") {
        return check_pass_fail(manifest, data, plan);
    }
    let is_legacy = manifest.version == Version::Legacy;
    let has_legacy_keys = data.sets_any(&LEGACY_KEYS);
    let has_current_keys = data.sets_any(&CURRENT_KEYS);
    // A package that has the keys of only one version means those, whichever version it claims.
    let goes_by_legacy = if has_legacy_keys == has_current_keys {
        is_legacy
    } else {
        has_legacy_keys
    };
    if has_legacy_keys && has_current_keys {
        let unused = if goes_by_legacy {
            &CURRENT_KEYS[..]
        } else {
            &LEGACY_KEYS[..]
        };
        for key in unused.iter().filter(|key| data.sets_any(&[key])) {
            plan.notes.push(format!(
                "ignored `{key}` in data/: it belongs to another version of the format"
            ));
        }
    }
    let reading = if goes_by_legacy {
        read_legacy(package, manifest, data, validator, &mut plan.notes)?
    } else {
        current::read(data, validator.is_some())?
    };
    if manifest.minimises() && !reading.has_open_scores {
        return Err(unsupported(
            "`objective: min` with no scores from its validator",
        ));
    }
    if reading.has_open_scores {
        plan.settings.set(
            "objective",
            if manifest.minimises() { "min" } else { "max" },
        );
    }
    reading.write(data, &mut plan.settings);
    Ok(())
}

fn refuse_custom_grading(data: &Data) -> Result<()> {
    for folder in data.folders() {
        if data.inherited(folder, &["grading"]).as_str() == Some("custom") {
            return Err(unsupported(format_args!(
                "a program that adds up the results (`grading: custom`, in data/{folder})"
            )));
        }
    }
    Ok(())
}

fn check_pass_fail(manifest: &Manifest, data: &Data, plan: &mut Plan) -> Result<()> {
    for flag in ["always_accept", "accept_if_any_accepted", "ignore_sample"] {
        if data.uses_grader_flag(flag) {
            return Err(unsupported(format_args!("`{flag}` in a pass-fail problem")));
        }
    }
    if manifest.is("score") || data.sets_any(&["accept_score", "max_score", "scoring"]) {
        plan.notes
            .push("ignored the scores: problem.yaml lacks `type: scoring`".to_owned());
    }
    Ok(())
}

/// Kattis and DOMjudge read the same keys differently, and a package does not say which it is for.
fn read_legacy(
    package: &Package,
    manifest: &Manifest,
    data: &Data,
    validator: Option<&Path>,
    notes: &mut Vec<String>,
) -> Result<Reading> {
    let scores = if manifest.is("score") {
        ValidatorScores::Declared
    } else if validator.is_some_and(|path| validators::writes_scores(package, path)) {
        ValidatorScores::Undeclared
    } else {
        ValidatorScores::Never
    };
    let read = |dialect: Dialect| legacy::read(data, dialect, scores, manifest.minimises());
    let kattis = read(Dialect::Kattis);
    let promised = promised_scores(package)?;
    let looks_like_domjudge = manifest.has_domjudge_file()
        || !promised.is_empty()
        || scores == ValidatorScores::Undeclared && manifest.version == Version::Legacy;
    let needs_kattis = scores == ValidatorScores::Declared
        || manifest.minimises()
        || VERDICT_FLAGS.iter().any(|flag| data.uses_grader_flag(flag));
    if needs_kattis || !looks_like_domjudge {
        return kattis;
    }

    let domjudge = read(Dialect::Domjudge);
    let best_promised = promised.into_iter().reduce(f64::max);
    let range = yaml::words(data.inherited(SECRET, &["range"]));
    let end_of_range: Option<f64> = range.last().and_then(|word| word.parse().ok());
    let has_total = |reading: &Result<Reading>, total: Option<f64>| {
        total.is_some() && reading.as_ref().is_ok_and(|reading| reading.total == total)
    };
    let domjudge_total = domjudge.as_ref().ok().and_then(|reading| reading.total);
    let is_for_kattis = has_total(&kattis, best_promised)
        || has_total(&kattis, domjudge_total)
        || has_total(&kattis, end_of_range) && !has_total(&domjudge, best_promised)
        || domjudge_total == Some(0.0);
    let are_alike = matches!((&kattis, &domjudge), (Ok(one), Ok(other)) if one == other);
    if !are_alike {
        notes.push(
            if is_for_kattis {
                AS_KATTIS
            } else {
                AS_DOMJUDGE
            }
            .to_owned(),
        );
    }
    if is_for_kattis { kattis } else { domjudge }
}

const AS_KATTIS: &str = "scores add up as on Kattis, where `accept_score` is for each case; \
    DOMjudge would count it once for a group";
const AS_DOMJUDGE: &str = "scores add up as on DOMjudge, where `accept_score` counts once for a \
    group and no key is inherited; Kattis would count it for each case";

/// The scores that the submissions promise in DOMjudge's comments.
fn promised_scores(package: &Package) -> Result<Vec<f64>> {
    let mut scores: Vec<f64> = Vec::new();
    for folder in programs_in(&package.folder.join("submissions"))? {
        if !folder.is_dir() {
            continue;
        }
        for submission in programs_in(&folder)? {
            scores.extend(annotations::read(&package.text_of(&submission)).score);
        }
    }
    Ok(scores)
}
