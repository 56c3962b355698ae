//! Adds the solutions of a Polygon package. Each has a *tag*, which says what verdict it should
//! get, and may have extra tags for single groups of tests:
//!
//! ```xml
//! <solution tag="time-limit-exceeded">
//!   <source path="solutions/slow.py" type="python.pypy3"/>
//!   <extra-tags><extra-tag group="1" tag="accepted"/></extra-tags>
//! </solution>
//! ```

use roxmltree::Node;

use super::testset::Test;
use super::xml;
use crate::error::Result;
use crate::import::formats::pypy::PypyMarker;
use crate::import::package::{Package, file_name_of};
use crate::import::plan::Plan;
use crate::scoring::{ExpectRule, Expectation, ExpectedScore};
use crate::verdict::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};

/// The facts about a problem that decide what its solutions' tags mean.
pub struct JudgingContext<'a> {
    pub tests: &'a [Test<'a>],
    /// Whether a test can be accepted with less than full marks.
    pub has_partial_scores: bool,
}

pub fn add_solutions(
    package: &Package,
    problem: Node,
    context: &JudgingContext,
    plan: &mut Plan,
) -> Result<()> {
    let mut pypy = PypyMarker::default();
    for solution in xml::elements(problem, "assets/solutions/solution") {
        let name = add_solution(package, solution, context, &mut pypy, plan)?;
        // Polygon makes the answers with the main solution.
        if plan.lacks_answers && solution.attribute("tag") == Some("main") {
            plan.solution_for_answers = name;
        }
    }
    pypy.add_notes(package, plan);
    Ok(())
}

/// Returns the name that the solution gets, or `None` if it is skipped.
fn add_solution(
    package: &Package,
    solution: Node,
    context: &JudgingContext,
    pypy: &mut PypyMarker,
    plan: &mut Plan,
) -> Result<Option<String>> {
    let Some(&stated_path) = xml::attributes(solution, "source", "path").first() else {
        return Ok(None);
    };
    let tag = solution.attribute("tag").unwrap_or_default();
    let Some(verdicts) = verdicts_of_tag(tag) else {
        plan.add_note(format!("skipped {stated_path}: it is tagged `{tag}`"));
        return Ok(None);
    };
    let source_type = xml::attributes(solution, "source", "type")
        .pop()
        .unwrap_or_default();
    if is_python_2(source_type) {
        plan.note_unknown_language(stated_path);
        return Ok(None);
    }

    let expectation = context.expectation_of(solution, verdicts);
    let path = package.resolve(stated_path)?;
    let name = plan.add_solution(package, &path, &file_name_of(&path), &expectation)?;
    if name.is_some() && source_type.contains("pypy") {
        pypy.mark(package, &path, plan)?;
    }
    Ok(name)
}

/// Whether a source's type is such as `python.2` or `python.pypy2`.
fn is_python_2(source_type: &str) -> bool {
    source_type.starts_with("python") && source_type.contains('2') && !source_type.contains('3')
}

/// Returns the verdicts that a tag allows, or `None` for a tag such as `do-not-run`.
fn verdicts_of_tag(tag: &str) -> Option<&'static [Verdict]> {
    match tag {
        "main" | "accepted" => Some(&[Accepted]),
        "wrong-answer" | "presentation-error" => Some(&[WrongAnswer]),
        "time-limit-exceeded" => Some(&[TimeLimit]),
        "memory-limit-exceeded" => Some(&[MemoryLimit]),
        "time-limit-exceeded-or-accepted" => Some(&[TimeLimit, Accepted]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Some(&[TimeLimit, MemoryLimit]),
        "rejected" => Some(&[
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
        ]),
        _ => None,
    }
}

impl JudgingContext<'_> {
    /// Translates a solution's tags. `verdicts` are those of its main tag.
    fn expectation_of(&self, solution: Node, verdicts: &[Verdict]) -> Expectation {
        let mut rules = vec![self.rule_for(verdicts, Vec::new())];
        for extra_tag in xml::elements(solution, "extra-tags/extra-tag") {
            if let Some(group) = xml::non_empty_attribute(extra_tag, "group")
                && let Some(verdicts) = extra_tag.attribute("tag").and_then(verdicts_of_tag)
            {
                let cases = self.names_covering(group);
                if !cases.is_empty() {
                    rules.push(self.rule_for(verdicts, cases));
                }
            }
        }
        // With no extra tag and no expected score, the shorter form will do.
        match &rules[..] {
            [only_rule] if only_rule.score.is_none() => Expectation::Verdict(verdicts.to_vec()),
            _ => Expectation::Rules(rules),
        }
    }

    /// Returns the name of the group's folder, or those of its cases if it has no folder.
    fn names_covering(&self, group: &str) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for test in self.tests {
            if test.group == Some(group) {
                let outermost = test.case_name.split('/').next().unwrap_or_default();
                names.push(outermost.to_owned());
            }
        }
        names.dedup();
        names
    }

    /// Makes the rule that some of `cases` gets one of `verdicts`, and that the rest pass. An empty
    /// list of cases means all of them.
    fn rule_for(&self, verdicts: &[Verdict], cases: Vec<String>) -> ExpectRule {
        let mut rule = ExpectRule {
            cases,
            permitted: verdicts.to_vec(),
            ..ExpectRule::default()
        };
        if verdicts.contains(&Accepted) {
            return rule;
        }
        rule.permitted.push(Accepted);
        // To Polygon, less than full marks is a wrong answer too, so no case has to fail.
        let partial_score_will_do = self.has_partial_scores && verdicts.contains(&WrongAnswer);
        if !partial_score_will_do {
            rule.required = verdicts.to_vec();
        } else if rule.cases.is_empty() {
            rule.score = Some(ExpectedScore::Partial);
        }
        rule
    }
}
