//! ICPC and Kattis packages: legacy, 2023-07-draft and 2025-09. Each spelling is accepted in all.

mod annotations;
mod data;
mod limits;
mod manifest;
mod promises;
mod scoring;
mod submissions;
mod unused;
mod validators;

use std::path::Path;

use super::plan::{Content, Package, Plan, unsupported};
use crate::error::Result;
use crate::files::files_below;
use data::Data;
use manifest::Manifest;

pub fn is_package(folder: &Path) -> bool {
    folder.join("data/secret").is_dir()
        || folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

pub fn read(package: &Package) -> Result<Plan> {
    let mut plan = Plan {
        format: "an ICPC/Kattis package",
        ..Plan::default()
    };
    let manifest = Manifest::read(package, &mut plan.notes)?;
    let package = &Package {
        constants: &manifest.constants,
        ..*package
    };
    if !files_below(&package.folder.join("static_validator"))?.is_empty() {
        return Err(unsupported("static_validator/"));
    }
    let has_time_limit = limits::read(package, &manifest, &mut plan)?;
    let data = Data::read(package, &manifest, &mut plan)?;
    let first_program = plan.case_files.len();
    let validator = validators::read(package, &manifest, &data, &mut plan)?;
    scoring::read(package, &manifest, &data, validator.as_deref(), &mut plan)?;
    submissions::read(package, &manifest, &data, has_time_limit, &mut plan)?;
    plan.notes
        .extend(unused::notes(package, &data, validator.is_some())?);

    let programs = plan.case_files[first_program..]
        .iter_mut()
        .chain(&mut plan.solution_files);
    for (_, content) in programs.filter(|_| !manifest.constants.is_empty()) {
        if let Content::Copy(path) = content
            && let Ok(text) = std::fs::read_to_string(path)
        {
            *content = Content::Text(package.with_constants(text));
        }
    }
    Ok(plan)
}
