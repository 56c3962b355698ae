//! A generated input with its answer, and how a program is judged on one.

use crate::judge::{CaseJudge, ToolError, Worker};
use crate::lang::Built;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::verdict::Verdict;

/// The width of the labels `input` and `output` in the message about a broken checker.
const LABEL_WIDTH: usize = 10;

/// A generated input that is known to be valid.
#[derive(Clone)]
pub struct GeneratedCase {
    pub input: Vec<u8>,
    /// The output of the problem's reference, which is a trusted solution, if it has one.
    pub answer: Option<Vec<u8>>,
}

impl GeneratedCase {
    /// Judges a program on this sample. A checker or an interactor that breaks is an error here,
    /// since that says nothing about the program.
    pub fn judge(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        program: &Built,
    ) -> Result<CaseResult, ToolError> {
        let mut case = Case::generated(&self.input);
        if let Some(answer) = &self.answer {
            case = case.with_answer(answer);
        }
        let result = judge.judge_without_validating(worker, program, &case)?;
        if result.verdict() == Verdict::JudgeError {
            return Err(ToolError::Failed(broken_tool_text(&result)));
        }
        Ok(result)
    }
}

/// Whether the program failed. A generated input may have no answer, and then a clean run is all
/// that can be asked for.
pub fn is_failure(result: &CaseResult) -> bool {
    !matches!(result.verdict(), Verdict::Accepted | Verdict::NoAnswer)
}

/// Describes the failure of a checker or an interactor, the programs that judge an output. The text
/// shows the input and the output, since neither is saved anywhere.
fn broken_tool_text(result: &CaseResult) -> String {
    let mut reasons: Vec<String> = Vec::new();
    if let Some(message) = &result.finding.message {
        reasons.push(message.clone());
    }
    reasons.extend(result.finding.hint_texts());
    let mut text = reasons.join("; ");
    let indented_line_break = format!("\n{:LABEL_WIDTH$}", "");
    for (label, excerpt) in result.excerpts.labelled() {
        text += &format!(
            "\n{label:LABEL_WIDTH$}{}",
            excerpt.replace('\n', &indented_line_break)
        );
    }
    text
}
