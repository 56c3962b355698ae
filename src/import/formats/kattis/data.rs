//! Reads the cases in an ICPC/Kattis package's `data/`, and the settings that apply to them.
//!
//! A folder has its settings in `test_group.yaml`, or in the older `testdata.yaml`. The case `1.in`
//! has its own in `1.yaml`. A key that is not set is inherited from the nearest folder that sets
//! it.
//!
//! Cases and folders are named by their paths in `data/`, such as `secret/small/1`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::manifest::Manifest;
use crate::error::Result;
use crate::files::{relative, sorted, walk};
use crate::import::errors::unsupported;
use crate::import::package::{Package, yaml};
use crate::import::plan::{Content, Plan};

/// The keys that are read, or that change no verdict.
const KNOWN_KEYS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags on_reject grading grader_flags accept_score reject_score range scoring \
    max_score score_aggregation require_pass require-pass static_validation_score \
    static_validator_args answer_validator_args input_visualizer_args output_visualizer_args \
    full_feedback hint description";
/// If a folder has both of these files, the keys of the second win.
const FOLDER_SETTINGS_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// The name of `data/` itself.
pub const ROOT: &str = "";
pub const SAMPLE: &str = "sample";
pub const SECRET: &str = "secret";

pub struct TestData {
    /// The names of the cases, in order.
    pub cases: Vec<String>,
    /// The settings of each folder and case that has a file of them.
    settings_by_name: BTreeMap<String, Yaml>,
    /// The keys that old packages set under `grading` in `problem.yaml`. They hold in every folder.
    overrides: BTreeMap<&'static str, Yaml>,
}

/// The *parts* of a folder: the cases and folders directly in it, by their full names.
#[derive(Default)]
pub struct FolderParts<'a> {
    /// The folders that have cases in or below them.
    pub folders: Vec<&'a str>,
    pub cases: Vec<&'a str>,
}

impl FolderParts<'_> {
    pub fn count(&self) -> usize {
        self.folders.len() + self.cases.len()
    }
}

/// A place where settings may be. The file need not exist.
struct SettingsFile {
    /// The name of the folder or case that the settings are for.
    owner: String,
    path: PathBuf,
}

impl TestData {
    /// Reads `data/`, and adds its cases to the plan.
    pub fn read(package: &Package, manifest: &Manifest, plan: &mut Plan) -> Result<Self> {
        let mut data = Self {
            cases: Vec::new(),
            settings_by_name: BTreeMap::new(),
            overrides: overrides_in(manifest),
        };
        for file in data.add_cases(package, plan)? {
            if file.path.is_file() {
                data.load_settings(package, file, plan)?;
            }
        }
        Ok(data)
    }

    /// Adds the cases of `sample/` and `secret/`, and lists the places where settings may be.
    fn add_cases(&mut self, package: &Package, plan: &mut Plan) -> Result<Vec<SettingsFile>> {
        let data_folder = package.folder.join("data");
        let mut settings_files: Vec<SettingsFile> = Vec::new();
        for file_name in FOLDER_SETTINGS_FILES {
            settings_files.push(SettingsFile {
                owner: ROOT.to_owned(),
                path: data_folder.join(file_name),
            });
        }

        let mut entries = walk(&data_folder.join(SAMPLE), |_folder| true)?;
        entries.extend(walk(&data_folder.join(SECRET), |_folder| true)?);
        for entry in sorted(entries) {
            let path = &entry.path;
            let extension = path.extension().unwrap_or_default();
            let name = relative(&path.with_extension(""), &data_folder);
            if entry.is_folder && extension == "files" {
                let label = package.label(path);
                return Err(unsupported(format!("extra files for a case ({label})")));
            }
            // The format treats a name that starts with a dash as absent.
            let is_hidden = name.contains("/-");
            if is_folder_settings_file(path) {
                let folder = name.rsplit_once('/').map_or(ROOT, |(folder, _file)| folder);
                settings_files.push(SettingsFile {
                    owner: folder.to_owned(),
                    path: path.clone(),
                });
            } else if !entry.is_folder && extension == "in" && !is_hidden {
                let answer_path = path.with_extension("ans");
                let answer = answer_path.exists().then_some(Content::CopyOf(answer_path));
                plan.add_case(&name, Content::CopyOf(path.clone()), answer);
                settings_files.push(SettingsFile {
                    owner: name.clone(),
                    path: path.with_extension("yaml"),
                });
                self.cases.push(name);
            }
        }
        Ok(settings_files)
    }

