//! Adds the submissions of an ICPC/Kattis package as solutions, or notes why one is skipped.
//!
//! A submission is a file or a folder at `submissions/<folder>/<name>`. Its entries in
//! `submissions.yaml` may state its `language` and its `entrypoint`.

use std::path::{Path, PathBuf};

use super::data::TestData;
use super::expectations::{SubmissionFacts, SubmissionsEntry, expectation_of};
use super::globs;
use super::included::{self, IncludedFolders};
use super::languages::extension_for;
use super::manifest::Manifest;
use crate::error::Result;
use crate::files::{children, relative};
use crate::import::formats::pypy::PypyMarker;
use crate::import::package::{Package, file_name_of, files_of_program, programs_in, yaml};
use crate::import::plan::{Content, Plan};
use crate::scoring::Expectation;

/// Adds the submissions, and the files of `include/` that they are built with.
pub fn add_submissions(
    package: &Package,
    manifest: &Manifest,
    data: &TestData,
    plan: &mut Plan,
) -> Result<()> {
    let submissions_folder = package.folder.join("submissions");
    let entries_file = yaml::load(package, &submissions_folder.join("submissions.yaml"))?;
    let mut adder = SubmissionAdder {
        package,
        manifest,
        data,
        submissions_folder: &submissions_folder,
        entries: yaml::entries(&entries_file)
            .map(|(glob, keys)| SubmissionsEntry { glob, keys })
            .collect(),
        included: included::add_graders(package, plan)?,
        pypy: PypyMarker::default(),
    };
    for folder in children(&submissions_folder)? {
        if !folder.is_folder {
            continue;
        }
        let folder_name = relative(&folder.path, &submissions_folder);
        for path in programs_in(&folder.path)? {
            if let Some(submission) = adder.read(path, &folder_name, plan)? {
                adder.add(submission, plan)?;
            }
        }
    }
    adder.pypy.add_notes(package, plan);
    // A faulty entry gives the same note for each submission that it matches.
    plan.notes.dedup();
    Ok(())
}

/// A submission in a language that the judge can run.
struct Submission {
    path: PathBuf,
    files: Vec<PathBuf>,
    /// The name that it should have among the problem's solutions.
    solution_name: String,
    /// The main extension of its language.
    extension: String,
    expectation: Expectation,
}

struct SubmissionAdder<'a> {
    package: &'a Package<'a>,
    manifest: &'a Manifest,
    data: &'a TestData,
    submissions_folder: &'a Path,
    entries: Vec<SubmissionsEntry<'a>>,
    included: IncludedFolders,
    /// Makes the Python submissions run under PyPy.
    pypy: PypyMarker,
}

