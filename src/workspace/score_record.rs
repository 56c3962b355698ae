//! Reads and writes `scores.json`, the record of the scores of an optimisation problem.
//!
//! For each case it holds the best score so far, and the latest score of each solution.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Context, Result, bail, error};
use crate::files::{Existing, read_text, write};
use crate::problem::Problem;

pub const SCORES_FILE: &str = "scores.json";
const FORMAT_VERSION: u64 = 1;
const MAX_RECORD_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub struct ScoreRecord {
    version: u64,
    /// The keys are the names of the cases.
    cases: BTreeMap<String, CaseRecord>,
}

/// The scores of one case. The `objective` setting says whether lower or higher is better. Both
/// extremes are kept, so that a run with the wrong one does not lose the best score.
#[derive(Default, Serialize, Deserialize)]
pub struct CaseRecord {
    /// The digest of the input that these scores are for, in hexadecimal.
    #[serde(rename = "input")]
    input_digest: String,
    pub lowest: Option<f64>,
    pub highest: Option<f64>,
    /// Each solution's latest score, by the solution's path. `None` means that it failed.
    #[serde(rename = "last")]
    pub last: BTreeMap<String, Option<f64>>,
}

impl ScoreRecord {
    /// Returns where the record of `problem` is, or would go, in the workspace at `root`.
    pub fn path(root: &Path, problem: &Problem) -> PathBuf {
        root.join(format!("{}{SCORES_FILE}", problem.placement.tool_prefix))
    }

    /// Reads the record at `path`, which errors call `label`. A missing file is an empty record.
    pub fn open(path: &Path, label: &str) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            return Ok(Self {
                version: FORMAT_VERSION,
                cases: BTreeMap::new(),
            });
        }
        let text =
            read_text(path, MAX_RECORD_BYTES).context(format_args!("cannot read {label}"))?;
        let damaged = |cause: serde_json::Error| {
            error!(
                "{label} is damaged: {cause}",
                help = "repair it, or delete it to start again"
            )
        };
        // The version is read first, since a later format may not parse as this one.
        let document: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(version) = document["version"].as_u64()
            && version > FORMAT_VERSION
        {
            bail!(
                "{label} is from a later release of the judge",
                help = "update the judge"
            );
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    /// Returns the scores of the case `name`. They start afresh if the case's input has changed.
    pub fn case(&mut self, name: &str, input_digest: u128) -> &mut CaseRecord {
        let input_digest = format!("{input_digest:032x}");
        let record = self.cases.entry(name.to_owned()).or_default();
        if record.input_digest != input_digest {
            *record = CaseRecord {
                input_digest,
                ..CaseRecord::default()
            };
        }
        record
    }

    /// Writes one line for each case, which keeps the diffs of a version control system short.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut lines: Vec<String> = Vec::new();
        for (name, record) in &self.cases {
            let name = serde_json::to_string(name)?;
            let record = serde_json::to_string(record)?;
            lines.push(format!("  {name}: {record}"));
        }
        let cases = lines.join(",\n");
        let text = format!("{{\"version\": {FORMAT_VERSION}, \"cases\": {{\n{cases}\n}}}}\n");
        write(path, text.as_bytes(), Existing::Replace)
    }
}
