//! Shrinks a failing input: first by generating smaller inputs, and then by editing its text.
//!
//! An input that is tried is a candidate. It replaces the best failure so far if it is simpler, is
//! valid as far as anything can tell, and fails in the same way. Candidates are tried in parallel,
//! but the first success in their fixed order is kept, so their speed does not matter.
//!
//! An edited input may break the problem's rules. Two things can *vouch* that it does not: the
//! problem's validator, which is a program, and its spec, which describes the input's format.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_128;

use super::findings::{Failure, FoundFailure, Shrunk};
use super::options::StressOptions;
use super::tester::Tester;
use crate::error::{Error, Result};
use crate::input::cuts::{self, Counts, Edit};
use crate::input::numbers::{self, JointDecrease, MagnitudeLimits};
use crate::input::{ShrinkGuide, SpecTrust, Statement, Text, infer_spec};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Role;
use crate::results::CaseResult;
use crate::text::{count, size};
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::GeneratorArgs;

/// This many inputs are generated at each smaller size.
const SEEDS_PER_SIZE: u64 = 16;
/// If edited inputs cannot be validated, only a generated one can be saved, so more are tried.
const SEEDS_PER_SIZE_WITHOUT_VALIDATION: u64 = 64;
/// A larger input is not edited, since every candidate is a whole copy of it.
const MAX_EDITED_BYTES: usize = 16 << 20;
const CANDIDATES_PER_WORKER: usize = 4;

// A problem with no spec has its input's format inferred from this many generated inputs.
const FORMAT_EXAMPLES: u64 = 4;
const MIN_FORMAT_EXAMPLE_SIZE: u64 = 30;
const MAX_FORMAT_EXAMPLE_BYTES: usize = 256 << 10;

pub fn shrink(
    session: &Session,
    tester: &Tester,
    found: &FoundFailure,
    options: StressOptions,
) -> Result<Shrunk> {
    let started = Instant::now();
    // Generating gets half of the time at most, so that editing has its turn.
    let mut shrinker = Shrinker::new(
        session,
        tester,
        &found.failure,
        started + options.shrink_time / 2,
    );
    session.progress.begin("shrinking", 0);
    let mut is_complete = has_finished(shrinker.generate_smaller(found.args))?;
    let best_generated = shrinker.best.clone();

    shrinker.deadline = started + options.shrink_time;
    if best_generated.sample.input.len() <= MAX_EDITED_BYTES {
        let example_size = found
            .args
            .size
            .max(MIN_FORMAT_EXAMPLE_SIZE)
            .min(options.max_size);
        let example_args = GeneratorArgs {
            size: example_size,
            ..found.args
        };
        is_complete &= has_finished(shrinker.edit_until_stuck(example_args))?;
    }

    let mut shrunk = Shrunk {
        valid: best_generated,
        unvalidated: None,
        is_complete,
        was_interrupted: false,
        elapsed: started.elapsed(),
    };
    if shrinker.can_validate || shrinker.best.sample.input == shrunk.valid.sample.input {
        shrunk.valid = shrinker.best;
    } else {
        shrunk.unvalidated = Some(shrinker.best);
    }
    Ok(shrunk)
}

/// Whether a stage ran to its end. The deadline stops it with the same error as an interrupt does,
/// and neither is a failure.
fn has_finished(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Ok(()) => Ok(true),
        Err(Error::Cancelled) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Gives `None` if one of the problem's own programs failed, as when the validator rejects a
/// candidate. Such a candidate is just passed over.
fn unless_a_tool_failed<T>(outcome: Result<T, ToolError>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(ToolError::Failed(_) | ToolError::LimitExceeded(_)) => Ok(None),
        Err(ToolError::Unable(error)) => Err(error),
    }
}

struct Shrinker<'a> {
    session: &'a Session,
    tester: &'a Tester<'a>,
    /// Whether a validator or the spec can vouch for an edited input.
    can_validate: bool,
    /// The range that edited numbers have to stay in.
    number_range: MagnitudeLimits,
    /// The spec that edits follow, and how far it is trusted.
    format: ShrinkGuide,
    deadline: Instant,
    best: Failure,
    /// The input of `best`, split into lines and tokens.
    best_text: Text,
    /// The hashes of the candidates that have been tried in vain.
    rejected: HashSet<u128>,
}

