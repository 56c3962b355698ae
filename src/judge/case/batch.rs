//! Runs a solution that reads one input and writes one output, with no interactor.
//!
//! The input and the output are stdin and stdout, unless the settings `input_file` and
//! `output_file` name files for them.

use std::io::{self, BufRead};

use super::pass::{Pass, PassPlan};
use crate::error::{Context, Result};
use crate::files::{copy_buffered, open_printed};
use crate::judge::running::{CapturedOutput, Worker, ending};
use crate::lang::Built;
use crate::process::{Limits, Snapshot};
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::escape;
use crate::verdict::Verdict;

/// Runs the solution once. The returned `Pass` has a verdict only if the run itself failed, or if
/// the output file is missing or too long. Otherwise its output is still to be checked.
pub fn run(worker: &mut Worker, plan: PassPlan) -> Result<Pass> {
    let PassPlan {
        solution,
        case,
        settings,
        ..
    } = plan;
    let folder = &worker.solution_dir;
    // A snapshot is a copy of the input, through which the solution cannot change the original.
    let mut snapshot: Option<Snapshot> = None;
    if let Some(name) = &settings.input_file {
        folder.write_file(name, &mut case.open_input(settings)?.reader)?;
    } else {
        snapshot = Some(worker.snapshot_input(settings, case)?);
    }
    let stdin = snapshot.as_ref().map(Snapshot::rewound).transpose()?;
    let job = plan.job_in(folder.path());
    let mut output = CapturedOutput::new(case, settings, &worker.spool_dir)?;

    let Some(output_name) = &settings.output_file else {
        let run = worker
            .interpreters
            .run(&mut worker.runner, &job, stdin, &mut output)?;
        let finding = ending::failure_of(solution, &run);
        // A solution that writes files of its own may have failed only because the disk is full.
        if finding.is_some() && !folder.is_empty() {
            folder.check_disk_has_room()?;
        }
        return Ok(Pass::new(run, output, finding));
    };

    // The output goes to a file, so whatever is printed on stdout is thrown away.
    let run = worker
        .interpreters
        .run(&mut worker.runner, &job, stdin, &mut io::sink())?;
    folder.check_disk_has_room()?;
    let mut finding = ending::failure_of(solution, &run);
    if let Ok(file) = open_printed(&folder.path().join(output_name)) {
        if let Some(too_long) = capture_file(file, &mut output, solution.limits)? {
            finding = Some(too_long);
        }
    } else if finding.is_none() {
        let name = escape(output_name);
        let message =
            format!("it did not write {name}, which `output_file` asks for in place of stdout");
        finding = Some(Finding::new(Verdict::WrongAnswer, message));
    }
    Ok(Pass::new(run, output, finding))
}

/// Runs a program that may use either the problem's files or stdin and stdout. The input is offered
/// both ways, and the output is taken from `output_file` if the program writes that.
pub fn run_with_files_or_streams(worker: &mut Worker, plan: PassPlan) -> Result<Pass> {
    let PassPlan {
        solution,
        case,
        settings,
        ..
    } = plan;
    if let Some(name) = &settings.input_file {
        worker
            .solution_dir
            .write_file(name, &mut case.open_input(settings)?.reader)?;
    }
    let mut on_streams = settings.clone();
    on_streams.input_file = None;
    on_streams.output_file = None;
    let mut pass = run(
        worker,
        PassPlan {
            settings: &on_streams,
            ..plan
        },
    )?;
    if let Some(name) = &settings.output_file
        && let Ok(file) = open_printed(&worker.solution_dir.path().join(name))
    {
        pass.output = CapturedOutput::new(case, settings, &worker.spool_dir)?;
        if let Some(too_long) = capture_file(file, &mut pass.output, solution.limits)? {
            pass.finding = Some(too_long);
        }
    }
    Ok(pass)
}

/// Copies an output file into `output`. Returns the verdict if the file is over the output limit.
fn capture_file(
    file: impl BufRead,
    output: &mut CapturedOutput,
    limits: Limits,
) -> Result<Option<Finding>> {
    // One byte more than the limit is enough to show that the file is over it.
    copy_buffered(&mut file.take(limits.output + 1), output).context("cannot store an output")?;
    Ok((output.size > limits.output).then(|| ending::too_much_output(limits)))
}

/// Gives the name, made safe to print, of a file that the solution has written in its last run on
/// this worker. The input and the data files do not count, since the judge put them there.
pub fn file_written_by(solution: &Built, worker: &Worker, settings: &Settings) -> Option<String> {
    for entry in worker.solution_dir.path().read_dir().ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_input = settings.input_file.as_ref() == Some(&name);
        let is_data = solution
            .data_files
            .iter()
            .any(|(data_name, _)| data_name.starts_with(&name));
        if !is_input && !is_data {
            return Some(escape(name));
        }
    }
    None
}
