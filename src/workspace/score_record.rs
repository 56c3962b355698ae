//! The record of a problem's scores: the best for each case, and each solution's last.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Context, Result, bail, error};
use crate::files::{Existing, read_text, write};
use crate::problem::Problem;

pub(super) const RECORD: &str = "scores.json";
const VERSION: u64 = 1;
const LARGEST: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub struct ScoreRecord {
    version: u64,
    cases: BTreeMap<String, CaseRecord>,
}

/// It has both extremes, so that a mistyped objective loses nothing.
#[derive(Default, Serialize, Deserialize)]
pub struct CaseRecord {
    /// The digest of the input that these scores are for.
    input: String,
    pub lowest: Option<f64>,
    pub highest: Option<f64>,
    /// By the solution's path. `None` is a failure.
    pub last: BTreeMap<String, Option<f64>>,
}

impl ScoreRecord {
    pub fn path(root: &Path, problem: &Problem) -> PathBuf {
        root.join(format!("{}{RECORD}", problem.placement.tool_prefix))
    }

    /// A missing one is empty. Errors call it `label`.
    pub fn open(path: &Path, label: &str) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            return Ok(Self {
                version: VERSION,
                cases: BTreeMap::new(),
            });
        }
        let text = read_text(path, LARGEST).context(format_args!("cannot read {label}"))?;
        let damaged = |cause: serde_json::Error| {
            error!(
                "{label} is damaged: {cause}",
                help = "mend it, or delete it to start afresh"
            )
        };
        let document: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if document["version"]
            .as_u64()
            .is_some_and(|version| version > VERSION)
        {
            bail!(
                "{label} is from a later release of the judge",
                help = "update the judge"
            );
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    /// What is known of a case is void once its input has changed.
    pub fn case(&mut self, name: &str, input: u128) -> &mut CaseRecord {
        let (input, known) = (
            format!("{input:032x}"),
            self.cases.entry(name.to_owned()).or_default(),
        );
        if known.input != input {
            *known = CaseRecord {
                input,
                ..CaseRecord::default()
            };
        }
        known
    }

    /// A line for each case keeps the diffs of a version control system short.
    pub fn save(&self, path: &Path) -> Result<()> {
        let line = |(name, case): (&String, &CaseRecord)| -> Result<String> {
            Ok(format!(
                "  {}: {}",
                serde_json::to_string(name)?,
                serde_json::to_string(case)?
            ))
        };
        let lines = self
            .cases
            .iter()
            .map(line)
            .collect::<Result<Vec<_>>>()?
            .join(",\n");
        let text = format!("{{\"version\": {VERSION}, \"cases\": {{\n{lines}\n}}}}\n");
        write(path, text.as_bytes(), Existing::Replace)
    }
}
