//! `judge list`

use clap::Args;
use serde_json::{Value, json};

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Format, Global};
use crate::error::{Error, Message, Result};
use crate::problem::{Problem, Role, Solution};
use crate::report::json::document;
use crate::report::style::{QUIET, STRONG, paint};
use crate::results::Status;
use crate::scoring::{Aggregate, Group, PassMark, figure};
use crate::settings::values::name_of;
use crate::settings::{Listed, Settings};
use crate::text::{count, escape};
use crate::verdict::Verdict;
use crate::workspace::{Selection, SelectionRequest, advice};

/// A problem lists the others only where they differ from the defaults, which are listed once.
const ALWAYS_LISTED: [&str; 4] = ["time_limit", "memory_limit", "output_limit", "compare"];

#[derive(Args)]
pub struct ListArgs {
    /// A problem's name or a glob [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the solution that was saved last
    #[arg(long, conflicts_with = "problems")]
    last: bool,
    /// What to print on stdout
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn list(global: &Global, args: &ListArgs) -> Result<Status> {
    let typed = args.problems.first().map(String::as_str);
    let (workspace, note) = global.workspace(&args.settings, typed, !args.last)?;
    let problems = if args.last {
        vec![workspace.last_saved()?]
    } else {
        args.problems.clone()
    };
    let Selection {
        problems,
        errors,
        mut notes,
        ..
    } = workspace.select(&SelectionRequest {
        problems,
        ..SelectionRequest::default()
    })?;
    notes.extend(note);
    notes.extend(
        problems
            .iter()
            .flat_map(|problem| problem.notes_on_unused(&Role::ALL)),
    );
    let errors: Vec<Message> = errors.iter().map(Error::message).collect();
    let status = if errors.is_empty() {
        Status::Passed
    } else {
        Status::Unable
    };
    let unsolved = problems
        .iter()
        .filter(|problem| problem.solutions.is_empty());
    notes.extend(unsolved.map(|problem| advice::no_solution(problem).message()));
    if problems.is_empty() && errors.is_empty() {
        notes.push(
            "there are no problems yet: start one with `judge new NAME`"
                .to_owned()
                .into(),
        );
    }
    match args.format {
        Format::Text if problems.is_empty() => {}
        Format::Text => console::print(
            &problems
                .iter()
                .map(as_text)
                .chain([defaults_text()])
                .collect::<String>(),
        )?,
        Format::Json => {
            let body = json!({ "problems": problems.iter().map(as_json).collect::<Vec<_>>() });
            console::emit(document(status, body, &errors, &notes).as_bytes())?;
        }
    }
    console::notes(&notes);
    console::errors(&errors);
    Ok(status)
}

fn as_text(problem: &Problem) -> String {
    let mut cases = count(problem.cases.len(), "case");
    if let unanswered @ 1.. = problem
        .cases
        .iter()
        .filter(|case| case.answer.is_none())
        .count()
    {
        cases += &format!(" ({unanswered} with no answer)");
    }
    let row = |label: &str, text: &str| {
        format!(
            "  {}{}\n",
            paint(QUIET, format_args!("{label:12}")),
            escape(text)
        )
    };
    let mut text = format!("{}  {cases}\n", paint(STRONG, escape(&problem.name)));
    text += &row("settings", &settings_text(&problem.settings));
    text.extend(problem.settings.url.as_ref().map(|url| row("url", url)));
    for Solution {
        source,
        expectation,
        ..
    } in &problem.solutions
    {
        let is_usual = expectation.verdicts() == [Verdict::Accepted];
        let expectation = (!is_usual).then(|| format!(" (expected {expectation})"));
        text += &row(
            "solution",
            &(source.label.clone() + &expectation.unwrap_or_default()),
        );
    }
    text.extend(
        problem
            .tools
            .iter()
            .map(|(role, source)| row(role.name(), &source.label)),
    );
    let spec = problem
        .spec
        .as_ref()
        .map(|spec| if spec.is_ok() { "yes" } else { "broken" });
    text.extend(spec.map(|state| row("input spec", state)));
    text.extend(graders_of(problem).iter().map(|path| row("grader", path)));
    for Group {
        name,
        points,
        aggregate,
        requires,
        pass_mark,
    } in problem.scheme.iter().flat_map(|it| &it.groups)
    {
        let points = points
            .map(|points| format!("{} points, ", figure(points)))
            .unwrap_or_default();
        let mut needs: String = requires
            .iter()
            .map(|name| format!(", requires {name}"))
            .collect();
        if *pass_mark != PassMark::default() {
            needs += &format!(", pass mark {}", name_of(*pass_mark, &PassMark::NAMED));
        }
        text += &row(
            "group",
            &format!(
                "{name}: {points}{}{needs}",
                name_of(*aggregate, &Aggregate::NAMED)
            ),
        );
    }
    text
}

fn graders_of(
    Problem {
        graders, placement, ..
    }: &Problem,
) -> Vec<String> {
    let prefix = if placement.is_loose {
        ""
    } else {
        &placement.tool_prefix
    };
    graders
        .iter()
        .map(|it| {
            format!(
                "{prefix}{}",
                it.path.file_name().unwrap_or_default().display()
            )
        })
        .collect()
}

fn settings_text(settings: &Settings) -> String {
    let mut listing = settings.listing();
    listing.retain(|it| it.key != "url" && (!it.is_default || ALWAYS_LISTED.contains(&it.key)));
    listing
        .into_iter()
        .map(|setting| setting.text)
        .collect::<Vec<_>>()
        .join(", ")
}

fn defaults_text() -> String {
    let mut listing = Settings::built_in().listing();
    listing.retain(|it| it.key != "url" && !ALWAYS_LISTED.contains(&it.key));
    let rows = listing
        .into_iter()
        .map(|Listed { key, json, .. }| match json {
            Value::Null => format!("  {key:20}not set\n"),
            value => format!("  {key:20}{value}\n"),
        });
    paint(
        QUIET,
        format_args!("\nUnless listed above:\n{}", rows.collect::<String>()),
    )
}

fn as_json(problem: &Problem) -> Value {
    let settings = problem
        .settings
        .listing()
        .into_iter()
        .map(|it| (it.key, it.json));
    let solutions = problem
        .solutions
        .iter()
        .map(|solution| json!({ "path": solution.source.label, "expected": solution.expectation.verdicts() }));
    json!({
        "name": problem.name,
        "cases": problem.cases.len(),
        "inputs": problem.cases.iter().map(|case| case.label.as_str()).collect::<Value>(),
        "solutions": solutions.collect::<Vec<_>>(),
        "tools": problem.tools.iter().map(|(role, source)| (role.name(), source.label.as_str())).collect::<Value>(),
        "graders": graders_of(problem),
        "groups": problem.settings.groups,
        "settings": settings.collect::<Value>(),
        "expect": problem.settings.expect.iter().map(|(glob, it)| (glob, json!(it))).collect::<Value>(),
    })
}
