//! `problem.yaml`, and DOMjudge's file beside it.

use yaml_rust2::Yaml;

use crate::error::Result;
use crate::import::plan::{Package, unsupported};
use crate::import::yaml;

/// Those that are read, and those that change no verdict.
const KEYS: &str = "problem_format_version type validation validator_flags limits constants grading \
    scoring languages allow_file_writing name uuid version author credits source source_url license \
    rights_owner keywords embargo_until embargo-until";
const KINDS: &str = "pass-fail scoring interactive multi-pass default custom score";

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    Draft,
    Current,
}

pub struct Manifest {
    pub keys: Yaml,
    pub version: Version,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
    ini: String,
    /// Each sequence, with its braces, and its value.
    pub constants: Vec<(String, String)>,
}

impl Manifest {
    pub fn read(package: &Package, notes: &mut Vec<String>) -> Result<Self> {
        let keys = yaml::load(package, &package.folder.join("problem.yaml"))?;
        notes.extend(yaml::unknown_keys(&keys, KEYS, "problem.yaml"));
        let version = match &*yaml::text(&keys["problem_format_version"]).unwrap_or_default() {
            "" | "legacy" | "legacy-icpc" => Version::Legacy,
            "2023-07" | "2023-07-draft" | "draft" => Version::Draft,
            "2025-09" => Version::Current,
            other => {
                notes.push(format!(
                    "read problem.yaml as 2025-09: the version `{other}` is unknown"
                ));
                Version::Current
            }
        };
        let kinds = [&keys["type"], &keys["validation"]]
            .map(yaml::words)
            .concat()
            .join(" ");
        let kinds: Vec<String> = kinds.split_whitespace().map(str::to_owned).collect();
        if let Some(kind) = kinds
            .iter()
            .find(|kind| !KINDS.split(' ').any(|known| known == *kind))
        {
            return Err(unsupported(kind));
        }
        let mut constants: Vec<(String, String)> = Vec::new();
        for (name, constant) in yaml::entries(&keys["constants"]) {
            let variants =
                yaml::entries(constant).map(|(variant, it)| (format!("{name}.{variant}"), it));
            let plain = if constant.as_hash().is_some() {
                &constant["value"]
            } else {
                constant
            };
            for (name, value) in
                variants.chain([(name.clone(), plain), (format!("{name}.value"), plain)])
            {
                constants.extend(yaml::text(value).map(|value| (format!("{{{{{name}}}}}"), value)));
            }
        }
        let ini = package.read_if_there("domjudge-problem.ini")?;
        let manifest = Self {
            keys,
            version,
            kinds,
            ini,
            constants,
        };
        if let Some(key) = ["special_run", "special_compare"]
            .iter()
            .find(|it| manifest.ini(it).is_some())
        {
            return Err(unsupported(format_args!(
                "`{key}`, a program on a DOMjudge server"
            )));
        }
        Ok(manifest)
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    /// Whether a lower score is better.
    pub fn minimises(&self) -> bool {
        ["grading", "scoring"]
            .iter()
            .any(|&key| self.keys[key]["objective"].as_str() == Some("min"))
    }

    pub fn has_domjudge_file(&self) -> bool {
        !self.ini.trim().is_empty()
    }

    /// A key of `domjudge-problem.ini`.
    pub fn ini(&self, key: &str) -> Option<&str> {
        let mut entries = self.ini.lines().filter_map(|line| line.split_once('='));
        let value = entries.find(|entry| entry.0.trim() == key)?.1;
        Some(value.trim().trim_matches(['"', '\''])).filter(|value| !value.is_empty())
    }
}
