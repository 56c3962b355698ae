//! `judge exec`, which builds a solution and runs it once, on input that the user types or pipes.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::slice;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags, locator_for};
use crate::cli::output::console;
use crate::cli::output::progress_bar::with_progress;
use crate::compile::{BuildError, Variant};
use crate::error::{Message, Result};
use crate::files::Existing;
use crate::lang::Built;
use crate::problem::Case;
use crate::process::{self, Execution, Exit, PLATFORM, Wrapper};
use crate::report::style::{CAUTION, mebibytes, milliseconds, paint};
use crate::results::Status;
use crate::workflow::judging::exec::{self, ExecOptions};
use crate::workflow::judging::one_test::ChosenTest;
use crate::workspace::{SelectionRequest, Workspace};

pub const EXAMPLES: &[&str] = &[
    "judge exec sum < my.txt",
    "judge exec sum --case 3 --with gdb",
    "judge exec --last --debug",
];

#[derive(Args)]
pub struct ExecArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// The solution to run [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Give it this case's input in place of stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Give it only the K-th test, from 1, of a case that holds several
    #[arg(long, value_name = "K")]
    test: Option<usize>,
    /// Run it under this command, such as gdb or 'valgrind -q'
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// Only print the path of a build with symbols, for a debugger
    #[arg(long, conflicts_with_all = ["case", "test", "with"])]
    path: bool,
    /// Build with run-time checks on and LOCAL defined
    #[arg(long)]
    debug: bool,
    /// Let it overwrite a case's answer in the current folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

/// Returns the exit status of the user's program, or one of `Status` if the program was not run.
pub fn exec(global: &Global, args: &ExecArgs) -> Result<i32> {
    let request = SelectionRequest {
        cases: args.case.as_slice().to_vec(),
        ..SelectionRequest::solution(&args.solution)
    };
    let OpenedProblem {
        workspace,
        mut problem,
        ..
    } = args
        .problem
        .open_without_printing_notes(global, &args.settings, request)?;
    let wrapper = args.with.as_deref().map(Wrapper::new).transpose()?;
    problem.variant = if args.debug {
        Variant::Debug
    } else {
        exec::variant_for(wrapper.as_ref(), args.path)
    };
    let mut case: Option<Case> = None;
    if let Some(number) = args.test {
        let test = ChosenTest::find(slice::from_ref(&problem), number)?;
        if let Some(note) = test.note_on_guess() {
            console::note(&note);
        }
        case = Some(test.to_case());
    } else if args.case.is_some() {
        case = Some(exec::sole_case(&problem)?.clone());
    }

    let session = &global.start_session(&workspace, process::catch_interrupts())?;
    let built = match with_progress(&session.progress, || exec::build(session, &problem)) {
        Ok(built) => built,
        Err(BuildError::DoesNotCompile(compiler_message)) => {
            console::error(
                &locator_for(&workspace)
                    .with_local_paths(&compiler_message)
                    .into(),
            );
            return Ok(Status::Failed as i32);
        }
        Err(BuildError::Unable(error)) => return Err(error),
    };
    print_build_messages(&built, &workspace);
    if args.path {
        let path = exec::path_for_debugger(session, &problem, &built)?;
        console::print_bytes(format!("{path}\n").as_bytes())?;
        return Ok(Status::Passed as i32);
    }

    if case.is_none() && wrapper.is_none() && io::stdin().is_terminal() {
        console::quiet_line(&format!(
            "Type the input; {} ends it",
            PLATFORM.end_of_program_input_keys
        ));
    }
    let options = ExecOptions {
        case: case.as_ref(),
        wrapper: wrapper.as_ref(),
        existing_answers: Existing::replace_if(args.force),
    };
    let finished = exec::run(session, &problem, &built, options)?;
    console::print_bytes(&finished.file_output)?;
    for answer in &finished.spared_answers {
        let label = workspace.label(answer);
        console::note(&Message::new(
            format!("{label} is the name of a case's answer, so what it wrote there is only shown"),
            "--force lets it write the file",
        ));
    }
    console::quiet_line(&usage_text(&finished.ending.run, args));
    Ok(finished.ending.shell_status)
}

fn print_build_messages(built: &Built, workspace: &Workspace) {
    let locator = locator_for(workspace);
    if built.asks_for_warnings {
        for warning in built.warnings(&workspace.root) {
            console::eprint(&format!(
                "{}\n",
                paint(CAUTION, locator.with_local_paths(&warning.to_string()))
            ));
        }
    }
    for notice in built.notices.iter() {
        console::note(&locator.with_local_paths(notice).into());
    }
}

/// Gives the time and memory of the run, after the way that it ended if that was not a clean exit.
fn usage_text(run: &Execution, args: &ExecArgs) -> String {
    let mut text = String::new();
    if run.exit != Exit::Code(0) {
        text += &format!("{}; ", run.exit);
    }
    text += &format!(
        "{} of CPU time, {} in all, {}",
        milliseconds(run.cpu),
        milliseconds(run.wall),
        mebibytes(run.memory_kib)
    );
    if args.with.is_some() {
        text += ", with its wrapper";
    } else if args.debug {
        text += ", in a debug build";
    }
    text
}
