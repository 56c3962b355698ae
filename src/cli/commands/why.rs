//! `judge why`, which finds the small edits that mend a failing solution.

use serde::Serialize;

use crate::cli::flags::{Format, Global, MutationFlags, OpenedProblem};
use crate::cli::output::console;
use crate::cli::output::edit_diff::edit_diff;
use crate::error::{Message, Result};
use crate::report::json;
use crate::report::locator::Locator;
use crate::report::style::{self, CAUTION, GOOD, QUIET, paint};
use crate::results::Status;
use crate::text::{count, escape, size};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::why::{
    self, Evidence, Fix, Weakness, WhyOutcome, WhyReport,
};
use crate::workflow::generating::stress::Coverage;

pub const EXAMPLES: &[&str] = &[
    "judge why sum",
    "judge why sum --reference slow.py --time 2m",
];

/// The document of `--format json`. Its field names are promised to scripts.
#[derive(Serialize)]
struct Body<'a> {
    /// The best is first.
    edits: &'a [Fix],
    failure: Option<Failure<'a>>,
    tried: usize,
    untried: usize,
    interrupted: bool,
}

#[derive(Serialize)]
struct Failure<'a> {
    /// The path of the case, or words that say that the input was generated.
    case: &'a str,
    verdict: Verdict,
    message: Option<&'a str>,
    /// The start of the input.
    input: Option<&'a str>,
    /// What a run-time check or a compiler's warning says.
    cause: Option<String>,
}

pub fn why(global: &Global, flags: &MutationFlags) -> Result<Status> {
    let OpenedProblem {
        workspace,
        problem,
        mut notes,
    } = flags.open(global)?;
    let printer = flags.printer(&workspace, &problem)?;
    let report = global.in_session(&workspace, |session| {
        why::why(session, problem, flags.options(), &printer)
    })?;
    let status = if report.fixes.is_empty() {
        Status::Failed
    } else {
        Status::Passed
    };
    match flags.format {
        Format::Text => console::print(&report_text(&report, &printer.locator))?,
        Format::Json => {
            notes.extend_from_slice(&report.notes);
            console::print_bytes(json::document(status, body(&report), &[], &notes).as_bytes())?;
        }
    }
    Ok(status)
}

fn body(report: &WhyReport) -> Body<'_> {
    Body {
        edits: &report.fixes,
        failure: report.failure.as_ref().map(|result| Failure {
            case: &result.path,
            verdict: result.verdict(),
            message: result.finding.message.as_deref(),
            input: result.excerpts.input.as_deref(),
            cause: report.cause.as_ref().map(ToString::to_string),
        }),
        tried: report.tried_count,
        untried: report.untried_count,
        interrupted: report.was_interrupted,
    }
}

fn report_text(report: &WhyReport, locator: &Locator) -> String {
    match &report.outcome {
        WhyOutcome::NothingFails(coverage) => nothing_fails_text(report, coverage, locator),
        WhyOutcome::NothingToCompareWith => {
            let message = Message::new(
                "no edit was tried, since nothing says which answers are right",
                "add a case with its answer, or a reference solution",
            );
            format!("\n{}", style::warning(&message))
        }
        WhyOutcome::Searched if report.fixes.is_empty() => no_fix_text(report),
        WhyOutcome::Searched => fixes_text(report, locator),
    }
}

fn nothing_fails_text(report: &WhyReport, coverage: &Coverage, locator: &Locator) -> String {
    let opening = if report.was_interrupted {
        "The search was interrupted before it found a failure"
    } else {
        "There is nothing to mend"
    };
    let mut text = format!(
        "{opening}: {} passes {} and {}{}.\n",
        escape(locator.path(&report.solution)),
        count(coverage.passed_cases as usize, "case"),
        count(coverage.different_inputs as usize, "generated input"),
        judged_by(report, locator)
    );
    for warning in &coverage.warnings {
        text += &style::warning(warning);
    }
    text
}

