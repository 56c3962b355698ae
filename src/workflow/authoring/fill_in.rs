//! `judge new --statement`: gives a problem the samples, settings and spec that its page has.
//!
//! A *spec* describes the input's format and bounds. Whatever the problem has already stays as it
//! is, so this may follow `judge listen`, or be done twice.

use std::path::PathBuf;

use toml_edit::Value;

use super::page::ReadPage;
use super::spec::{SpecFile, has_own_spec, infer_from_cases, write_spec};
use crate::error::{Message, Result};
use crate::files::Existing;
use crate::input::Spec;
use crate::problem::{Problem, Role};
use crate::process::{MIB, shell};
use crate::settings::values;
use crate::workspace::{CaseAdder, SelectionRequest, SettingsEditor, Workspace, advice};

/// A lower memory limit is raised to this, since some sites state one that no process here could
/// start under.
const MIN_MEMORY_LIMIT_MIB: f64 = 16.0;
/// A settings file with any of these keys has chosen how numbers are compared.
const TOLERANCE_KEYS: &[&str] = &[
    "tolerance",
    "absolute_tolerance",
    "relative_tolerance",
    "compare",
];

/// What was done to a problem.
#[derive(Default)]
pub struct FilledIn {
    /// The input of each sample that is new, or that gained an answer, as messages show its path.
    pub sample_labels: Vec<String>,
    /// The settings file and the spec, if they were written.
    pub written: Vec<PathBuf>,
    /// The spec, if it was written.
    pub spec: Option<Spec>,
    /// What could not be done, and what is left for the user to do.
    pub notes: Vec<Message>,
}

/// Fills in a problem that has a solution or a folder already.
pub fn fill_in(workspace: &Workspace, name: &str, page: &ReadPage) -> Result<FilledIn> {
    let load = || -> Result<Problem> {
        Ok(workspace
            .select_single(&SelectionRequest::problem(name))?
            .problem)
    };
    let mut filler = Filler {
        workspace,
        page,
        typed_name: shell::quote(name).to_string(),
        done: FilledIn::default(),
    };
    filler.done.notes.clone_from(&page.notes);
    filler.add_settings(&load()?)?;
    // The problem is loaded anew after each step, since the next one depends on what it wrote.
    let problem = load()?;
    if !page.is_interactive() {
        filler.add_samples(&problem)?;
        filler.add_spec(&load()?);
    }
    if let Some(spec) = &filler.done.spec {
        let note = advice::unchecked_guarantees(&problem, spec);
        filler.done.notes.extend(note);
    }
    filler.ask_for_tools(&problem);
    Ok(filler.done)
}

/// A setting that the page implies.
struct StatedSetting {
    key: &'static str,
    value: Value,
    /// Whether the problem has this value already, from whichever file.
    is_in_effect: bool,
}

struct Filler<'a> {
    workspace: &'a Workspace,
    page: &'a ReadPage,
    /// The problem's name as it is typed in a command.
    typed_name: String,
    done: FilledIn,
}

