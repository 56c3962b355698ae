//! Calls a problem's own programs, its tools, and reads what they decide.
//!
//! A checker judges an output, and an interactor talks with the solution while it runs. A validator
//! judges an input, and a generator makes one.

mod award;
mod call;
mod generator;
mod protocol;
mod ruling;
mod validator;

pub use call::{FolderState, ToolCall};
pub use generator::{ToolError, run_generator};
pub use ruling::{Ruling, with_message};
pub use validator::{ValidationFailure, run_validator};
