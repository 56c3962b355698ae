//! Reads the scores that checkers and interactors give.

use std::path::Path;

use crate::files::read_text;
use crate::scoring::Award;
use crate::settings::Settings;
use crate::text::{clip, escape};

fn number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// A checker's number is points, unless `full_score` gives it a scale of its own.
pub fn scaled(number: f64, settings: &Settings) -> Result<Award, String> {
    match settings.full_score {
        None => Ok(Award::Points(number)),
        // Nothing can be less than full marks on a case that is worth nothing.
        Some(0.0) if number >= 0.0 => Ok(Award::Share(1.0)),
        Some(full) if (0.0..=full).contains(&number) => Ok(Award::Share(number / full)),
        Some(full) => Err(format!(
            "gave a score of {number}, but `full_score` is {full}"
        )),
    }
}

/// From `points 0.5 …`, or `partially correct (50) …`.
pub fn of_testlib(said: &str, settings: &Settings) -> Result<Award, String> {
    let is_lead =
        |line: &&str| line.starts_with("points ") || line.starts_with("partially correct");
    let line = said.split("; ").find(is_lead).unwrap_or(said);
    let rest = line
        .trim_start_matches("points")
        .trim_start_matches("partially correct");
    let first = rest.split([' ', '(', ')']).find(|word| !word.is_empty());
    let missing = || format!("gave partial marks with no number, as in `points 5`: {said}");
    scaled(first.and_then(number).ok_or_else(missing)?, settings)
}

/// From the files in the feedback folder.
pub fn of_kattis(feedback: &Path, settings: &Settings) -> Result<Option<Award>, String> {
    let read = |name: &str| {
        let path = Some(feedback.join(name)).filter(|path| path.exists())?;
        let text = read_text(&path, 4096).unwrap_or_default();
        let fault = || format!("wrote `{}` in {name}", clip(&escape(text.trim()), 40));
        Some(number(&text).ok_or_else(|| format!("{}, which is no number", fault())))
    };
    match (
        read("score.txt").transpose()?,
        read("score_multiplier.txt").transpose()?,
    ) {
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".to_owned()),
        (Some(points), None) => scaled(points, settings).map(Some),
        (None, Some(share @ 0.0..=1.0)) => Ok(Some(Award::Share(share))),
        (None, Some(share)) => Err(format!("wrote {share} in score_multiplier.txt, not 0 to 1")),
    }
}

/// From the first line of stdout.
pub fn of_cms(stdout: &[u8]) -> Result<f64, String> {
    let text = String::from_utf8_lossy(stdout);
    let first = text.lines().next().unwrap_or_default();
    let fault = || {
        format!(
            "printed `{}` in place of an outcome",
            clip(&escape(first), 40)
        )
    };
    number(first).ok_or_else(fault)
}

/// The number in a line such as `Score = 12`.
pub fn of_atcoder(line: &[u8]) -> Option<f64> {
    let line = str::from_utf8(line).ok()?.trim();
    number(line.strip_prefix("Score")?.trim_start().strip_prefix('=')?)
}
