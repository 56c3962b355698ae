//! Starts a problem: its folder, and programs from templates.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use crate::error::{Context, Message, Result, bail, error};
use crate::files::{
    Entry, Existing, Shown, children, is_junk_file, lowercase_extension, read_ordinary, try_write,
    write,
};
use crate::lang::families;
use crate::problem::Role;
use crate::process::filesystem;
use crate::text::suggest;
use crate::workspace::layout::{LIBRARY, PROBLEM_FILE, SPEC_FILE, Workspace};
use crate::workspace::load::cases::Side;
use crate::workspace::loose::folder::BINARIES;

/// Cargo keeps these for its own folders.
const NOT_BINARY_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub fn check_problem_name(name: &str) -> Result<()> {
    let is_odd =
        name.starts_with('-') || name.contains(|it: char| it.is_control() || "/\\".contains(it));
    if is_odd || !(1..=200).contains(&name.len()) || is_junk_file(name.as_ref()) || name == LIBRARY
    {
        let help = match name
            .split_once('/')
            .filter(|(contest, _)| !contest.starts_with('.'))
        {
            Some((contest, rest)) => {
                &format!("a contest is a workspace of its own: `judge new {rest} --root {contest}`")
            }
            None => "use letters, digits and underscores, such as abc300_a",
        };
        bail!("`{name}` cannot be a problem's name", help = "{help}");
    }
    crate::files::check_name(name)
}

pub fn is_binary_name(name: &str) -> bool {
    name.chars()
        .all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        && !NOT_BINARY_NAMES.contains(&name)
}

fn visible(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| byte.is_ascii_graphic())
}

impl Workspace {
    fn template_folders(&self) -> impl Iterator<Item = PathBuf> {
        let users = filesystem::user_config_folder().map(|folder| folder.join("judge/templates"));
        [self.root.join("templates")].into_iter().chain(users)
    }

    /// The one that was asked for, or else that of the user's only template, or else Rust's.
    pub fn template_extension(&self, asked: Option<&str>) -> Result<String> {
        let languages = &self.config.languages;
        let Some(asked) = asked.map(|asked| asked.trim_start_matches('.')) else {
            for folder in self.template_folders() {
                if let [only] = &self.extensions_of(&folder, "solution")?[..] {
                    return Ok(only.clone());
                }
            }
            return Ok("rs".to_owned());
        };
        if languages
            .iter()
            .any(|language| language.extensions.iter().any(|own| own == asked))
        {
            return Ok(asked.to_owned());
        }
        let by_name = languages
            .iter()
            .find(|language| language.name.eq_ignore_ascii_case(asked));
        let help = suggest(
            asked,
            languages.iter().map(|language| &*language.extensions[0]),
        );
        let unknown = error!("`{asked}` is no known language", help = "{help}");
        by_name
            .map(|language| language.extensions[0].clone())
            .ok_or(unknown)
    }

