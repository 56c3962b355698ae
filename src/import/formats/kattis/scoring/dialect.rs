//! Guesses whether a package in the legacy ICPC format was written for Kattis or for DOMjudge.
//! These two contest systems, or *dialects*, give the same keys different meanings, and a package
//! does not say which it is for.
//!
//! Kattis is the default. If there are signs of DOMjudge, the scoring is translated both ways, and
//! the two totals are compared with the scores that the package itself mentions.

use std::path::Path;

use super::legacy;
use super::legacy_keys::{Dialect, LegacyKeys, ValidatorScores};
use super::rules::ScoringRules;
use crate::error::Result;
use crate::import::formats::kattis::annotations;
use crate::import::formats::kattis::data::{SECRET, TestData};
use crate::import::formats::kattis::manifest::{Manifest, Version};
use crate::import::package::{Package, programs_in, yaml};

/// The grader flags that decide a group's verdict. DOMjudge knows none of them.
const KATTIS_ONLY_FLAGS: [&str; 5] = [
    "always_accept",
    "accept_if_any_accepted",
    "first_error",
    "worst_error",
    "no_errors",
];

const KATTIS_NOTE: &str = "scores add up as on Kattis, where `accept_score` is for each case; \
    DOMjudge would count it once for a group";
const DOMJUDGE_NOTE: &str = "scores add up as on DOMjudge, where `accept_score` counts once for a \
    group and no key is inherited; Kattis would count it for each case";

/// Translates legacy scoring in the likelier dialect. A guess that changes the result gets a note.
pub fn read_in_likelier_dialect(
    package: &Package,
    manifest: &Manifest,
    data: &TestData,
    output_validator: Option<&Path>,
    notes: &mut Vec<String>,
) -> Result<ScoringRules> {
    let validator_scores = if manifest.has_kind("score") {
        ValidatorScores::Declared
    } else if output_validator.is_some_and(|path| writes_scores(package, path)) {
        ValidatorScores::Undeclared
    } else {
        ValidatorScores::Never
    };
    let read_as = |dialect: Dialect| {
        legacy::read(LegacyKeys {
            data,
            dialect,
            validator_scores,
            is_lower_score_better: manifest.is_lower_score_better(),
        })
    };
    let as_kattis = read_as(Dialect::Kattis);

    let best_annotated_score = best_annotated_score(package)?;
    let has_signs_of_domjudge = manifest.has_domjudge_file()
        || best_annotated_score.is_some()
        || (validator_scores == ValidatorScores::Undeclared && manifest.version == Version::Legacy);
    let needs_kattis = validator_scores == ValidatorScores::Declared
        || manifest.is_lower_score_better()
        || KATTIS_ONLY_FLAGS
            .iter()
            .any(|flag| data.uses_grader_flag(flag));
    if needs_kattis || !has_signs_of_domjudge {
        return as_kattis;
    }

    let as_domjudge = read_as(Dialect::Domjudge);
    if let Ok(kattis_rules) = &as_kattis
        && let Ok(domjudge_rules) = &as_domjudge
        && kattis_rules == domjudge_rules
    {
        return as_kattis;
    }
    let totals = Totals {
        as_kattis: max_total(&as_kattis),
        as_domjudge: max_total(&as_domjudge),
        best_annotated_score,
        end_of_range: end_of_secret_range(data),
    };
    match totals.likelier_dialect() {
        Dialect::Kattis => {
            notes.push(KATTIS_NOTE.to_owned());
            as_kattis
        }
        Dialect::Domjudge => {
            notes.push(DOMJUDGE_NOTE.to_owned());
            as_domjudge
        }
    }
}

/// The highest possible score by each dialect, and by what the package mentions. Any may be
/// unknown.
struct Totals {
    as_kattis: Option<f64>,
    as_domjudge: Option<f64>,
    /// The highest `@EXPECTED_SCORE@` in the comments of the submissions.
    best_annotated_score: Option<f64>,
    /// The upper end of the `range` of `data/secret`.
    end_of_range: Option<f64>,
}

impl Totals {
    /// Chooses DOMjudge, of which the package has shown signs, unless the totals speak for Kattis
    /// or do not differ. The submissions' comments count for more than `range` does.
    fn likelier_dialect(&self) -> Dialect {
        let agree = |one: Option<f64>, other: Option<f64>| one.is_some() && one == other;
        let kattis_fits_annotations = agree(self.as_kattis, self.best_annotated_score);
        let domjudge_fits_annotations = agree(self.as_domjudge, self.best_annotated_score);
        let kattis_fits_range = agree(self.as_kattis, self.end_of_range);
        let totals_are_equal = agree(self.as_kattis, self.as_domjudge);
        let domjudge_gives_no_points = self.as_domjudge == Some(0.0);
        if kattis_fits_annotations
            || (kattis_fits_range && !domjudge_fits_annotations)
            || totals_are_equal
            || domjudge_gives_no_points
        {
            Dialect::Kattis
        } else {
            Dialect::Domjudge
        }
    }
}

fn max_total(rules: &Result<ScoringRules>) -> Option<f64> {
    rules.as_ref().ok()?.max_total
}

fn end_of_secret_range(data: &TestData) -> Option<f64> {
    let range = yaml::words(data.inherited(SECRET, &["range"]));
    range.last()?.parse().ok()
}

/// Finds the highest `@EXPECTED_SCORE@` in the comments of the submissions.
fn best_annotated_score(package: &Package) -> Result<Option<f64>> {
    let mut scores: Vec<f64> = Vec::new();
    for folder in programs_in(&package.folder.join("submissions"))? {
        if !folder.is_dir() {
            continue;
        }
        for submission in programs_in(&folder)? {
            if let Some(score) = annotations::read(&package.program_text(&submission)).score {
                scores.push(score);
            }
        }
    }
    Ok(scores.into_iter().reduce(f64::max))
}

/// Whether an output validator's source shows that it writes `score.txt`.
fn writes_scores(package: &Package, validator: &Path) -> bool {
    // Kattis's template for validators defines this function, which names the file. A validator
    // that is made from the template writes scores only if it calls the function.
    const SCORING_FUNCTION: &str = "accept_with_score(";
    let text = package.program_text(validator);
    if !text.contains(SCORING_FUNCTION) {
        return text.contains("score.txt");
    }
    text.lines().any(|line| {
        let Some((before, _arguments)) = line.split_once(SCORING_FUNCTION) else {
            return false;
        };
        let before = before.trim();
        let is_comment = before.starts_with(['*', '/', '#', '-']);
        let is_definition = before.ends_with("void") || before == "def";
        !is_comment && !is_definition
    })
}
