//! The flags that several commands share, and what they lead to: a workspace, a problem, a session.

mod format;
mod generator;
mod global;
mod problem;
mod report_files;
mod settings;

pub use format::Format;
pub use generator::GeneratorFlags;
pub use global::{Global, OpenedWorkspace, locator_for};
pub use problem::{OpenedProblem, ProblemArg, folder_needs};
pub use report_files::ReportFiles;
pub use settings::{SETTINGS_HEADING, SettingFlags};
