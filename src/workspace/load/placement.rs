//! Decides where a problem's settings, spec, tools and new cases are, or would go.
//!
//! The *spec* describes the input's format, and a *tool* is a program such as a checker. For the
//! problem `a`, these files are in `cases/a/`, unless the problem is *loose*: then they lie beside
//! its source, with names such as `a_problem.toml`. A loose problem that is *alone* in its folder
//! may also have files without that prefix.

use super::solutions::FoundSolutions;
use crate::error::Result;
use crate::problem::FilePlacement;
use crate::workspace::layout::{PROBLEM_FILE, SPEC_FILE, Workspace};
use crate::workspace::listing::Listing;

pub fn decide_placement(
    workspace: &Workspace,
    listing: &Listing,
    problem: &str,
    found: &FoundSolutions,
) -> Result<FilePlacement> {
    let own_folder = workspace.problem_folder(problem);
    let mut loose_sources = found.loose_sources.iter();
    let has_source_in_top_folder = loose_sources.any(|path| workspace.is_in_top_folder(path));
    let has_loose_cases = !found.loose_files.case_files.is_empty();
    // A source in cargo's `src/bin/` makes the problem loose only if it has loose cases too.
    let is_loose = !own_folder.is_dir() && (has_source_in_top_folder || has_loose_cases);
    let is_alone = is_loose && listing.loose.is_alone(problem);

    let loose_prefix = format!("{problem}_");
    let tool_prefix = if is_loose {
        loose_prefix.clone()
    } else {
        workspace.label(&own_folder) + "/"
    };
    // An existing settings file or spec may have any of these prefixes. The first one wins.
    let mut prefixes: Vec<&str> = vec![&tool_prefix];
    if is_alone {
        prefixes.push("");
    } else if !is_loose && !found.loose_sources.is_empty() {
        // The problem has a folder for its cases, but its source is outside `solutions/`.
        prefixes.push(&loose_prefix);
    }
    let settings_file = match find_existing(workspace, &prefixes, PROBLEM_FILE) {
        Some(label) => label,
        None if is_alone => PROBLEM_FILE.to_owned(),
        None => format!("{tool_prefix}{PROBLEM_FILE}"),
    };
    let spec_file = find_existing(workspace, &prefixes, SPEC_FILE)
        .unwrap_or_else(|| format!("{tool_prefix}{SPEC_FILE}"));

    let case_prefix = if is_loose {
        found.loose_files.case_prefix.clone()
    } else {
        String::new()
    };
    Ok(FilePlacement {
        is_loose,
        is_alone,
        case_prefix,
        settings_file,
        spec_file,
        tool_prefix,
        extension: extension_for_new_programs(workspace, listing, found)?,
    })
}

/// Puts each of the `prefixes` before `file_name`, and returns the first such path that exists.
fn find_existing(workspace: &Workspace, prefixes: &[&str], file_name: &str) -> Option<String> {
    prefixes
        .iter()
        .map(|prefix| format!("{prefix}{file_name}"))
        .find(|label| workspace.root.join(label).symlink_metadata().is_ok())
}

/// Returns the extension of the problem's first solution, or else the workspace's usual one.
fn extension_for_new_programs(
    workspace: &Workspace,
    listing: &Listing,
    found: &FoundSolutions,
) -> Result<String> {
    if let Some(first) = found.solutions.first()
        && let Some(extension) = first.source.path.extension()
        && let Some(extension) = extension.to_str()
    {
        return Ok(extension.to_owned());
    }
    listing.usual_extension(workspace)
}
