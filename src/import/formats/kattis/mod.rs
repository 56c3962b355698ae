//! Reads a package in the ICPC problem format, which Kattis and DOMjudge use.
//!
//! ```text
//! problem.yaml              the problem's type and its limits
//! data/sample/1.in, 1.ans   the cases, perhaps in further folders
//! data/secret/…
//! input_validators/
//! output_validator/         what the judge calls a checker or an interactor
//! include/cpp/              files that are added to each submission in that language
//! submissions/accepted/…    the solutions, in folders named for their expected verdicts
//! ```
//!
//! The format has three versions: legacy, 2023-07-draft and 2025-09. Real packages mix them, so the
//! keys of each are accepted in all.
//!
//! Each module reads one part. `manifest` and `limits` read `problem.yaml`, and `data` the cases.
//! `validators` adds the validators, `default_validator` stands in for a missing output validator,
//! and `scoring` adds the points. `submissions` adds the solutions and `included` the files of
//! `include/`, while `expectations` and `annotations` work out which verdicts the solutions should
//! get. `unused` notes what is left out. `globs`, `languages` and `verdict_names` translate the
//! format's notation.

mod annotations;
mod data;
mod default_validator;
mod expectations;
mod globs;
mod included;
mod languages;
mod limits;
mod manifest;
mod scoring;
mod submissions;
mod unused;
mod validators;
mod verdict_names;

use std::path::Path;

use crate::error::Result;
use crate::files::files_below;
use crate::import::errors::unsupported;
use crate::import::package::Package;
use crate::import::plan::{Content, Plan, PlannedFile};
use data::TestData;
use manifest::Manifest;

pub fn is_package(folder: &Path) -> bool {
    folder.join("data/secret").is_dir()
        || (folder.join("problem.yaml").is_file() && folder.join("data").is_dir())
}

pub fn read(package: &Package) -> Result<Plan> {
    let mut plan = Plan::new("an ICPC/Kattis package");
    let manifest = Manifest::read(package, &mut plan.notes)?;
    let package = &Package {
        constants: &manifest.constants,
        ..*package
    };
    if !files_below(&package.folder.join("static_validator"))?.is_empty() {
        return Err(unsupported("static_validator/"));
    }
    limits::add_limits(package, &manifest, &mut plan)?;
    let data = TestData::read(package, &manifest, &mut plan)?;

    // The files so far are cases, and those from here on are programs. Placeholders are filled in
    // only in programs.
    let first_program = plan.case_files.len();
    let output_validator = validators::add_validators(package, &manifest, &data, &mut plan)?;
    let output_validator = output_validator.as_deref();
    scoring::add_scoring(package, &manifest, &data, output_validator, &mut plan)?;
    submissions::add_submissions(package, &manifest, &data, &mut plan)?;
    unused::add_notes(package, &data, output_validator, &mut plan)?;

    if !manifest.constants.is_empty() {
        substitute_constants(package, &mut plan.case_files[first_program..]);
        substitute_constants(package, &mut plan.solution_files);
    }
    Ok(plan)
}

/// Fills in placeholders such as `{{max_n}}`. A file that is not text is copied as it is.
fn substitute_constants(package: &Package, files: &mut [PlannedFile]) {
    for file in files {
        if let Content::CopyOf(path) = &file.content
            && let Ok(text) = std::fs::read_to_string(path)
        {
            file.content = Content::Text(package.substitute_constants(text));
        }
    }
}
