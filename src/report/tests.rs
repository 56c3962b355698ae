//! Compares every form of report with its golden file, which holds the expected text. Those files
//! are in `tests/golden/reports/`, and `JUDGE_TEST_BLESS=1` rewrites them.

use std::fs;

use serde::Deserialize;

use super::example_tests as examples;
use super::invocation::Invocation;
use super::json_results::Solution;
use super::locator::Locator;
use super::style::without_colours;
use super::{failure, html, json, junit, style, terminal};
use crate::golden_tests::assert_golden;
use crate::judge::summarise;
use crate::results::{Detail, Run, ShardHeader};
use crate::scoring::{Coverage, ScoreTotals};

fn invocation(locator: Locator) -> Invocation {
    Invocation {
        program: "judge".to_owned(),
        flags: Vec::new(),
        // The problem of this name therefore needs `run` in its rerun command.
        command_names: vec!["guess".to_owned()],
        locator,
    }
}

/// Puts the parts of the terminal's report in the order in which the command line prints them.
fn terminal_report(run: &Run) -> String {
    let mut invocation = invocation(Locator::default());
    if let Some(shard) = &run.shard {
        invocation.flags = shard.flags.clone();
    }
    let mut text = String::new();
    for note in &run.notes {
        text += &style::note(note);
    }
    text += &terminal::results(run, &invocation);
    for error in &run.errors {
        text += &style::error(error);
    }
    text + &terminal::summary(run)
}

/// Starts a line at each solution, group and case, so that a diff is short. Nothing else changes.
fn json_in_lines(json: &str) -> String {
    assert_eq!(json.lines().count(), 1, "a JSON report is one line");
    json.replace("{\"problem\":", "\n{\"problem\":")
        .replace("{\"name\":", "\n  {\"name\":")
}

/// Checks an example run in every format, against the files in the golden folder `name`.
fn assert_golden_reports(name: &str, example: fn() -> Run) {
    let check = |file: &str, text: &str| assert_golden(&format!("reports/{name}/{file}"), text);
    let run = example();
    let coloured = terminal_report(&run);
    check("plain.txt", &without_colours(&coloured));
    check("colours.txt", &coloured.replace('\x1b', "␛"));
    let verbose = terminal_report(&examples::in_detail(example(), Detail::Failures));
    check("verbose.txt", &without_colours(&verbose));
    check("report.json", &json_in_lines(&json::run(&run)));
    let xml = (junit::FORMAT.render)(&run);
    roxmltree::Document::parse(&xml).expect("a JUnit report is well-formed XML");
    check("junit.xml", &xml);
    check("report.html", &(html::FORMAT.render)(&run));
}

#[test]
fn a_passing_run_shows_its_hints_warnings_and_notes() {
    assert_golden_reports("passing", examples::passing);
}

#[test]
fn every_verdict_is_reported() {
    assert_golden_reports("verdicts", examples::verdicts);
}

#[test]
fn programs_that_do_not_compile_show_the_compilers_message() {
    assert_golden_reports("compile_errors", examples::compile_errors);
}

#[test]
fn an_interactive_failure_shows_its_dialogue() {
    assert_golden_reports("interactive", examples::interactive);
}

#[test]
fn groups_show_their_points_and_what_blocks_them() {
    assert_golden_reports("groups", examples::groups);
}

#[test]
fn expectations_are_shown_as_met_or_unmet() {
    assert_golden_reports("expectations", examples::expectations);
}

#[test]
fn optimisation_scores_are_ranked_and_plotted() {
    assert_golden_reports("optimisation", examples::optimisation);
}

#[test]
fn long_lists_of_cases_are_cut_or_wrapped() {
    assert_golden_reports("many_cases", examples::many_cases);
}

#[test]
fn a_shard_reports_its_share_and_what_combining_needs() {
    assert_golden_reports("shard", examples::shard);
}

#[test]
fn an_interrupted_run_keeps_its_results_and_errors() {
    assert_golden_reports("interrupted", examples::interrupted);
}

#[test]
fn markup_and_control_characters_are_escaped() {
    assert_golden_reports("awkward_text", examples::awkward_text);
}

#[test]
fn the_most_detailed_report_shows_passing_cases_in_full() {
    let run = examples::in_detail(examples::passing(), Detail::Everything);
    assert_golden(
        "reports/passing/everything.txt",
        &without_colours(&terminal_report(&run)),
    );
}

#[test]
fn places_are_shown_from_the_current_folder_with_their_code() {
    let workspace = tempfile::tempdir().unwrap();
    let root = workspace.path();
    fs::create_dir_all(root.join("solutions")).unwrap();
    fs::create_dir_all(root.join("cases/crash")).unwrap();
    fs::write(
        root.join("solutions/crash.rs"),
        "fn main() {\n    sums[n] += 1;\n}\n",
    )
    .unwrap();
    fs::write(root.join("cases/crash/-1.in"), "").unwrap();
    let invocation = invocation(Locator::new(root, &root.join("cases")));
    let mut run = examples::verdicts();
    run.results.retain(|result| result.problem == "crash");

    let mut text = terminal::results(&run, &invocation);
    let title = "solutions/crash.rs on case -1".to_owned();
    let cause = "a checked build fails at solutions/crash.rs:2:5\nattempt to add with overflow";
    text += &failure::explanation(Some(title), cause, &invocation.locator);
    assert_golden(
        "reports/verdicts/from_a_subfolder.txt",
        &without_colours(&text),
    );
}

/// The fields of a shard's JSON that hold its results.
#[derive(Deserialize)]
struct SavedShard {
    results: Vec<Solution>,
    shard: ShardHeader,
}

#[test]
fn a_shards_json_reads_back_to_the_same_json() {
    let written = json::run(&examples::shard());
    let saved: SavedShard = serde_json::from_str(&written).unwrap();
    let mut run = Run::default();
    for solution in saved.results {
        let mut result = solution.restored().unwrap();
        summarise(
            &mut result,
            saved.shard.problems[0].scheme.as_ref(),
            Coverage::Shard,
        );
        run.results.push(result);
    }
    run.shard = Some(saved.shard);
    assert_eq!(json::run(&run), written);
}

#[test]
fn every_kind_of_result_reads_back_to_the_same_json() {
    let runs = [
        examples::passing(),
        examples::verdicts(),
        examples::compile_errors(),
        examples::interactive(),
        examples::expectations(),
        examples::optimisation(),
        examples::awkward_text(),
    ];
    let header = examples::shard_header(Vec::new());
    for mut result in runs.into_iter().flat_map(|run| run.results) {
        // A tally is not read back, because `combine` works it out from all the shards' cases.
        result.totals = ScoreTotals::default();
        let written = serde_json::to_string(&Solution::new(&result, Some(&header))).unwrap();
        let restored = serde_json::from_str::<Solution>(&written)
            .unwrap()
            .restored()
            .unwrap();
        let rewritten = serde_json::to_string(&Solution::new(&restored, Some(&header))).unwrap();
        assert_eq!(rewritten, written);
    }
}

#[test]
fn only_a_shards_results_can_be_restored() {
    let result = &examples::passing().results[0];
    assert!(Solution::new(result, None).restored().is_none());
}
