//! Reads what an ICPC/Kattis package says about itself as a whole: its `problem.yaml`, and the
//! `domjudge-problem.ini` that may be beside it.

use yaml_rust2::Yaml;

use crate::error::Result;
use crate::import::errors::unsupported;
use crate::import::package::{Constant, Package, yaml};

pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";

/// The keys of `problem.yaml` that are read, or that change no verdict.
const KNOWN_KEYS: &str = "problem_format_version type validation validator_flags limits constants \
    grading scoring languages allow_file_writing name uuid version author credits source \
    source_url license rights_owner keywords embargo_until embargo-until";
/// The words of `type` and `validation` that the judge supports.
const KNOWN_KINDS: &str = "pass-fail scoring interactive multi-pass default custom score";

/// A version of the package format.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// The draft of 2023-07.
    Draft,
    /// The version of 2025-09.
    Current,
}

pub struct Manifest {
    /// The content of `problem.yaml`.
    pub keys: Yaml,
    pub version: Version,
    /// The placeholders, such as `{{max_n}}`, that the package's programs and settings may use.
    pub constants: Vec<Constant>,
    /// The words of `type` and `validation`, such as `interactive`.
    kinds: Vec<String>,
    /// The text of DOMjudge's file. It is empty if the package has none.
    domjudge_text: String,
}

impl Manifest {
    pub fn read(package: &Package, notes: &mut Vec<String>) -> Result<Self> {
        let keys = yaml::load(package, &package.folder.join("problem.yaml"))?;
        yaml::note_unknown_keys(&keys, KNOWN_KEYS, "problem.yaml", notes);
        let manifest = Self {
            version: read_version(&keys, notes),
            kinds: read_kinds(&keys)?,
            constants: read_constants(&keys),
            domjudge_text: package.read_optional_text(DOMJUDGE_FILE)?,
            keys,
        };
        for key in ["special_run", "special_compare"] {
            if manifest.domjudge_value(key).is_some() {
                return Err(unsupported(format_args!(
                    "`{key}`, a program on a DOMjudge server"
                )));
            }
        }
        Ok(manifest)
    }

    /// Whether `type` or `validation` has this word. Note that `scoring` makes a problem one with
    /// points, while `score` says that its output validator gives them.
    pub fn has_kind(&self, kind: &str) -> bool {
        self.kinds.iter().any(|stated| stated == kind)
    }

    pub fn is_lower_score_better(&self) -> bool {
        ["grading", "scoring"]
            .iter()
            .any(|&key| self.keys[key]["objective"].as_str() == Some("min"))
    }

    pub fn has_domjudge_file(&self) -> bool {
        !self.domjudge_text.trim().is_empty()
    }

    /// Looks up a `key = value` line of DOMjudge's file. An empty value counts as none.
    pub fn domjudge_value(&self, wanted_key: &str) -> Option<&str> {
        for line in self.domjudge_text.lines() {
            if let Some((key, value)) = line.split_once('=')
                && key.trim() == wanted_key
            {
                let value = value.trim().trim_matches(['"', '\'']);
                return if value.is_empty() { None } else { Some(value) };
            }
        }
        None
    }
}

fn read_version(keys: &Yaml, notes: &mut Vec<String>) -> Version {
    let stated = yaml::text(&keys["problem_format_version"]).unwrap_or_default();
    match stated.as_str() {
        "" | "legacy" | "legacy-icpc" => Version::Legacy,
        "2023-07" | "2023-07-draft" | "draft" => Version::Draft,
        "2025-09" => Version::Current,
        _ => {
            notes.push(format!(
                "read problem.yaml as 2025-09: the version `{stated}` is unknown"
            ));
            Version::Current
        }
    }
}

fn read_kinds(keys: &Yaml) -> Result<Vec<String>> {
    let mut items = yaml::words(&keys["type"]);
    items.extend(yaml::words(&keys["validation"]));
    let mut kinds: Vec<String> = Vec::new();
    // An item of a list may itself have several words.
    for kind in items.iter().flat_map(|item| item.split_whitespace()) {
        if !yaml::is_listed(kind, KNOWN_KINDS) {
            return Err(unsupported(kind));
        }
        kinds.push(kind.to_owned());
    }
    Ok(kinds)
}

/// Lists each placeholder that `constants` defines. A constant is a plain value, or a map of
/// variants: `max_n: { value: 1000, tex: 10^3 }` defines `{{max_n.tex}}` too.
fn read_constants(keys: &Yaml) -> Vec<Constant> {
    let mut constants: Vec<Constant> = Vec::new();
    let mut define = |name: &str, value: &Yaml| {
        if let Some(value) = yaml::text(value) {
            let placeholder = ["{{", name, "}}"].concat();
            constants.push(Constant { placeholder, value });
        }
    };
    for (name, definition) in yaml::entries(&keys["constants"]) {
        for (variant, value) in yaml::entries(definition) {
            define(&format!("{name}.{variant}"), value);
        }
        let main_value = match definition {
            Yaml::Hash(_) => &definition["value"],
            plain => plain,
        };
        define(&name, main_value);
        define(&format!("{name}.value"), main_value);
    }
    constants
}
