//! Pairs loose input and answer files into cases, such as `1.in` with `1.out`, and notes the files
//! that are left over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file_names::{self, Side};
use crate::error::{Result, bail};
use crate::files::{files_below, lowercase_extension, read_regular_file};
use crate::import::package::{Package, file_name_of};
use crate::import::plan::{Content, Plan};
use crate::text::count;

const SETTINGS_EXTENSIONS: [&str; 8] = ["yml", "yaml", "json", "toml", "xml", "conf", "cfg", "ini"];
/// A file that has one of these in its name is probably a checker or the like.
const TOOL_WORDS: [&str; 8] = [
    "check",
    "chk",
    "spj",
    "interact",
    "grader",
    "manager",
    "scorer",
    "validator",
];
const MAX_FILES_NAMED_IN_NOTE: usize = 5;

/// The files that have been found for one case so far.
#[derive(Default)]
struct FoundFiles {
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
}

struct PairedCase {
    /// The folders that the case is in, followed by its own name.
    path: Vec<String>,
    input: PathBuf,
    answer: Option<PathBuf>,
}

struct Pairing {
    cases: Vec<PairedCase>,
    /// The paths, as messages show them, of the files that belong to no case.
    leftovers: Vec<String>,
}

/// Adds the cases among the files below `folders` to the plan.
pub fn add_cases(package: &Package, folders: &[PathBuf], plan: &mut Plan) -> Result<()> {
    let mut files: Vec<PathBuf> = Vec::new();
    for folder in folders {
        files.extend(files_below(folder)?);
    }
    let Pairing { cases, leftovers } = pair_files(package, files)?;

    // Folders that hold all the cases, such as `test/`, divide nothing, and so are left out of the
    // cases' names.
    let shared_depth = shared_folder_depth(&cases);
    let unanswered = cases.iter().filter(|case| case.answer.is_none()).count();
    for case in cases {
        let name = case.path[shared_depth..].join("/");
        let answer = case.answer.map(Content::CopyOf);
        plan.add_case(&name, Content::CopyOf(case.input), answer);
    }
    if unanswered > 0 {
        let inputs = count(unanswered, "input");
        plan.add_note(format!("{inputs} came with no answer"));
    }
    note_leftovers(leftovers, plan);
    Ok(())
}

fn pair_files(package: &Package, files: Vec<PathBuf>) -> Result<Pairing> {
    let mut found_by_case: BTreeMap<Vec<String>, FoundFiles> = BTreeMap::new();
    let mut leftovers: Vec<String> = Vec::new();
    let top_folder = file_name_of(package.folder);
    for file in files {
        let label = package.label(&file);
        // The top folder may itself say what its files are, as AtCoder's `tools/in` does.
        let parsed = file_names::parse(&label)
            .or_else(|| file_names::parse(&format!("{top_folder}/{label}")));
        let Some(parsed) = parsed else {
            leftovers.push(label);
            continue;
        };
        let found = found_by_case.entry(parsed.case_path).or_default();
        let slot = match parsed.side {
            Side::Input => &mut found.input,
            Side::Answer => &mut found.answer,
        };
        // A case may have the same file twice, as `1.out` and `1.ans`, if the two are equal.
        if let Some(earlier) = slot
            && read_regular_file(earlier)? != read_regular_file(&file)?
        {
            let earlier_label = package.label(earlier);
            bail!(
                "{earlier_label} and {label} belong to the same case, and differ",
                help = "delete the wrong one"
            );
        }
        *slot = Some(file);
    }

    let mut cases: Vec<PairedCase> = Vec::new();
    for (path, FoundFiles { input, answer }) in found_by_case {
        if let Some(input) = input {
            cases.push(PairedCase {
                path,
                input,
                answer,
            });
        } else if let Some(answer) = answer {
            leftovers.push(package.label(&answer));
        }
    }
    Ok(Pairing { cases, leftovers })
}

/// Counts the folders that the paths of all the cases start with.
fn shared_folder_depth(cases: &[PairedCase]) -> usize {
    let Some(first) = cases.first() else {
        return 0;
    };
    let is_shared_folder = |depth: usize| {
        cases
            .iter()
            .all(|case| depth + 1 < case.path.len() && case.path[depth] == first.path[depth])
    };
    let mut depth = 0;
    while is_shared_folder(depth) {
        depth += 1;
    }
    depth
}

/// Gives each leftover that may matter a note of its own, and the rest one note together.
fn note_leftovers(leftovers: Vec<String>, plan: &mut Plan) {
    let mut harmless: Vec<String> = Vec::new();
    for label in leftovers {
        if may_decide_verdicts(&label) {
            plan.add_note(format!(
                "ignored {label}: the format is unknown, so only inputs and answers are imported"
            ));
        } else {
            harmless.push(label);
        }
    }
    if harmless.is_empty() {
        return;
    }
    let files = count(harmless.len(), "file");
    if harmless.len() > MAX_FILES_NAMED_IN_NOTE {
        harmless.truncate(MAX_FILES_NAMED_IN_NOTE);
        harmless.push("…".to_owned());
    }
    let examples = harmless.join(", ");
    plan.add_note(format!("skipped {files} that no case uses: {examples}"));
}

/// Whether a file looks like the settings, the checker or the like of a format that the judge does
/// not read.
fn may_decide_verdicts(label: &str) -> bool {
    let path = Path::new(label);
    let stem = path.file_stem().unwrap_or_default();
    let stem = stem.to_string_lossy().to_lowercase();
    let is_near_the_top = label.matches('/').count() <= 1;
    let looks_like_settings = SETTINGS_EXTENSIONS.contains(&lowercase_extension(path).as_str());
    let looks_like_tool = TOOL_WORDS.iter().any(|word| stem.contains(word));
    is_near_the_top && (looks_like_settings || looks_like_tool)
}