    /// That of most solutions here, or else the one that `new` would choose.
    pub(in crate::workspace) fn usual_extension(&self) -> Result<String> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for entry in children(&self.solutions_folder())? {
            if self.has_language(&entry.path) {
                *counts.entry(lowercase_extension(&entry.path)).or_default() += 1;
            }
        }
        match counts.into_iter().max_by_key(|&(_, count)| count) {
            Some((commonest, _)) => Ok(commonest),
            None => self.template_extension(None),
        }
    }

    fn template(&self, stem: &str, extension: &str) -> Result<Option<Vec<u8>>> {
        let name = format!("{stem}.{extension}");
        let own = self
            .template_folders()
            .map(|folder| folder.join(&name))
            .find(|it| it.exists());
        let Some(own) = own else {
            return Ok(self.built_in_template(stem, extension));
        };
        read_ordinary(&own)
            .map(Some)
            .context(format_args!("cannot read {}", own.shown()))
    }

    fn built_in_template(&self, stem: &str, extension: &str) -> Option<Vec<u8>> {
        let language = self
            .config
            .languages
            .of(&Path::new(stem).with_extension(extension))?;
        let (_, text) = families::of(language)
            .templates
            .iter()
            .find(|it| it.0 == stem)?;
        Some(text.as_bytes().to_vec())
    }

    /// Whether a solution or a reference is as `new` leaves one, but for what an editor reformats.
    pub(in crate::workspace) fn is_template(&self, path: &Path) -> bool {
        let Ok(text) = read_ordinary(path) else {
            return false;
        };
        let extension = &path.extension().unwrap_or_default().to_string_lossy();
        let own =
            ["solution", Role::Reference.name()].map(|it| self.template(it, extension).ok()?);
        let all = own.into_iter().chain([
            self.built_in_template("solution", extension),
            Some(Vec::new()),
        ]);
        all.flatten()
            .any(|template| template == text || visible(&template).eq(visible(&text)))
    }

    /// A plain folder stays one, since `cases/` would hide the problems that are in it.
    pub fn new_solution_path(&self, name: &str, extension: &str) -> Result<PathBuf> {
        let loose = self.loose_folder()?;
        let is_beside = |name: &str| {
            loose
                .solutions_of(name)
                .iter()
                .any(|path| path.parent() == Some(&self.root))
        };
        let is_in_use = if loose.problems().iter().any(|problem| is_beside(problem)) {
            is_beside(name) || loose.looks_like_problems(self)
        } else {
            // The samples may have been downloaded first.
            !loose.cases.is_empty() && !self.root.join("Cargo.toml").exists()
        };
        let is_plain = self.is_flat() && !self.solutions_folder().is_dir() && is_in_use;
        let is_loose_problem = is_beside(name)
            && loose.cases.has_input_for(name)
            && self.solution_extension(name)?.is_none();
        if is_plain || is_loose_problem {
            return Ok(self.root.join(format!("{name}.{extension}")));
        }
        Ok(self.solution_path(name, extension))
    }

    /// A warning for someone who has started `name` beside a problem whose files do not carry its name.
    pub fn note_on_new_neighbour(&self, name: &str) -> Result<Option<Message>> {
        let loose = self.loose_folder()?;
        let first = loose
            .problems()
            .iter()
            .find(|problem| loose.is_alone(problem));
        let Some(first) = first.filter(|first| *first != name && self.is_flat()) else {
            return Ok(None);
        };
        let mut files = loose.cases.nameless().clone();
        for role in Role::ALL {
            if loose.tool_of(first, role, false).is_none()
                && let Some(tool) = loose.tool_of(first, role, true)
            {
                files.add(&self.label(tool));
            }
        }
        for file in [PROBLEM_FILE, SPEC_FILE] {
            if self.root.join(file).exists() {
                files.add(file);
            }
        }
        if files.is_empty() {
            return Ok(None);
        }
        Ok(Some(Message::new(
            format!(
                "{} {first}'s only until you write in {name}",
                files.with_verb()
            ),
            format!("start each file's name with {first}_, or give each problem a folder"),
        )))
    }

    /// Returns the files that it wrote or changed.
    pub fn scaffold_solution(
        &self,
        name: &str,
        extension: &str,
        existing: Existing,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<PathBuf>> {
        let path = self.new_solution_path(name, extension)?;
        if path.parent() != Some(&self.root) {
            let folder = self.problem_folder(name);
            fs::create_dir_all(&folder)
                .context(format_args!("cannot create {}", folder.shown()))?;
        }
        if !try_write(
            &path,
            &self.template("solution", extension)?.unwrap_or_default(),
            existing,
        )? {
            return Ok(Vec::new());
        }
        Ok([path]
            .into_iter()
            .chain(self.register_binary(name, notes))
            .collect())
    }

    /// A loose source has its cases beside it, but one of cargo's binaries needs a folder for them.
    pub fn make_room_for_cases_of(&self, name: &str, solution: &Path) -> Result<()> {
        let folder = self.problem_folder(name);
        if solution.starts_with(self.root.join(BINARIES)) {
            fs::create_dir_all(&folder)
                .context(format_args!("cannot create {}", folder.shown()))?;
        }
        Ok(())
    }

    /// Lets `cargo run --bin` run the problem's Rust solution. Returns the manifest, if it changed.
    pub fn register_binary(&self, name: &str, notes: &mut Vec<Message>) -> Vec<PathBuf> {
        if !self.solution_path(name, "rs").is_file() {
            return Vec::new();
        }
        // The judge has no need of the entry, so its absence is no failure.
        let manifest = self.add_binary_entry(name).unwrap_or_else(|error| {
            let cause = error.message().text;
            let cause = cause.lines().next().unwrap_or_default();
            notes.push(format!("no [[bin]] was added to Cargo.toml: {cause}").into());
            None
        });
        manifest.into_iter().collect()
    }

    /// Unless the problem has one in any language.
    pub fn scaffold_tool(
        &self,
        name: &str,
        role: Role,
        extension: &str,
    ) -> Result<Option<PathBuf>> {
        let folder = self.problem_folder(name);
        let is_loose = !folder.is_dir() && self.solution_elsewhere(name)?.is_some();
        let is_tool = |entry: &Entry| {
            Role::named_by(&entry.path) == Some(role) && Side::of(&entry.path).is_none()
        };
        // A second tool would take the place of the one that is in use.
        let loose = self.loose_folder()?;
        let has_loose_tool = self.solution_extension(name)?.is_none()
            && !loose.solutions_of(name).is_empty()
            && loose
                .tool_of(name, role, is_loose && loose.is_alone(name))
                .is_some();
        if has_loose_tool || children(&folder)?.iter().any(is_tool) {
            return Ok(None);
        }
        let (text, extension) = match (self.template(role.name(), extension)?, role) {
            (Some(text), _) => (Some(text), extension),
            (None, Role::Reference) => (self.template("solution", extension)?, extension),
            (None, _) => (self.template(role.name(), "rs")?, "rs"),
        };
        let file = format!("{}.{extension}", role.name());
        let path = if is_loose {
            self.root.join(format!("{name}_{file}"))
        } else {
            folder.join(file)
        };
        Ok(try_write(&path, &text.unwrap_or_default(), Existing::Keep)?.then_some(path))
    }

    /// Appends the entry as text, so that every byte of the manifest stays as it is.
    fn add_binary_entry(&self, name: &str) -> Result<Option<PathBuf>> {
        let manifest = self.root.join("Cargo.toml");
        if !manifest.exists() {
            return Ok(None);
        }
        let text = String::from_utf8(read_ordinary(&manifest)?)?;
        let document: DocumentMut = text.parse()?;
        let path = format!("solutions/{name}.rs");
        let binaries = || {
            document
                .get("bin")
                .and_then(Item::as_array_of_tables)
                .into_iter()
                .flatten()
        };
        let has = |key: &str, value: &str| {
            binaries().any(|binary| binary.get(key).and_then(Item::as_str) == Some(value))
        };
        let Some(package) = document.get("package").filter(|_| !has("path", &path)) else {
            return Ok(None);
        };
        let is_packages_own = package.get("name").and_then(Item::as_str) == Some(name)
            && self.root.join("src/main.rs").exists();
        // An entry of the same name would silently take the place of one that cargo finds by itself.
        let found_by_cargo = [
            format!("{BINARIES}/{name}.rs"),
            format!("{BINARIES}/{name}/main.rs"),
        ];
        if let Some(own) = found_by_cargo
            .iter()
            .find(|file| self.root.join(file).exists())
        {
            bail!("{own} is the binary `{name}` already");
        }
        if has("name", name) || is_packages_own || !is_binary_name(name) {
            bail!("cargo cannot have a new binary called `{name}`");
        }
        let entry = format!(
            "{}\n[[bin]]\nname = \"{name}\"\npath = \"{path}\"\n",
            if text.ends_with('\n') { "" } else { "\n" }
        );
        let longer =
            text.clone() + &entry.replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
        longer
            .parse::<DocumentMut>()
            .context("it lists its binaries inline")?;
        write(&manifest, longer.as_bytes(), Existing::Replace)?;
        Ok(Some(manifest))
    }
}
