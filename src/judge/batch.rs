//! Runs a solution that reads an input and writes an output.

use std::io::{self, Read};

use super::ending;
use super::output::Output;
use super::pass::{Pass, snapshot_input};
use super::session::Worker;
use crate::error::{Context, Result};
use crate::files::{copy_buffered, open_printed};

use crate::lang::Built;
use crate::problem::Case;
use crate::process::{CaptureLimit, Job, Snapshot};
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::escape;
use crate::verdict::Verdict;

pub fn run(
    worker: &mut Worker,
    settings: &Settings,
    solution: &Built,
    case: &Case,
    capture: CaptureLimit,
) -> Result<Pass> {
    let folder = &worker.solution_dir;
    let stdin = match &settings.input_file {
        None => Some(snapshot_input(worker, settings, case)?),
        Some(name) => folder
            .put(name, &mut case.open_input(settings)?.reader)
            .map(|_| None)?,
    };
    let stdin = stdin.as_ref().map(Snapshot::rewound).transpose()?;
    let (job, limits) = (
        Job {
            capture,
            ..solution.job(folder.path())
        },
        solution.limits,
    );
    let mut output = Output::new(case, settings, &worker.spool)?;
    let Some(name) = &settings.output_file else {
        let run = worker
            .interpreters
            .run(&mut worker.runner, &job, stdin, &mut output)?;
        let finding = ending::failure(solution, &run);
        if finding.is_some() && !folder.is_empty() {
            folder.check_for_room()?;
        }
        return Ok(Pass::new(run, output, finding));
    };

    let run = worker
        .interpreters
        .run(&mut worker.runner, &job, stdin, &mut io::sink())?;
    folder.check_for_room()?;
    let mut finding = ending::failure(solution, &run);
    let path = folder.path().join(name);
    if let Ok(file) = open_printed(&path) {
        copy_buffered(&mut file.take(limits.output + 1), &mut output)
            .context("cannot store an output")?;
        finding = (output.size > limits.output)
            .then(|| ending::too_much_output(limits))
            .or(finding);
    } else {
        let name = escape(name);
        let message =
            format!("it did not write {name}, which `output_file` asks for in place of stdout");
        finding.get_or_insert(Finding::new(Verdict::WrongAnswer, message));
    }
    Ok(Pass::new(run, output, finding))
}

/// For a solution that has just printed nothing: the file that it wrote instead.
pub fn stray_file(worker: &Worker, settings: &Settings, solution: &Built) -> Option<String> {
    let files = worker
        .solution_dir
        .path()
        .read_dir()
        .ok()
        .filter(|_| settings.output_file.is_none())?;
    let mut names = files
        .flatten()
        .map(|file| file.file_name().to_string_lossy().into_owned());
    let is_given = |name: &String| {
        Some(name) == settings.input_file.as_ref()
            || solution
                .data_files
                .iter()
                .any(|file| file.0.starts_with(name))
    };
    let written = names.find(|name| !is_given(name))?;
    Some(escape(written))
}
