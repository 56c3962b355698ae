//! Words the end of a stress test in which nothing failed, with what the search covered.
//!
//! The search tries one generated input in each *round*. A *spec* describes the input's format, and
//! the *reference* is the trusted solution.

use crate::report::style::{self, CAUTION, GOOD, QUIET, paint};
use crate::text::{count, size};
use crate::workflow::generating::stress::{Coverage, SearchResult};

pub fn pass_text(search: &SearchResult) -> String {
    let coverage = &search.coverage;
    let seconds = search.elapsed.as_secs_f64();
    let rate = search.rounds as f64 / seconds;
    let figures = paint(QUIET, format!("({seconds:.1} s, {rate:.0} a second)"));
    let rounds = count(search.rounds as usize, "round");
    let mut text = if coverage.warnings.is_empty() {
        format!("{} no failure in {rounds} {figures}\n", paint(GOOD, '✓'))
    } else {
        let mark = paint(CAUTION.bold(), '!');
        format!("{mark} no failure in {rounds}, but that shows little {figures}\n")
    };
    for (label, parts) in [
        ("covered", covered_inputs(coverage)),
        ("reached", reached_sizes(coverage)),
        ("skipped", skipped_inputs(coverage)),
    ] {
        if !parts.is_empty() {
            text += &format!("  {} {}\n", paint(QUIET, label), parts.join(", "));
        }
    }
    for warning in &coverage.warnings {
        text += &style::warning(warning);
    }
    text
}

fn covered_inputs(coverage: &Coverage) -> Vec<String> {
    let mut inputs = count(coverage.different_inputs as usize, "different input");
    if coverage.is_exhaustive {
        inputs += " (all that the spec allows)";
    }
    let mut parts: Vec<String> = vec![inputs];
    let cases = count(coverage.all_cases as usize, "case");
    if coverage.passed_cases < coverage.all_cases {
        parts.push(format!(
            "only {} of the problem's {cases}",
            coverage.passed_cases
        ));
    } else if coverage.all_cases > 0 {
        parts.push(format!("the problem's {cases}"));
    }
    if coverage.checked_inputs > 0 {
        let runs = count(coverage.checked_inputs as usize, "run");
        parts.push(format!("{runs} with run-time checks"));
    }
    parts
}

fn reached_sizes(coverage: &Coverage) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    if coverage.largest_size > 0 {
        parts.push(format!("sizes up to {}", coverage.largest_size));
    }
    if let Some(value) = coverage.largest_value {
        parts.push(format!("values up to {value}"));
    }
    parts.push(format!("inputs of up to {}", size(coverage.largest_bytes)));
    parts
}

fn skipped_inputs(coverage: &Coverage) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for (skipped, reason) in [
        (coverage.rejected_inputs, "that the validator rejected"),
        (
            coverage.reference_timeouts,
            "that the reference timed out on",
        ),
        (coverage.reference_failures, "that the reference failed on"),
    ] {
        if skipped > 0 {
            parts.push(format!("{} {reason}", count(skipped as usize, "input")));
        }
    }
    parts
}
