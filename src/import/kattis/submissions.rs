//! The submissions of a package, and the files that are included with them.

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::data::Data;
use super::manifest::Manifest;
use super::promises::{self, Submission, matches};
use crate::compile::Grader;
use crate::error::Result;
use crate::files::{children, files_below, lowercase_extension, relative};
use crate::import::plan::{Content, Package, Plan, programs_in};
use crate::import::pypy::PypySolutions;
use crate::import::yaml;
use crate::lang::families;
use crate::scoring::Expectation;

/// The extension for one of the format's language codes.
fn extension_for(code: &str, package: &Package) -> Option<String> {
    let name = match code {
        // A user may have given this extension to another language, such as PyPy.
        "python3" | "python3numpy" => {
            let language = package.languages.of(Path::new("a.py"))?;
            return Some(language.extensions[0].clone());
        }
        "cppgmp" => "cpp",
        "cgmp" => "c",
        "javaalgs4" => "java",
        code => code,
    };
    Some(
        package
            .languages
            .iter()
            .find(|language| language.name == name)?
            .extensions[0]
            .clone(),
    )
}

/// Whether an included file starts the program, although the format has no name for such a file.
fn is_driver(package: &Package, file: &Path) -> Result<bool> {
    let Some(language) = package.languages.of(file) else {
        return Ok(false);
    };
    Ok(match language.family {
        // All the sources are linked together, so there can be only one `main`.
        Some("c" | "cpp") => (families::of(language).has_main)(&package.read(file)?),
        // problemtools starts at a file of this name.
        Some("rust" | "python" | "pypy") => file.file_stem() == Some("main".as_ref()),
        _ => false,
    })
}

/// Returns the folder of included files for each extension.
fn included(package: &Package, plan: &mut Plan) -> Result<Vec<(String, PathBuf)>> {
    let (base, mut found) = (package.folder.join("include"), Vec::new());
    for folder in children(&base)?
        .into_iter()
        .filter(|entry| entry.is_folder)
        .map(|it| it.path)
    {
        let extension = match &*relative(&folder, &base) {
            "default" => Some(Grader::ANY_LANGUAGE.to_owned()),
            code => extension_for(code, package),
        };
        let Some(extension) =
            extension.filter(|it| found.iter().all(|known: &(String, _)| known.0 != *it))
        else {
            plan.skip(&package.label(&folder));
            continue;
        };
        let files = files_below(&folder)?;
        let has_entry_point = files.iter().any(|file| Grader::is_entry_point(file));
        for file in files {
            let mut name = relative(&file, &folder);
            if !has_entry_point && !name.contains('/') && is_driver(package, &file)? {
                name = format!("{}.{}", Grader::ENTRY_STEM, lowercase_extension(&file));
            }
            let name = format!("{}.{extension}/{name}", Grader::NAME);
            plan.case_files.push((name, Content::Copy(file)));
        }
        found.push((extension, folder));
    }
    Ok(found)
}

pub fn read(
    package: &Package,
    manifest: &Manifest,
    data: &Data,
    has_time_limit: bool,
    plan: &mut Plan,
) -> Result<()> {
    let base = package.folder.join("submissions");
    let file = yaml::load(package, &base.join("submissions.yaml"))?;
    let all: Vec<(String, &Yaml)> = yaml::entries(&file).collect();
    let included = included(package, plan)?;
    let allowed = yaml::words(&manifest.keys["languages"]);
    let allowed: Option<Vec<String>> = Some(&allowed)
        .filter(|codes| !codes.is_empty() && *codes != &["all"])
        .map(|codes| {
            codes
                .iter()
                .filter_map(|code| extension_for(code, package))
                .collect()
        });
    let code_limit =
        yaml::number(&manifest.keys["limits"]["code"]).unwrap_or(f64::INFINITY) * 1024.0;
    let mut pypy = PypySolutions::default();
    for folder in children(&base)?.into_iter().filter(|entry| entry.is_folder) {
        let kind = relative(&folder.path, &base);
        for path in programs_in(&folder.path)? {
            let (mut name, label) = (relative(&path, &base), package.label(&path));
            let entries: Vec<_> = all
                .iter()
                .filter(|it| matches(&it.0, &name) || matches(&it.0, &kind))
                .collect();
            let last = |key: &str| entries.iter().rev().find_map(|entry| entry.1[key].as_str());
            let stated = last("language").map(|code| extension_for(code, package));
            let source = package.program(&path)?.filter(|_| stated != Some(None));
            let Some(own) = source.as_ref().and_then(|source| source.language()) else {
                plan.skip(&label);
                continue;
            };
            let extension = stated.flatten().unwrap_or(own.extensions[0].clone());
            let files = if path.is_dir() {
                files_below(&path)?
            } else {
                vec![path.clone()]
            };
            let size: u64 = files
                .iter()
                .filter_map(|it| it.metadata().ok())
                .map(|it| it.len())
                .sum();
            let text = package.text_of(&path);
            let submission = Submission {
                label: &label,
                folder: &kind,
                text: &text,
                entries: &entries,
            };
            let mut promise = promises::of(submission, manifest, data, &mut plan.notes)?;
            let is_possible = promise.rules().iter().all(|it| {
                it.required.is_empty() || it.required.iter().any(|&verdict| it.permits(verdict))
            });
            let theirs = [&*extension, Grader::ANY_LANGUAGE]
                .into_iter()
                .find_map(|wanted| included.iter().find(|(known, _)| known == wanted));
            let own_folder = if path.is_dir() { &path } else { &folder.path };
            let is_included = |file: &Path| {
                theirs.is_some_and(|(_, theirs)| theirs.join(relative(file, own_folder)).is_file())
            };
            let obstacles = [
                (
                    files.iter().all(|file| is_included(file)),
                    "include/ replaces all of it",
                ),
                (
                    allowed.as_ref().is_some_and(|it| !it.contains(&extension)),
                    "the problem's `languages` rule it out",
                ),
                (size as f64 > code_limit, "it is over the `code` limit"),
                (!is_possible, "submissions.yaml allows it no verdict"),
            ];
            if let Some((_, obstacle)) = obstacles.iter().find(|it| it.0) {
                plan.notes.push(format!("skipped {label}: {obstacle}"));
                continue;
            }
            if let (Expectation::Rules(rules), true) = (&mut promise, has_time_limit) {
                rules
                    .iter_mut()
                    .for_each(|rule| rule.is_ignored_for_time_limit = false);
            }
            match last("entrypoint").and_then(|entry| Path::new(entry).file_stem()) {
                // A folder starts at the file that it is named after.
                Some(entry) if path.is_dir() => name = format!("{name}/{}", entry.display()),
                _ if !path.is_dir() && !own.extensions.contains(&extension) => {
                    name = format!("{name}.{extension}")
                }
                _ => {}
            }
            let earlier = plan.solution_files.len();
            plan.add_solution(package, &path, &name, &promise)?;
            let is_replaced = |(_, content): &mut (String, Content)| match content {
                Content::Copy(file) => is_included(file),
                Content::Text(_) => false,
            };
            plan.solution_files
                .extract_if(earlier.., is_replaced)
                .for_each(drop);
            pypy.mark(package, &path, plan)?;
        }
    }
    pypy.add_notes(package, plan);
    plan.notes.dedup();
    Ok(())
}
