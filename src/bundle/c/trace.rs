//! Finds which includes happen on the online judge, by asking a preprocessor with the judge's flags.
//!
//! It is given a copy of each file that has only the directives, and markers between them.
//! A marker is made of numbers, which no macro can replace.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;

use tempfile::TempDir;

use super::files::{File, Header, included, is_present, leading_name, with_tests_settled};
use crate::bundle::parts::{BundleParts, Optional};
use crate::compile::{Build, BuildError};
use crate::error::{Result, bail};
use crate::files::unwritable;
use crate::lang::c_text::directive;
use crate::process::Program;
use crate::text::{clip, escape};

/// With the file, and the line that includes it.
const ENTERS: usize = 0;
const LEAVES: usize = 1;
const HAS_CODE: usize = 2;
/// With the file and the line.
const LACKS_HEADER: usize = 3;
/// Likewise, and then the name that the line's macro stands for.
const COMPUTES_HEADER: usize = 4;
/// With the place of a tested name among all of them.
const HAS_INSTALLED: usize = 5;

/// One pass through a file.
#[derive(Default)]
pub struct Inclusion {
    pub file: usize,
    /// False where a guard or `#pragma once` made it come to nothing.
    pub has_code: bool,
    /// By the index of the line that includes each.
    pub children: BTreeMap<usize, Inclusion>,
}

pub struct Trace {
    pub solution: Inclusion,
    /// The tested names that this machine has installed, and the judge need not.
    pub installed: BTreeSet<String>,
}

pub fn trace(build: &mut Build, parts: &BundleParts, files: &[File]) -> Result<Trace> {
    let doubtful = files.iter().flat_map(|file| {
        file.tested()
            .filter(|it| file.headers[*it] != Header::Present)
    });
    let doubtful: Vec<&str> = doubtful.collect();
    let probe = |(number, name): (usize, &&str)| {
        format!("#if __has_include({name})\n@ {HAS_INSTALLED} {number}\n#endif\n")
    };
    let mut texts: Vec<String> = (0..files.len())
        .map(|number| marked(files, number, parts.optional))
        .collect();
    texts[0].insert_str(
        0,
        &doubtful.iter().enumerate().map(probe).collect::<String>(),
    );

    let mut installed: BTreeSet<String> = BTreeSet::new();
    let mut open: Vec<(usize, Inclusion)> = vec![(0, Inclusion::default())];
    for marker in preprocess(build, parts, &texts)?
        .lines()
        .filter_map(|it| it.trim().strip_prefix("@ "))
    {
        let numbers: Vec<usize> = marker
            .split(' ')
            .map_while(|word| word.parse().ok())
            .collect();
        let innermost = open.len() - 1;
        match numbers[..] {
            [ENTERS, file, line] => open.push((
                line,
                Inclusion {
                    file,
                    ..Inclusion::default()
                },
            )),
            [LEAVES] if innermost > 0 => {
                let ((line, child), parent) = (open.remove(innermost), &mut open[innermost - 1].1);
                parent.has_code |= child.has_code;
                parent.children.entry(line).or_insert(child);
            }
            [HAS_CODE] => open[innermost].1.has_code = true,
            [HAS_INSTALLED, number] => drop(installed.insert(doubtful[number].to_owned())),
            [kind @ (LACKS_HEADER | COMPUTES_HEADER), file, line] => {
                let (file, computed) = (
                    &files[file],
                    marker.splitn(4, ' ').nth(3).unwrap_or_default(),
                );
                let line = &file.lines[line];
                if kind == LACKS_HEADER {
                    let remedy =
                        "to have it inlined, name its folder with -I in the language's `flags`";
                    let name = included(line).unwrap_or_default();
                    return Err(parts.unavailable(name, (&file.path, line.number), remedy));
                } else if !leading_name(computed.trim()).is_some_and(|name| is_present(parts, name))
                {
                    let (place, name) =
                        (parts.label(&file.path), clip(&escape(computed.trim()), 80));
                    bail!(
                        "cannot bundle {place}:{}: a macro names the header {name}",
                        line.number,
                        help = "write the name in the #include itself"
                    );
                }
            }
            _ => {}
        }
    }
    Ok(Trace {
        solution: open.swap_remove(0).1,
        installed,
    })
}