impl SubmissionAdder<'_> {
    /// Reads the submission at `path`. One in an unknown language gets a note, and gives `None`.
    fn read(&self, path: PathBuf, folder: &str, plan: &mut Plan) -> Result<Option<Submission>> {
        let name = relative(&path, self.submissions_folder);
        let label = self.package.label(&path);
        let entries: Vec<&SubmissionsEntry> = self
            .entries
            .iter()
            .filter(|entry| {
                globs::matches(&entry.glob, &name) || globs::matches(&entry.glob, folder)
            })
            .collect();

        let source = self.package.runnable_source(&path)?;
        let Some(detected_language) = source.as_ref().and_then(|source| source.language()) else {
            plan.note_unknown_language(&label);
            return Ok(None);
        };
        let extension = match last_value(&entries, "language") {
            Some(code) => extension_for(code, self.package),
            None => Some(detected_language.extensions[0].clone()),
        };
        let Some(extension) = extension else {
            plan.note_unknown_language(&label);
            return Ok(None);
        };

        let mut solution_name = name;
        if path.is_dir() {
            // The judge starts a program that is a folder at the file that has the folder's name.
            if let Some(entry_point) = last_value(&entries, "entrypoint")
                && let Some(stem) = Path::new(entry_point).file_stem()
            {
                solution_name = format!("{solution_name}/{}", stem.display());
            }
        } else if !detected_language.extensions.contains(&extension) {
            // The judge tells a language by its extension alone.
            solution_name = format!("{solution_name}.{extension}");
        }

        let files = files_of_program(&path)?;
        let facts = SubmissionFacts {
            label: &label,
            folder,
            source_text: &self.package.program_text(&path),
            entries: &entries,
        };
        let expectation = expectation_of(&facts, self.manifest, self.data, &mut plan.notes)?;
        Ok(Some(Submission {
            path,
            files,
            solution_name,
            extension,
            expectation,
        }))
    }

    fn add(&mut self, mut submission: Submission, plan: &mut Plan) -> Result<()> {
        if let Some(reason) = self.reason_to_skip(&submission) {
            let label = self.package.label(&submission.path);
            plan.add_note(format!("skipped {label}: {reason}"));
            return Ok(());
        }
        // `is_ignored_for_time_limit` matters only if the time limit has to be derived from the
        // solutions. Otherwise it would only clutter the settings.
        if !plan.lacks_time_limit
            && let Expectation::Rules(rules) = &mut submission.expectation
        {
            for rule in rules {
                rule.is_ignored_for_time_limit = false;
            }
        }

        // The solution is added whole, and then loses the files that `include/` replaces.
        let first_new_file = plan.solution_files.len();
        plan.add_solution(
            self.package,
            &submission.path,
            &submission.solution_name,
            &submission.expectation,
        )?;
        let mut new_files = plan.solution_files.split_off(first_new_file);
        new_files.retain(|file| match &file.content {
            Content::CopyOf(origin) => !self.is_replaced_by_included(&submission, origin),
            Content::Text(_) => true,
        });
        plan.solution_files.extend(new_files);
        self.pypy.mark(self.package, &submission.path, plan)
    }

    fn reason_to_skip(&self, submission: &Submission) -> Option<&'static str> {
        let is_all_replaced = submission
            .files
            .iter()
            .all(|file| self.is_replaced_by_included(submission, file));
        if is_all_replaced {
            Some("include/ replaces all of it")
        } else if !self.allows_language(&submission.extension) {
            Some("the problem's `languages` rule it out")
        } else if self.is_over_code_limit(&submission.files) {
            Some("it is over the `code` limit")
        } else if !can_be_met(&submission.expectation) {
            Some("submissions.yaml requires a verdict of it that it does not permit")
        } else {
            None
        }
    }

    /// Whether an included file has the same name as `file`. The format lets it overwrite that
    /// file.
    fn is_replaced_by_included(&self, submission: &Submission, file: &Path) -> bool {
        let Some(included_folder) = self.included.for_extension(&submission.extension) else {
            return false;
        };
        let name = if submission.path.is_dir() {
            relative(file, &submission.path)
        } else {
            file_name_of(file)
        };
        included_folder.join(name).is_file()
    }

    fn allows_language(&self, extension: &str) -> bool {
        let codes = yaml::words(&self.manifest.keys["languages"]);
        if codes.is_empty() || codes == ["all"] {
            return true;
        }
        codes
            .iter()
            .any(|code| extension_for(code, self.package).as_deref() == Some(extension))
    }

    fn is_over_code_limit(&self, files: &[PathBuf]) -> bool {
        let Some(limit_kib) = yaml::positive_number(&self.manifest.keys["limits"]["code"]) else {
            return false;
        };
        let bytes: u64 = files
            .iter()
            .filter_map(|file| file.metadata().ok())
            .map(|metadata| metadata.len())
            .sum();
        bytes as f64 > limit_kib * 1024.0
    }
}

/// Returns the value of `key` in the last entry that has one.
fn last_value<'a>(entries: &[&SubmissionsEntry<'a>], key: &str) -> Option<&'a str> {
    entries
        .iter()
        .rev()
        .find_map(|entry| entry.keys[key].as_str())
}

/// Whether each rule permits at least one of the verdicts that it requires.
fn can_be_met(expectation: &Expectation) -> bool {
    expectation.rules().iter().all(|rule| {
        rule.required.is_empty() || rule.required.iter().any(|&verdict| rule.permits(verdict))
    })
}
