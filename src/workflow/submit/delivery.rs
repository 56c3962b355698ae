//! Tells what became of a submission from the way that its command ended.
//!
//! The user submits with another program, the *client*, whose exit status cannot be taken at its
//! word. `oj submit` exits with 1 for any error, even one after the online judge has the file.
//! kattis-cli, the client of the online judge Kattis, exits with 1 for every verdict but Accepted,
//! and with 0 when Kattis answers with a refusal, so its output has to be read.

use std::path::Path;
use std::process::ExitStatus;

/// kattis-cli looks for the same words in Kattis's reply, which it prints.
const KATTIS_RECEIPT: &str = "Submission ID: ";
/// kattis-cli prints these only when it gives up before it has sent the file.
const KATTIS_EARLY_ENDS: [&str; 6] = [
    "Cancelling",
    "Login failed.",
    "Login connection failed:",
    "No language specified",
    "I failed to read in a config file",
    "Your .kattisrc file appears corrupted",
];

/// The program that the user's submit command runs, as far as that can be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Client {
    KattisCli,
    /// The command mentions Kattis, so it may be a script around kattis-cli.
    MaybeKattisCli,
    Other,
}

#[derive(Debug, PartialEq)]
pub enum Delivery {
    Delivered,
    /// The online judge has the submission, and the command did not report it as accepted.
    NotAccepted {
        submission_id: String,
    },
    NotSent,
    /// The online judge answered, and gave the submission no number.
    NoReceipt,
    /// The command failed, and may or may not have sent it first.
    Unknown,
}

impl Client {
    /// Tells which client a command runs. `profile_name` is the name of the online judge.
    ///
    /// The first two words are looked at, since the client may be an interpreter's argument, as in
    /// `python3 submit.py`.
    pub fn recognise(command: &[String], profile_name: &str) -> Self {
        let mentions_kattis = profile_name.eq_ignore_ascii_case("kattis")
            || command
                .iter()
                .any(|word| word.to_lowercase().contains("kattis"));
        let is_kattis_cli_file = |word: &String| {
            let path = Path::new(word);
            path.file_stem() == Some("kattis".as_ref()) || path.ends_with("submit.py")
        };
        if !mentions_kattis {
            Client::Other
        } else if command.iter().take(2).any(is_kattis_cli_file) {
            Client::KattisCli
        } else {
            Client::MaybeKattisCli
        }
    }

    /// Tells what became of the submission. `output` is what the command printed. It is empty for
    /// [`Client::Other`], which prints straight to the terminal.
    pub fn delivery(self, status: ExitStatus, output: &str) -> Delivery {
        let gave_up = |line: &str| {
            KATTIS_EARLY_ENDS
                .iter()
                .any(|words| line.starts_with(words))
        };
        let has_reply = self == Client::KattisCli && !output.trim().is_empty();
        match submission_id(output) {
            Some(_) if status.success() => Delivery::Delivered,
            Some(submission_id) => Delivery::NotAccepted { submission_id },
            None if output.lines().any(gave_up) => Delivery::NotSent,
            None if !status.success() => Delivery::Unknown,
            None if has_reply => Delivery::NoReceipt,
            None => Delivery::Delivered,
        }
    }
}

fn submission_id(output: &str) -> Option<String> {
    let (_, rest) = output.split_once(KATTIS_RECEIPT)?;
    let digits: String = rest.chars().take_while(char::is_ascii_digit).collect();
    (!digits.is_empty()).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kattis_cli_is_known_however_it_is_started() {
        for (command, profile_name, client) in [
            ("bin/kattis.bat {file}", "", Client::KattisCli),
            ("python3 kattis-cli/submit.py {file}", "", Client::KattisCli),
            ("python3 submit.py {file}", "kattis", Client::KattisCli),
            ("./send {file}", "kattis", Client::MaybeKattisCli),
            ("python3 submit.py {file}", "atcoder", Client::Other),
        ] {
            let words: Vec<String> = command.split(' ').map(str::to_owned).collect();
            assert_eq!(Client::recognise(&words, profile_name), client, "{command}");
        }
    }
}
