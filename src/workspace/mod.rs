//! The only owner of the layout: where problems, solutions, settings and builds are.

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
mod unused;
mod write;

pub use affected::{Affected, FilesRead, FilesReadByProblem, Readers};
pub use layout::{LIBRARY, PROBLEM_FILE, STRESS_PREFIX, Workspace};
pub use load::cases::is_answer_to_an_input;
pub use score_record::ScoreRecord;
pub use select::discover::{current_folder, nearest_root, root_for};
pub use select::selection::{Selection, SelectionRequest, sole_solution};
pub use select::shard::Shard;
pub use write::case_adder::{Added, CaseAdder, answer_path, shared_answers, write_answer};
pub use write::install::install;
pub use write::scaffold::{check_problem_name, is_binary_name};
pub use write::settings_editor::OwnSettings;
