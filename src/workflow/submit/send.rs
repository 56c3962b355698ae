//! Hands a bundle to the user's own command for submitting.

use std::path::Path;
use std::process::Command;

use crate::compile::Values;
use crate::error::{Result, bail, error};
use crate::files::Shown;
use crate::import::companion::{problem_page, short_name};
use crate::problem::{Problem, Solution};
use crate::process::shell;
use crate::settings::Profile;
use crate::text::{clip, escape};

/// A command with all that it needs but the file.
pub struct Sender<'a> {
    words: &'a [String],
    values: Values,
}

impl<'a> Sender<'a> {
    pub fn new(
        words: &'a [String],
        problem: &Problem,
        solution: &Solution,
        profile: &Profile,
    ) -> Result<Self> {
        let (mut values, name) = (Values::default(), escape(&problem.name));
        let uses = |placeholder: &str| words.iter().any(|word| word.contains(placeholder));
        let page = problem.settings.url.as_deref().and_then(problem_page);
        if let Some(listing) = &problem.settings.url
            && page.is_none()
            && (uses("{url}") || uses("{problem}"))
        {
            bail!(
                "the `url` of {name} is the page of a whole contest: {}",
                clip(&escape(listing), 100),
                help = "set it to the problem's own page in its problem.toml"
            );
        }
        let url = page.as_deref();
        if uses("{url}") {
            let Some(url) = url else {
                bail!(
                    "the submit command needs the address of {name}",
                    help = "set `url` in its problem.toml"
                );
            };
            // It may come from an imported package, and the command may be a script that takes no care.
            let is_plain = url
                .chars()
                .all(|letter| letter.is_alphanumeric() || ":/.-_?=&%#+~,@".contains(letter));
            if !is_plain || !url.starts_with("https://") && !url.starts_with("http://") {
                let url = clip(&escape(url), 100);
                bail!(
                    "the `url` of {name} is no plain web address: {url}",
                    help = "correct it in its problem.toml"
                );
            }
            values.set("url", [url]);
        }
        let is_plain =
            |part: &&str| part.starts_with(char::is_alphanumeric) && shell::quote(part) == *part;
        values.set("problem", [url.and_then(short_name).filter(is_plain).unwrap_or(&problem.name)]);
        let language = solution.source.language();
        values.set(
            "language",
            language.map(|own| profile.terms(own.family).language.unwrap_or(own.name.clone())),
        );
        Ok(Self { words, values })
    }

    /// The command has the terminal, since it may ask for a password or a confirmation.
    pub fn send(mut self, file: &Path, root: &Path) -> Result<()> {
        let name = escape(&self.words[0]);
        let program = shell::find_program(&self.words[0], root).ok_or_else(|| {
            error!(
                "cannot find `{name}`, which `submit` names",
                help = "install it, or correct judge.toml"
            )
        })?;
        self.values.set("file", [file]);
        let program = shell::program_at(&program)?;
        let status = Command::new(&program.argv[0])
            .args(&program.argv[1..])
            .args(self.values.fill(&self.words[1..]))
            .current_dir(root)
            .status();
        match status {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => {
                bail!("`{name}` failed: {status}", help = "the bundle is in {}", file.shown())
            }
            Err(cause) => {
                bail!("cannot run `{name}`: {cause}", help = "check `submit` in judge.toml")
            }
        }
    }
}
