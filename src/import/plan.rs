//! What an import will write, worked out before anything is written.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{enclosed, unplaced};
use super::problem_file::ProblemFile;
use crate::compile::{Source, SourceKind};
use crate::error::{Error, Result, bail, error};
use crate::files::{
    Data, ReadMode, children, files_below, is_companion, is_header, lowercase_extension, relative,
    sorted, walk,
};
use crate::lang::families;
use crate::problem::Role;
use crate::process::Cancel;
use crate::scoring::Expectation;
use crate::settings::Languages;

#[derive(Clone)]
pub enum Content {
    Copy(PathBuf),
    Text(String),
}

#[derive(Default)]
pub struct Plan {
    /// The package's own name for it.
    pub name: Option<String>,
    /// Its letter, if it is from a contest's folder.
    pub task: Option<String>,
    pub format: &'static str,
    pub settings: ProblemFile,
    /// By their paths in `cases/<problem>/`.
    pub case_files: Vec<(String, Content)>,
    /// By their paths in `solutions/<problem>/`.
    pub solution_files: Vec<(String, Content)>,
    pub cases: usize,
    pub solutions: usize,
    pub notes: Vec<String>,
    pub lacks_time_limit: bool,
    pub lacks_answers: bool,
    /// The solution that can supply them.
    pub answers_from: Option<String>,
}

pub fn incomplete(fault: impl std::fmt::Display) -> Error {
    error!("{fault}", help = "check that the package is complete")
}

pub fn unsupported(feature: impl std::fmt::Display) -> Error {
    error!(
        "the package uses {feature}, which the judge does not support",
        help = "verdicts would be wrong without it, so nothing was imported"
    )
}

/// A package's folder, and what is needed to read it.
#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub folder: &'a Path,
    pub languages: &'a Languages,
    /// Whether files beside the package are the user's own too, as they are not for an archive.
    pub may_look_outside: bool,
    /// Sequences to replace in its programs and settings, each with its value.
    pub constants: &'a [(String, String)],
}

impl Package<'_> {
    pub fn label(&self, path: &Path) -> String {
        relative(path, self.folder)
    }

    /// A path that the package itself names.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder.join(enclosed(name)?))
    }

    pub fn read(&self, path: &Path) -> Result<String> {
        const LARGEST: u64 = 16 << 20;
        let opened = Data::File(path.to_owned()).open(ReadMode::Cleaned);
        let label = self.label(path);
        let mut data =
            opened.map_err(|cause| incomplete(format!("cannot read {label}: {cause}")))?;
        if data.size > LARGEST {
            bail!(
                "{label} is over 16 MiB",
                help = "check that the package is not damaged"
            );
        }
        let mut bytes: Vec<u8> = Vec::new();
        std::io::Read::read_to_end(&mut data.reader, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn read_if_there(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        if path.is_file() {
            self.read(&path)
        } else {
            Ok(String::new())
        }
    }

    pub fn with_constants(&self, text: String) -> String {
        self.constants.iter().fold(text, |text, (sequence, value)| {
            text.replace(sequence, value)
        })
    }

    /// The text of all of a program's files, apart from testlib.
    pub fn text_of(&self, program: &Path) -> String {
        let files = if program.is_dir() {
            files_below(program).unwrap_or_default()
        } else {
            vec![program.to_owned()]
        };
        let own = files.iter().filter(|file| !file.ends_with("testlib.h"));
        let texts: Vec<String> = own.filter_map(|file| self.read(file).ok()).collect();
        texts.join("\n")
    }

    /// Whether a program has one of `signs` in it.
    pub fn mentions(&self, program: &Path, signs: &[&str]) -> bool {
        let text = self.text_of(program);
        signs.iter().any(|sign| text.contains(sign))
    }

    /// `None` if it is in a language that we cannot run.
    pub fn program(&self, path: &Path) -> Result<Option<Source>> {
        let source = Source::at(path, self.folder, self.languages)?;
        let is_runnable = match source.as_ref().map(|source| &source.kind) {
            Some(SourceKind::Code { entry, language }) => {
                !(families::of(language).is_outdated)(&self.read(entry)?)
            }
            kind => matches!(kind, Some(SourceKind::Scripts)),
        };
        Ok(source.filter(|_| is_runnable && lowercase_extension(path) != "disabled"))
    }
}

/// Names that start with a dash count as absent in this format.
pub fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = children(folder)?.into_iter().map(|entry| entry.path);
    let is_hidden = |path: &Path| relative(path, folder).starts_with('-');
    Ok(paths
        .filter(|path| !is_hidden(path) && (path.is_dir() || !is_companion(path)))
        .collect())
}

