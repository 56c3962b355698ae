//! The comments in which a submission tells DOMjudge what it should get.

#[derive(Debug, Default, PartialEq)]
pub struct Annotations {
    /// The names of the verdicts that it may get as a whole.
    pub results: Vec<String>,
    pub score: Option<f64>,
}

pub fn read(source: &str) -> Annotations {
    let source = source.to_ascii_uppercase();
    let mut annotations = Annotations::default();
    for tag in ["@EXPECTED_SCORE@:", "@EXPECTED_RESULTS@:"] {
        let Some((_, rest)) = source.split_once(tag) else {
            continue;
        };
        let line = rest.lines().next().unwrap_or_default();
        let value = line.trim().trim_end_matches(['*', '/', ' ']);
        let first_word = value.split_whitespace().next().unwrap_or_default();
        // The score's tag was once another name for that of the results, and still serves as one.
        match first_word.parse::<f64>() {
            Ok(score) if tag.contains("SCORE") && score.is_finite() => {
                annotations.score = Some(score);
            }
            _ => annotations.results = value.split(',').map(|name| name.trim().into()).collect(),
        }
    }
    annotations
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
