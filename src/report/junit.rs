//! JUnit XML: a suite for each solution. It has failures exactly when the exit status says so.

use super::failure::case_block;
use super::markup::{FileFormat, SIGNATURE, text};
use super::places::Locator;
use super::scores;
use crate::results::{CaseResult, Run, SolutionResult};
use crate::verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failure,
    Error,
}

struct Test {
    name: String,
    seconds: f64,
    outcome: Outcome,
    verdict: Verdict,
    message: String,
    details: String,
}

impl Test {
    /// For what belongs to no case.
    fn general(name: &str, outcome: Outcome, verdict: Verdict, details: &str) -> Self {
        let message = details.lines().next().unwrap_or_default().to_owned();
        let (name, details) = (name.to_owned(), details.to_owned());
        Self {
            name,
            seconds: 0.0,
            outcome,
            verdict,
            message,
            details,
        }
    }

    fn of_case(case: &CaseResult, outcome: Outcome) -> Self {
        let details = if case.finding.passed() {
            let score = case.score.map(|score| format!("score {score}"));
            score
                .into_iter()
                .chain(case.finding.hint_texts())
                .collect::<Vec<_>>()
                .join("\n")
        } else {
            anstream::adapter::strip_str(&case_block(case, None, &Locator::default())).to_string()
        };
        let message = case.finding.message.clone().unwrap_or_default();
        let (name, seconds) = (case.name.clone(), case.wall.as_secs_f64());
        Self {
            name,
            seconds,
            outcome,
            verdict: case.verdict(),
            message,
            details,
        }
    }

    fn xml(&self, suite: &str) -> String {
        let (message, details) = (text(&self.message), text(&self.details));
        let fault = |element: &str| {
            format!(
                "<{element} type=\"{}\" message=\"{message}\">{details}</{element}>",
                self.verdict
            )
        };
        let body = match self.outcome {
            Outcome::Passed if details.is_empty() => String::new(),
            Outcome::Passed => format!("<system-out>{details}</system-out>"),
            Outcome::Failure => fault("failure"),
            Outcome::Error => fault("error"),
        };
        format!(
            "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.6}\">{body}</testcase>\n",
            text(suite),
            text(&self.name),
            self.seconds
        )
    }
}

fn tests_of(result: &SolutionResult) -> Vec<Test> {
    let outcome = |verdict: Verdict, is_fault: bool| match verdict {
        Verdict::JudgeError => Outcome::Error,
        _ if is_fault && !result.ok => Outcome::Failure,
        _ => Outcome::Passed,
    };
    let mut tests: Vec<Test> = result
        .cases
        .iter()
        .map(|case| Test::of_case(case, outcome(case.verdict(), !case.finding.passed())))
        .collect();
    let groups = result
        .tally
        .groups
        .iter()
        .map(|it| (format!("(group {})", it.name), scores::group(it)));
    let standing = scores::standing(result)
        .into_iter()
        .map(|(label, text)| format!("\n{label}: {text}"));
    let total =
        scores::total(result).map(|it| ("(total)".to_owned(), it + &standing.collect::<String>()));
    let figures = groups.chain(total);
    tests.extend(
        figures.map(|(name, text)| Test::general(&name, Outcome::Passed, result.verdict, &text)),
    );
    let name = if result.cases.is_empty() {
        "(compilation)"
    } else {
        "(expected verdict)"
    };
    tests.extend(result.message.iter().map(|message| {
        Test::general(name, outcome(result.verdict, true), result.verdict, message)
    }));
    tests
}

fn totals<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> String {
    let count = |outcome: Outcome| tests.clone().filter(|test| test.outcome == outcome).count();
    let seconds = tests.clone().fold(0.0, |sum, test| sum + test.seconds);
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{seconds:.6}\"",
        tests.clone().count(),
        count(Outcome::Failure),
        count(Outcome::Error)
    )
}

pub const FORMAT: FileFormat = FileFormat {
    flag: "junit",
    help: "Also write JUnit XML, for CI systems",
    render,
};

fn render(run: &Run) -> String {
    let mut suites: Vec<(&str, Vec<Test>)> = run
        .results
        .iter()
        .map(|result| (result.solution.as_str(), tests_of(result)))
        .collect();
    let errors = run.errors.iter().zip(1..).map(|(error, number)| {
        Test::general(
            &format!("(error {number})"),
            Outcome::Error,
            Verdict::JudgeError,
            &error.to_string(),
        )
    });
    suites.extend((!run.errors.is_empty()).then(|| ("judge", errors.collect())));

    let all = totals(suites.iter().flat_map(|suite| &suite.1));
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {SIGNATURE} -->\n<testsuites name=\"judge\" {all}>\n"
    );
    for (name, tests) in &suites {
        xml += &format!(
            "  <testsuite name=\"{}\" {}>\n",
            text(name),
            totals(tests.iter())
        );
        xml.extend(tests.iter().map(|test| test.xml(name)));
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
