//! The JSON documents. Scripts rely on them: add fields, never rename or remove one.

use serde::{Deserialize, Serialize};

use super::json_results::Solution;
use crate::error::Message;
use crate::results::{Run, ShardHeader, Status};

pub const VERSION: u64 = 1;

#[derive(Serialize)]
struct Document<'a, T> {
    version: u64,
    ok: bool,
    #[serde(flatten)]
    body: T,
    errors: &'a [Message],
    notes: &'a [Message],
}

/// The fields of `body`, among those that every document has.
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

/// A message with its parts apart. In a document's `errors` and `notes` they are one string.
#[derive(Serialize, Deserialize)]
pub struct MessageParts {
    pub text: String,
    pub help: Option<String>,
}

/// The `shard` object, which holds what `combine` needs beside the results.
#[derive(Serialize, Deserialize)]
pub struct ShardObject {
    #[serde(flatten)]
    pub header: ShardHeader,
    /// The run's errors. The shards of older releases lack this field and the next.
    pub errors: Option<Vec<MessageParts>>,
    pub notes: Option<Vec<MessageParts>>,
}

/// The fields that the documents of `run` and `stress` share.
#[derive(Serialize)]
pub struct Results {
    results: Vec<Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<ShardObject>,
}

fn in_parts(messages: &[Message]) -> Vec<MessageParts> {
    let split = |Message { text, help }| MessageParts { text, help };
    messages.iter().cloned().map(split).collect()
}

pub fn results(run: &Run) -> Results {
    let header = run.shard.as_ref();
    Results {
        results: run
            .results
            .iter()
            .map(|result| Solution::of(result, header))
            .collect(),
        shard: header.map(|header| ShardObject {
            header: header.clone(),
            errors: Some(in_parts(&run.errors)),
            notes: Some(in_parts(&run.notes)),
        }),
    }
}

pub fn run(run: &Run) -> String {
    document(run.status(), results(run), &run.errors, &run.notes)
}
