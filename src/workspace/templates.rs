//! Finds the templates that new programs start from, and recognises a program that still is one.
//!
//! A template is a file such as `solution.cpp` or `checker.py`. The workspace's `templates/` is
//! searched first, then `judge/templates/` in the user's configuration folder, and then the
//! built-in templates.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::Workspace;
use crate::error::{Context, Result, bail};
use crate::files::{Shown, children, lowercase_extension, read_regular_file};
use crate::lang::families;
use crate::problem::Role;
use crate::process::filesystem;
use crate::text::suggest;

/// The stem of a solution's template. Other templates are named after the program's role, such as
/// `checker`.
pub const SOLUTION_TEMPLATE: &str = "solution";
/// New programs are in Rust if nothing speaks for another language.
pub const DEFAULT_EXTENSION: &str = "rs";

impl Workspace {
    /// Chooses the extension of a new program. `language` is a language's name or extension.
    /// Without it, a template folder that has exactly one solution template decides. Otherwise Rust
    /// is chosen.
    pub fn template_extension(&self, language: Option<&str>) -> Result<String> {
        if let Some(language) = language {
            return self.extension_of_language(language.trim_start_matches('.'));
        }
        for folder in self.template_folders() {
            if let [only] = &self.source_extensions(&folder, SOLUTION_TEMPLATE)?[..] {
                return Ok(only.clone());
            }
        }
        Ok(DEFAULT_EXTENSION.to_owned())
    }

    /// Turns a language's name or extension into an extension.
    fn extension_of_language(&self, typed: &str) -> Result<String> {
        let languages = &self.config.languages;
        let mut all_extensions = languages.iter().flat_map(|language| &language.extensions);
        if all_extensions.any(|extension| extension == typed) {
            return Ok(typed.to_owned());
        }
        for language in languages.iter() {
            if language.name.eq_ignore_ascii_case(typed) {
                return Ok(language.extensions[0].clone());
            }
        }
        let first_extensions = languages.iter().map(|language| &*language.extensions[0]);
        let help = suggest(typed, first_extensions);
        bail!("`{typed}` is not a known language", help = "{help}")
    }

    /// Returns the commonest extension in `solutions/`, or else the one that `judge new` would
    /// choose.
    pub(super) fn usual_extension(&self) -> Result<String> {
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

    /// Returns the text of the template `<stem>.<extension>`, if there is one.
    pub(super) fn template(&self, stem: &str, extension: &str) -> Result<Option<Vec<u8>>> {
        for folder in self.template_folders() {
            let path = folder.join(format!("{stem}.{extension}"));
            if path.exists() {
                let text = read_regular_file(&path)
                    .context(format_args!("cannot read {}", path.shown()))?;
                return Ok(Some(text));
            }
        }
        Ok(self.built_in_template(stem, extension))
    }

    fn template_folders(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.root.join("templates")];
        if let Some(config_folder) = filesystem::user_config_folder() {
            folders.push(config_folder.join("judge/templates"));
        }
        folders
    }

    fn built_in_template(&self, stem: &str, extension: &str) -> Option<Vec<u8>> {
        let file_name = Path::new(stem).with_extension(extension);
        let language = self.config.languages.of_file(&file_name)?;
        for &(template_stem, text) in families::of(language).templates {
            if template_stem == stem {
                return Some(text.as_bytes().to_vec());
            }
        }
        None
    }

    /// Whether nobody has written in this solution, generator or the like since `judge new` created
    /// it. Spacing and commas do not count, since a formatter may have wrapped the file's lines and
    /// ended them with commas.
    pub(super) fn is_untouched_template(&self, path: &Path) -> bool {
        let Ok(text) = read_regular_file(path) else {
            return false;
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_same_as = |template: &[u8]| {
            template == text || significant_bytes(template).eq(significant_bytes(&text))
        };
        let roles = [Role::Reference, Role::Generator, Role::Validator];
        for stem in roles.map(Role::name).into_iter().chain([SOLUTION_TEMPLATE]) {
            // The file may have been created before the user added a template that hides ours.
            let templates = [
                self.template(stem, &extension).ok().flatten(),
                self.built_in_template(stem, &extension),
            ];
            if templates
                .iter()
                .flatten()
                .any(|template| is_same_as(template))
            {
                return true;
            }
        }
        // In a language that has no template, `new` creates an empty file.
        is_same_as(b"")
    }
}

fn significant_bytes(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter()
        .filter(|&&byte| byte.is_ascii_graphic() && byte != b',')
}
