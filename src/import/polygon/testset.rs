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
        let stated =
            ["tests/test", "groups/group"].map(|path| attributes(testset, path, "points")).concat();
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
    let width: usize = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    Some(format!("{before}{number:0width$}{after}"))
}

/// That of a group.
pub fn folder(group: &str) -> String {
    group.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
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
        let attribute =
            |name: &str| listed.get(position - 1)?.attribute(name).filter(|it| !it.is_empty());
        let (group, points) = (attribute("group"), number(attribute("points")).unwrap_or(0.0));
        let home = group.filter(|_| scoring == Scoring::Points).map(|it| folder(it) + "/");
        let name = format!("{}{position:02}", home.unwrap_or_default());
        let has_answer = answer.is_some();
        plan.add_case(&name, Content::Copy(input), answer.map(Content::Copy));
        tests.push(Test { name, group, points, has_answer });
    }
    Ok(tests)
}

/// With `is_absolute`, the checker's points are held against those of the test itself.
pub fn groups(testset: Node, tests: &[Test], is_absolute: bool, plan: &mut Plan) -> Result<()> {
    let declared = all(testset, "groups/group");
    let mut names: Vec<&str> = Vec::new();
    for name in tests.iter().filter_map(|test| test.group) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    for name in names.iter().copied().map(Some).chain([None]) {
        let own: Vec<&Test> = tests.iter().filter(|test| test.group == name).collect();
        let node = declared.iter().find(|node| name.is_some() && node.attribute("name") == name);
        let aggregate = match node.and_then(|node| node.attribute("points-policy")) {
            Some("complete-group") => Aggregate::All,
            Some("each-test") | None => Aggregate::Sum,
            Some(other) => return Err(unsupported(format_args!("the points policy `{other}`"))),
        };
        let is_even = name.is_some() && own.iter().all(|test| test.points == own[0].points);
        if if aggregate == Aggregate::All { is_absolute } else { !is_even } {
            for test in own.iter().filter(|test| test.points > 0.0 || name.is_some()) {
                plan.settings.set_for(&test.name, "points", problem_file::number(test.points));
            }
        }
        let Some(name) = name else { continue };
        let stated = node
            .and_then(|node| number(node.attribute("points")))
            .filter(|_| aggregate == Aggregate::All);
        let sum = (own.iter().map(|test| test.points).sum::<f64>() * 1e9).round() / 1e9;
        let needed = node
            .map(|&node| attributes(node, "dependencies/dependency", "group"))
            .unwrap_or_default();
        let requires =
            needed.into_iter().filter(|it| names.contains(it) && *it != name).map(folder).collect();
        plan.settings.add_group(&Group {
            name: folder(name),
            points: stated.or(Some(sum)),
            aggregate,
            requires,
            ..Group::default()
        });
    }
    Ok(())
}
