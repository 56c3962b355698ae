//! The report as JUnit XML, which CI systems display.
//!
//! Each solution is a suite, and each of its cases is a test. What belongs to no case, such as a
//! compile error or a total, is a test with its name in parentheses. The report has failures
//! exactly when the exit status says so: the cases of a solution that fails as expected all pass.

use super::failure::{case_block, failing_test_rows};
use super::locator::Locator;
use super::markup::{FileFormat, SIGNATURE, escape_markup};
use super::scores;
use super::style::without_colours;
use crate::error::Message;
use crate::results::{CaseResult, Run, SolutionResult};
use crate::verdict::Verdict;

pub const FORMAT: FileFormat = FileFormat {
    flag: "junit",
    help: "Also write JUnit XML, for CI systems",
    render,
};

struct Suite<'a> {
    name: &'a str,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    seconds: f64,
    status: JunitStatus,
    /// The `type` of the failure or the error. A test that passed does not show it.
    verdict: Verdict,
    /// The short form of the failure or the error. A test that passed does not show it.
    message: String,
    details: String,
}

#[derive(Clone, Copy, PartialEq)]
enum JunitStatus {
    Passed,
    /// The solution is at fault.
    Failure,
    /// The problem is at fault, or `judge` could not do its work.
    Error,
}

fn render(run: &Run) -> String {
    let mut suites: Vec<Suite> = run.results.iter().map(solution_suite).collect();
    if !run.errors.is_empty() {
        suites.push(error_suite(&run.errors));
    }

    let totals = total_attributes(suites.iter().flat_map(|suite| &suite.tests));
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!-- {SIGNATURE} -->\n\
         <testsuites name=\"judge\" {totals}>\n"
    );
    for suite in &suites {
        let name = escape_markup(suite.name);
        let totals = total_attributes(&suite.tests);
        xml += &format!("  <testsuite name=\"{name}\" {totals}>\n");
        for test in &suite.tests {
            xml += &test.to_xml(suite.name);
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn solution_suite(result: &SolutionResult) -> Suite<'_> {
    let mut tests: Vec<Test> = Vec::new();
    for case in &result.cases {
        if case.finding.passed() {
            tests.push(Test::for_case(case, JunitStatus::Passed));
        } else {
            tests.push(Test::for_case(
                case,
                status_of_failure(case.verdict(), result),
            ));
        }
    }

    // Points are only information, so their tests always pass.
    for group in &result.totals.groups {
        let name = format!("(group {})", group.name);
        let details = scores::group_summary(result, group);
        tests.push(Test::without_case(
            &name,
            JunitStatus::Passed,
            result.verdict,
            &details,
        ));
    }
    if let Some(mut details) = scores::total(result) {
        for row in scores::standing_rows(result) {
            details += &format!("\n{}: {}", row.label, row.text);
        }
        tests.push(Test::without_case(
            "(total)",
            JunitStatus::Passed,
            result.verdict,
            &details,
        ));
    }

    if let Some(message) = &result.message {
        // With no cases, the message is usually the compiler's. Otherwise it usually says how the
        // solution missed what was expected of it.
        let name = if result.cases.is_empty() {
            "(compilation)"
        } else {
            "(expected verdict)"
        };
        let status = status_of_failure(result.verdict, result);
        tests.push(Test::without_case(name, status, result.verdict, message));
    }
    Suite {
        name: &result.solution,
        tests,
    }
}

/// Decides how to report something that went wrong for a solution, with this verdict.
fn status_of_failure(verdict: Verdict, result: &SolutionResult) -> JunitStatus {
    if verdict == Verdict::JudgeError {
        JunitStatus::Error
    } else if result.ok {
        // The solution was expected to fail.
        JunitStatus::Passed
    } else {
        JunitStatus::Failure
    }
}

/// Makes a suite of the errors that kept `judge` from doing some of its work.
fn error_suite(errors: &[Message]) -> Suite<'static> {
    let mut tests: Vec<Test> = Vec::new();
    for (index, error) in errors.iter().enumerate() {
        let name = format!("(error {})", index + 1);
        let details = error.to_string();
        tests.push(Test::without_case(
            &name,
            JunitStatus::Error,
            Verdict::JudgeError,
            &details,
        ));
    }
    Suite {
        name: "judge",
        tests,
    }
}

/// Returns the XML attributes that count these tests and add up their times.
fn total_attributes<'a>(tests: impl IntoIterator<Item = &'a Test>) -> String {
    let mut count = 0;
    let mut failures = 0;
    let mut errors = 0;
    let mut seconds = 0.0;
    for test in tests {
        count += 1;
        seconds += test.seconds;
        match test.status {
            JunitStatus::Passed => {}
            JunitStatus::Failure => failures += 1,
            JunitStatus::Error => errors += 1,
        }
    }
    format!("tests=\"{count}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{seconds:.6}\"")
}

impl Test {
    fn for_case(case: &CaseResult, status: JunitStatus) -> Self {
        let details = if case.finding.passed() {
            let mut lines: Vec<String> = Vec::new();
            if let Some(score) = case.score {
                lines.push(format!("score {score}"));
            }
            lines.extend(case.finding.hint_texts());
            lines.join("\n")
        } else {
            let locator = &Locator::default();
            let mut block = case_block(case, None, locator);
            if let Some(failing_test) = &case.failing_test {
                block.push('\n');
                block += &failing_test_rows(failing_test, locator);
            }
            without_colours(&block)
        };
        Self {
            name: case.name.clone(),
            seconds: case.wall.as_secs_f64(),
            status,
            verdict: case.verdict(),
            message: case.finding.message.clone().unwrap_or_default(),
            details,
        }
    }

    fn without_case(name: &str, status: JunitStatus, verdict: Verdict, details: &str) -> Self {
        Self {
            name: name.to_owned(),
            seconds: 0.0,
            status,
            verdict,
            message: details.lines().next().unwrap_or_default().to_owned(),
            details: details.to_owned(),
        }
    }

    fn to_xml(&self, suite_name: &str) -> String {
        let details = escape_markup(&self.details);
        let attributes = format!(
            "type=\"{}\" message=\"{}\"",
            self.verdict,
            escape_markup(&self.message)
        );
        let body = match self.status {
            JunitStatus::Passed if details.is_empty() => String::new(),
            JunitStatus::Passed => format!("<system-out>{details}</system-out>"),
            JunitStatus::Failure => format!("<failure {attributes}>{details}</failure>"),
            JunitStatus::Error => format!("<error {attributes}>{details}</error>"),
        };
        format!(
            "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.6}\">{body}</testcase>\n",
            escape_markup(suite_name),
            escape_markup(&self.name),
            self.seconds
        )
    }
}
