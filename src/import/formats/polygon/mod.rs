//! Reads a package from Polygon, the system in which Codeforces' problems are prepared. Its
//! `problem.xml` lists everything in it:
//!
//! ```xml
//! <problem short-name="sum">
//!   <judging input-file="" output-file="">
//!     <testset name="tests">…</testset>       <!-- the limits, the tests and their groups -->
//!   </judging>
//!   <files><resources>…</resources></files>   <!-- headers, libraries and graders -->
//!   <assets>
//!     <checker type="testlib"><source path="files/check.cpp"/></checker>
//!     <validators>…</validators>
//!     <solutions>…</solutions>
//!   </assets>
//! </problem>
//! ```
//!
//! `testset` adds the tests, and `groups` their points. `tools` adds the checker, the interactor
//! and the validator, and `resources` the files that those use. `solutions` adds the solutions, and
//! `graders` the code that is built with them. `xml` looks up elements.

mod graders;
mod groups;
mod resources;
mod solutions;
mod testset;
mod tools;
mod xml;

use std::path::Path;

use roxmltree::{Document, Node};

use crate::error::{Result, bail, error};
use crate::import::errors::{incomplete, unsupported};
use crate::import::package::Package;
use crate::import::plan::Plan;
use groups::CheckerPoints;
use testset::Scoring;
use tools::ToolSources;

const BYTES_PER_MIB: f64 = 1024.0 * 1024.0;

pub fn is_package(folder: &Path) -> bool {
    folder.join("problem.xml").is_file()
}

pub fn read(package: &Package) -> Result<Plan> {
    let text = package.read_text(&package.folder.join("problem.xml"))?;
    let document = Document::parse(&text)
        .map_err(|cause| error!("problem.xml: {cause}", help = "download the package again"))?;
    let problem = document.root_element();
    let mut plan = Plan::new("a Polygon package");
    plan.stated_name = problem.attribute("short-name").map(str::to_owned);

    let testset = choose_testset(problem, &mut plan)?;
    let judging = testset.parent().unwrap_or(problem);
    refuse_unsupported(problem, judging)?;
    add_limits(testset, &mut plan);
    plan.settings.set("protocol", "testlib");
    let tools = ToolSources::find(package, problem)?;
    let is_interactive = tools.interactor.is_some();
    if !is_interactive {
        add_file_names(judging, &mut plan);
    }

    let tools_give_points = tools.seem_to_give_points(package);
    let scoring = match Scoring::stated_in(testset) {
        // Neither the tests nor the checker have points to give, so there is nothing to score.
        Scoring::Unbounded if !tools_give_points => Scoring::PassFail,
        stated => stated,
    };
    let tests = testset::add_tests(package, testset, scoring, &mut plan)?;
    match scoring {
        Scoring::PassFail => {}
        Scoring::Unbounded => plan.settings.set("objective", "max"),
        Scoring::Points => {
            let percent_attribute = judging.attribute("treat-points-from-checker-as-percent");
            let checker_points = if percent_attribute == Some("true") {
                CheckerPoints::Percent
            } else if tools_give_points {
                CheckerPoints::Absolute
            } else {
                CheckerPoints::Never
            };
            groups::add_groups(testset, &tests, checker_points, &mut plan)?;
        }
    }

    tools.add_arguments(package, testset, &tests, &mut plan);
    tools.add_to_plan(package, problem, &mut plan)?;
    graders::add_graders(package, problem, &mut plan)?;

    // An interactive problem can be judged without answer files.
    plan.lacks_answers = !is_interactive && tests.iter().any(|test| !test.has_answer);
    let context = solutions::JudgingContext {
        tests: &tests,
        has_partial_scores: tools_give_points && scoring != Scoring::PassFail,
    };
    solutions::add_solutions(package, problem, &context, &mut plan)?;
    Ok(plan)
}

/// Chooses the testset called `tests`, or else the first. The others, such as `pretests`, get
/// notes.
fn choose_testset<'a>(problem: Node<'a, 'a>, plan: &mut Plan) -> Result<Node<'a, 'a>> {
    let testsets = xml::elements(problem, "judging/testset");
    let main_testset = testsets
        .iter()
        .find(|testset| testset.attribute("name") == Some("tests"));
    let Some(&chosen) = main_testset.or(testsets.first()) else {
        bail!(
            "problem.xml has no testset",
            help = "download the package again"
        );
    };
    for testset in testsets {
        if testset != chosen
            && let Some(name) = testset.attribute("name")
        {
            plan.add_note(format!("skipped the testset `{name}`"));
        }
    }
    Ok(chosen)
}

/// Fails if the package needs a feature that the judge lacks, or names no source for its checker or
/// its interactor.
fn refuse_unsupported(problem: Node, judging: Node) -> Result<()> {
    for tool in ["checker", "interactor"] {
        let is_declared = !xml::elements(problem, &format!("assets/{tool}")).is_empty();
        let sources = xml::attributes(problem, &format!("assets/{tool}/source"), "path");
        if is_declared && sources.is_empty() {
            return Err(incomplete(format!(
                "problem.xml names no source for its {tool}"
            )));
        }
    }
    let run_count = judging
        .attribute("run-count")
        .and_then(xml::positive_number);
    let tags = xml::attributes(problem, "tags/tag", "value");
    if run_count.is_some_and(|runs| runs > 1.0) || tags.contains(&"run-twice") {
        return Err(unsupported("Polygon's run-twice judging"));
    }
    if !xml::elements(problem, "assets/scorer").is_empty() {
        return Err(unsupported("a scorer"));
    }
    for kind in xml::attributes(problem, "assets/checker", "type") {
        if kind != "testlib" {
            return Err(unsupported(format_args!("a checker of the type `{kind}`")));
        }
    }
    Ok(())
}

fn add_limits(testset: Node, plan: &mut Plan) {
    let limit = |tag: &str| xml::text(testset, tag).and_then(xml::positive_number);
    if let Some(milliseconds) = limit("time-limit") {
        plan.settings.set_time_limit(milliseconds / 1000.0);
    }
    if let Some(bytes) = limit("memory-limit") {
        plan.settings.set_memory_limit(bytes / BYTES_PER_MIB);
    }
}

/// Sets the files that a solution reads and writes, if it does not use the standard streams.
fn add_file_names(judging: Node, plan: &mut Plan) {
    for (attribute, key) in [("input-file", "input_file"), ("output-file", "output_file")] {
        if let Some(name) = judging.attribute(attribute)
            && !matches!(name, "" | "stdin" | "stdout")
        {
            plan.settings.set(key, name);
        }
    }
}
