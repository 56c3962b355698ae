//! `judge bundle`, which makes a solution and its libraries into one file, the *bundle*. It checks
//! that the bundle passes the cases, and then prints, saves, copies or submits it.
//!
//! `args.rs` has the flags, and `status_line.rs` tells the user how the check went.

mod args;
mod status_line;

pub use args::{BundleArgs, EXAMPLES};

use std::path::Path;

use crate::cli::flags::{Global, OpenedProblem};
use crate::cli::output::console;
use crate::cli::output::progress_bar::with_progress;
use crate::compile::Source;
use crate::error::{Result, bail};
use crate::files::{Existing, Shown, already_exists, write};
use crate::import::companion::problem_page;
use crate::problem::Problem;
use crate::process::filesystem::real_path;
use crate::process::{self, shell};
use crate::results::Status;
use crate::settings::Profile;
use crate::text::escape;
use crate::workflow::submit::{BundleResult, Submission, SubmitCommand};
use crate::workspace::{SelectionRequest, Workspace, sole_solution};

pub fn bundle(global: &Global, args: &BundleArgs) -> Result<Status> {
    // All that can be refused is refused here, before the user has waited for a build.
    let request = SelectionRequest::solution(&args.solution);
    let OpenedProblem {
        workspace, problem, ..
    } = &args.problem.open(global, &args.settings, request)?;
    let profile = &choose_profile(args, workspace, problem)?;
    let solution = sole_solution(problem)?;
    check_output_file(args, &solution.source)?;
    let mut submit_command: Option<SubmitCommand> = None;
    if args.submit
        && let Some(words) = profile.submit.as_ref().or(workspace.config.submit.as_ref())
    {
        submit_command = Some(SubmitCommand::new(words, problem, solution, profile)?);
    }

    let submission = Submission {
        problem,
        solution,
        profile,
        verification: args.verification(),
    };
    let session = global.start_session(workspace, process::catch_interrupts())?;
    let finished = match with_progress(&session.progress, || submission.make_bundle(&session))? {
        BundleResult::Finished(finished) => finished,
        BundleResult::Refused(message) => {
            console::error(&message);
            return Ok(Status::Failed);
        }
    };
    let file_to_submit = session
        .builder
        .cache
        .folder_for_user("submit")
        .join(&finished.file_name);
    drop(session);

    if let Some(report) = &finished.report
        && !report.result.ok
    {
        status_line::print_failed(&submission, &finished, report);
        console::eprint(if args.submit {
            "Nothing was submitted.\n"
        } else {
            "Nothing was written. --no-verify skips this check.\n"
        });
        return Ok(if report.result.has_judge_error() {
            Status::Unable
        } else {
            Status::Failed
        });
    }
    if args.submit && finished.warning().is_some() && !args.force {
        status_line::print_passed(&submission, &finished, &[]);
        console::eprint("Nothing was submitted. --force submits it all the same.\n");
        return Ok(Status::Failed);
    }

    // With no submit command in the settings, the user is given the bundle and told where to go.
    let is_submitted_by_hand = args.submit && submit_command.is_none();
    let destinations = deliver(
        args,
        &finished.bundle.text,
        &file_to_submit,
        is_submitted_by_hand,
    )?;
    status_line::print_passed(&submission, &finished, &destinations);
    if let Some(command) = submit_command {
        return submit(command, &file_to_submit, workspace);
    }
    if is_submitted_by_hand {
        console::print(&where_to_submit(problem))?;
    }
    Ok(Status::Passed)
}

/// Gives the description of the online judge that `--for` names. With `--submit` and no `--for`,
/// the problem's URL may tell which that is.
fn choose_profile(args: &BundleArgs, workspace: &Workspace, problem: &Problem) -> Result<Profile> {
    let profiles = &workspace.config.profiles;
    if let Some(name) = &args.profile {
        return Ok(profiles.get(name)?.clone());
    }
    if args.submit
        && let Some(url) = &problem.settings.url
        && let Some(profile) = profiles.for_url(url)
    {
        return Ok(profile.clone());
    }
    Ok(Profile::default())
}

fn check_output_file(args: &BundleArgs, solution: &Source) -> Result<()> {
    let Some(output) = &args.output else {
        return Ok(());
    };
    if output.exists() && real_path(output)? == real_path(&solution.path)? {
        bail!(
            "{} is the solution itself",
            solution.label,
            help = "write the bundle to another file"
        );
    }
    if output.is_file() && !args.force {
        return Err(already_exists(output));
    }
    Ok(())
}

/// Puts the bundle wherever the flags ask, or else on stdout. Returns phrases that say where it
/// went, such as "copied to the clipboard".
fn deliver(
    args: &BundleArgs,
    text: &[u8],
    file_to_submit: &Path,
    is_submitted_by_hand: bool,
) -> Result<Vec<String>> {
    let written_to = |path: &Path| format!("written to {}", escape(path.shown()));
    let mut destinations: Vec<String> = Vec::new();
    if let Some(output) = &args.output {
        write(output, text, Existing::replace_if(args.force))?;
        destinations.push(written_to(output));
    }
    if (args.copy || is_submitted_by_hand) && shell::copy_to_clipboard(text) {
        destinations.push("copied to the clipboard".to_owned());
    } else if args.copy {
        bail!(
            "there is no clipboard to copy to",
            help = "install wl-clipboard or xclip, or write a file with -o"
        );
    }
    if args.submit {
        write(file_to_submit, text, Existing::Replace)?;
        if is_submitted_by_hand && destinations.is_empty() {
            destinations.push(written_to(file_to_submit));
        }
    } else if destinations.is_empty() {
        console::print_bytes(text)?;
    }
    Ok(destinations)
}

fn submit(command: SubmitCommand, file: &Path, workspace: &Workspace) -> Result<Status> {
    // A failure to show the command's output must not cut a submission short.
    let mut show_output = |output: &[u8]| {
        let _ = console::print_bytes(output);
    };
    let Some(rejection) = command.send(file, &workspace.root, &mut show_output)? else {
        return Ok(Status::Passed);
    };
    console::note(&rejection);
    Ok(Status::Failed)
}

fn where_to_submit(problem: &Problem) -> String {
    match &problem.settings.url {
        Some(url) => format!(
            "Submit it at {}\n",
            escape(problem_page(url).unwrap_or(url.clone()))
        ),
        None => "Submit it on the problem's page\n".to_owned(),
    }
}
