//! Checks an output against the answer file, and says what would have let it pass.

use super::output::Output;
use crate::compare::{CompareRules, Comparison, OutputShape, Slack, Strictness, compare, describe};
use crate::error::{Result, error};
use crate::hint::Hint;
use crate::problem::Case;
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::clip;
use crate::verdict::Verdict;

const USUAL_TOLERANCE: f64 = 1e-6;

pub fn check(case: &Case, output: &mut Output, settings: &Settings) -> Result<Finding> {
    if output.equals_answer()? {
        return Ok(Finding::accepted());
    }
    if case.answer.is_none() {
        return Ok(Finding::new(
            Verdict::NoAnswer,
            "there is no answer to check against",
        ));
    }
    let answer = || {
        case.open_answer(settings)?
            .ok_or_else(|| error!("the answer has gone"))
    };
    let mut under =
        |rules: CompareRules| Ok(compare(&mut answer()?.reader, &mut output.read()?, rules)?);
    let mismatch = match under(settings.rules())? {
        Comparison::Same(slack) => {
            return Ok(Finding::accepted().with_hints(integer_warning(slack)));
        }
        Comparison::Differs(mismatch) => mismatch,
    };
    let looser = looser_rules_hint(settings.rules(), under)?;
    let difference = describe(
        &mut answer()?.reader,
        &mut output.read()?,
        mismatch,
        settings.rules(),
    )?;
    let shape_hint = match difference.shape {
        _ if looser.is_some() => None,
        OutputShape::Empty => Some(Hint::EmptyOutput),
        OutputShape::CutShort => Some(Hint::CutShort),
        OutputShape::Extra => Some(Hint::ExtraOutput),
        OutputShape::Wrong => None,
    };
    let message = match difference.invisible {
        Some(invisible) => format!("{}; {invisible}", difference.message),
        None => difference.message,
    };
    let hints = looser.into_iter().chain(shape_hint).collect();
    Ok(Finding {
        hints,
        diff: difference.rows,
        ..Finding::new(Verdict::WrongAnswer, message)
    })
}

fn integer_warning(slack: Slack) -> Option<Hint> {
    let (expected, got) = slack.integers?;
    Some(Hint::IntegersDiffer(clip(&expected, 24), clip(&got, 24)))
}

/// Names the least loosening under which the output really passes.
fn looser_rules_hint(
    rules: CompareRules,
    mut under: impl FnMut(CompareRules) -> Result<Comparison>,
) -> Result<Option<Hint>> {
    let tokens = CompareRules {
        strictness: Strictness::Tokens,
        ..rules
    };
    let at_least_usual = |own: Option<f64>| Some(own.unwrap_or(0.0).max(USUAL_TOLERANCE));
    let tolerant = CompareRules {
        absolute: at_least_usual(rules.absolute),
        relative: at_least_usual(rules.relative),
        ..tokens
    };
    // Most wrong answers are wrong under any rules, and this finds that out in one pass.
    if let Comparison::Differs(_) = under(CompareRules {
        ignore_case: true,
        ..tolerant
    })? {
        return Ok(None);
    }
    let lines = CompareRules {
        strictness: if rules.strictness == Strictness::Exact {
            Strictness::Lines
        } else {
            rules.strictness
        },
        ..rules
    };
    let usual = CompareRules {
        absolute: Some(USUAL_TOLERANCE),
        relative: Some(USUAL_TOLERANCE),
        ..tokens
    };
    let candidates = [
        (lines, "with `compare = \"lines\"`"),
        (tokens, "with `compare = \"tokens\"`"),
        (
            CompareRules {
                ignore_case: true,
                ..rules
            },
            "with `ignore_case = true`",
        ),
        (
            CompareRules {
                ignore_case: true,
                ..tokens
            },
            "with `compare = \"tokens\"` and `ignore_case = true`",
        ),
        (usual, "at `tolerance = 1e-6`"),
        (
            CompareRules {
                ignore_case: true,
                ..usual
            },
            "with `ignore_case = true` at `tolerance = 1e-6`",
        ),
    ];
    for (looser, setting) in candidates
        .into_iter()
        .filter(|candidate| candidate.0 != rules)
    {
        // A tolerance that forgives a wrong integer would only hide a bug.
        if let Comparison::Same(Slack {
            largest_error,
            integers: None,
        }) = under(looser)?
        {
            let measured = looser.has_tolerance().then_some(largest_error);
            return Ok(Some(Hint::PassesUnder(setting, measured)));
        }
    }
    Ok(None)
}
