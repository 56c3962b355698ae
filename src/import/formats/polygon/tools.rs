//! Finds the *tools* of a Polygon package (its checker, interactor and input validator), and adds
//! them to the plan with the arguments that Polygon would give them.

use std::path::PathBuf;

use roxmltree::Node;

use super::testset::Test;
use super::{resources, xml};
use crate::error::Result;
use crate::import::package::Package;
use crate::import::plan::Plan;
use crate::import::problem_file::{CaseSettings, Setting, toml_strings};
use crate::problem::Role;

const VALIDATOR_SOURCES: &str = "assets/validators/validator/source";
/// The source of a tool that gives partial scores has one of these in it.
const SIGNS_OF_POINTS: [&str; 4] = ["quitp", "_pc(", "_points", "\"points "];
/// The source of a checker that asks for a test's group or testset has one of these in it.
const SIGNS_OF_GROUPS: [&str; 3] = ["checker.group(", "checker.testset(", "--group"];

/// The source file of each tool that the package has.
pub struct ToolSources {
    checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// The first of the package's validators.
    validator: Option<PathBuf>,
}

impl ToolSources {
    pub fn find(package: &Package, problem: Node) -> Result<Self> {
        let first_source = |path: &str| match xml::attributes(problem, path, "path").first() {
            Some(name) => package.resolve(name).map(Some),
            None => Ok(None),
        };
        Ok(Self {
            checker: first_source("assets/checker/source")?,
            interactor: first_source("assets/interactor/source")?,
            validator: first_source(VALIDATOR_SOURCES)?,
        })
    }

    /// Whether the checker or the interactor seems to give partial scores.
    pub fn seem_to_give_points(&self, package: &Package) -> bool {
        [&self.checker, &self.interactor]
            .into_iter()
            .flatten()
            .any(|source| package.mentions_any(source, &SIGNS_OF_POINTS))
    }

    /// Gives each test arguments such as `--testset tests --group 2`, for the tools that take them.
    pub fn add_arguments(&self, package: &Package, testset: Node, tests: &[Test], plan: &mut Plan) {
        let mut keys: Vec<&'static str> = Vec::new();
        if self.validator.is_some() {
            keys.push("validator_args");
        }
        // An interactor would take the arguments for the names of its files. An old testlib refuses
        // them in a checker, so only a checker that asks for them gets them.
        if self.interactor.is_none()
            && let Some(checker) = &self.checker
            && package.mentions_any(checker, &SIGNS_OF_GROUPS)
        {
            keys.push("checker_args");
        }

        let testset_name = testset.attribute("name").unwrap_or("tests");
        let mut per_case: Vec<CaseSettings> = Vec::new();
        for test in tests {
            let mut args = vec!["--testset".to_owned(), testset_name.to_owned()];
            if let Some(group) = test.group {
                args.extend(["--group".to_owned(), group.to_owned()]);
            }
            per_case.push(CaseSettings {
                case: test.case_name.clone(),
                settings: keys
                    .iter()
                    .map(|key| Setting::new(key, toml_strings(&args)))
                    .collect(),
            });
        }
        plan.settings.set_per_case(&per_case);
    }

    /// Adds the tools, with the resources and headers that they need.
    pub fn add_to_plan(&self, package: &Package, problem: Node, plan: &mut Plan) -> Result<()> {
        for (role, source) in [
            (Role::Checker, &self.checker),
            (Role::Interactor, &self.interactor),
            (Role::Validator, &self.validator),
        ] {
            if let Some(source) = source {
                resources::add_tool_with_resources(package, problem, role, source, plan)?;
            }
        }
        // A problem has only one validator, so any others just get a note.
        let validators = xml::attributes(problem, VALIDATOR_SOURCES, "path");
        for name in validators.iter().skip(1) {
            plan.note_extra_validator(name);
        }
        plan.add_headers(&package.folder.join("files"))
    }
}