    /// Loads a file's keys. They replace any that its folder or case has from an earlier file.
    fn load_settings(
        &mut self,
        package: &Package,
        file: SettingsFile,
        plan: &mut Plan,
    ) -> Result<()> {
        let loaded = yaml::load(package, &file.path)?;
        let label = package.label(&file.path);
        yaml::note_unknown_keys(&loaded, KNOWN_KEYS, &label, &mut plan.notes);
        if !yaml::words(&loaded["args"]).is_empty() {
            return Err(unsupported("command-line `args` for submissions"));
        }
        if yaml::is_set(&loaded["static_validation_score"]) {
            return Err(unsupported("`static_validation_score`"));
        }
        let empty_map = Yaml::Hash(Default::default());
        let settings = self.settings_by_name.entry(file.owner).or_insert(empty_map);
        if let Yaml::Hash(settings) = settings
            && let Yaml::Hash(loaded) = loaded
        {
            settings.extend(loaded);
        }
        Ok(())
    }

    /// Returns the settings that a folder or a case has in a file of its own, if it has one.
    pub fn own_settings(&self, name: &str) -> Option<&Yaml> {
        self.settings_by_name.get(name)
    }

    /// Finds the value that a key, under any of its `spellings`, has for a folder or a case. It is
    /// `Yaml::Null` if nothing sets the key.
    pub fn inherited(&self, name: &str, spellings: &[&str]) -> &Yaml {
        if let Some(value) = spellings.iter().find_map(|&key| self.overrides.get(key)) {
            return value;
        }
        for owner in std::iter::once(name).chain(folders_above(name)) {
            let Some(settings) = self.own_settings(owner) else {
                continue;
            };
            for &key in spellings {
                if yaml::is_set(&settings[key]) {
                    return &settings[key];
                }
            }
        }
        &Yaml::Null
    }

    /// Whether any folder or case sets one of `keys`.
    pub fn sets_any(&self, keys: &[&str]) -> bool {
        self.settings_by_name
            .values()
            .any(|settings| keys.iter().any(|&key| yaml::is_set(&settings[key])))
    }

    /// Whether any folder has `flag` among its `grader_flags`.
    pub fn uses_grader_flag(&self, flag: &str) -> bool {
        self.settings_by_name
            .values()
            .any(|settings| yaml::has_word(&settings["grader_flags"], flag))
    }

    /// Lists every folder that has cases in or below it, starting with [`ROOT`].
    pub fn folders(&self) -> BTreeSet<&str> {
        self.cases
            .iter()
            .flat_map(|case| folders_above(case))
            .collect()
    }

    /// Lists the groups that have to be passed before `folder` earns points. Its `require_pass`
    /// names them, and is not inherited.
    pub fn groups_required_by(&self, folder: &str) -> Vec<String> {
        let settings = self.own_settings(folder).unwrap_or(&Yaml::Null);
        let mut names: Vec<String> = Vec::new();
        for spelling in ["require_pass", "require-pass"] {
            names.extend(yaml::words(&settings[spelling]));
            names.extend(yaml::words(&settings["scoring"][spelling]));
        }
        // Samples that do not exist cannot fail.
        if !self.has_cases_in(SAMPLE) {
            names.retain(|name| name != SAMPLE);
        }
        names
    }

    pub fn parts_of(&self, folder: &str) -> FolderParts<'_> {
        let prefix = format!("{folder}/");
        let mut parts = FolderParts::default();
        for case in &self.cases {
            let Some(inner_path) = case.strip_prefix(&prefix) else {
                continue;
            };
            match inner_path.find('/') {
                Some(slash) => parts.folders.push(&case[..prefix.len() + slash]),
                None => parts.cases.push(case),
            }
        }
        parts.folders.dedup();
        parts
    }

    pub fn has_cases_in(&self, folder: &str) -> bool {
        self.parts_of(folder).count() > 0
    }
}

fn is_folder_settings_file(path: &Path) -> bool {
    FOLDER_SETTINGS_FILES
        .iter()
        .any(|name| path.ends_with(name))
}

/// Lists the folders around `name`, from the nearest to [`ROOT`].
fn folders_above(name: &str) -> Vec<&str> {
    let mut folders: Vec<&str> = name
        .rmatch_indices('/')
        .map(|(slash, _)| &name[..slash])
        .collect();
    if name != ROOT {
        folders.push(ROOT);
    }
    folders
}

/// Translates the keys under `grading` in `problem.yaml` into those that a folder would have.
fn overrides_in(manifest: &Manifest) -> BTreeMap<&'static str, Yaml> {
    let grading = &manifest.keys["grading"];
    let mut overrides: BTreeMap<&str, Yaml> = BTreeMap::new();
    for key in ["accept_score", "reject_score", "range"] {
        if yaml::is_set(&grading[key]) {
            overrides.insert(key, grading[key].clone());
        }
    }
    // `on_reject` says whether judging stops at the first failure. Old packages word it otherwise.
    let on_reject = match grading["on_reject"].as_str() {
        Some("first_error") => "break",
        Some("grade") => "continue",
        _ => return overrides,
    };
    overrides.insert("on_reject", Yaml::String(on_reject.to_owned()));
    overrides
}
