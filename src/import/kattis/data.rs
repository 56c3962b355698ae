//! The cases in `data/`, and the settings that their folders hand down to them.

use std::collections::{BTreeMap, BTreeSet};

use yaml_rust2::Yaml;

use super::manifest::Manifest;
use crate::error::Result;
use crate::files::{relative, sorted, walk};
use crate::import::plan::{Content, Package, Plan, unsupported};
use crate::import::yaml;

/// Those that are read, and those that change no verdict.
const KEYS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags on_reject grading grader_flags accept_score reject_score range scoring \
    max_score score_aggregation require_pass require-pass static_validation_score static_validator_args \
    answer_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";

/// The name of `data/` itself.
pub const ROOT: &str = "";
pub const SAMPLE: &str = "sample";
pub const SECRET: &str = "secret";

pub struct Data {
    /// By their paths in `data/`.
    pub cases: Vec<String>,
    /// The keys of each folder and case that has a file of them. Those of `data/` have no name.
    configs: BTreeMap<String, Yaml>,
    /// The keys that old packages set under `grading` in `problem.yaml`. They hold in every folder.
    overrides: BTreeMap<&'static str, Yaml>,
}

/// The folders around `name`, from the nearest to the nameless top.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/')
        .map(|(at, _)| &name[..at])
        .chain((!name.is_empty()).then_some(""))
}

fn overrides_in(manifest: &Manifest) -> BTreeMap<&'static str, Yaml> {
    let grading = &manifest.keys["grading"];
    let mut overrides: BTreeMap<&str, Yaml> = BTreeMap::new();
    for key in ["accept_score", "reject_score", "range"] {
        if yaml::is_set(&grading[key]) {
            overrides.insert(key, grading[key].clone());
        }
    }
    for (old_name, name) in [("first_error", "break"), ("grade", "continue")] {
        if grading["on_reject"].as_str() == Some(old_name) {
            overrides.insert("on_reject", Yaml::String(name.to_owned()));
        }
    }
    overrides
}

impl Data {
    /// Adds the cases to the plan too.
    pub fn read(package: &Package, manifest: &Manifest, plan: &mut Plan) -> Result<Self> {
        let folder = package.folder.join("data");
        let mut data = Self {
            cases: Vec::new(),
            configs: BTreeMap::new(),
            overrides: overrides_in(manifest),
        };
        let mut files = vec![
            (String::new(), folder.join("testdata.yaml")),
            (String::new(), folder.join("test_group.yaml")),
        ];
        let [sample, secret] = ["sample", "secret"].map(|kind| walk(&folder.join(kind), |_| true));
        for entry in sorted([sample?, secret?].concat()) {
            let (path, extension) = (&entry.path, entry.path.extension().unwrap_or_default());
            let name = relative(&path.with_extension(""), &folder);
            if entry.is_folder && extension == "files" {
                return Err(unsupported(format!(
                    "extra files for a case ({})",
                    package.label(path)
                )));
            } else if path.ends_with("test_group.yaml") || path.ends_with("testdata.yaml") {
                files.push((
                    folders_above(&name).next().unwrap_or_default().to_owned(),
                    path.clone(),
                ));
            } else if !entry.is_folder && extension == "in" && !name.contains("/-") {
                let answer = Some(path.with_extension("ans")).filter(|answer| answer.exists());
                plan.add_case(
                    &name,
                    Content::Copy(path.clone()),
                    answer.map(Content::Copy),
                );
                files.push((name.clone(), path.with_extension("yaml")));
                data.cases.push(name);
            }
        }
        for (name, path) in files.into_iter().filter(|file| file.1.is_file()) {
            let keys = yaml::load(package, &path)?;
            plan.notes
                .extend(yaml::unknown_keys(&keys, KEYS, &package.label(&path)));
            if !yaml::words(&keys["args"]).is_empty() {
                return Err(unsupported("command-line `args` for submissions"));
            } else if yaml::is_set(&keys["static_validation_score"]) {
                return Err(unsupported("`static_validation_score`"));
            }
            let known = data
                .configs
                .entry(name)
                .or_insert(Yaml::Hash(Default::default()));
            if let (Yaml::Hash(known), Yaml::Hash(keys)) = (known, keys) {
                known.extend(keys);
            }
        }
        Ok(data)
    }

    pub fn own(&self, name: &str) -> Option<&Yaml> {
        self.configs.get(name)
    }

    /// The nearest value of a key, under any of its `spellings`.
    pub fn inherited(&self, name: &str, spellings: &[&str]) -> &Yaml {
        if let Some(value) = spellings.iter().find_map(|&key| self.overrides.get(key)) {
            return value;
        }
        let configs = [name]
            .into_iter()
            .chain(folders_above(name))
            .filter_map(|it| self.own(it));
        let mut values = configs.flat_map(|keys| spellings.iter().map(move |&key| &keys[key]));
        values
            .find(|value| yaml::is_set(value))
            .unwrap_or(&Yaml::Null)
    }

    pub fn sets_any(&self, keys: &[&str]) -> bool {
        self.configs
            .values()
            .any(|own| keys.iter().any(|&key| yaml::is_set(&own[key])))
    }

    /// Every folder that has cases in or below it, from [`ROOT`] on.
    pub fn folders(&self) -> BTreeSet<&str> {
        self.cases
            .iter()
            .flat_map(|case| folders_above(case))
            .collect()
    }

    pub fn uses_grader_flag(&self, flag: &str) -> bool {
        let has_it = |keys: &Yaml| {
            yaml::words(&keys["grader_flags"])
                .iter()
                .any(|own| own == flag)
        };
        self.configs.values().any(has_it)
    }

    /// The groups under a folder's own `require_pass`. Samples that do not exist cannot fail.
    pub fn required_by(&self, folder: &str) -> Vec<String> {
        let keys = self.own(folder).unwrap_or(&Yaml::Null);
        let mut names: Vec<String> = Vec::new();
        for spelling in ["require_pass", "require-pass"] {
            names.extend(yaml::words(&keys[spelling]));
            names.extend(yaml::words(&keys["scoring"][spelling]));
        }
        names.retain(|name| name != SAMPLE || self.has_cases_in(SAMPLE));
        names
    }

    /// The folders of cases, and the cases, that are directly in a folder.
    pub fn parts_of(&self, folder: &str) -> (Vec<&str>, Vec<&str>) {
        let (mut folders, mut cases): (Vec<&str>, Vec<&str>) = Default::default();
        for case in &self.cases {
            match case
                .strip_prefix(folder)
                .and_then(|rest| rest.strip_prefix('/'))
                .map(|it| it.find('/'))
            {
                Some(Some(at)) => folders.push(&case[..folder.len() + 1 + at]),
                Some(None) => cases.push(case),
                None => {}
            }
        }
        folders.dedup();
        (folders, cases)
    }

    pub fn has_cases_in(&self, folder: &str) -> bool {
        self.parts_of(folder) != Default::default()
    }
}
