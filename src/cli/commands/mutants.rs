//! `judge mutants`, which finds the wrong versions of a solution that all of its cases let through.
//!
//! A *mutant* is the solution with one small edit, and a *gap* is a line with such a mutant.

use clap::Args;
use serde::Serialize;

use crate::cli::flags::{Format, Global, MutationFlags, OpenedProblem};
use crate::cli::output::console;
use crate::cli::output::edit_diff::edit_diff;
use crate::error::{Message, Result};
use crate::report::locator::Locator;
use crate::report::style::{self, BAD, CAUTION, GOOD, QUIET, paint};
use crate::report::{failure, json};
use crate::results::Status;
use crate::text::{count, escape};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::ShownEdit;
use crate::workflow::generating::mutation::gaps::{Gap, GapReport, find_gaps};

pub const EXAMPLES: &[&str] = &["judge mutants sum", "judge mutants sum --save"];

const MAX_INPUT_LINES: usize = 8;
const MAX_INPUT_WIDTH: usize = 100;
/// A longer input is left out of the JSON document.
const MAX_QUOTED_BYTES: usize = 64 << 10;

#[derive(Args)]
pub struct MutantsArgs {
    /// Add the fewest cases that it can find to catch all the wrong edits
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    pub flags: MutationFlags,
}

/// The document of `--format json`. Its field names are promised to scripts.
#[derive(Serialize)]
struct Body<'a> {
    survivors: Vec<Survivor<'a>>,
    saved: &'a [String],
    tried: usize,
    untried: usize,
    interrupted: bool,
}

#[derive(Serialize)]
struct Survivor<'a> {
    #[serde(flatten)]
    edit: &'a ShownEdit,
    others_on_line: usize,
    /// What it gets on the input that proves it wrong. This is `None` if there is no such input.
    verdict: Option<Verdict>,
    input: Option<String>,
}

pub fn mutants(global: &Global, args: &MutantsArgs) -> Result<Status> {
    let flags = &args.flags;
    let OpenedProblem {
        workspace,
        problem,
        mut notes,
    } = flags.open(global)?;
    let printer = flags.printer(&workspace, &problem)?;
    let save_in = args.save.then_some(&workspace);
    let report = global.in_session(&workspace, |session| {
        find_gaps(session, problem, flags.options(), save_in, &printer)
    })?;
    let status = if report.has_wrong_mutant() {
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

fn body(report: &GapReport) -> Body<'_> {
    let mut survivors: Vec<Survivor> = Vec::new();
    for gap in &report.gaps {
        let proof = gap.proof.as_ref();
        let short_proof = proof.filter(|proof| proof.input.len() <= MAX_QUOTED_BYTES);
        survivors.push(Survivor {
            edit: &gap.edit,
            others_on_line: gap.others_on_line,
            verdict: proof.map(|proof| proof.result.verdict()),
            input: short_proof.map(|proof| String::from_utf8_lossy(&proof.input).into_owned()),
        });
    }
    Body {
        survivors,
        saved: &report.saved,
        tried: report.tried_count,
        untried: report.untried_count,
        interrupted: report.was_interrupted,
    }
}

fn report_text(report: &GapReport, locator: &Locator) -> String {
    let mut text = String::new();
    for gap in &report.gaps {
        text += &gap_text(gap, locator);
        text.push('\n');
    }
    text += &summary_line(report);
    let label = |word: &str| paint(QUIET, format_args!("{word:7}"));
    let tried = count(report.tried_count, "edit");
    let solution = escape(locator.path(&report.solution));
    let seconds = report.elapsed.as_secs_f64();
    text += &format!(
        "  {}{tried} of {solution} in {seconds:.1} s\n",
        label("tried")
    );
    if let Some(input_count) = report.input_count
        && report.equivalent_count > 0
    {
        text += &format!(
            "  {}{} that changed no answer on the cases or on {}\n",
            label("left"),
            count(report.equivalent_count, "edit"),
            count(input_count, "generated input")
        );
    }
    for path in &report.saved {
        text += &format!("  {}{}\n", label("saved"), escape(locator.path(path)));
    }
    if report.has_wrong_mutant() && report.saved.is_empty() {
        text += &format!("  {}--save adds cases that catch them\n", label("next"));
    }
    for warning in warnings(report) {
        text += &style::warning(&warning);
    }
    text
}

fn gap_text(gap: &Gap, locator: &Locator) -> String {
    let mut remark = String::new();
    if gap.others_on_line > 0 {
        remark = format!(
            "and probably {} of this line",
            count(gap.others_on_line, "other edit")
        );
    }
    let mut text = edit_diff(&gap.edit, &remark, locator);
    if let Some(proof) = &gap.proof {
        let input = failure::preview(&proof.input, MAX_INPUT_LINES, MAX_INPUT_WIDTH);
        text += &failure::row("input", QUIET, &input);
        let verdict = proof.result.verdict();
        let message = proof.result.finding.message.as_deref().unwrap_or_default();
        text += &failure::row(verdict.code(), style::of_verdict(verdict), message);
    }
    text
}

fn summary_line(report: &GapReport) -> String {
    let cases = count(report.case_count, "case");
    let lines = count(report.gaps.len(), "line");
    if report.has_wrong_mutant() {
        format!(
            "{} on {lines}, a wrong edit passes the {cases}\n",
            paint(BAD, '✗')
        )
    } else if !report.gaps.is_empty() {
        format!(
            "{} on {lines}, an edit passes the {cases}\n",
            paint(CAUTION.bold(), '!')
        )
    } else {
        let is_complete =
            report.untried_count == 0 && report.tried_count > 0 && !report.was_interrupted;
        let mark = if is_complete {
            paint(GOOD, '✓')
        } else {
            paint(CAUTION.bold(), '!')
        };
        format!("{mark} no wrong edit was found that passes the {cases}\n")
    }
}

fn warnings(report: &GapReport) -> Vec<Message> {
    let mut warnings: Vec<Message> = Vec::new();
    if report.input_count.is_none() && !report.gaps.is_empty() {
        warnings.push(Message::new(
            "these edits may be equivalent to the solution, since there is no spec or generator to prove them wrong",
            "`judge spec` writes a spec; only with one, or a generator, can --save add cases",
        ));
    }
    let untried = count(report.untried_count, "edit");
    if report.was_interrupted {
        warnings.push(
            "the search was interrupted, so there may be more"
                .to_owned()
                .into(),
        );
    } else if report.untried_count > 0 {
        warnings.push(Message::new(
            format!("the time ran out with {untried} to go"),
            "give it more --time",
        ));
    }
    warnings
}
