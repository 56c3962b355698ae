//! Polygon packages.

mod resources;
mod testset;
mod xml;

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::plan::{Content, Package, Plan, incomplete, unsupported};
use super::problem_file::{Keys, words};
use super::pypy::PypySolutions;
use crate::compile::Grader;
use crate::error::{Result, error};
use crate::files::is_header;
use crate::problem::Role;
use crate::scoring::{ExpectRule, Expectation, ExpectedScore};
use crate::verdict::Verdict::{self, *};
use testset::{CheckerPoints, Scoring, Test};
use xml::{all, attributes, number, text};

/// What the source of a tool has in it if it gives partial marks.
const SIGNS_OF_POINTS: [&str; 4] = ["quitp", "_pc(", "_points", "\"points "];

pub fn is_package(folder: &Path) -> bool {
    folder.join("problem.xml").is_file()
}

pub fn read(package: &Package) -> Result<Plan> {
    let xml = package.read(&package.folder.join("problem.xml"))?;
    let document = Document::parse(&xml)
        .map_err(|error| error!("problem.xml: {error}", help = "download the package again"))?;
    let problem = document.root_element();
    let testsets = all(problem, "judging/testset");
    let named = testsets
        .iter()
        .find(|testset| testset.attribute("name") == Some("tests"));
    let missing = || {
        error!(
            "problem.xml has no testset",
            help = "download the package again"
        )
    };
    let testset = *named.or(testsets.first()).ok_or_else(missing)?;
    let judging = testset.parent().unwrap_or(problem);
    refuse_unsupported(problem, judging)?;

    let name = problem.attribute("short-name").map(str::to_owned);
    let mut plan = Plan {
        format: "a Polygon package",
        name,
        ..Plan::default()
    };
    let others = testsets
        .iter()
        .filter(|other| **other != testset)
        .filter_map(|it| it.attribute("name"));
    plan.notes
        .extend(others.map(|name| format!("skipped the testset `{name}`")));
    number(text(testset, "time-limit"))
        .inspect(|milliseconds| plan.settings.set_time_limit(milliseconds / 1000.0));
    number(text(testset, "memory-limit"))
        .inspect(|bytes| plan.settings.set_memory_limit(bytes / f64::from(1 << 20)));
    plan.settings.set("protocol", "testlib");
    let source = |path: &str| {
        attributes(problem, path, "path")
            .first()
            .map(|it| package.file(it))
            .transpose()
    };
    let [checker, interactor, validator] = ["checker", "interactor", "validators/validator"]
        .map(|it| source(&format!("assets/{it}/source")));
    let (checker, interactor, validator) = (checker?, interactor?, validator?);
    for (attribute, key) in [("input-file", "input_file"), ("output-file", "output_file")] {
        let name = judging
            .attribute(attribute)
            .filter(|it| !["", "stdin", "stdout"].contains(it));
        name.filter(|_| interactor.is_none())
            .inspect(|&name| plan.settings.set(key, name));
    }

    let gives_points = checker
        .iter()
        .chain(&interactor)
        .any(|it| package.mentions(it, &SIGNS_OF_POINTS));
    let scoring = Scoring::of(testset, gives_points);
    let tests = testset::tests(package, testset, scoring, &mut plan)?;
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    match scoring {
        Scoring::PassFail => {}
        Scoring::Open => plan.settings.set("objective", "max"),
        Scoring::Points => {
            let checker_points = if is_percent {
                plan.settings.set("full_score", 100);
                CheckerPoints::Percent
            } else if gives_points {
                CheckerPoints::Absolute
            } else {
                CheckerPoints::None
            };
            testset::groups(testset, &tests, checker_points, &mut plan)?
        }
    }
    // An interactor would take these for its files, and an old testlib refuses them in a checker.
    let asks = |it: &PathBuf| {
        interactor.is_none()
            && package.mentions(it, &["checker.group(", "checker.testset(", "--group"])
    };
    let keys = [
        ("validator_args", validator.is_some()),
        ("checker_args", checker.as_ref().is_some_and(asks)),
    ];
    let keys_of = |test: &Test| -> (String, Keys) {
        let set = testset.attribute("name").unwrap_or("tests");
        let group = test
            .group
            .map(|group| ["--group", group])
            .into_iter()
            .flatten();
        let args: Vec<String> = ["--testset", set]
            .into_iter()
            .chain(group)
            .map(str::to_owned)
            .collect();
        (
            test.name.clone(),
            keys.iter()
                .filter(|it| it.1)
                .map(|it| (it.0, words(&args)))
                .collect(),
        )
    };
    plan.settings
        .set_by_case(&tests.iter().map(keys_of).collect::<Vec<_>>());
    for (role, path) in [
        (Role::Checker, &checker),
        (Role::Interactor, &interactor),
        (Role::Validator, &validator),
    ] {
        if let Some(path) = path {
            resources::add_tool(package, problem, role, path, &mut plan)?;
        }
    }
    for path in attributes(problem, "assets/validators/validator/source", "path")
        .iter()
        .skip(1)
    {
        plan.notes
            .push(format!("skipped {path}: a problem has only one validator"));
    }
    plan.add_headers(&package.folder.join("files"))?;
    graders(package, problem, &mut plan)?;

    let lacks_answers = interactor.is_none() && tests.iter().any(|test| !test.has_answer);
    let mut pypy = PypySolutions::default();
    for solution in all(problem, "assets/solutions/solution") {
        let partial = Some(scoring).filter(|&it| gives_points && it != Scoring::PassFail);
        let name = add_solution(package, solution, &tests, partial, &mut pypy, &mut plan)?;
        if lacks_answers && solution.attribute("tag") == Some("main") {
            plan.answers_from = name;
        }
    }
    pypy.add_notes(package, &mut plan);
    plan.lacks_answers = lacks_answers;
    Ok(plan)
}

