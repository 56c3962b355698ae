//! Runs programs under limits, and holds every difference between systems and all `unsafe` code.
//!
//! A system is a folder that offers the names which this one takes from `system`.
#![allow(unsafe_code)]

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("judge runs on Linux, macOS and Windows");

mod cancel;
mod conversation;
mod dialogue;
mod execution;
mod flood;
mod idle;
mod job;
mod line_ends;
mod party;
mod platform;
mod sizing;
mod snapshot;
mod stderr;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
mod wrapper;

pub use cancel::Cancel;
pub use conversation::{Deadlock, Dialogue, Speaker, Stall, Transcript};
pub use dialogue::converse;
pub use execution::{Attached, Exceeded, Execution, Exit, FaultKind};
pub use job::{Job, Limits, MIB, Program};
pub use line_ends::LineEnds;
pub use snapshot::Snapshot;
pub use stderr::{CaptureLimit, HeadAndTail};
pub use system::{
    Interpreters, PLATFORM, Runner, catch_interrupts, filesystem, physical_memory, run_attached,
    run_main, shell, start_in_background,
};
pub use wrapper::Wrapper;