/// A file's directives, with markers.
fn marked(files: &[File], number: usize, optional: Optional) -> String {
    let (file, has_code) = (&files[number], format!("@ {HAS_CODE}\n"));
    let answer = |name: &str| match file.headers.get(name)? {
        Header::Present => None,
        header => Some(*header != Header::Missing && optional == Optional::Inlined),
    };
    // The comment keeps two files with the same directives from passing for one.
    let mut text = format!("// {number}\n");
    for (line, logical) in file.lines.iter().enumerate() {
        let is_kept = match (directive(&logical.code), included(logical)) {
            (_, Some("__FILE__")) => true,
            (_, Some(name)) => {
                text += &match file.headers.get(name) {
                    Some(Header::Local(other)) => {
                        format!("@ {ENTERS} {other} {line}\n#include \"{other}.h\"\n@ {LEAVES}\n")
                    }
                    Some(Header::Present) => format!("{has_code}#include {name}\n"),
                    Some(Header::Missing) => format!("@ {LACKS_HEADER} {number} {line}\n"),
                    None => format!("{has_code}@ {COMPUTES_HEADER} {number} {line} {name}\n"),
                };
                continue;
            }
            (Some(("pragma", "once")), _) => true,
            (Some((word, _)), _) if ["if", "el", "endif"].iter().any(|it| word.starts_with(it)) => {
                true
            }
            _ if logical.bare.trim().is_empty() => false,
            (other, _) => {
                text.extend((!text.ends_with(&has_code)).then_some(&*has_code));
                matches!(other, Some(("define" | "undef", _)))
            }
        };
        if is_kept {
            text += &with_tests_settled(logical.bare.trim_end(), answer);
            text.push('\n');
        }
    }
    text + "\n"
}

fn preprocess(build: &mut Build, parts: &BundleParts, texts: &[String]) -> Result<String> {
    let (source, scratch) = (&parts.stage.source, build.builder.cache.scratch());
    let Some(language) = source.language() else {
        return Ok(String::new());
    };
    let folder = TempDir::new_in(scratch).map_err(|cause| unwritable(scratch, cause))?;
    let start = folder
        .path()
        .join(source.path.file_name().unwrap_or_default());
    let headers = texts
        .iter()
        .zip(0..)
        .map(|(text, number)| (folder.path().join(format!("{number}.h")), text));
    for (path, text) in headers.chain([(start.clone(), &texts[0])]) {
        fs::write(&path, text).map_err(|cause| unwritable(scratch, cause))?;
    }
    let defines = language
        .compile
        .iter()
        .filter(|word| word.starts_with("-D") || *word == "-pthread");
    let search = build
        .search_from(parts.stage.folder())
        .into_iter()
        .flat_map(|it| ["-idirafter".into(), it.into()]);
    let output = folder.path().join("trace");
    let command = Program::new([build.find(&language.compile[0], language)?.path])
        .with_args(defines.chain(&language.flags))
        .with_args(search.collect::<Vec<OsString>>())
        .with_args(["-w", "-E", "-P", "-o"])
        .with_args([&output, &start]);
    let heading = format!(
        "cannot bundle {}: its includes fail on {}",
        parts.source.label,
        parts.profile.title()
    );
    build
        .run_compiler(&command, build.root())
        .map_err(|failure| match failure {
            BuildError::DoesNotCompile(said) => {
                let cause = said
                    .lines()
                    .find_map(|line| line.split_once("error: "))
                    .map_or(&*said, |it| it.1);
                BuildError::DoesNotCompile(format!("{heading}: {cause}")).into_error()
            }
            unable => unable.into_error(),
        })?;
    Ok(String::from_utf8_lossy(&fs::read(output)?).into_owned())
}
