//! Bundles Java: the solution, then the classes that javac pulled in, all without packages.

mod names;
#[cfg(test)]
mod tests;
mod unit;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::parts::{Bundle, BundleParts, Layout, read_source};
use crate::error::Result;
use crate::lang::java_text::{classes, declares_main, tokens};
use names::Names;
use unit::{Import, Unit};

const STANDARD_PACKAGES: [&str; 7] = [
    "java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.",
];

type Edit = (Range<usize>, String);

pub fn bundle(parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    let mut paths: Vec<PathBuf> = parts.others(entry);
    paths.retain(|path| path.extension() == entry.extension());
    paths.insert(0, entry.to_owned());
    let mut files: Vec<(PathBuf, String)> = Vec::new();
    for path in paths {
        let text = read_source(&path)?;
        let is_provided = path != entry && parts.is_provided(&classes(&text).main, '.');
        files.extend((!is_provided).then_some((path, text)));
    }
    // In a program that is a folder, any file may be the one that starts it.
    let starts = |(path, text): &(PathBuf, String)| {
        path.starts_with(&parts.source.path) && declares_main(text, "void")
    };
    let first = files.iter().position(starts);
    files.swap(0, first.unwrap_or(0));
    let units: Vec<Unit> = files.iter().map(|(_, text)| Unit::parse(text)).collect();

    let own = classes(&files[0].1);
    // A grader calls the solution by the name that it has.
    let demanded = parts
        .profile
        .java_class
        .as_deref()
        .filter(|_| first.is_some());
    let main = demanded.or(own.main.rsplit('.').next()).unwrap_or_default();
    let names = Names::choose(&units, (&own.main, main));
    let mut imports: Vec<&Import> = Vec::new();
    let mut edits: Vec<Vec<Edit>> = Vec::new();
    for (number, unit) in units.iter().enumerate() {
        let (mut own_edits, mut qualified): (Vec<Edit>, BTreeMap<&str, &str>) = Default::default();
        for import in &unit.imports {
            let is_foreign = names.split(&import.name).is_none()
                && is_on_the_judge(parts, import, unit, &files[number].0)?;
            let simple = import.name.rsplit('.').next().unwrap_or_default();
            let is_rival =
                |other: &&Import| !other.is_wildcard() && other.meaning_of(simple).is_some();
            let is_hidden = !import.is_wildcard()
                && !import.is_static
                && (names.locals.iter().any(|local| local.name == simple)
                    || imports.iter().any(is_rival));
            if is_foreign
                && imports
                    .iter()
                    .all(|known| (&known.name, known.is_static) != (&import.name, import.is_static))
            {
                if is_hidden {
                    qualified.insert(simple, &import.name);
                } else {
                    imports.push(import);
                }
            }
            let stays = number == 0
                && imports
                    .last()
                    .is_some_and(|last| std::ptr::eq(*last, import));
            own_edits.extend((!stays).then(|| removal(unit, &import.span)));
        }
        // Judges start a class that has no package.
        let keeps_package = units.len() == 1 && (parts.profile.name.is_empty() || first.is_none());
        own_edits.extend(
            unit.package_span
                .iter()
                .filter(|_| !keeps_package)
                .map(|span| removal(unit, span)),
        );
        for local in names.locals.iter().filter(|local| local.unit == number) {
            let is_public = number == 0 && (demanded.is_none() || local.name == main);
            let public = local.class.public.filter(|_| !is_public);
            own_edits.extend(public.map(|start| (start..start + "public ".len(), String::new())));
        }
        own_edits.extend(
            names
                .changes(unit, &qualified)
                .into_iter()
                .map(|(at, length, new)| {
                    (unit.tokens[at].start..unit.tokens[at].start + length, new)
                }),
        );
        edits.push(own_edits);
    }

    let stem = Some(
        demanded
            .unwrap_or(own.file_name.trim_end_matches(".java"))
            .to_owned(),
    );
    if units.len() == 1 && edits[0].is_empty() {
        return Ok(Bundle {
            stem,
            ..Bundle::unchanged(entry)?
        });
    }
    let is_new = |import: &&&Import| {
        units[0]
            .imports
            .iter()
            .all(|own| !std::ptr::eq(own, **import))
    };
    let hoisted = imports.iter().filter(is_new).map(|import| {
        let (kind, star) = (
            if import.is_static { "static " } else { "" },
            if import.is_wildcard() { "*" } else { "" },
        );
        format!("import {kind}{}{star};\n", import.name)
    });
    let own_text = hoisted.collect::<String>() + edited(&files[0].1, &edits[0]).trim();
    let bundle = parts.fitted(|layout| {
        let (mut text, mut pieces) = (format!("{own_text}\n"), Vec::new());
        for ((path, source), edits) in files.iter().zip(&edits).skip(1) {
            let code = edited(source, edits);
            let code = if layout == Layout::Minified {
                minified(&code)
            } else {
                code
            };
            text += &format!("\n{}\n", code.trim());
            pieces.push((parts.label(path), code.len()));
        }
        Bundle {
            text: text.into_bytes(),
            pieces,
            ..Bundle::default()
        }
    });
    Ok(Bundle { stem, ..bundle })
}

/// False for a package of the user's, which the bundle needs no import of.
fn is_on_the_judge(parts: &BundleParts, import: &Import, unit: &Unit, file: &Path) -> Result<bool> {
    let mut graders = parts.source.grader.iter().flat_map(|grader| &grader.files);
    let is_graders = |file: &PathBuf| {
        let all = classes(&read_source(file).unwrap_or_default()).all;
        all.iter()
            .any(|class| import.name.starts_with(class) || class.starts_with(&import.name))
    };
    let is_there = STANDARD_PACKAGES
        .iter()
        .any(|start| import.name.starts_with(start))
        || parts.is_provided(&import.name, '.')
        || graders.any(is_graders);
    let folders = parts.inputs.paths().filter_map(|path| path.parent());
    let package = import.name.trim_end_matches('.').replace('.', "/");
    let mut own =
        folders.filter(|it| it.ends_with(&package) && parts.places.root.join(it).is_dir());
    if is_there || import.is_wildcard() && own.next().is_some() {
        return Ok(is_there);
    }
    let line = unit.text[..import.span.start].matches('\n').count() + 1;
    let remedy = "to have it inlined, name the folder of its source with -sourcepath in the language's `flags`";
    Err(parts.unavailable(import.name.trim_end_matches('.'), (file, line), remedy))
}

/// The line goes too, if nothing is left of it.
fn removal(unit: &Unit, span: &Range<usize>) -> Edit {
    let line_end = ["\n", "\r\n"]
        .into_iter()
        .find(|end| unit.text[span.end..].starts_with(end));
    (
        span.start..span.end + line_end.map_or(0, str::len),
        String::new(),
    )
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<&Edit> = edits.iter().collect();
    edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (String::new(), 0);
    for (span, replacement) in edits {
        result.extend([&text[done..span.start], replacement]);
        done = span.end;
    }
    result + &text[done..]
}

/// Without comments and indents.
fn minified(code: &str) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for token in tokens(code) {
        let gap = &code[done..token.start];
        text.extend((!gap.is_empty()).then(|| if gap.contains('\n') { '\n' } else { ' ' }));
        text += token.text;
        done = token.start + token.text.len();
    }
    text
}
