//! Describes a failure that has been reported, for the searches that then look into it.

use super::case_judge::CaseJudge;
use crate::compile::Source;
use crate::lang::Built;
use crate::problem::Case;
use crate::results::CaseResult;

/// A solution's failure on one case.
#[derive(Clone, Copy)]
pub struct FailureToExplain<'a> {
    pub judge: &'a CaseJudge<'a>,
    pub source: &'a Source,
    /// The build of the source that failed.
    pub failed_build: &'a Built,
    pub case: &'a Case,
    pub result: &'a CaseResult,
}
