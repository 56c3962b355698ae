//! Translates the groups and points of a Polygon package into the problem's settings. A test names
//! its group, which may also be declared:
//!
//! ```xml
//! <group name="2" points="40" points-policy="complete-group">
//!   <dependencies><dependency group="1"/></dependencies>
//! </group>
//! ```
//!
//! With the policy `complete-group`, the group earns its points only if all its tests pass. With
//! `each-test`, each test earns its own.

use roxmltree::Node;

use super::testset::{Test, folder_of_group};
use super::xml;
use crate::error::Result;
use crate::import::errors::unsupported;
use crate::import::plan::Plan;
use crate::import::problem_file::toml_number;
use crate::scoring::{Aggregate, Group};

/// The meaning of the score that a checker gives a test, as with testlib's `quitp`.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckerPoints {
    /// The checker only accepts or rejects.
    Never,
    /// The number is a percentage of the test's points.
    Percent,
    /// The number is the points that the test earns.
    Absolute,
}

/// Adds the groups and the points of the tests to the problem's settings.
pub fn add_groups(
    testset: Node,
    tests: &[Test],
    checker: CheckerPoints,
    plan: &mut Plan,
) -> Result<()> {
    if checker == CheckerPoints::Percent {
        // `full_score` is the number from the checker that means full marks.
        plan.settings.set("full_score", 100);
    }
    let declarations = xml::elements(testset, "groups/group");
    let names = group_names(tests);
    for &name in &names {
        let declaration = declarations
            .iter()
            .copied()
            .find(|element| element.attribute("name") == Some(name));
        let members = tests_in_group(tests, Some(name));
        let mut group = translate_policy(name, declaration, &members, checker, plan)?;
        if let Some(declaration) = declaration {
            for required in xml::attributes(declaration, "dependencies/dependency", "group") {
                if names.contains(&required) && required != name {
                    group.requires.push(folder_of_group(required));
                }
            }
        }
        plan.settings.add_group(&group);
    }

    let mut ungrouped = tests_in_group(tests, None);
    allow_zero_from_checker(&ungrouped, checker, plan);
    ungrouped.retain(|test| test.points > 0.0);
    set_points_of_each(&ungrouped, plan);
    Ok(())
}

/// Lists the groups that have tests, in the order of their first tests.
fn group_names<'a>(tests: &[Test<'a>]) -> Vec<&'a str> {
    let mut names: Vec<&str> = Vec::new();
    for name in tests.iter().filter_map(|test| test.group) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn tests_in_group<'a>(tests: &'a [Test<'a>], group: Option<&str>) -> Vec<&'a Test<'a>> {
    tests.iter().filter(|test| test.group == group).collect()
}

/// Makes a group that scores by the declared policy, and adds the settings that its tests need.
fn translate_policy(
    name: &str,
    declaration: Option<Node>,
    members: &[&Test],
    checker: CheckerPoints,
    plan: &mut Plan,
) -> Result<Group> {
    let declared = |attribute: &str| declaration?.attribute(attribute);
    let member_points: Vec<f64> = members.iter().map(|test| test.points).collect();
    let mut group = Group {
        name: folder_of_group(name),
        points: Some(Aggregate::Sum.combine(&member_points)),
        aggregate: Aggregate::Sum,
        ..Group::default()
    };
    match declared("points-policy") {
        Some("complete-group") => {
            if let Some(points) = declared("points").and_then(xml::positive_number) {
                group.points = Some(points);
            }
            group.aggregate = aggregate_of_complete_group(&group, members, checker, plan);
        }
        Some("each-test") | None => {
            // The cases of a sum share its points equally, unless they have their own.
            if members.iter().any(|test| test.points != members[0].points) {
                set_points_of_each(members, plan);
            }
            allow_zero_from_checker(members, checker, plan);
        }
        Some(other) => return Err(unsupported(format_args!("the points policy `{other}`"))),
    }
    Ok(group)
}

/// Decides how a group that has to be passed as a whole takes a checker's partial scores. Where
/// that is a guess, it adds a note.
fn aggregate_of_complete_group(
    group: &Group,
    members: &[&Test],
    checker: CheckerPoints,
    plan: &mut Plan,
) -> Aggregate {
    if group.points == Some(0.0) {
        allow_zero_from_checker(members, checker, plan);
        return Aggregate::All;
    }
    let name = &group.name;
    let tests_with_points = members.iter().filter(|test| test.points > 0.0).count();
    match checker {
        CheckerPoints::Never => Aggregate::All,
        CheckerPoints::Percent => Aggregate::Min,
        // The points are not spread over the tests, so the checker's score must be out of the whole
        // group's points.
        CheckerPoints::Absolute if tests_with_points <= 1 => {
            plan.add_note(format!(
                "group {name} earns the fewest points that the checker gives any of its tests"
            ));
            Aggregate::Min
        }
        CheckerPoints::Absolute => {
            plan.add_note(format!(
                "group {name} earns nothing if the checker gives any of its tests partial points"
            ));
            set_points_of_each(members, plan);
            Aggregate::All
        }
    }
}

fn set_points_of_each(tests: &[&Test], plan: &mut Plan) {
    for test in tests {
        let points = toml_number(test.points);
        plan.settings
            .set_for_cases(&test.case_name, "points", points);
    }
}

/// Makes 0 count as full marks on the tests that are worth nothing. A checker that gives a right
/// answer the test's points gives it 0 there, which would otherwise be a wrong answer.
fn allow_zero_from_checker(tests: &[&Test], checker: CheckerPoints, plan: &mut Plan) {
    if checker != CheckerPoints::Absolute {
        return;
    }
    for test in tests {
        if test.points == 0.0 {
            plan.settings
                .set_for_cases(&test.case_name, "full_score", 0.into());
        }
    }
}
