//! `judge exec`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::compile::Variant;
use crate::error::{Message, Result};
use crate::files::Existing;
use crate::process::{self, Attached, Exit, Wrapper};
use crate::report::style::{CAUTION, QUIET, mebibytes, milliseconds, paint};
use crate::results::Status;
use crate::workflow::judging::exec::{self, Finished};
use crate::workspace::SelectionRequest;

#[derive(Args)]
pub struct ExecArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The solution to run [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Feed it this case in place of stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Run it under this command, such as gdb or 'valgrind -q'
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// Only print the path of a build with symbols, for an editor's debugger
    #[arg(long, conflicts_with_all = ["case", "with"])]
    path: bool,
    /// Build with run-time checks, and LOCAL in place of ONLINE_JUDGE
    #[arg(long)]
    debug: bool,
    /// Let it overwrite a case's answer in the current folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

/// Returns the program's own exit status.
pub fn exec(global: &Global, args: &ExecArgs) -> Result<i32> {
    let request = SelectionRequest {
        cases: args.case.iter().cloned().collect(),
        ..SelectionRequest::solution(&args.solution)
    };
    let (workspace, mut problem, _) =
        global.problem_and_notes(&args.settings, &args.target, request)?;
    let wrapper = args.with.as_deref().map(Wrapper::new).transpose()?;
    let usual = exec::variant_for(wrapper.as_ref(), args.path);
    problem.variant = if args.debug { Variant::Debug } else { usual };
    let case = args
        .case
        .as_ref()
        .map(|_| exec::sole_case(&problem))
        .transpose()?;
    let locator = global.invocation(&workspace, &args.settings).locator;

    let session = &global.session(&workspace, process::catch_interrupts())?;
    let built = match console::with_progress(&session.progress, || exec::build(session, &problem))?
    {
        Ok(built) => built,
        Err(said) => {
            console::errors(&[locator.localize(&said).into()]);
            return Ok(Status::Failed as i32);
        }
    };
    for warning in built
        .warnings(&workspace.root)
        .iter()
        .filter(|_| built.asks_for_warnings)
    {
        console::remark(&format!(
            "{}\n",
            paint(CAUTION, locator.localize(&warning.to_string()))
        ));
    }
    for notice in built.notices.iter() {
        console::notes(&[locator.localize(notice).into()]);
    }
    if args.path {
        let path = exec::path_of(session, &problem, &built)?;
        return console::emit(format!("{path}\n").as_bytes()).map(|()| 0);
    }
    if case.is_none() && wrapper.is_none() && io::stdin().is_terminal() {
        console::remark(&format!(
            "{}\n",
            paint(
                QUIET,
                format!(
                    "Type the input; {} ends it",
                    process::PLATFORM.end_of_programs_input
                )
            )
        ));
    }
    let answers = Existing::replace_if(args.force);
    let Finished {
        ended: Attached { run, shell_status },
        written,
        spared,
    } = exec::run(session, &problem, &built, case, wrapper.as_ref(), answers)?;
    console::emit(&written)?;
    for answer in spared {
        let label = workspace.label(&answer);
        console::notes(&[Message::new(
            format!("{label} is the name of a case's answer, so what it wrote there is only shown"),
            "--force lets it write the file",
        )]);
    }
    let (cpu, wall) = (milliseconds(run.cpu), milliseconds(run.wall));
    let ending = if run.exit == Exit::Code(0) {
        String::new()
    } else {
        format!("{}; ", run.exit)
    };
    let whose = match (&wrapper, args.debug) {
        (Some(_), _) => ", with its wrapper",
        (None, true) => ", in a debug build",
        (None, false) => "",
    };
    let figures = format!(
        "{ending}{cpu} of CPU time, {wall} in all, {}{whose}",
        mebibytes(run.memory_kib)
    );
    console::remark(&format!("{}\n", paint(QUIET, figures)));
    Ok(shell_status)
}
