//! Describes one problem for `judge list`, as text or as JSON.

use serde_json::{Value, json};

use crate::problem::{Problem, Solution};
use crate::report::style::{QUIET, STRONG, paint};
use crate::scoring::{Aggregate, Group, PassMark, format_points};
use crate::settings::Settings;
use crate::settings::values::name_of;
use crate::text::{count, escape};
use crate::verdict::Verdict;

/// These settings are listed for every problem, and the others only where they are not the default.
const ALWAYS_LISTED: [&str; 4] = ["time_limit", "memory_limit", "output_limit", "compare"];

pub fn as_text(problem: &Problem) -> String {
    let mut text = heading(problem);
    text += &row("settings", &settings_text(&problem.settings));
    if let Some(url) = &problem.settings.url {
        text += &row("url", url);
    }
    for solution in &problem.solutions {
        text += &row("solution", &solution_text(solution));
    }
    for (role, source) in problem.tools.iter() {
        text += &row(role.name(), &source.label);
    }
    if let Some(spec) = &problem.spec {
        text += &row("input spec", if spec.is_ok() { "yes" } else { "broken" });
    }
    for path in grader_paths(problem) {
        text += &row("grader", &path);
    }
    if let Some(scheme) = &problem.scheme {
        for group in &scheme.groups {
            text += &row("group", &group_text(group));
        }
    }
    text
}

fn heading(problem: &Problem) -> String {
    let mut cases = count(problem.cases.len(), "case");
    let unanswered = problem
        .cases
        .iter()
        .filter(|case| case.answer.is_none())
        .count();
    if unanswered > 0 {
        cases += &format!(" ({unanswered} with no answer)");
    }
    format!("{}  {cases}\n", paint(STRONG, escape(&problem.name)))
}

fn row(label: &str, text: &str) -> String {
    format!(
        "  {}{}\n",
        paint(QUIET, format_args!("{label:12}")),
        escape(text)
    )
}

fn settings_text(settings: &Settings) -> String {
    let mut parts: Vec<String> = Vec::new();
    for setting in settings.listing() {
        // The address has a row of its own.
        if setting.key != "url" && (!setting.is_default || ALWAYS_LISTED.contains(&setting.key)) {
            parts.push(setting.text);
        }
    }
    parts.join(", ")
}

fn solution_text(solution: &Solution) -> String {
    let path = &solution.source.label;
    if solution.expectation.verdicts() == [Verdict::Accepted] {
        path.clone()
    } else {
        format!("{path} (expected {})", solution.expectation)
    }
}

fn group_text(group: &Group) -> String {
    let mut parts: Vec<String> = Vec::new();
    if let Some(points) = group.points {
        parts.push(format!("{} points", format_points(points)));
    }
    parts.push(name_of(group.aggregate, &Aggregate::NAMED).to_string());
    for required in &group.requires {
        parts.push(format!("requires {required}"));
    }
    if group.pass_mark != PassMark::default() {
        parts.push(format!(
            "pass mark {}",
            name_of(group.pass_mark, &PassMark::NAMED)
        ));
    }
    format!("{}: {}", group.name, parts.join(", "))
}

/// A grader is a source file that the problem supplies, and that is built into each solution.
fn grader_paths(problem: &Problem) -> Vec<String> {
    // A loose problem has no folder of its own: its files lie beside its source.
    let folder = if problem.placement.is_loose {
        ""
    } else {
        &problem.placement.tool_prefix
    };
    let mut paths: Vec<String> = Vec::new();
    for grader in problem.graders.iter() {
        let file_name = grader.path.file_name().unwrap_or_default();
        paths.push(format!("{folder}{}", file_name.display()));
    }
    paths
}

/// Lists the defaults of the settings that a problem's own lines may leave out.
pub fn default_settings() -> String {
    let mut text = "\nUnless listed above:\n".to_owned();
    for setting in Settings::built_in().listing() {
        if setting.key == "url" || ALWAYS_LISTED.contains(&setting.key) {
            continue;
        }
        let value = if setting.json.is_null() {
            "not set".to_owned()
        } else {
            setting.json.to_string()
        };
        text += &format!("  {:20}{value}\n", setting.key);
    }
    paint(QUIET, text)
}

pub fn as_json(problem: &Problem) -> Value {
    let inputs: Value = problem
        .cases
        .iter()
        .map(|case| case.label.as_str())
        .collect();
    let solutions: Value = problem
        .solutions
        .iter()
        .map(|solution| json!({ "path": solution.source.label, "expected": solution.expectation.verdicts() }))
        .collect();
    let tools: Value = problem
        .tools
        .iter()
        .map(|(role, source)| (role.name(), source.label.as_str()))
        .collect();
    let settings: Value = problem
        .settings
        .listing()
        .into_iter()
        .map(|setting| (setting.key, setting.json))
        .collect();
    let expectations: Value = problem
        .settings
        .expect
        .iter()
        .map(|(glob, expectation)| (glob, json!(expectation)))
        .collect();
    json!({
        "name": problem.name,
        "cases": problem.cases.len(),
        "inputs": inputs,
        "solutions": solutions,
        "tools": tools,
        "graders": grader_paths(problem),
        "groups": problem.settings.groups,
        "settings": settings,
        "expect": expectations,
    })
}