impl Filler<'_> {
    fn add_settings(&mut self, problem: &Problem) -> Result<()> {
        let editor = SettingsEditor::named_after(self.workspace, problem)?;
        let label = &editor.label;
        let mut is_changed = false;
        for StatedSetting {
            key,
            value,
            is_in_effect,
        } in self.stated_settings(problem)
        {
            let rival_keys = if key == "tolerance" {
                TOLERANCE_KEYS
            } else {
                &[key]
            };
            let mut is_set = false;
            for rival in rival_keys {
                is_set |= editor.has(rival)?;
            }
            if !is_set {
                editor.set(key, value)?;
                is_changed = true;
            } else if !is_in_effect {
                self.done.notes.push(Message::new(
                    format!("{label} keeps its own setting, although the page has {key} = {value}"),
                    "edit the file if the page is right",
                ));
            }
        }
        if is_changed {
            self.done.written.push(editor.path.clone());
        }

        let limits = &self.page.page.limits;
        let mut missing: Vec<&str> = Vec::new();
        for (key, is_stated) in [
            ("time_limit", self.time_limit().is_some()),
            ("memory_limit", limits.mebibytes.is_some()),
        ] {
            if !is_stated && !editor.has(key)? {
                missing.push(key);
            }
        }
        if !missing.is_empty() {
            self.done.notes.push(Message::new(
                format!(
                    "no {} was found on the page",
                    missing.join(" or ").replace('_', " ")
                ),
                format!(
                    "the default holds until you set `{}` in {label}",
                    missing.join("` and `")
                ),
            ));
        }
        Ok(())
    }

    /// Returns the page's time limit in seconds, unless the settings would refuse it.
    fn time_limit(&self) -> Option<f64> {
        let limit = values::time_limit(&self.page.page.limits.seconds?.to_string());
        Some(limit.ok()?.as_secs_f64())
    }

    fn stated_settings(&self, problem: &Problem) -> Vec<StatedSetting> {
        let limits = &self.page.page.limits;
        let answers = &self.page.statement.answers;
        let own = &problem.settings;
        let mut stated: Vec<StatedSetting> = Vec::new();
        let mut state = |key: &'static str, value: Value, is_in_effect: bool| {
            stated.push(StatedSetting {
                key,
                value,
                is_in_effect,
            });
        };
        if let Some(seconds) = self.time_limit() {
            let is_in_effect = own.time_limit.as_secs_f64() == seconds;
            state("time_limit", SettingsEditor::number(seconds), is_in_effect);
        }
        if let Some(mebibytes) = limits.mebibytes {
            let mebibytes = mebibytes.max(MIN_MEMORY_LIMIT_MIB).ceil();
            if values::memory_limit(&mebibytes.to_string()).is_ok() {
                let is_in_effect = own.memory_limit.div_ceil(MIB) as f64 == mebibytes;
                state(
                    "memory_limit",
                    SettingsEditor::number(mebibytes),
                    is_in_effect,
                );
            }
        }
        if let Some(tolerance) = answers.tolerance {
            let is_in_effect =
                [own.absolute_tolerance, own.relative_tolerance].contains(&Some(tolerance));
            state("tolerance", SettingsEditor::number(tolerance), is_in_effect);
        }
        if answers.ignores_case {
            state("ignore_case", true.into(), own.ignore_case);
        }
        if let Some(file) = &limits.input_file {
            state(
                "input_file",
                file.into(),
                own.input_file == limits.input_file,
            );
        }
        if let Some(file) = &limits.output_file {
            state(
                "output_file",
                file.into(),
                own.output_file == limits.output_file,
            );
        }
        stated
    }

    fn add_samples(&mut self, problem: &Problem) -> Result<()> {
        // These are the names that `judge listen` gives, and beside a source those of `judge add`.
        let prefix = if problem.placement.is_loose {
            ""
        } else {
            "sample_"
        };
        let mut adder = CaseAdder::new(self.workspace, problem, prefix)?;
        let found = &self.page.samples;
        for sample in &found.samples {
            let answer = sample.output.as_bytes();
            let input = as_the_problem_has_it(problem, &sample.input)?;
            let added = adder.add(&input, Some(answer))?;
            let label = &added.case.label;
            if added.is_new || added.gained_answer {
                self.done.sample_labels.push(label.clone());
            } else if !added.case.answer_matches(answer, &problem.settings)? {
                self.done.notes.push(Message::new(
                    format!("{label} keeps its answer, which differs from the page's"),
                    "to use the page's answer, delete the old one and read the page again",
                ));
            }
        }

        let how_to_add = format!("paste each one into `judge add {}`", self.typed_name);
        if found.has_unclear {
            let which = if found.samples.is_empty() {
                "the samples were"
            } else {
                "a sample was"
            };
            self.done.notes.push(Message::new(
                format!(
                    "{which} not saved: the copy does not show where an input or its output ends"
                ),
                how_to_add,
            ));
        } else if found.samples.is_empty() && problem.cases.is_empty() {
            let text = "no sample was found on the page";
            self.done.notes.push(Message::new(text, how_to_add));
        }
        Ok(())
    }

    /// A problem is of use without a spec, so a failure here is only a note.
    fn add_spec(&mut self, problem: &Problem) {
        let name = &self.typed_name;
        let path = self.workspace.spec_path(&problem.placement);
        if problem.cases.is_empty() {
            self.done.notes.push(Message::new(
                "no spec of the input was written, since that takes a sample",
                "once there is one, run this command again",
            ));
        } else if has_own_spec(self.workspace, problem) {
            let from_page = infer_from_cases(problem, &self.page.statement);
            let old_text = problem.valid_spec().map(Spec::to_string);
            if from_page.is_ok_and(|spec| Some(spec.to_string()) != old_text) {
                self.done.notes.push(Message::new(
                    format!(
                        "{} stays as it is, although the page gives another spec",
                        self.workspace.label(&path)
                    ),
                    format!("to replace it, use `judge spec {name} --statement FILE --force`"),
                ));
            }
        } else {
            match write_spec(self.workspace, problem, Some(self.page), Existing::Replace) {
                Ok(SpecFile { spec, warning, .. }) => {
                    self.done.written.push(path);
                    self.done.spec = Some(spec);
                    self.done.notes.extend(warning);
                }
                Err(error) => {
                    let error = error.within("no spec of the input was written");
                    self.done.notes.push(error.message());
                }
            }
        }
    }

    fn ask_for_tools(&mut self, problem: &Problem) {
        let name = &self.typed_name;
        if self.page.is_interactive() {
            let text = "the problem is interactive, so its sample is a dialogue and was not saved";
            let help = if problem.tools.has(Role::Interactor) {
                format!("give the interactor its inputs with `judge add {name}`")
            } else {
                format!("start an interactor with `judge new {name} --interactor`")
            };
            self.done.notes.push(Message::new(text, help));
        } else if self.page.statement.answers.has_several && !problem.tools.has(Role::Checker) {
            self.done.notes.push(Message::new(
                "several answers may be right, so a right one may differ from the sample's",
                format!("start a checker with `judge new {name} --checker`"),
            ));
        }
    }
}

/// Returns the input of the case that differs from the sample's only in the spaces at the ends of
/// its lines, or else the sample's own. Two ways to copy a page do not always agree on those.
fn as_the_problem_has_it(problem: &Problem, input: &str) -> Result<Vec<u8>> {
    for case in &problem.cases {
        if case.open_input(&problem.settings)?.size > 2 * input.len() as u64 {
            continue;
        }
        let saved = case.read_input(&problem.settings)?;
        let text = String::from_utf8_lossy(&saved);
        let saved_lines = text.trim_end().lines().map(str::trim_end);
        if saved_lines.eq(input.trim_end().lines().map(str::trim_end)) {
            return Ok(saved);
        }
    }
    Ok(input.as_bytes().to_vec())
}