/// Says what judged the outputs for generated inputs, in words that follow their number.
fn judged_by(report: &WhyReport, locator: &Locator) -> String {
    if report.judging_tools.is_empty() {
        return ", on which only a crash could show".to_owned();
    }
    let tools: Vec<String> = report
        .judging_tools
        .iter()
        .map(|tool| escape(locator.path(tool)))
        .collect();
    format!(" against {}", tools.join(" and "))
}

fn no_fix_text(report: &WhyReport) -> String {
    let tried = count(report.tried_count, "small edit");
    let seconds = paint(
        QUIET,
        format_args!("({:.1} s)", report.elapsed.as_secs_f64()),
    );
    let mut text = format!("\nNone of {tried} mends it {seconds}.\n");
    if report.partial_count > 0 {
        let partial = count(report.partial_count, "edit");
        text += &format!("{partial} would mend this input, but not every other.\n");
    }
    let untried = count(report.untried_count, "edit");
    if report.untried_count == 0 {
        text += "The fault is probably more than a slip.\n";
    } else if report.was_interrupted {
        text += &format!("The search was interrupted with {untried} to go.\n");
    } else {
        text += &format!("The time ran out with {untried} to go (see --time).\n");
    }
    text
}

fn fixes_text(report: &WhyReport, locator: &Locator) -> String {
    let fixes = &report.fixes;
    let is_weak = report.weakness.is_some();
    let heading = match fixes.len() {
        1 if is_weak => "This edit may mend it".to_owned(),
        1 => "This edit mends it".to_owned(),
        _ if is_weak => "Any one of these edits may mend it; the most natural is first".to_owned(),
        _ => "Any one of these edits mends it; the most natural is first".to_owned(),
    };
    let mark = if is_weak {
        paint(CAUTION.bold(), '!')
    } else {
        paint(GOOD, '✓')
    };
    let mut text = format!("\n{mark} {heading}:\n\n");
    for fix in fixes {
        text += &edit_diff(&fix.edit, "", locator);
        text.push('\n');
    }

    // The least that any of them passed holds for all.
    let least = fixes
        .iter()
        .map(|fix| fix.evidence)
        .min_by_key(|evidence| evidence.generated_inputs);
    let evidence = least.unwrap_or_default();
    let label = |word: &str| paint(QUIET, format_args!("{word:8}"));
    text += &format!(
        "{}{}\n",
        label("passes"),
        passed_text(report, evidence, locator)
    );
    if evidence.checked_runs > 0 {
        let runs = count(evidence.checked_runs, "run");
        text += &format!("{}{runs} with run-time checks\n", label(""));
    }
    let tried = count(report.tried_count, "edit");
    let seconds = report.elapsed.as_secs_f64();
    text += &format!(
        "{}{tried} in {seconds:.1} s; your file is unchanged\n",
        label("tried")
    );
    if let Some(weakness) = report.weakness {
        text += &style::warning(&weakness_message(weakness));
    }
    text
}

fn passed_text(report: &WhyReport, evidence: Evidence, locator: &Locator) -> String {
    let mut text = count(evidence.cases, "case");
    if evidence.generated_inputs > 0 {
        let inputs = count(evidence.generated_inputs, "generated input");
        let largest = size(evidence.largest_bytes);
        text += &format!(
            ", and {inputs} of up to {largest}{}",
            judged_by(report, locator)
        );
    }
    text
}

fn weakness_message(weakness: Weakness) -> Message {
    let cases_alone =
        "with the cases alone the evidence is weak, since a wrong edit can pass a few cases";
    match weakness {
        Weakness::FailureVaries => Message::new(
            "the evidence is weak, since the unedited solution also passes that input in some runs",
            "look for randomness, an uninitialised variable, hash order, or a time close to the limit",
        ),
        Weakness::NothingJudgesNewInputs => Message::new(
            cases_alone,
            "with a reference solution, each edit is also tested on hundreds of generated inputs",
        ),
        Weakness::NothingMakesInputs => Message::new(
            cases_alone,
            "with a spec or a generator, each edit is also tested on hundreds of generated inputs",
        ),
        Weakness::CutShort => Message::new(
            "the evidence is weak, since the search ended before it had come to larger inputs",
            "give it more --time, or make the edit and run `judge stress`",
        ),
    }
}
