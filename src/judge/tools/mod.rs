//! Runs a problem's *tools*, which are the programs that come with it, and reads what they decide.
//!
//! A checker judges an output, and an interactor talks with the solution while it runs. A validator
//! judges an input, and a generator makes one.
//!
//! | File | Job |
//! |---|---|
//! | `call.rs` | Fills a folder with a case's files, and calls a checker or an interactor on them |
//! | `protocol.rs` | Reads such a tool's decision, by the conventions of testlib, Kattis, CMS or AtCoder |
//! | `award.rs` | Reads the score that the tool gives, if it gives one |
//! | `ruling.rs` | Holds that decision, which is to accept or reject, unless the tool itself broke |
//! | `validator.rs` | Runs a validator |
//! | `generator.rs` | Runs a generator, and has the error for any tool that fails while an input is made |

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
