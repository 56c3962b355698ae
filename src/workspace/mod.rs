//! The only owner of the layout: where problems, solutions, settings and builds are.

mod adder;
pub mod advice;
mod affected;
mod case_tables;
mod cases;
mod discover;
mod file_list;
mod install;
mod layout;
mod listing;
mod load;
mod lookalikes;
mod loose;
mod loose_cases;
mod own_settings;
mod record;
mod scaffold;
mod select;
mod shard;
mod spec_file;
mod stems;
mod strays;
mod tools;
mod unused;

pub use adder::{Added, CaseAdder, answer_path, shared_answers, write_answer};
pub use affected::{Affected, FilesRead, FilesReadByProblem, Readers};
pub use cases::is_answer_to_an_input;
pub use discover::{current_folder, nearest_root, root_for};
pub use install::install;
pub use layout::{LIBRARY, PROBLEM_FILE, STRESS_PREFIX, Workspace};
pub use own_settings::OwnSettings;
pub use record::ScoreRecord;
pub use scaffold::{check_problem_name, is_binary_name};
pub use select::{Selection, SelectionRequest, sole_solution};
pub use shard::Shard;
