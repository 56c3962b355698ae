//! `judge spec`

use std::path::{Path, PathBuf};

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use super::paste::StdinTexts;
use crate::error::{Context, Result, bail};
use crate::files::{Existing, Shown, read_text};
use crate::input::Spec;
use crate::problem::Problem;
use crate::process::shell;
use crate::report::style::{CAUTION, QUIET, paint};
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::spec::{warning_on, write_spec};
use crate::workspace::SelectionRequest;

const LARGEST_STATEMENT: u64 = 4 << 20;
const CHECKED_CASES: usize = 200;

#[derive(Args)]
pub struct SpecArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The statement, or its Input section, for names and bounds; - to paste it
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Replace the spec that exists
    #[arg(long)]
    force: bool,
}

pub fn spec(global: &Global, args: &SpecArgs) -> Result<Status> {
    let (workspace, problem) = global.problem(
        &SettingFlags::default(),
        &args.target,
        SelectionRequest::default(),
    )?;
    let statement = args.statement.as_deref().map(read_statement).transpose()?;
    let (spec, is_new) = write_spec(
        &workspace,
        &problem,
        statement.as_deref(),
        Existing::replace_if(args.force),
    )?;
    console::print(&shown(&spec))?;
    let (path, name) = (
        escape(workspace.label(&workspace.spec_path(&problem.placement))),
        escape(shell::quote(&problem.name)),
    );
    let fate = if is_new {
        format!("Wrote {path}")
    } else {
        format!("That is {path}; --force infers it anew")
    };
    let advice = match (&statement, spec.rules.iter().any(|rule| rule.is_guess)) {
        (None, true) if is_new => format!(
            ". For real bounds, paste the Input section into `judge spec {name} --statement -`"
        ),
        (_, true) => ". A guess only steers; delete `# guess` to make it a fact".to_owned(),
        _ => String::new(),
    };
    console::remark(&format!("\n{fate}{advice}\n"));
    let problem = Problem {
        spec: Some(Ok(spec)),
        ..problem
    };
    let small = problem.cases.iter().filter(|it| {
        it.open_input(&problem.settings)
            .is_ok_and(|it| it.size < 1 << 16)
    });
    let warning = small
        .take(CHECKED_CASES)
        .find_map(|case| warning_on(&problem, case).transpose());
    console::notes(warning.transpose()?.as_slice());
    Ok(Status::Passed)
}

fn read_statement(path: &Path) -> Result<String> {
    let text = match path == Path::new("-") {
        true => {
            let pasted = StdinTexts::default().next("Paste the Input section")?;
            String::from_utf8_lossy(&pasted.unwrap_or_default()).into_owned()
        }
        false => read_text(path, LARGEST_STATEMENT)
            .context(format_args!("cannot read {}", path.shown()))?,
    };
    if text.trim().is_empty()
        || text.starts_with("%PDF")
        || text.contains('\0')
        || text.len() as u64 > LARGEST_STATEMENT
    {
        bail!(
            "the statement is empty, or is not a page of text",
            help = "copy its Input section, and paste that with --statement -"
        );
    }
    Ok(text)
}

pub fn shown(spec: &Spec) -> String {
    let text = spec.to_string();
    let lines = text.lines().map(|line| match escape(line) {
        line if line.starts_with('#') => paint(CAUTION, line) + "\n",
        line => line.replace("# guess", &paint(QUIET, "# guess")) + "\n",
    });
    lines.collect()
}
