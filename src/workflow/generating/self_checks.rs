//! Finds fault with a solution when there is no reference to compare it with.

use crate::error::Result;
use crate::hint::Hint;
use crate::input::{Spec, Text, split_tests};
use crate::judge::{CaseJudge, TrustedAnswer, Worker};
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::results::{CaseResult, Finding};
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Scrutiny {
    /// The solution with run-time checks on.
    pub checked: Option<Built>,
    /// One that says where an input's tests start.
    pub tests: Option<Spec>,
    /// The user has seen that spec, and so its tests are known to stand alone.
    pub is_sure: bool,
}

impl Scrutiny {
    /// `passed` is the solution's result on the input so far.
    pub fn fault(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        solution: &Built,
        input: &[u8],
        passed: CaseResult,
    ) -> Result<Option<CaseResult>> {
        let case = Case::generated(input);
        if let Some(checked) = &self.checked
            && let Some(fault) = judge.find_failed_check(worker, checked, &case)?
        {
            let finding =
                Finding::new(Verdict::RuntimeError, fault).with_hints([Hint::OnlyWithChecks]);
            return judge.fail_with(passed, finding, solution, &case).map(Some);
        }
        let spec = self
            .tests
            .as_ref()
            .filter(|_| !judge.tools.has(Role::Interactor));
        let parts = spec
            .map(|spec| split_tests(spec, &Text::parse(input)))
            .unwrap_or_default();
        let mut plain = judge.clone();
        plain.tools.set(Role::Checker, None);
        let mut apart: Vec<u8> = Vec::new();
        for part in &parts {
            let TrustedAnswer::Given(answer) =
                plain.answer_from(worker, solution, &Case::generated(&part.render()))?
            else {
                return Ok(None);
            };
            apart.extend(answer);
            apart.extend(
                apart
                    .last()
                    .is_some_and(|&last| last != b'\n')
                    .then_some(b'\n'),
            );
        }
        if parts.is_empty() {
            return Ok(None);
        }
        let mut result = judge.judge_without_validating(
            worker,
            solution,
            &case.with_answer(&renumbered(&apart)),
        )?;
        if result.verdict() != Verdict::WrongAnswer {
            return Ok(None);
        }
        // If the parts were not tests after all, their answers do not add up to as many lines.
        let lines = |text: &[u8]| text.trim_ascii_end().split(|&byte| byte == b'\n').count();
        let is_alike = matches!(plain.answer_from(worker, solution, &case)?, TrustedAnswer::Given(whole) if lines(&whole) == lines(&apart));
        result.finding.hints = vec![Hint::StateNotReset];
        Ok((self.is_sure || is_alike).then_some(result))
    }
}

/// Answers that start with `Case #1:` count from 1 in each part.
fn renumbered(output: &[u8]) -> Vec<u8> {
    let mut number = 0;
    let lines = output.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let start = line.iter().position(u8::is_ascii_digit).unwrap_or(0);
        let is_heading = ["case", "test", "scenario"].iter().any(|it| {
            line[..start]
                .to_ascii_lowercase()
                .starts_with(it.as_bytes())
        }) && start <= 12;
        if !is_heading {
            return line.to_vec();
        }
        number += 1;
        let end = start
            + line[start..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
        [&line[..start], number.to_string().as_bytes(), &line[end..]].concat()
    });
    lines.flatten().collect()
}
