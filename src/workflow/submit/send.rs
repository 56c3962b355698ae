//! Hands a bundle to the user's own command for submitting.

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

/// In bytes. The receipt comes first, and a progress bar may go on for long after it.
const MOST_KEPT_OUTPUT: usize = 1 << 20;

/// A command with all that it needs but the file.
pub struct Sender<'a> {
    words: &'a [String],
    values: PlaceholderValues,
    client: Client,
}

impl<'a> Sender<'a> {
    pub fn new(
        words: &'a [String],
        problem: &Problem,
        solution: &Solution,
        profile: &Profile,
    ) -> Result<Self> {
        let (mut values, name) = (PlaceholderValues::default(), escape(&problem.name));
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
        values.set(
            "problem",
            [url.and_then(short_name)
                .filter(is_plain)
                .unwrap_or(&problem.name)],
        );
        let language = solution.source.language();
        values.set(
            "language",
            language.map(|own| {
                profile
                    .terms(own.family)
                    .language
                    .unwrap_or(own.name.clone())
            }),
        );
        Ok(Self {
            words,
            values,
            client: Client::of(words, &profile.name),
        })
    }

    /// The command has the terminal, since it may ask for a password or a confirmation.
    /// Output that has to be read is passed on through `show`. The result has a message if the
    /// judge took the submission and did not accept it.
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
            Client::KattisCli | Client::MaybeKattisCli => run_reading(command, &mut output, show),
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

/// Runs a command, and both keeps and shows what it prints.
fn run_reading(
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
            if output.len() < MOST_KEPT_OUTPUT {
                output.extend(&buffer[..length]);
            }
        }
    }
    child.wait()
}
