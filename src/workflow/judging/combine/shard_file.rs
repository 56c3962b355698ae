//! Reads the JSON that one shard printed, even if an earlier release of this program printed it.
//!
//! A shard is a run with `--shard K/N`, which judges only its share of the cases. It is *idle* if
//! that share is empty, as when there are more shards than cases.

use std::path::Path;

use serde::Deserialize;

use crate::error::{Context, Error, Message, Result, bail, error};
use crate::files::{Shown, read_text};
use crate::report::json::{MessageParts, ShardObject, VERSION};
use crate::report::json_results::Solution;
use crate::results::ShardHeader;

const MAX_FILE_BYTES: u64 = 1 << 30;
pub const WHAT_A_SHARD_FILE_IS: &str =
    "each file is the stdout of `judge --shard K/N --format json`";
/// The error of a shard with nothing to judge starts like this in releases that have no `is_idle`.
const OLD_IDLE_ERROR: &str = "there is nothing to judge";

pub struct ShardFile {
    /// The file's path, for messages.
    pub label: String,
    pub header: ShardHeader,
    pub results: Vec<Solution>,
    pub errors: Vec<Message>,
    pub notes: Vec<Message>,
}

/// The fields of the JSON that are needed here.
#[derive(Deserialize)]
struct Document {
    results: Vec<Solution>,
    errors: Vec<String>,
    notes: Vec<String>,
    shard: ShardObject,
}

impl ShardFile {
    pub fn read(path: &Path) -> Result<Self> {
        let label = path.shown();
        let text = read_text(path, MAX_FILE_BYTES).context(format_args!("cannot read {label}"))?;
        let Document {
            results,
            errors,
            notes,
            shard,
        } = parse(&text, &label)?;
        // An older release writes neither `shard.errors` nor `is_idle`, so its first error has to
        // tell.
        let is_idle = match shard.errors {
            Some(_) => shard.header.is_idle,
            None => errors
                .first()
                .is_some_and(|error| error.starts_with(OLD_IDLE_ERROR)),
        };
        let mut errors = messages(shard.errors, &errors);
        if is_idle && !errors.is_empty() {
            // Its first error says that it had nothing to judge, which is no fault of the whole
            // run.
            errors.remove(0);
        }
        let notes = messages(shard.notes, &notes);
        Ok(Self {
            label,
            header: shard.header,
            results,
            errors,
            notes,
        })
    }
}

fn parse(text: &str, label: &str) -> Result<Document> {
    if text.trim().is_empty() {
        bail!(
            "{label} is empty",
            help = "that shard did not finish: run it again"
        );
    }
    let unusable = |cause: serde_json::Error| -> Error {
        error!(
            "{label} is not the JSON of a shard: {cause}",
            help = "{WHAT_A_SHARD_FILE_IS}"
        )
    };
    // These two faults are looked for first, since a missing field would be a poor way to report
    // them.
    let untyped: serde_json::Value = serde_json::from_str(text).map_err(unusable)?;
    if untyped["version"]
        .as_u64()
        .is_some_and(|version| version > VERSION)
    {
        bail!(
            "{label} is from a later release of the judge",
            help = "update the judge"
        );
    }
    if untyped["shard"].is_null()
        && let Some(first_error) = untyped["errors"][0].as_str()
    {
        let cause = split_message(first_error).text;
        bail!(
            "{label} is from a run that failed: {cause}",
            help = "run that shard again"
        );
    }
    serde_json::from_str(text).map_err(unusable)
}

/// Gives the messages with their text and help apart. Every document has each message as one
/// `joined` string, and one from a recent release has its `parts` too.
fn messages(parts: Option<Vec<MessageParts>>, joined: &[String]) -> Vec<Message> {
    match parts {
        Some(parts) => parts
            .into_iter()
            .map(|MessageParts { text, help }| Message { text, help })
            .collect(),
        None => joined
            .iter()
            .map(|message| split_message(message))
            .collect(),
    }
}

/// Splits a message into its text and its help. The text itself may have a line that starts with
/// `help:`, so this is only for documents that lack the parts.
fn split_message(joined: &str) -> Message {
    match joined.rsplit_once("\nhelp: ") {
        Some((text, help)) => Message::new(text, help),
        None => Message::from(joined.to_owned()),
    }
}
