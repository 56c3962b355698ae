//! Knows where a user's problems, solutions, settings and builds are. No other module does.
//!
//! A problem's files are arranged in one of two ways:
//!
//! - In a regular workspace, the problem `a` has its cases, tools and settings in `cases/a/`, and
//!   its solution is `solutions/a.cpp`. A tool is a program such as a checker or a generator.
//! - In a *plain folder*, which has no `cases/`, the files `a.cpp`, `a_1.in` and `a_checker.py` lie
//!   side by side. Such files are called *loose*. A regular workspace may have loose files too.
//!
//! Most commands start with [`Workspace::select`]. docs/workspace.md has the rules in full.
//!
//! - `layout.rs` defines [`Workspace`] and its paths, and `listing.rs` lists its problems.
//! - `select/` works out what a command line asks for, and `load/` reads each such problem.
//! - `names/` tells what a file is from its name, and `loose/` whose each loose file is.
//! - `unused/` and `advice.rs` word the notes on ignored and missing files, which `file_list.rs`
//!   lists in a sentence.
//! - `write/` adds files, and `templates.rs` finds the texts that new programs start from.
//! - `affected.rs` tells `judge watch` which problems a changed file concerns.
//! - `score_record.rs` keeps the scores of optimisation problems between runs.

pub mod advice;
mod affected;
mod file_list;
mod layout;
mod listing;
mod load;
mod loose;
mod names;
mod score_record;
mod select;
mod templates;
mod unused;
mod write;

pub use affected::{Affected, FilesRead, FilesReadByProblem, WatchedFiles};
pub use layout::{LIBRARY, MUTANTS_PREFIX, PROBLEM_FILE, STRESS_PREFIX, Workspace};
pub use names::case_files::is_answer_to_an_input;
pub use score_record::ScoreRecord;
pub use select::discover::{FolderNeeds, FoundRoot, current_folder, find_root, nearest_root};
pub use select::request::SelectionRequest;
pub use select::selection::{SelectedProblem, Selection, sole_solution};
pub use select::shard::Shard;
pub use write::answers::{answer_path, linked_answer_files, write_answer};
pub use write::cargo_manifest::is_binary_name;
pub use write::case_adder::{AddedCase, CaseAdder};
pub use write::install::install;
pub use write::scaffold::check_problem_name;
pub use write::settings_editor::SettingsEditor;
