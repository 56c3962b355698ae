//! The types that say which solutions to judge on which cases, and how each solution's build went.

use crate::judge::case::CaseJudge;
use crate::lang::Built;
use crate::problem::{Case, Problem, Solution};
use crate::scoring::Scheme;
use crate::verdict::Verdict;

/// Some solutions, and the cases to judge them on. The problem gives the settings and the tools,
/// which are its own programs, such as a checker.
///
/// `judge run` takes all of the problem's solutions and cases. Other commands choose, as
/// `judge bundle` does when it judges the file to submit in place of the solutions.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub problem: &'a Problem,
    pub solutions: &'a [Solution],
    pub cases: &'a [Case],
    /// How the cases add up to points. With `None`, every case has to pass, whatever it is worth.
    pub scheme: Option<&'a Scheme>,
}

impl<'a> Assignment<'a> {
    pub fn whole(problem: &'a Problem) -> Self {
        Self {
            problem,
            solutions: &problem.solutions,
            cases: &problem.cases,
            scheme: problem.scheme.as_ref(),
        }
    }
}

/// One of an assignment's solutions, whose build has been tried but which is not yet judged.
pub struct PreparedSolution<'a> {
    pub assignment: Assignment<'a>,
    pub solution: &'a Solution,
    pub build: Result<ReadySolution<'a>, CompileFailure>,
}

/// All that it takes to run a solution on a case.
pub struct ReadySolution<'a> {
    pub judge: CaseJudge<'a>,
    pub built: Built,
}

/// Why a solution cannot run.
pub struct CompileFailure {
    /// This is `CompileError` if the solution does not compile, and `JudgeError` if one of the
    /// problem's tools does not.
    pub verdict: Verdict,
    pub compiler_message: String,
}
