//! Judges programs on cases.
//!
//! A case is one input, usually with its right answer. "The judge" is this program; a site such as
//! Codeforces is called an online judge. A solution that fails is a normal result, and an `Err`
//! means that the judge could not do its job.
//!
//! Each of the four folders builds on those before it:
//!
//! - `running` has the worker threads, and what they need to run one program;
//! - `tools` calls a problem's checker, interactor, validator and generator;
//! - `case` judges one program on one case;
//! - `solutions` builds many solutions, and judges each on all of its cases.

mod case;
mod running;
mod solutions;
mod tools;

pub use case::{
    CHECKS_SLOWDOWN, CaseJudge, CheckedRun, FailureToExplain, TrustedAnswer, answer_of_one_test,
    build_with_checks, find_cause, find_failing_test, may_have_cause, may_have_failing_test,
};
pub use running::{Session, Worker};
pub use solutions::{
    Assignment, JudgedSolution, JudgingOptions, conclude_on_one_case, judge_solutions, prepare_one,
    summarise,
};
pub use tools::{ToolError, ValidationFailure, run_generator};
