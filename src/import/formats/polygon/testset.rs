//! Adds the tests of a Polygon package as cases. They are numbered from 1, and a `<testset>` says
//! where their files are:
//!
//! ```xml
//! <testset name="tests">
//!   <test-count>2</test-count>
//!   <input-path-pattern>tests/%02d</input-path-pattern>
//!   <answer-path-pattern>tests/%02d.a</answer-path-pattern>
//!   <tests><test group="0" points="0"/><test group="1" points="100"/></tests>
//! </testset>
//! ```

use std::path::PathBuf;

use roxmltree::Node;

use super::xml;
use crate::error::{Result, bail};
use crate::import::package::Package;
use crate::import::plan::{Content, Plan};

/// A test that has been added to the plan.
pub struct Test<'a> {
    /// The name of the case that it became, such as `07` or `subtask1/07`.
    pub case_name: String,
    /// The name of its group, as Polygon has it.
    pub group: Option<&'a str>,
    pub points: f64,
    pub has_answer: bool,
}

/// How a problem is scored.
#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    PassFail,
    /// The tests or their groups are worth points.
    Points,
    /// Points are turned on, but the tests are worth none. Each earns whatever the checker gives
    /// it.
    Unbounded,
}

impl Scoring {
    /// Returns the scoring that the `points` of the tests and groups suggest.
    pub fn stated_in(testset: Node) -> Self {
        let mut stated_points = xml::attributes(testset, "tests/test", "points");
        stated_points.extend(xml::attributes(testset, "groups/group", "points"));
        let is_above_zero = |points: &&str| xml::positive_number(points).is_some();
        if stated_points.is_empty() {
            Scoring::PassFail
        } else if stated_points.iter().any(is_above_zero) {
            Scoring::Points
        } else {
            Scoring::Unbounded
        }
    }
}

/// Adds the tests to the plan. If they are worth points, those of a group go in a folder together.
pub fn add_tests<'a>(
    package: &Package,
    testset: Node<'a, 'a>,
    scoring: Scoring,
    plan: &mut Plan,
) -> Result<Vec<Test<'a>>> {
    let elements = xml::elements(testset, "tests/test");
    let stated_count = xml::text(testset, "test-count").and_then(xml::positive_number);
    let test_count = stated_count.map_or(elements.len(), |count| count as usize);
    let mut tests: Vec<Test> = Vec::new();
    for number in 1..=test_count {
        let input = test_file(package, testset, &INPUT_PATTERN, number)?;
        let answer = test_file(package, testset, &ANSWER_PATTERN, number)?;
        if !input.is_file() {
            let label = package.label(&input);
            bail!(
                "{label} is missing",
                help = "download the full (Linux) package, or run its doall.sh first"
            );
        }
        let attribute = |name: &str| xml::non_empty_attribute(*elements.get(number - 1)?, name);
        let group = attribute("group");
        let points = attribute("points").and_then(xml::positive_number);
        let case_name = match group {
            Some(group) if scoring == Scoring::Points => {
                format!("{}/{number:02}", folder_of_group(group))
            }
            _ => format!("{number:02}"),
        };

        let has_answer = answer.is_file();
        let answer = has_answer.then_some(Content::CopyOf(answer));
        plan.add_case(&case_name, Content::CopyOf(input), answer);
        tests.push(Test {
            case_name,
            group,
            points: points.unwrap_or(0.0),
            has_answer,
        });
    }
    Ok(tests)
}

/// Turns a group's name, which may have any character in it, into a name for its folder.
pub fn folder_of_group(group: &str) -> String {
    let is_replaced = |character: char| !character.is_alphanumeric() && character != '-';
    group.replace(is_replaced, "_")
}

/// An element of `<testset>` that says where one kind of file is.
struct PathPattern {
    tag: &'static str,
    default: &'static str,
}

const INPUT_PATTERN: PathPattern = PathPattern {
    tag: "input-path-pattern",
    default: "tests/%02d",
};
const ANSWER_PATTERN: PathPattern = PathPattern {
    tag: "answer-path-pattern",
    default: "tests/%02d.a",
};

fn test_file(
    package: &Package,
    testset: Node,
    pattern: &PathPattern,
    number: usize,
) -> Result<PathBuf> {
    let tag = pattern.tag;
    let pattern = xml::text(testset, tag).unwrap_or(pattern.default);
    let Some(name) = fill_in_number(pattern, number) else {
        bail!("problem.xml: its {tag} has no %d");
    };
    package.resolve(&name)
}

/// Puts `number` in place of the `%d` or `%02d` of a pattern. Returns `None` if it has neither.
fn fill_in_number(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width: usize = if width.is_empty() {
        0
    } else {
        width.parse::<u8>().ok()?.into()
    };
    Some(format!("{before}{number:0width$}{after}"))
}
