//! Reads the score that a *tool* gives an output. The tool is a problem's checker or interactor,
//! and the score is an `Award`: either points, or a share of what the case is worth.
//!
//! The library testlib and the contest systems Kattis, CMS and AtCoder each write it differently.
//!
//! An `Err` says what the tool did wrong, in words that follow the tool's name in a sentence.

use std::path::Path;

use crate::files::read_text;
use crate::scoring::Award;
use crate::settings::Settings;
use crate::text::{clip, escape};

const MAX_SCORE_FILE_BYTES: u64 = 4096;
const MAX_QUOTED_CHARACTERS: usize = 40;

fn parse_finite(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

/// Turns a tool's number into an award. The number is the points themselves, unless the setting
/// `full_score` says which number stands for full marks.
pub fn from_number(number: f64, settings: &Settings) -> Result<Award, String> {
    match settings.full_score {
        None => Ok(Award::Points(number)),
        // On a case that is worth nothing, any score is full marks.
        Some(0.0) if number >= 0.0 => Ok(Award::Share(1.0)),
        Some(full) if (0.0..=full).contains(&number) => Ok(Award::Share(number / full)),
        Some(full) => Err(format!(
            "gave a score of {number}, but `full_score` is {full}"
        )),
    }
}

/// Reads the number in `points 0.5 …` or `partially correct (50) …`. The lines of the `message`
/// are joined by semicolons.
pub fn from_testlib_message(message: &str, settings: &Settings) -> Result<Award, String> {
    let score_line = message
        .split("; ")
        .find(|line| line.starts_with("points ") || line.starts_with("partially correct"))
        .unwrap_or(message);
    let after_keyword = score_line
        .trim_start_matches("points")
        .trim_start_matches("partially correct");
    let first_word = after_keyword
        .split([' ', '(', ')'])
        .find(|word| !word.is_empty());
    match first_word.and_then(parse_finite) {
        Some(number) => from_number(number, settings),
        None => Err(format!(
            "gave partial marks with no number, as in `points 5`: {message}"
        )),
    }
}

/// Reads `score.txt` or `score_multiplier.txt`. Returns `None` if the tool wrote neither.
pub fn from_kattis_feedback(
    feedback_dir: &Path,
    settings: &Settings,
) -> Result<Option<Award>, String> {
    let points = read_number_file(feedback_dir, "score.txt")?;
    let share = read_number_file(feedback_dir, "score_multiplier.txt")?;
    match (points, share) {
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".to_owned()),
        (Some(points), None) => Ok(Some(from_number(points, settings)?)),
        (None, Some(share @ 0.0..=1.0)) => Ok(Some(Award::Share(share))),
        (None, Some(share)) => Err(format!("wrote {share} in score_multiplier.txt, not 0 to 1")),
    }
}

fn read_number_file(folder: &Path, name: &str) -> Result<Option<f64>, String> {
    let path = folder.join(name);
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(&path, MAX_SCORE_FILE_BYTES).unwrap_or_default();
    match parse_finite(&text) {
        Some(number) => Ok(Some(number)),
        None => Err(format!(
            "wrote `{}` in {name}, which is not a number",
            quoted(text.trim())
        )),
    }
}

/// Reads the number on the first line of stdout, which CMS calls the outcome.
pub fn cms_outcome(stdout: &[u8]) -> Result<f64, String> {
    let text = String::from_utf8_lossy(stdout);
    let first_line = text.lines().next().unwrap_or_default();
    parse_finite(first_line)
        .ok_or_else(|| format!("printed `{}` in place of an outcome", quoted(first_line)))
}

/// Reads the number in a line such as `Score = 12`. Returns `None` for any other line.
pub fn atcoder_score(line: &[u8]) -> Option<f64> {
    let line = str::from_utf8(line).ok()?.trim();
    let after_word = line.strip_prefix("Score")?.trim_start();
    parse_finite(after_word.strip_prefix('=')?)
}

fn quoted(text: &str) -> String {
    clip(&escape(text), MAX_QUOTED_CHARACTERS)
}
