//! The flags that several commands share, and what they lead to: a workspace, a problem, a session.
//!
//! - `global.rs` has `--root` and `--jobs`. It opens the workspace, which is the folder with the
//!   user's problems, and starts the session, which is the set of worker threads.
//! - `problem.rs` has the argument that names a problem, and `settings.rs` overrides its settings.
//! - `generator.rs` has the flags for generated inputs, and `mutation.rs` those for trying edits.
//! - `duration.rs` reads a time such as `2m`.
//! - `format.rs` chooses what is printed, and `report_files.rs` which reports are written to files.

mod duration;
mod format;
mod generator;
mod global;
mod mutation;
mod problem;
mod report_files;
mod settings;

pub use duration::parse_duration;
pub use format::Format;
pub use generator::GeneratorFlags;
pub use global::{Global, OpenedWorkspace, locator_for};
pub use mutation::MutationFlags;
pub use problem::{OpenedProblem, ProblemArg, folder_needs};
pub use report_files::ReportFiles;
pub use settings::{SETTINGS_HEADING, SettingFlags};
