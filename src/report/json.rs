//! The JSON documents that `--format json` prints. Scripts rely on them, so fields may be added but
//! never renamed or removed.

use serde::{Deserialize, Serialize};

use super::json_results::Solution;
use crate::error::Message;
use crate::results::{Run, ShardHeader, Status};

/// The value of every document's `version` field.
pub const VERSION: u64 = 1;

/// The fields that every command's document has, around those of its own `body`.
#[derive(Serialize)]
struct Document<'a, Body> {
    version: u64,
    ok: bool,
    #[serde(flatten)]
    body: Body,
    errors: &'a [Message],
    notes: &'a [Message],
}

/// The fields that the documents of `run` and `stress` share.
#[derive(Serialize)]
pub struct Results {
    results: Vec<Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<ShardObject>,
}

/// The `shard` object. A shard is one machine's share of a run, and this object holds what
/// `judge combine` needs beside the results to join the shards again.
#[derive(Serialize, Deserialize)]
pub struct ShardObject {
    #[serde(flatten)]
    pub header: ShardHeader,
    /// The run's errors. A shard from an older release of `judge` lacks this field and the next.
    pub errors: Option<Vec<MessageParts>>,
    pub notes: Option<Vec<MessageParts>>,
}

/// A message whose text and help are separate fields. In a document's own `errors` and `notes`,
/// they are one string.
#[derive(Serialize, Deserialize)]
pub struct MessageParts {
    pub text: String,
    pub help: Option<String>,
}

/// Returns a document, on one line, with the fields of `body` and those that every document has.
pub fn document(
    status: Status,
    body: impl Serialize,
    errors: &[Message],
    notes: &[Message],
) -> String {
    let document = Document {
        version: VERSION,
        ok: status == Status::Passed,
        body,
        errors,
        notes,
    };
    serde_json::to_string(&document).expect("reports hold only text, numbers and lists") + "\n"
}

/// Returns the document of `judge run`.
pub fn run(run: &Run) -> String {
    document(run.status(), results(run), &run.errors, &run.notes)
}

/// Returns a run's results, to be the body of a document or a part of one.
pub fn results(run: &Run) -> Results {
    let shard = run.shard.as_ref();
    Results {
        results: run
            .results
            .iter()
            .map(|result| Solution::new(result, shard))
            .collect(),
        shard: shard.map(|header| ShardObject {
            header: header.clone(),
            errors: Some(run.errors.iter().map(message_parts).collect()),
            notes: Some(run.notes.iter().map(message_parts).collect()),
        }),
    }
}

fn message_parts(message: &Message) -> MessageParts {
    MessageParts {
        text: message.text.clone(),
        help: message.help.clone(),
    }
}
