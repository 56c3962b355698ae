//! Compares an output with the case's answer, for a problem that has no checker program to do so.
//!
//! If the output is wrong, this also looks for a looser setting under which it would be right.

use crate::compare::{
    CompareRules, Comparison, OutputShape, Strictness, ToleranceUsed, compare, describe,
};
use crate::error::{Result, error};
use crate::files::Opened;
use crate::hint::Hint;
use crate::judge::running::CapturedOutput;
use crate::problem::Case;
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::clip;
use crate::verdict::Verdict;

/// Most problems with real numbers allow this error.
const USUAL_TOLERANCE: f64 = 1e-6;
const MAX_SHOWN_DIGITS: usize = 24;

/// An output and its answer, which can be compared any number of times.
struct OutputAndAnswer<'a> {
    output: &'a mut CapturedOutput,
    case: &'a Case,
    settings: &'a Settings,
}

impl OutputAndAnswer<'_> {
    fn open_answer(&self) -> Result<Opened> {
        self.case
            .open_answer(self.settings)?
            .ok_or_else(|| error!("the answer file disappeared during the run"))
    }

    fn compare_by(&mut self, rules: CompareRules) -> Result<Comparison> {
        let mut answer = self.open_answer()?;
        Ok(compare(
            &mut answer.reader,
            &mut self.output.read()?,
            rules,
        )?)
    }
}

/// Gives the verdict on `output`. A wrong answer comes with a diff, and with a hint if one fits.
pub fn compare_with_answer(
    case: &Case,
    output: &mut CapturedOutput,
    settings: &Settings,
) -> Result<Finding> {
    if output.equals_answer()? {
        return Ok(Finding::accepted());
    }
    if case.answer.is_none() {
        return Ok(Finding::new(
            Verdict::NoAnswer,
            "there is no answer to check against",
        ));
    }
    let rules = settings.compare_rules();
    let mut texts = OutputAndAnswer {
        output,
        case,
        settings,
    };
    let mismatch = match texts.compare_by(rules)? {
        Comparison::Same(slack) => {
            return Ok(Finding::accepted().with_hints(differing_integers_hint(slack)));
        }
        Comparison::Differs(mismatch) => mismatch,
    };

    let looser_hint = looser_rules_hint(&mut texts, rules)?;
    let mut answer = texts.open_answer()?;
    let difference = describe(
        &mut answer.reader,
        &mut texts.output.read()?,
        mismatch,
        rules,
    )?;
    let message = match difference.invisible {
        Some(invisible) => format!("{}; {invisible}", difference.message),
        None => difference.message,
    };
    let mut finding = Finding::new(Verdict::WrongAnswer, message);
    finding.diff = difference.rows;
    Ok(finding.with_hints(looser_hint.or(shape_hint(difference.shape))))
}

fn shape_hint(shape: OutputShape) -> Option<Hint> {
    match shape {
        OutputShape::Empty => Some(Hint::EmptyOutput),
        OutputShape::CutShort => Some(Hint::CutShort),
        OutputShape::Extra => Some(Hint::ExtraOutput),
        OutputShape::Wrong => None,
    }
}

/// Warns if two different integers passed as equal because of the tolerance. `slack` records how
/// much of the tolerance the output needed.
fn differing_integers_hint(slack: ToleranceUsed) -> Option<Hint> {
    let (expected, printed) = slack.integers?;
    Some(Hint::IntegersDiffer {
        expected: clip(&expected, MAX_SHOWN_DIGITS),
        got: clip(&printed, MAX_SHOWN_DIGITS),
    })
}

/// Rules that the user might switch to, and the words that tell how.
struct LooserRules {
    rules: CompareRules,
    settings_text: &'static str,
}

/// Lists the ways to loosen the problem's `rules`, the mildest first.
fn ways_to_loosen(rules: CompareRules) -> [LooserRules; 6] {
    let mut by_lines = rules;
    if rules.strictness == Strictness::Exact {
        by_lines.strictness = Strictness::Lines;
    }
    let by_tokens = CompareRules {
        strictness: Strictness::Tokens,
        ..rules
    };
    let with_tolerance = CompareRules {
        absolute: Some(USUAL_TOLERANCE),
        relative: Some(USUAL_TOLERANCE),
        ..by_tokens
    };
    let ignoring_case = |rules: CompareRules| CompareRules {
        ignore_case: true,
        ..rules
    };
    [
        (by_lines, "with `compare = \"lines\"`"),
        (by_tokens, "with `compare = \"tokens\"`"),
        (ignoring_case(rules), "with `ignore_case = true`"),
        (
            ignoring_case(by_tokens),
            "with `compare = \"tokens\"` and `ignore_case = true`",
        ),
        (with_tolerance, "at `tolerance = 1e-6`"),
        (
            ignoring_case(with_tolerance),
            "with `ignore_case = true` at `tolerance = 1e-6`",
        ),
    ]
    .map(|(rules, settings_text)| LooserRules {
        rules,
        settings_text,
    })
}

/// Names the mildest change of settings under which the output would pass, if there is one.
fn looser_rules_hint(texts: &mut OutputAndAnswer, rules: CompareRules) -> Result<Option<Hint>> {
    // Most wrong answers are wrong under any rules, and one comparison is enough to find that out.
    let at_least_usual = |tolerance: Option<f64>| tolerance.unwrap_or(0.0).max(USUAL_TOLERANCE);
    let mut loosest = rules;
    loosest.strictness = Strictness::Tokens;
    loosest.ignore_case = true;
    loosest.absolute = Some(at_least_usual(rules.absolute));
    loosest.relative = Some(at_least_usual(rules.relative));
    if let Comparison::Differs(_) = texts.compare_by(loosest)? {
        return Ok(None);
    }
    for looser in ways_to_loosen(rules) {
        if looser.rules == rules {
            continue;
        }
        // A tolerance that forgives a wrong integer would only hide a bug, so it is not suggested.
        if let Comparison::Same(slack) = texts.compare_by(looser.rules)?
            && slack.integers.is_none()
        {
            let largest_error = looser.rules.has_tolerance().then_some(slack.largest_error);
            return Ok(Some(Hint::PassesUnder {
                settings: looser.settings_text,
                largest_error,
            }));
        }
    }
    Ok(None)
}
