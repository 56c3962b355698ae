//! `--test K`: takes one test out of a case that holds several.
//!
//! The problem's *spec*, which describes its input, tells where the tests are. The test's answer is
//! its part of the case's answer, or else comes from the *reference*, a trusted solution.

use crate::compile::BuildRequest;
use crate::error::{Error, Message, Result, bail};
use crate::files::Data;
use crate::hint::Hint;
use crate::input::{MultiTestInput, NoTests};
use crate::judge::{Session, TrustedAnswer, answer_of_one_test, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::process::shell;
use crate::results::{SolutionResult, TestNumber};
use crate::scoring::{Coverage, MaxScore};
use crate::text::{count, escape};
use crate::workspace::{advice, sole_solution};

/// One test of a case.
pub struct ChosenTest {
    number: TestNumber,
    whole_case: Case,
    whole_input: MultiTestInput,
    /// Whether the case has an answer, of which this test's part could not be found.
    has_lost_answer: bool,
}

impl ChosenTest {
    /// Finds the test with this `number`, from 1, in the only case of the `problems`.
    pub fn find(problems: &[Problem], number: usize) -> Result<Self> {
        let case_count: usize = problems.iter().map(|problem| problem.cases.len()).sum();
        let ([problem], 1) = (problems, case_count) else {
            bail!(
                "--test needs one case of one problem, but has {}",
                count(case_count, "case"),
                help = "name the problem, and the case with --case"
            );
        };
        let case = &problem.cases[0];
        let whole_input = split(problem, case)?;
        let test_count = whole_input.test_count();
        if number == 0 || number > test_count {
            bail!(
                "there is no test {number}: {} holds {}",
                case.label,
                count(test_count, "test"),
                help = "tests are numbered from 1"
            );
        }
        Ok(Self {
            number: TestNumber {
                number,
                count: test_count,
            },
            whole_case: case.clone(),
            whole_input,
            has_lost_answer: false,
        })
    }

    /// Makes a case of this test alone. It has no answer, and is worth no points.
    pub fn to_case(&self) -> Case {
        let index = self.number.number - 1;
        Case {
            input: Data::Memory(self.whole_input.with_only(index..index + 1).into()),
            answer: None,
            other_answer_files: Vec::new(),
            max_score: MaxScore::Nothing,
            ..self.whole_case.clone()
        }
    }

    /// Gives the warning that the input may hold no tests at all, if the spec leaves that open.
    pub fn note_on_guess(&self) -> Option<Message> {
        if !self.whole_input.is_guess {
            return None;
        }
        Some(Message::new(
            format!(
                "it is only a guess that {} holds independent tests",
                self.whole_case.label
            ),
            "if its parts depend on each other, what one of them does alone means nothing",
        ))
    }

    /// Puts this test in the place of the problem's case, with its answer if that can be found.
    /// Returns the notes for the user.
    pub fn replace_case(
        &mut self,
        session: &Session,
        problem: &mut Problem,
    ) -> Result<Vec<Message>> {
        let mut notes: Vec<Message> = Vec::new();
        // With a wrong guess, only the reference's answer is right for the input that is run.
        let mut answer: Option<Vec<u8>> = None;
        if !self.whole_input.is_guess {
            answer = self.part_of_answer(session, problem)?;
        }
        if answer.is_none() {
            answer = self.answer_of_reference(session, problem, &mut notes)?;
        }
        if answer.is_none() && self.whole_input.is_guess {
            answer = self.part_of_answer(session, problem)?;
            notes.extend(self.note_on_guess());
        }

        let mut case = self.to_case();
        if let Some(answer) = answer {
            case = case.with_answer(&answer);
        } else if self.whole_case.answer.is_some() {
            self.has_lost_answer = true;
            // The checker would be given an empty answer, and might reject a right output for that.
            problem.tools.set(Role::Checker, None);
        }
        problem.cases = vec![case];
        // Points and best scores belong to whole cases.
        problem.coverage = Coverage::Chosen;
        problem.scheme = None;
        problem.settings.objective = None;
        Ok(notes)
    }

    fn part_of_answer(&self, session: &Session, problem: &Problem) -> Result<Option<Vec<u8>>> {
        let Some(solution) = sole_solution(problem).ok().or(problem.solutions.first()) else {
            return Ok(None);
        };
        let request = problem.build_request(&solution.source);
        let (judge, [built]) = match prepare_one(session, problem, &[Role::Checker], [request]) {
            Ok(prepared) => prepared,
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // The run that follows reports what cannot be built.
            Err(_) => return Ok(None),
        };
        session.progress.begin("dividing the answer", 0);
        session.with_worker(|worker| {
            let index = self.number.number - 1;
            answer_of_one_test(
                &judge,
                worker,
                &built,
                &self.whole_case,
                &self.whole_input,
                index,
            )
        })
    }

    fn answer_of_reference(
        &self,
        session: &Session,
        problem: &Problem,
        notes: &mut Vec<Message>,
    ) -> Result<Option<Vec<u8>>> {
        let Some(reference) = problem.written_reference() else {
            return Ok(None);
        };
        let request = BuildRequest::tool(reference, &problem.settings);
        let (judge, [built]) = prepare_one(session, problem, &[], [request])?;
        session.progress.begin("answering", 0);
        let case = self.to_case();
        let label = &reference.label;
        let test = self.number;
        match session.with_worker(|worker| judge.answer_from(worker, &built, &case))? {
            TrustedAnswer::Given(answer) => {
                notes.push(format!("the answer to {test} comes from {label}").into());
                Ok(Some(answer))
            }
            TrustedAnswer::Failed(result) => {
                let verdict = result.verdict();
                notes
                    .push(format!("{label} got {verdict} on {test}, so it gives no answer").into());
                Ok(None)
            }
        }
    }

    /// Records in a solution's result that only this test was judged.
    pub fn mark(&self, problem: &Problem, result: &mut SolutionResult) {
        for case in &mut result.cases {
            case.only_test = Some(self.number);
            for hint in &mut case.finding.hints {
                if self.has_lost_answer && matches!(hint, Hint::AddAnswer { .. }) {
                    let reference = match problem.tools.get(Role::Reference) {
                        Some(reference) => reference.label.clone(),
                        None => advice::tool_path(problem, Role::Reference),
                    };
                    *hint = Hint::AnswerNotDivided(escape(reference));
                }
            }
        }
    }
}

fn split(problem: &Problem, case: &Case) -> Result<MultiTestInput> {
    let name = &problem.name;
    let spec_file = &problem.placement.spec_file;
    let has_passes = case.effective_settings(&problem.settings).passes > 1;
    if problem.tools.has(Role::Interactor) || has_passes {
        bail!(
            "--test cannot divide the cases of {name}, which is interactive or has several passes",
            help = "leave out --test to run the whole case"
        );
    }
    let Some(spec) = problem.valid_spec_or_error()? else {
        bail!(
            "--test needs a spec to tell where the tests are, and {name} has none",
            help = "`judge spec {}` writes one",
            shell::quote(name)
        );
    };
    match MultiTestInput::split(spec, case.read_input(&problem.settings)?) {
        Ok(input) => Ok(input),
        Err(NoTests::NotInSpec) => bail!(
            "{spec_file} does not describe an input with several tests",
            help = "its layout has to be `t` and then `repeat t:`; \
                    another name needs a rule such as `q is the number of tests`"
        ),
        Err(NoTests::WrongLayout(violation)) => bail!(
            "cannot find the tests in {}: {violation}",
            case.label,
            help = "mend the input, or the layout in {spec_file}"
        ),
    }
}
