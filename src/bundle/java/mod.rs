//! Bundles Java: the solution, and then the whole of each source file that javac pulled in.
//!
//! One file can have only one package, one list of imports and one public class. So the files lose
//! their packages, `imports` merges their imports, and `names` renames whatever would clash.
//!
//! `file` outlines a single file, and `declarations` finds what it declares.

mod declarations;
mod file;
mod imports;
mod names;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::edit::{Edit, apply_edits, leading_line_break_length};
use super::parts::{Bundle, BundleParts, Layout, read_source};
use crate::error::Result;
use crate::lang::scan::java::{classes, declares_main, tokens};
use file::JavaFile;
use imports::ImportMerger;
use names::{ClassNames, MainClass};

/// The solution's own file comes first in every list of files.
const SOLUTION: usize = 0;

struct SourceFile {
    path: PathBuf,
    text: String,
}

/// What the online judge asks of the solution's own file.
struct SolutionRules<'a> {
    /// The class to start, and what the bundle has to call it.
    main: MainClass<'a>,
    /// Whether the online judge dictates the main class's name, so that no other class may be
    /// public.
    has_required_name: bool,
    /// Whether the `package` statement stays.
    keeps_package: bool,
}

/// How the files have to change in order to be joined.
#[derive(Default)]
struct Changes {
    edits_by_file: Vec<Vec<Edit>>,
    /// The import statements that move from the other files to the top of the bundle.
    moved_imports: String,
}

/// `entry` is the solution's own file.
pub fn bundle(parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    let mut sources = read_sources(parts, entry)?;
    // In a solution that is a folder, any file may be the one that starts it.
    let main_position = sources.iter().position(|source| {
        source.path.starts_with(&parts.source.path) && declares_main(&source.text, "void")
    });
    sources.swap(SOLUTION, main_position.unwrap_or(SOLUTION));

    // A solution with no `main` is called by a grader, which is code that comes with the problem.
    // The grader knows it by the name and package that it has.
    let has_main = main_position.is_some();
    let required_name = if has_main {
        parts.profile.java_class.as_deref()
    } else {
        None
    };
    let own_classes = classes(&sources[SOLUTION].text);
    let own_name = own_classes.main.rsplit('.').next().unwrap_or_default();
    // An online judge starts a class that has no package. The profile has no name if it is not
    // known which online judge is meant.
    let is_started_by_judge = has_main && !parts.profile.name.is_empty();
    let rules = SolutionRules {
        main: MainClass {
            full_name: &own_classes.main,
            new_name: required_name.unwrap_or(own_name),
        },
        has_required_name: required_name.is_some(),
        keeps_package: sources.len() == 1 && !is_started_by_judge,
    };

    let changes = plan_changes(parts, &sources, &rules)?;
    let mut bundle = if sources.len() == 1 && changes.edits_by_file[SOLUTION].is_empty() {
        Bundle::unchanged(entry)?
    } else {
        parts.readable_or_minified(|layout| assemble(parts, &sources, &changes, layout))
    };
    let own_stem = own_classes.file_name.trim_end_matches(".java");
    bundle.stem = Some(required_name.unwrap_or(own_stem).to_owned());
    Ok(bundle)
}

/// Reads `entry`, and then the other Java files that javac read and the online judge lacks.
fn read_sources(parts: &BundleParts, entry: &Path) -> Result<Vec<SourceFile>> {
    let mut sources = vec![SourceFile {
        path: entry.to_owned(),
        text: read_source(entry)?,
    }];
    for path in parts.other_files_read(entry) {
        if path.extension() != entry.extension() {
            continue;
        }
        let text = read_source(&path)?;
        if !parts.is_provided(&classes(&text).main, '.') {
            sources.push(SourceFile { path, text });
        }
    }
    Ok(sources)
}

fn plan_changes(
    parts: &BundleParts,
    sources: &[SourceFile],
    rules: &SolutionRules,
) -> Result<Changes> {
    let files: Vec<JavaFile> = sources
        .iter()
        .map(|source| JavaFile::parse(&source.text))
        .collect();
    let names = ClassNames::choose(&files, &rules.main);
    let mut merger = ImportMerger::new(parts, &names);
    let mut changes = Changes::default();
    for (index, file) in files.iter().enumerate() {
        let imports = merger.add_file(file, &sources[index].path)?;
        let mut edits = names.renaming_edits(file, &imports.spelled_out);
        for import in imports.dropped {
            edits.push(remove_statement(file, &import.span));
        }
        if index != SOLUTION {
            for import in imports.kept {
                edits.push(remove_statement(file, &import.span));
                changes.moved_imports += &import.statement();
            }
        }
        if !rules.keeps_package
            && let Some(span) = &file.package_span
        {
            edits.push(remove_statement(file, span));
        }
        changes.edits_by_file.push(edits);
    }

    // Only the class that the bundle's file is named after may be public.
    for class in &names.classes {
        let may_be_public = class.file_index == SOLUTION
            && (!rules.has_required_name || class.new_name == rules.main.new_name);
        if !may_be_public && let Some(start) = class.declaration.public_start {
            let edit = Edit::remove(start..start + "public ".len());
            changes.edits_by_file[class.file_index].push(edit);
        }
    }
    Ok(changes)
}

/// Removes a statement along with the line break that follows it.
fn remove_statement(file: &JavaFile, span: &Range<usize>) -> Edit {
    let line_break_length = leading_line_break_length(&file.text[span.end..]);
    Edit::remove(span.start..span.end + line_break_length)
}

fn assemble(
    parts: &BundleParts,
    sources: &[SourceFile],
    changes: &Changes,
    layout: Layout,
) -> Bundle {
    let mut bundle = Bundle::default();
    let mut text = changes.moved_imports.clone();
    for (index, source) in sources.iter().enumerate() {
        let edits = &changes.edits_by_file[index];
        let mut code = apply_edits(&source.text, 0..source.text.len(), edits);
        if index != SOLUTION {
            if layout == Layout::Minified {
                code = minify(&code);
            }
            bundle.add_piece(parts.label(&source.path), code.len());
            text.push('\n');
        }
        text += code.trim();
        text.push('\n');
    }
    bundle.text = text.into_bytes();
    bundle
}

/// Drops comments and indents, by making each gap between tokens one space or one line break.
fn minify(code: &str) -> String {
    let mut minified = String::new();
    let mut previous_end = 0;
    for token in tokens(code) {
        let gap = &code[previous_end..token.start];
        if gap.contains('\n') {
            minified.push('\n');
        } else if !gap.is_empty() {
            minified.push(' ');
        }
        minified += token.text;
        previous_end = token.start + token.text.len();
    }
    minified
}