fn refuse_unsupported(problem: Node, judging: Node) -> Result<()> {
    for tool in ["checker", "interactor"] {
        let has_source = !attributes(problem, &format!("assets/{tool}/source"), "path").is_empty();
        if !has_source && !all(problem, &format!("assets/{tool}")).is_empty() {
            return Err(incomplete(format!(
                "problem.xml names no source for its {tool}"
            )));
        }
    }
    let runs_twice = number(judging.attribute("run-count")).is_some_and(|runs| runs > 1.0)
        || attributes(problem, "tags/tag", "value").contains(&"run-twice");
    let kind = attributes(problem, "assets/checker", "type")
        .into_iter()
        .find(|&it| it != "testlib");
    match kind {
        _ if runs_twice => Err(unsupported("Polygon's run-twice judging")),
        _ if !all(problem, "assets/scorer").is_empty() => Err(unsupported("a scorer")),
        Some(kind) => Err(unsupported(format_args!("a checker of the type `{kind}`"))),
        None => Ok(()),
    }
}

/// The resources that go with solutions, in a grader's folder for each language.
fn graders(package: &Package, problem: Node, plan: &mut Plan) -> Result<()> {
    for file in all(problem, "files/resources/file") {
        let is_for_solutions = attributes(file, "assets/asset", "name").contains(&"solution");
        let Some(name) = file.attribute("path").filter(|_| is_for_solutions) else {
            continue;
        };
        let path = package.file(name)?;
        let mask = file
            .attribute("for-types")
            .or(file.attribute("for-type"))
            .unwrap_or("*");
        let kinds: Vec<&str> = mask
            .split([';', ','])
            .filter_map(|it| it.trim().split(['.', '*']).next())
            .collect();
        let own = package.languages.of(&path);
        let languages = package.languages.iter().filter(|language| match own {
            Some(own) => own.name == language.name,
            None if kinds == [""] && is_header(&path) => ["c", "cpp"].contains(&&*language.name),
            None => kinds.iter().any(|kind| {
                kind.is_empty() || kind.trim_end_matches(char::is_numeric) == language.name
            }),
        });
        let (file_name, before) = (
            path.file_name().unwrap_or_default().display(),
            plan.case_files.len(),
        );
        for language in languages {
            let place = format!("{}.{}/{file_name}", Grader::NAME, language.extensions[0]);
            if !plan.has_case_file(&place) {
                plan.case_files.push((place, Content::Copy(path.clone())));
            }
        }
        if plan.case_files.len() == before {
            plan.skip(name);
        }
    }
    Ok(())
}

fn verdicts_of(tag: &str) -> Option<&'static [Verdict]> {
    Some(match tag {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => &[WrongAnswer],
        "time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "time-limit-exceeded-or-accepted" => &[TimeLimit, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "rejected" => &[
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
        ],
        _ => return None,
    })
}

/// Returns the name that it gets. `partial` is the scoring, if the checker gives partial marks.
fn add_solution(
    package: &Package,
    solution: Node,
    tests: &[Test],
    partial: Option<Scoring>,
    pypy: &mut PypySolutions,
    plan: &mut Plan,
) -> Result<Option<String>> {
    let Some(&name) = attributes(solution, "source", "path").first() else {
        return Ok(None);
    };
    let tag = solution.attribute("tag").unwrap_or_default();
    let Some(verdicts) = verdicts_of(tag) else {
        plan.notes
            .push(format!("skipped {name}: it is tagged `{tag}`"));
        return Ok(None);
    };
    let kind = attributes(solution, "source", "type")
        .pop()
        .unwrap_or_default();
    if kind.starts_with("python") && kind.contains('2') && !kind.contains('3') {
        plan.skip(name);
        return Ok(None);
    }
    let rule = |verdicts: &[Verdict], cases: Vec<String>| {
        let mut permitted = verdicts.to_vec();
        permitted.extend((!verdicts.contains(&Accepted)).then_some(Accepted));
        // To Polygon, less than full marks is wrong too.
        let may_be_partial = partial.is_some() && verdicts.contains(&WrongAnswer);
        let required = if may_be_partial || verdicts.contains(&Accepted) {
            Vec::new()
        } else {
            verdicts.to_vec()
        };
        let score = (may_be_partial && cases.is_empty()).then_some(ExpectedScore::Partial);
        ExpectRule {
            cases,
            permitted,
            required,
            score,
            ..ExpectRule::default()
        }
    };
    let mut rules = vec![rule(verdicts, Vec::new())];
    for extra in all(solution, "extra-tags/extra-tag") {
        let group = extra.attribute("group").filter(|group| !group.is_empty());
        let own = tests
            .iter()
            .filter(|test| group.is_some() && test.group == group);
        let mut cases: Vec<String> = own
            .map(|it| it.name.split('/').next().unwrap_or_default().to_owned())
            .collect();
        cases.dedup();
        let verdicts = extra
            .attribute("tag")
            .and_then(verdicts_of)
            .filter(|_| !cases.is_empty());
        rules.extend(verdicts.map(|verdicts| rule(verdicts, cases)));
    }
    let is_plain = rules.len() == 1 && rules[0].score.is_none();
    let promise = if is_plain {
        Expectation::Verdict(verdicts.to_vec())
    } else {
        Expectation::Rules(rules)
    };
    let path = package.file(name)?;
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = plan.add_solution(package, &path, &file_name, &promise)?;
    if name.is_some() && kind.contains("pypy") {
        pypy.mark(package, &path, plan)?;
    }
    Ok(name)
}