fn extension_of(source: &Source) -> String {
    let file = if let SourceKind::Code { entry, .. } = &source.kind {
        entry
    } else {
        &source.path
    };
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The files of a program, below `target` if it is a folder.
fn program_files(source: &Source, target: &str) -> Result<Vec<(String, Content)>> {
    if !source.path.is_dir() {
        return Ok(vec![(
            target.to_owned(),
            Content::Copy(source.path.clone()),
        )]);
    }
    let placed = |file: PathBuf| {
        (
            format!("{target}/{}", relative(&file, &source.path)),
            Content::Copy(file),
        )
    };
    Ok(files_below(&source.path)?.into_iter().map(placed).collect())
}

impl Plan {
    pub fn add_case(&mut self, name: &str, input: Content, answer: Option<Content>) {
        self.cases += 1;
        self.case_files.push((format!("{name}.in"), input));
        self.case_files
            .extend(answer.map(|answer| (format!("{name}.out"), answer)));
    }

    /// Returns false if it is in an unknown language.
    pub fn try_add_tool(&mut self, package: &Package, role: Role, path: &Path) -> Result<bool> {
        let Some(source) = package.program(path)? else {
            return Ok(false);
        };
        let mut target = role.name().to_owned();
        if !path.is_dir() {
            target += &format!(".{}", extension_of(&source));
            self.add_headers(&path.with_file_name(""))?;
        }
        self.note_broken_links(package, path)?;
        self.case_files.extend(program_files(&source, &target)?);
        Ok(true)
    }

    /// A problem can do without its validator, but not without its checker or interactor.
    pub fn add_tool(&mut self, package: &Package, role: Role, path: &Path) -> Result<()> {
        let (label, name) = (package.label(path), role.name());
        if !path.exists() {
            return Err(incomplete(format!("its {name}, {label}, is missing")));
        }
        match (self.try_add_tool(package, role, path)?, role) {
            (true, _) => {}
            (false, Role::Validator) => self.skip(&label),
            (false, _) => bail!(
                "its {name}, {label}, is in no known language",
                help = "add the language in judge.toml, and import again"
            ),
        }
        Ok(())
    }

    /// Adds a tool of one source file as a folder, which holds the files `beside` too.
    pub fn add_tool_in_folder(
        &mut self,
        package: &Package,
        role: Role,
        path: &Path,
        beside: &[PathBuf],
    ) -> Result<()> {
        let Some(source) = package
            .program(path)?
            .filter(|source| source.path.is_file())
        else {
            return self.add_tool(package, role, path);
        };
        // A folder starts at the file that it is named after.
        let (folder, extension) = (role.name(), extension_of(&source));
        let entry = format!("{folder}/{folder}.{extension}");
        self.case_files
            .push((entry, Content::Copy(path.to_owned())));
        for file in beside {
            let name = format!(
                "{folder}/{}",
                file.file_name().unwrap_or_default().display()
            );
            if !self.has_case_file(&name) {
                self.case_files.push((name, Content::Copy(file.clone())));
            }
        }
        Ok(())
    }

    /// Puts a folder's headers beside the tools, unless one of that name is there.
    pub fn add_headers(&mut self, folder: &Path) -> Result<()> {
        for entry in children(folder)? {
            let name = relative(&entry.path, folder);
            if entry.is_file && is_header(&entry.path) && !self.has_case_file(&name) {
                self.case_files.push((name, Content::Copy(entry.path)));
            }
        }
        Ok(())
    }

    pub fn has_case_file(&self, name: &str) -> bool {
        self.case_files.iter().any(|file| file.0 == name)
    }

    /// Returns the name that it gets, unless it is skipped.
    pub fn add_solution(
        &mut self,
        package: &Package,
        path: &Path,
        name: &str,
        promise: &Expectation,
    ) -> Result<Option<String>> {
        let Some(source) = package
            .program(path)?
            .filter(|source| source.language().is_some() && path.exists())
        else {
            self.skip(&package.label(path));
            return Ok(None);
        };
        let suffix = path.is_dir().then(|| format!(".{}", extension_of(&source)));
        let name = name.to_owned() + &suffix.unwrap_or_default();
        let is_free = |name: &String| {
            !self
                .solution_files
                .iter()
                .any(|file| Path::new(&file.0).starts_with(name))
        };
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let numbered = (2..).map(|number| format!("{stem}_{number}.{extension}"));
        let name = [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
        self.solutions += 1;
        self.note_broken_links(package, path)?;
        self.solution_files.extend(program_files(&source, &name)?);
        if *promise != Expectation::to_pass() {
            self.settings.expect(&name, promise);
        }
        Ok(Some(name))
    }

    /// A package that was taken out of its repository may link to headers that stayed behind.
    fn note_broken_links(&mut self, package: &Package, program: &Path) -> Result<()> {
        if !program.is_dir() {
            return Ok(());
        }
        for entry in sorted(walk(program, |_| true)?) {
            if !entry.is_file && !entry.is_folder {
                let label = package.label(&entry.path);
                self.notes.push(format!(
                    "skipped {label}: it is a broken link, or no ordinary file"
                ));
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, label: &str) {
        self.notes.push(format!(
            "skipped {label}: it is in Python 2 or another unknown language"
        ));
    }
}

/// Writes files below `folder`, which is not part of the workspace yet.
pub fn stage(folder: &Path, files: &[(String, Content)], cancel: &Cancel) -> Result<()> {
    for (name, content) in files {
        cancel.check()?;
        let path = folder.join(enclosed(name)?);
        let write = || -> io::Result<u64> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create_new(&path)?;
            match content {
                Content::Text(text) => io::copy(&mut text.as_bytes(), &mut file),
                Content::Copy(origin) if origin.is_file() => {
                    io::copy(&mut File::open(origin)?, &mut file)
                }
                Content::Copy(_) => Err(io::Error::other("it is missing, or no ordinary file")),
            }
        };
        write().map_err(|cause| unplaced(&format!("copy {name}"), cause))?;
    }
    Ok(())
}
