//! `judge bundle`: makes one file to submit, verifies it as its online judge would, and sends it.

mod delivery;
mod own_files;
mod send;
mod submission;
mod verifier;
mod verify_report;

pub use send::SubmitCommand;
pub use submission::{BundleResult, FinishedBundle, Submission};
pub use verify_report::{Verification, VerifyReport};
