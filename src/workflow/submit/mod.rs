//! `judge bundle`: makes one file to submit, verifies it as its online judge would, and sends it.
//!
//! That file, the *bundle*, is a solution with the libraries that it uses pasted in.
//!
//! - `submission.rs` leads through making the bundle and verifying it.
//! - `verifier.rs` builds and judges it, and `verify_report.rs` holds the outcome.
//! - `own_files.rs` reports the paths in it that exist only on the user's machine.
//! - `send.rs` runs the user's submit command, and `delivery.rs` tells whether that worked.

mod delivery;
mod own_files;
mod send;
mod submission;
mod verifier;
mod verify_report;

pub use send::SubmitCommand;
pub use submission::{BundleResult, FinishedBundle, Submission};
pub use verify_report::{Verification, VerifyReport};
