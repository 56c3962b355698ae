//! Reads the comments in which a submission tells the contest system DOMjudge which verdict or
//! score it should get:
//!
//! ```text
//! // @EXPECTED_RESULTS@: CORRECT, TIMELIMIT
//! // @EXPECTED_SCORE@: 7.5
//! ```

#[derive(Debug, Default, PartialEq)]
pub struct Annotations {
    /// The names, in upper case, of the verdicts that the submission may get as a whole.
    pub results: Vec<String>,
    pub score: Option<f64>,
}

pub fn read(source: &str) -> Annotations {
    let source = source.to_ascii_uppercase();
    let mut annotations = Annotations::default();
    if let Some(value) = value_after("@EXPECTED_SCORE@:", &source) {
        let first_word = value.split_whitespace().next().unwrap_or_default();
        match first_word.parse::<f64>() {
            Ok(score) if score.is_finite() => annotations.score = Some(score),
            // DOMjudge also takes this tag as another name for `@EXPECTED_RESULTS@`.
            _ => annotations.results = split_names(value),
        }
    }
    if let Some(value) = value_after("@EXPECTED_RESULTS@:", &source) {
        annotations.results = split_names(value);
    }
    annotations
}

/// Returns the rest of the line that has `tag`, without the `*/` that may end the comment.
fn value_after<'a>(tag: &str, source: &'a str) -> Option<&'a str> {
    let (_before, after) = source.split_once(tag)?;
    let line = after.lines().next().unwrap_or_default();
    Some(line.trim().trim_end_matches(['*', '/', ' ']))
}

fn split_names(list: &str) -> Vec<String> {
    list.split(',').map(|name| name.trim().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_tag_holds_a_number_or_verdicts() {
        let both = read("/* @expected_results@: correct, TIMELIMIT */\n// @EXPECTED_SCORE@: 7.5");
        assert_eq!(both.results, ["CORRECT", "TIMELIMIT"]);
        assert_eq!(both.score, Some(7.5));
        let verdicts = read("@EXPECTED_SCORE@: CORRECT\r\n");
        assert_eq!(
            verdicts,
            Annotations {
                results: vec!["CORRECT".into()],
                score: None
            }
        );
    }
}
