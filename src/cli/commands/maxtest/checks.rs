//! Words how a solution did on the inputs of `judge maxtest` with *run-time checks* on, which catch
//! mistakes such as an overflow or a bad index. Each input is named by its *shape*, such as `star`.

use crate::judge::CheckedRun;
use crate::report::failure;
use crate::report::locator::Locator;
use crate::report::style::{ADVICE, BAD, GOOD, paint};
use crate::workflow::generating::maxtest::Measurement;

/// A check that failed, and the shapes on which it did.
struct FailedCheck<'a> {
    /// The description from the first of those shapes.
    description: &'a str,
    shapes: Vec<&'a str>,
}

pub fn text(measurements: &[Measurement], locator: &Locator) -> String {
    let mut clean: Vec<&str> = Vec::new();
    let mut unfinished: Vec<&str> = Vec::new();
    let mut failed_checks: Vec<FailedCheck> = Vec::new();
    for measurement in measurements {
        let shape = measurement.shape.as_str();
        match &measurement.checked_run {
            None => {}
            Some(CheckedRun::Clean) => clean.push(shape),
            // The line of this input has said already that the solution crashes on it.
            Some(CheckedRun::Unfinished) if measurement.has_failed() => {}
            Some(CheckedRun::Unfinished) => unfinished.push(shape),
            Some(CheckedRun::Caught(description)) => {
                let same = failed_checks
                    .iter_mut()
                    .find(|check| without_values(check.description) == without_values(description));
                match same {
                    Some(check) => check.shapes.push(shape),
                    None => failed_checks.push(FailedCheck {
                        description,
                        shapes: vec![shape],
                    }),
                }
            }
        }
    }

    let mut text = String::new();
    if !clean.is_empty() {
        let inputs = if clean.len() == measurements.len() {
            "every input".to_owned()
        } else {
            inputs_named(&clean)
        };
        text += &format!(
            "{} {inputs} also ran cleanly with run-time checks on\n",
            paint(GOOD, '✓')
        );
    }
    if !unfinished.is_empty() {
        text += &format!(
            "{} {} did not finish with run-time checks on, which need more time and memory\n",
            paint(ADVICE, '?'),
            inputs_named(&unfinished)
        );
    }
    for FailedCheck {
        description,
        shapes,
    } in failed_checks
    {
        let verb = if shapes.len() == 1 { "fails" } else { "fail" };
        let inputs = inputs_named(&shapes);
        text += &format!(
            "{} {inputs} {verb} with run-time checks on\n",
            paint(BAD, '✗')
        );
        text += &failure::explanation(None, description, locator);
    }
    text
}

/// Returns the start of a description such as `overflow at a.c:9: 7 * 8`, up to the values.
fn without_values(description: &str) -> &str {
    description.split(": ").next().unwrap_or(description)
}

/// Words a list of shapes as in "the path and star inputs".
fn inputs_named(shapes: &[&str]) -> String {
    match shapes {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("the {} and {last} inputs", earlier.join(", "))
        }
        _ => format!("the {} input", shapes.concat()),
    }
}
