//! The tests of a Polygon package, with their groups and points.

use roxmltree::Node;

use super::xml::{all, attributes, number, text};
use crate::error::{Result, bail, error};
use crate::import::plan::{Content, Package, Plan, unsupported};
use crate::import::problem_file;
use crate::scoring::{Aggregate, Group};

pub struct Test<'a> {
    pub name: String,
    pub group: Option<&'a str>,
    points: f64,
    pub has_answer: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    PassFail,
    Points,
    /// The tests are worth nothing, and the checker gives points all the same.
    Open,
}

impl Scoring {
    pub fn of(testset: Node, gives_points: bool) -> Self {
        let stated = ["tests/test", "groups/group"]
            .map(|path| attributes(testset, path, "points"))
            .concat();
        match stated.iter().any(|points| number(Some(points)).is_some()) {
            true => Scoring::Points,
            false if gives_points && !stated.is_empty() => Scoring::Open,
            false => Scoring::PassFail,
        }
    }
}

/// Fills the `%02d` of a path pattern.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width: usize = if width.is_empty() {
        0
    } else {
        width.parse::<u8>().ok()?.into()
    };
    Some(format!("{before}{number:0width$}{after}"))
}

/// That of a group.
pub fn folder(group: &str) -> String {
    group.replace(
        |letter: char| !letter.is_alphanumeric() && letter != '-',
        "_",
    )
}

/// Where there are points, a group's tests go in its folder.
pub fn tests<'a>(
    package: &Package,
    testset: Node<'a, 'a>,
    scoring: Scoring,
    plan: &mut Plan,
) -> Result<Vec<Test<'a>>> {
    let listed = all(testset, "tests/test");
    let count = number(text(testset, "test-count")).map_or(listed.len(), |count| count as usize);
    let mut tests: Vec<Test> = Vec::new();
    for position in 1..=count {
        let file = |element: &str, usual: &str| {
            let name = numbered(text(testset, element).unwrap_or(usual), position);
            package.file(&name.ok_or_else(|| error!("problem.xml: its {element} has no %d"))?)
        };
        let input = file("input-path-pattern", "tests/%02d")?;
        let answer = Some(file("answer-path-pattern", "tests/%02d.a")?).filter(|it| it.is_file());
        if !input.is_file() {
            let help = "download the full (Linux) package, or run its doall.sh first";
            bail!("{} is missing", package.label(&input), help = "{help}");
        }
        let attribute = |name: &str| {
            listed
                .get(position - 1)?
                .attribute(name)
                .filter(|it| !it.is_empty())
        };
        let (group, points) = (
            attribute("group"),
            number(attribute("points")).unwrap_or(0.0),
        );
        let home = group
            .filter(|_| scoring == Scoring::Points)
            .map(|it| folder(it) + "/");
        let name = format!("{}{position:02}", home.unwrap_or_default());
        let has_answer = answer.is_some();
        plan.add_case(&name, Content::Copy(input), answer.map(Content::Copy));
        tests.push(Test {
            name,
            group,
            points,
            has_answer,
        });
    }
    Ok(tests)
}

/// What the number means that a checker gives with `quitp`.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckerPoints {
    None,
    Percent,
    Absolute,
}

pub fn groups(
    testset: Node,
    tests: &[Test],
    checker: CheckerPoints,
    plan: &mut Plan,
) -> Result<()> {
    let declared = all(testset, "groups/group");
    let mut names: Vec<&str> = Vec::new();
    for name in tests.iter().filter_map(|test| test.group) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    for &name in &names {
        let own: Vec<&Test> = tests
            .iter()
            .filter(|test| test.group == Some(name))
            .collect();
        let node = declared
            .iter()
            .copied()
            .find(|node| node.attribute("name") == Some(name));
        let mut group = Group {
            name: folder(name),
            ..Group::default()
        };
        let sum = Aggregate::Sum.combine(&own.iter().map(|test| test.points).collect::<Vec<_>>());
        match node.and_then(|node| node.attribute("points-policy")) {
            Some("complete-group") => {
                let stated = node.and_then(|node| number(node.attribute("points")));
                group.points = stated.or(Some(sum));
                group.aggregate = complete_group(&group, &own, checker, plan);
            }
            Some("each-test") | None => {
                (group.points, group.aggregate) = (Some(sum), Aggregate::Sum);
                if own.iter().any(|test| test.points != own[0].points) {
                    set_points(&own, plan);
                }
                accept_zero_points(&own, checker, plan);
            }
            Some(other) => return Err(unsupported(format_args!("the points policy `{other}`"))),
        }
        for needed in node.map_or(Vec::new(), |node| {
            attributes(node, "dependencies/dependency", "group")
        }) {
            if names.contains(&needed) && needed != name {
                group.requires.push(folder(needed));
            }
        }
        plan.settings.add_group(&group);
    }
    let mut ungrouped: Vec<&Test> = tests.iter().filter(|test| test.group.is_none()).collect();
    accept_zero_points(&ungrouped, checker, plan);
    ungrouped.retain(|test| test.points > 0.0);
    set_points(&ungrouped, plan);
    Ok(())
}

/// How a group that has to be passed as a whole takes a checker's partial points.
fn complete_group(
    group: &Group,
    own: &[&Test],
    checker: CheckerPoints,
    plan: &mut Plan,
) -> Aggregate {
    if group.points == Some(0.0) {
        accept_zero_points(own, checker, plan);
        return Aggregate::All;
    }
    match checker {
        CheckerPoints::None => Aggregate::All,
        CheckerPoints::Percent => Aggregate::Min,
        // With the points on at most one test, the checker's can only be out of the group's.
        CheckerPoints::Absolute if own.iter().filter(|test| test.points > 0.0).count() <= 1 => {
            plan.notes.push(format!(
                "group {} earns the fewest points that the checker gives any of its tests",
                group.name
            ));
            Aggregate::Min
        }
        CheckerPoints::Absolute => {
            plan.notes.push(format!(
                "group {} earns nothing if the checker gives any of its tests partial points",
                group.name
            ));
            set_points(own, plan);
            Aggregate::All
        }
    }
}

fn set_points(tests: &[&Test], plan: &mut Plan) {
    for test in tests {
        plan.settings
            .set_for(&test.name, "points", problem_file::number(test.points));
    }
}

/// A checker that gives a right answer the test's points gives it 0 on a test that is worth 0.
fn accept_zero_points(tests: &[&Test], checker: CheckerPoints, plan: &mut Plan) {
    for test in tests {
        if checker == CheckerPoints::Absolute && test.points == 0.0 {
            plan.settings.set_for(&test.name, "full_score", 0.into());
        }
    }
}
