//! Submits a *bundle*, the one source file that is made of a solution and its libraries. It is
//! handed to the command that the user has set as `submit`, such as `oj submit {url} {file}`.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use super::delivery::{Client, Delivery};
use crate::compile::PlaceholderValues;
use crate::error::{Message, Result, bail, error};
use crate::files::Shown;
use crate::import::companion::{problem_page, short_name};
use crate::problem::{Problem, Solution};
use crate::process::shell;
use crate::settings::Profile;
use crate::text::{clip, escape};

/// The submission's number comes early in the output, and a progress bar may go on long after it.
const MAX_KEPT_OUTPUT_BYTES: usize = 1 << 20;
const MAX_SHOWN_URL_CHARACTERS: usize = 100;

/// The user's command for submitting, with a value for every placeholder but `{file}`.
pub struct SubmitCommand<'a> {
    words: &'a [String],
    values: PlaceholderValues,
    client: Client,
}

impl<'a> SubmitCommand<'a> {
    /// Works out the values of the placeholders in `words`, for the online judge that `profile`
    /// describes. Fails if the command needs something that the problem's settings do not give.
    pub fn new(
        words: &'a [String],
        problem: &Problem,
        solution: &Solution,
        profile: &Profile,
    ) -> Result<Self> {
        let uses = |placeholder: &str| words.iter().any(|word| word.contains(placeholder));
        let page: Option<String> = problem.settings.url.as_deref().and_then(problem_page);
        if let Some(contest_url) = &problem.settings.url
            && page.is_none()
            && (uses("{url}") || uses("{problem}"))
        {
            bail!(
                "the `url` of {} is the page of a whole contest: {}",
                escape(&problem.name),
                clip(&escape(contest_url), MAX_SHOWN_URL_CHARACTERS),
                help = "set it to the problem's own page in its problem.toml"
            );
        }
        let mut values = PlaceholderValues::default();
        if uses("{url}") {
            values.set("url", [checked_url(page.as_deref(), problem)?]);
        }
        values.set("problem", [name_on_judge(page.as_deref(), problem)]);
        // The online judge may have its own name for the language.
        let language_name = solution.source.language().map(|language| {
            let name_on_judge = profile.for_family(language.family).language;
            name_on_judge.unwrap_or(language.name.clone())
        });
        values.set("language", language_name);
        Ok(Self {
            words,
            values,
            client: Client::recognise(words, &profile.name),
        })
    }

    /// Runs the command on the terminal, since it may ask for a password or a confirmation. If its
    /// output has to be read here, that is passed on through `show`.
    ///
    /// Returns a message if the online judge took the submission and did not accept it.
    pub fn send(
        mut self,
        file: &Path,
        root: &Path,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<Option<Message>> {
        let name = escape(&self.words[0]);
        let program = shell::find_program(&self.words[0], root).ok_or_else(|| {
            error!(
                "cannot find `{name}`, which `submit` names",
                help = "install it, or correct judge.toml"
            )
        })?;
        self.values.set("file", [file]);
        let program = shell::program_at(&program)?;
        let mut command = Command::new(&program.argv[0]);
        command
            .args(&program.argv[1..])
            .args(self.values.fill(&self.words[1..]))
            .current_dir(root);
        let mut output: Vec<u8> = Vec::new();
        let status = match self.client {
            Client::Other => command.status(),
            Client::KattisCli | Client::MaybeKattisCli => {
                run_and_capture(command, &mut output, show)
            }
        };
        let status = status.map_err(|cause| {
            error!(
                "cannot run `{name}`: {cause}",
                help = "check `submit` in judge.toml"
            )
        })?;
        let file = file.shown();
        match self
            .client
            .delivery(status, &String::from_utf8_lossy(&output))
        {
            Delivery::Delivered => Ok(None),
            Delivery::NotAccepted { submission_id } => Ok(Some(Message::new(
                format!(
                    "it was delivered as submission {submission_id}, and `{name}` does not report it as accepted"
                ),
                "if there is no verdict above, it is among your submissions on Kattis",
            ))),
            Delivery::NotSent => {
                bail!(
                    "`{name}` stopped before it sent anything",
                    help = "the bundle is in {file}"
                )
            }
            Delivery::NoReceipt => bail!(
                "`{name}` printed no submission ID, so Kattis does not seem to have taken it",
                help = "its reply is above, and the bundle is in {file}"
            ),
            Delivery::Unknown => bail!(
                "`{name}` failed ({status}), which does not tell whether the submission was delivered",
                help = "look at your submissions before you send it again; the bundle is in {file}"
            ),
        }
    }
}

/// Gives the value for `{url}`. The address may come from an imported package, and the command may
/// be a script that does not quote its arguments, so only a plain web address is passed on.
fn checked_url<'a>(page: Option<&'a str>, problem: &Problem) -> Result<&'a str> {
    let name = escape(&problem.name);
    let Some(url) = page else {
        bail!(
            "the submit command needs the address of {name}",
            help = "set `url` in its problem.toml"
        );
    };
    let is_web_address = url.starts_with("https://") || url.starts_with("http://");
    let is_plain = url
        .chars()
        .all(|character| character.is_alphanumeric() || ":/.-_?=&%#+~,@".contains(character));
    if !is_web_address || !is_plain {
        bail!(
            "the `url` of {name} is not a plain web address: {}",
            clip(&escape(url), MAX_SHOWN_URL_CHARACTERS),
            help = "correct it in its problem.toml"
        );
    }
    Ok(url)
}

/// Gives the online judge's name for the problem, which is taken from its address. If there is
/// none, or it could pass for a flag or for shell code, this gives the name in the workspace.
fn name_on_judge<'a>(page: Option<&'a str>, problem: &'a Problem) -> &'a str {
    match page.and_then(short_name) {
        Some(name) if name.starts_with(char::is_alphanumeric) && shell::quote(name) == name => name,
        _ => &problem.name,
    }
}

/// Runs a command, and both keeps and shows what it prints.
fn run_and_capture(
    mut command: Command,
    output: &mut Vec<u8>,
    show: &mut dyn FnMut(&[u8]),
) -> io::Result<ExitStatus> {
    // Into a pipe, Python would hold back a question while it waits for the answer.
    let mut child = command
        .env("PYTHONUNBUFFERED", "1")
        .stdout(Stdio::piped())
        .spawn()?;
    if let Some(mut stdout) = child.stdout.take() {
        let mut buffer = [0u8; 4096];
        loop {
            let length = match stdout.read(&mut buffer) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => break,
                Ok(length) => length,
            };
            show(&buffer[..length]);
            if output.len() < MAX_KEPT_OUTPUT_BYTES {
                output.extend(&buffer[..length]);
            }
        }
    }
    child.wait()
}