/// An input to try, and its position among those of its kind.
struct Candidate {
    position: usize,
    input: Vec<u8>,
}

/// A candidate that still fails.
struct Success {
    position: usize,
    failure: Failure,
}

impl<'a> Shrinker<'a> {
    fn new(
        session: &'a Session,
        tester: &'a Tester<'a>,
        failure: &Failure,
        deadline: Instant,
    ) -> Self {
        let text = Text::parse(&failure.sample.input);
        let vouching_format = format_of_vouching_spec(tester, &text);
        let can_validate =
            vouching_format.is_some() || tester.inputs.judge.tools.has(Role::Validator);
        Self {
            session,
            tester,
            can_validate,
            // With nothing to say which numbers are legal, those in the generated input are a
            // guide.
            number_range: if can_validate {
                MagnitudeLimits::OPEN
            } else {
                MagnitudeLimits::seen_in(&text)
            },
            format: vouching_format.unwrap_or_default(),
            deadline,
            best: failure.clone(),
            best_text: text,
            rejected: HashSet::new(),
        }
    }

    fn check_time(&self) -> Result<()> {
        self.session.cancel.check()?;
        if Instant::now() >= self.deadline {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Looks for the smallest failure that can be generated, from size 1 up to that of `found`.
    fn generate_smaller(&mut self, found: GeneratorArgs) -> Result<()> {
        let seeds_per_size = if self.can_validate {
            SEEDS_PER_SIZE
        } else {
            SEEDS_PER_SIZE_WITHOUT_VALIDATION
        };
        let mut args = GeneratorArgs {
            seed: found.seed.wrapping_add(1),
            size: 1,
        };
        loop {
            let mut inputs = self.generate(args, seeds_per_size, self.best.sample.input.len())?;
            inputs.sort_by_cached_key(|input| Text::parse(input).complexity());
            let success =
                self.keep_first_success(0..inputs.len(), |_, position| inputs[position].clone())?;
            if success.is_some() || args.size >= found.size {
                return Ok(());
            }
            args.seed = args.seed.wrapping_add(seeds_per_size);
            // The size grows by a third at each step.
            args.size = args
                .size
                .saturating_add(args.size.div_ceil(3))
                .min(found.size);
        }
    }

    /// Generates `count` inputs, with the seeds from that of `first` on, and leaves out long ones.
    fn generate(&self, first: GeneratorArgs, count: u64, max_bytes: usize) -> Result<Vec<Vec<u8>>> {
        let seeds: Vec<u64> = (0..count)
            .map(|offset| first.seed.wrapping_add(offset))
            .collect();
        let inputs = self.session.map(&seeds, |worker, &seed| {
            self.check_time()?;
            let input = self
                .tester
                .inputs
                .generate(worker, GeneratorArgs { seed, ..first });
            Ok(unless_a_tool_failed(input)?.filter(|input| input.len() <= max_bytes))
        })?;
        Ok(inputs.into_iter().flatten().collect())
    }

    /// Edits the best input until no edit makes it any simpler. If no spec vouches for it, its
    /// format is first inferred from examples that are generated with `example_args`.
    fn edit_until_stuck(&mut self, example_args: GeneratorArgs) -> Result<()> {
        if self.format.trust != SpecTrust::Decides {
            self.infer_format(example_args)?;
        }
        while self.try_each_kind_of_edit()? {}
        Ok(())
    }

    fn infer_format(&mut self, example_args: GeneratorArgs) -> Result<()> {
        let inputs = self.generate(example_args, FORMAT_EXAMPLES, MAX_FORMAT_EXAMPLE_BYTES)?;
        let mut examples: Vec<Text> = inputs.iter().map(|input| Text::parse(input)).collect();
        examples.push(self.best_text.clone());
        self.format = ShrinkGuide {
            spec: infer_spec(&examples, &[], &Statement::default()).ok(),
            // With a validator to decide, the inferred spec only suggests edits. With none, edits
            // have to keep to it.
            trust: if self.can_validate {
                SpecTrust::Suggests
            } else {
                SpecTrust::Steers
            },
        };
        Ok(())
    }

    /// Tries one kind of edit after another, until one makes the input simpler. Returns whether any
    /// did. The kinds that are cheap and remove most come first.
    fn try_each_kind_of_edit(&mut self) -> Result<bool> {
        let range = self.number_range;
        // A cut drops part of a list and lowers its count to match. A merge adds one number to
        // another and drops it. A flattening sets many numbers to small ones at once.
        if self.try_edits(|text, format| cuts::cuts(text, format, Counts::KeptTrue))?
            || self.try_edits(|text, format| numbers::merges(text, format, range))?
            || self.try_edits(|text, format| numbers::flattenings(text, format, range))?
        {
            return Ok(true);
        }
        // The inferred format may be wrong. If a validator decides, edits may as well go against
        // it.
        let mut counts = Counts::KeptTrue;
        if self.format.trust == SpecTrust::Suggests {
            counts = Counts::Ignored;
            if self.try_edits(|text, format| cuts::cuts(text, format, Counts::Ignored))?
                || self.try_edits(|text, _| cuts::blind_cuts(text))?
            {
                return Ok(true);
            }
        }
        // A lowering moves numbers towards 0, and a transfer moves part of one to a later one.
        Ok(
            self.try_decreases(numbers::lowerings(&self.best_text, &self.format, counts))?
                || self.try_decreases(numbers::transfers(&self.best_text, &self.format))?,
        )
    }

    /// Goes once through one kind of edit, and returns whether any succeeded. After a success the
    /// edits are listed anew for the changed text, and are tried from the same position on.
    fn try_edits(&mut self, list_edits: impl Fn(&Text, &ShrinkGuide) -> Vec<Edit>) -> Result<bool> {
        let mut start = 0;
        let mut has_shrunk = false;
        loop {
            let edits = list_edits(&self.best_text, &self.format);
            let apply = |text: &Text, position: usize| edits[position](text).render();
            let Some(position) = self.keep_first_success(start..edits.len(), apply)? else {
                return Ok(has_shrunk);
            };
            start = position;
            has_shrunk = true;
        }
    }

    /// Returns whether any of the numbers went down.
    fn try_decreases(&mut self, decreases: Vec<JointDecrease>) -> Result<bool> {
        let mut has_shrunk = false;
        for decrease in decreases {
            has_shrunk |= self.decrease_as_far_as_possible(&decrease)?;
        }
        Ok(has_shrunk)
    }

    /// Tries a few likely amounts, the largest first. If one keeps the failure, this searches by
    /// halves between that amount and the larger one before it, which did not.
    fn decrease_as_far_as_possible(&mut self, decrease: &JointDecrease) -> Result<bool> {
        let original = self.best_text.clone();
        let decreased_by = |amount: i128| decrease.applied(&original, amount).render();
        let most = decrease.max_amount(&original, self.number_range);
        let mut amounts: Vec<i128> = vec![most, most - 1, most / 2, 2, 1];
        amounts.retain(|amount| (1..=most).contains(amount));
        let first_success = self.keep_first_success(0..amounts.len(), |_, position| {
            decreased_by(amounts[position])
        })?;
        let Some(position) = first_success else {
            return Ok(false);
        };
        let mut good_amount = amounts[position];
        let mut bad_amount = if position == 0 {
            most
        } else {
            amounts[position - 1]
        };
        while bad_amount - good_amount > 1 {
            let middle = good_amount + (bad_amount - good_amount) / 2;
            if self
                .keep_first_success(0..1, |_, _| decreased_by(middle))?
                .is_some()
            {
                good_amount = middle;
            } else {
                bad_amount = middle;
            }
        }
        Ok(true)
    }

    /// Tries the candidates at `positions`, which `make` makes from the best text. The first that
    /// still fails becomes the best failure, and its position is returned.
    fn keep_first_success(
        &mut self,
        mut positions: Range<usize>,
        make: impl Fn(&Text, usize) -> Vec<u8>,
    ) -> Result<Option<usize>> {
        loop {
            let batch = self.next_batch(&mut positions, &make)?;
            if batch.is_empty() {
                return Ok(None);
            }
            let success = self.session.find_first(&batch, |worker, candidate| {
                self.try_candidate(worker, candidate)
            })?;
            for candidate in &batch {
                // Whether those after the success were tried depends on timing, so they do not
                // count.
                if success
                    .as_ref()
                    .is_none_or(|success| candidate.position < success.position)
                {
                    self.rejected.insert(xxh3_128(&candidate.input));
                }
            }
            if let Some(Success { position, failure }) = success {
                self.keep(failure);
                return Ok(Some(position));
            }
        }
    }

    /// Makes enough candidates to keep the workers busy, and leaves out those not worth a run.
    fn next_batch(
        &self,
        positions: &mut Range<usize>,
        make: impl Fn(&Text, usize) -> Vec<u8>,
    ) -> Result<Vec<Candidate>> {
        let best_complexity = self.best_text.complexity();
        let mut batch: Vec<Candidate> = Vec::new();
        while batch.len() < CANDIDATES_PER_WORKER * self.session.jobs()
            && let Some(position) = positions.next()
        {
            self.check_time()?;
            let input = make(&self.best_text, position);
            if self.rejected.contains(&xxh3_128(&input))
                || batch.iter().any(|earlier| earlier.input == input)
            {
                continue;
            }
            let text = Text::parse(&input);
            if self.format.fits(&text) && text.complexity() < best_complexity {
                batch.push(Candidate { position, input });
            }
        }
        Ok(batch)
    }

    fn try_candidate(&self, worker: &mut Worker, candidate: &Candidate) -> Result<Option<Success>> {
        self.check_time()?;
        let sample = self
            .tester
            .inputs
            .validate_and_answer(worker, candidate.input.clone());
        let tested = sample.and_then(|sample| self.tester.find_failure(worker, sample));
        match unless_a_tool_failed(tested)?.flatten() {
            Some(failure) if self.fails_like_the_best(&failure.result) => Ok(Some(Success {
                position: candidate.position,
                failure,
            })),
            _ => Ok(None),
        }
    }

    fn fails_like_the_best(&self, result: &CaseResult) -> bool {
        let best = &self.best.result;
        if result.verdict() != best.verdict() {
            return false;
        }
        // Malformed input crashes most programs, so an unvalidated one has to crash at the same
        // place.
        let may_be_another_crash = !self.can_validate && result.verdict() == Verdict::RuntimeError;
        !may_be_another_crash || crash_place(result) == crash_place(best)
    }

    fn keep(&mut self, failure: Failure) {
        self.best_text = Text::parse(&failure.sample.input);
        let tokens = count(self.best_text.token_count(), "token");
        let bytes = size(failure.sample.input.len() as u64);
        self.session
            .progress
            .describe(format!("shrinking: {tokens}, {bytes}"));
        self.best = failure;
    }
}

/// Gives the problem's spec as a guide, if it can vouch for edits of the `failing` input. The spec
/// has to accept that input. If a generator made the input, the spec must also express every
/// guarantee of the statement, since the generator may keep one that an edit would break.
fn format_of_vouching_spec(tester: &Tester, failing: &Text) -> Option<ShrinkGuide> {
    let spec = tester.inputs.judge.spec?;
    if tester.inputs.generating_spec().is_none() && !spec.unchecked.is_empty() {
        return None;
    }
    let format = ShrinkGuide {
        spec: Some(spec.clone()),
        trust: SpecTrust::Decides,
    };
    format.fits(failing).then_some(format)
}

/// Gives the start of a crash's message, such as `panicked at a.rs:3:5`, without the details.
fn crash_place(result: &CaseResult) -> Option<&str> {
    result.finding.message.as_deref()?.split(": ").next()
}
