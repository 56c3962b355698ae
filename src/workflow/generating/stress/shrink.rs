//! Shrinks a failure: first with the generator, then by editing its text.
//!
//! Candidates are tried side by side, but the first success in their fixed order
//! is the one that is kept, so the result is the same at any `-j`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::search::SearchPlan;
use crate::error::{Error, Result};
use crate::input::cuts::{self, Counts, Edit};
use crate::input::numbers::{self, Extent, Slide};
use crate::input::{Format, Statement, Text, Trust, infer};
use crate::judge::{Session, ToolError, Worker};
use crate::lang::Built;
use crate::problem::Role;
use crate::text::{count, size};
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::{Failure, GeneratorArgs, InputSource};

/// With no validator only a generated input can be saved, so the generator gets more tries.
const SEEDS_A_SIZE: [u64; 2] = [64, 16];
/// Larger inputs are not edited: every candidate is a copy.
const LARGEST_EDITED: usize = 16 << 20;

const FORMAT_SAMPLES: u64 = 4;
const FORMAT_SIZE: u64 = 30;
const LARGEST_FORMAT_SAMPLE: usize = 256 << 10;

pub struct Shrunk {
    /// Generated, or approved by a validator or a spec.
    pub valid: Failure,
    /// Smaller still, but with no validator to vouch for it.
    pub unvalidated: Option<Failure>,
    /// False if time ran out or the user interrupted.
    pub is_complete: bool,
    pub elapsed: Duration,
}

pub fn shrink(
    session: &Session,
    source: &InputSource,
    solution: &Built,
    (args, failure): (GeneratorArgs, Failure),
    plan: SearchPlan,
) -> Result<Shrunk> {
    let (started, budget) = (Instant::now(), plan.shrink_time);
    let original = Text::parse(&failure.sample.input);
    // With a generator, a spec may vouch for other inputs only if it has no doubts and knows this one.
    let own = source
        .judge
        .spec
        .filter(|it| source.spec().is_some() || it.unchecked.is_empty());
    let format = Format {
        spec: own.cloned(),
        trust: Trust::Decides,
    };
    let has_spec = own.is_some() && format.fits(&original);
    let has_validator = source.judge.tools.has(Role::Validator) || has_spec;
    let mut shrinker = Shrinker {
        session,
        source,
        solution,
        has_validator,
        bounds: if has_validator {
            Extent::OPEN
        } else {
            Extent::seen_in(&original)
        },
        deadline: started + budget / 2,
        format: if has_spec { format } else { Format::default() },
        text: original,
        best: failure,
        rejected: HashSet::new(),
    };
    session.progress.begin("shrinking", 0);
    let mut is_complete = finished(shrinker.regenerate(args))?;
    let generated = shrinker.best.clone();
    shrinker.deadline = started + budget;
    if generated.sample.input.len() <= LARGEST_EDITED {
        let size = args.size.max(FORMAT_SIZE).min(plan.max_size);
        let learnt = if has_spec {
            Ok(())
        } else {
            shrinker.learn_format(args.seed, size)
        };
        is_complete &= finished(learnt.and_then(|()| shrinker.reduce()))?;
    }
    let (valid, unvalidated) = match shrinker.best {
        best if has_validator || best.sample.input == generated.sample.input => (best, None),
        best => (generated, Some(best)),
    };
    Ok(Shrunk {
        valid,
        unvalidated,
        is_complete,
        elapsed: started.elapsed(),
    })
}

/// Running out of time unwinds as an interrupt does, and neither loses the best so far.
fn finished(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Err(Error::Cancelled) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

/// A candidate that breaks a tool is just passed over.
fn usable<T>(outcome: Result<T, ToolError>) -> Result<Option<T>> {
    match outcome {
        Err(ToolError::Unable(error)) => Err(error),
        outcome => Ok(outcome.ok()),
    }
}

struct Shrinker<'a> {
    session: &'a Session,
    source: &'a InputSource<'a>,
    solution: &'a Built,
    /// A validator or a spec vouches for edited inputs.
    has_validator: bool,
    bounds: Extent,
    format: Format,
    deadline: Instant,
    best: Failure,
    /// The input of `best`.
    text: Text,
    rejected: HashSet<u128>,
}

impl Shrinker<'_> {
    fn check_time(&self) -> Result<()> {
        self.session.cancel.check()?;
        if Instant::now() < self.deadline {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }

    /// The failure on `input`, if the input is valid and the failure is the same one.
    fn reproduce(&self, worker: &mut Worker, input: Vec<u8>) -> Result<Option<Failure>> {
        self.check_time()?;
        let sample = self.source.complete(worker, input);
        let tested = sample.and_then(|it| self.source.test(worker, self.solution, it));
        // Malformed input makes most programs crash, so unchecked text has to crash in the same way.
        let site = |Failure { result, .. }: &Failure| {
            let is_told_apart = !self.has_validator && result.verdict() == Verdict::RuntimeError;
            let message = result.finding.message.as_deref().filter(|_| is_told_apart);
            (
                result.verdict(),
                message
                    .and_then(|it| it.split(": ").next())
                    .map(str::to_owned),
            )
        };
        Ok(usable(tested)?
            .flatten()
            .filter(|failure| site(failure) == site(&self.best)))
    }

    fn keep(&mut self, failure: Failure) {
        self.text = Text::parse(&failure.sample.input);
        let (tokens, bytes) = (
            count(self.text.token_count(), "token"),
            size(failure.sample.input.len() as u64),
        );
        self.session
            .progress
            .describe(format!("shrinking: {tokens}, {bytes}"));
        self.best = failure;
    }

    /// Looks for the smallest failure that the generator can make, from the lowest size up.
    fn regenerate(&mut self, found: GeneratorArgs) -> Result<()> {
        let seeds = SEEDS_A_SIZE[usize::from(self.has_validator)];
        let sizes = std::iter::successors(Some(1u64), |&size| {
            (size < found.size).then(|| size.saturating_add(size.div_ceil(3)).min(found.size))
        });
        for (step, size) in (0..).zip(sizes) {
            let first_seed = found.seed.wrapping_add(step * seeds + 1);
            let mut inputs =
                self.generate(first_seed, seeds, size, self.best.sample.input.len())?;
            inputs.sort_by_cached_key(|input| Text::parse(input).complexity());
            let success = self.first_success(inputs.len(), |_, at| inputs[at].clone(), 0)?;
            if success.is_some() && size < found.size {
                break;
            }
        }
        Ok(())
    }

    /// The generator's inputs from `count` seeds, but for those over `longest` bytes.
    fn generate(&self, seed: u64, count: u64, size: u64, longest: usize) -> Result<Vec<Vec<u8>>> {
        let seeds: Vec<u64> = (0..count).map(|offset| seed.wrapping_add(offset)).collect();
        let inputs = self.session.map(&seeds, |worker, &seed| {
            self.check_time()?;
            let input = usable(self.source.generate(worker, GeneratorArgs { seed, size }))?;
            Ok(input.filter(|input| input.len() <= longest))
        })?;
        Ok(inputs.into_iter().flatten().collect())
    }

    fn learn_format(&mut self, seed: u64, size: u64) -> Result<()> {
        let inputs = self.generate(seed, FORMAT_SAMPLES, size, LARGEST_FORMAT_SAMPLE)?;
        let samples = inputs
            .iter()
            .map(|input| Text::parse(input))
            .chain([self.text.clone()]);
        let spec = infer(&samples.collect::<Vec<_>>(), &[], &Statement::default()).ok();
        self.format = Format {
            spec,
            trust: if self.has_validator {
                Trust::Suggests
            } else {
                Trust::Steers
            },
        };
        Ok(())
    }

    /// Tries candidates from number `from` on, keeps the first that is simpler and still fails, and returns its number.
    fn first_success(
        &mut self,
        candidates: usize,
        make: impl Fn(&Text, usize) -> Vec<u8>,
        from: usize,
    ) -> Result<Option<usize>> {
        let to_beat = self.text.complexity();
        let mut numbers = from..candidates;
        loop {
            let mut batch: Vec<(usize, Vec<u8>)> = Vec::new();
            while batch.len() < 4 * self.session.jobs()
                && let Some(number) = numbers.next()
            {
                self.check_time()?;
                let input = make(&self.text, number);
                let is_known = self.rejected.contains(&xxh3_128(&input))
                    || batch.iter().any(|known| known.1 == input);
                let text = Text::parse(&input);
                if !is_known && self.format.fits(&text) && text.complexity() < to_beat {
                    batch.push((number, input));
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            let mut found = self.session.find_first(&batch, |worker, (number, input)| {
                Ok(self
                    .reproduce(worker, input.clone())?
                    .map(|failure| (*number, failure)))
            })?;
            for (number, input) in batch {
                if let Some((_, failure)) = found.take_if(|(failing, _)| *failing == number) {
                    self.keep(failure);
                    return Ok(Some(number));
                }
                self.rejected.insert(xxh3_128(&input));
            }
        }
    }

    /// Goes once through a kind of edit, listing it afresh after each success.
    fn sweep(&mut self, list: impl Fn(&Text, &Format) -> Vec<Edit>) -> Result<bool> {
        let (mut from, mut has_shrunk) = (0, false);
        loop {
            let edits = list(&self.text, &self.format);
            match self.first_success(edits.len(), |text, at| edits[at](text).render(), from)? {
                Some(at) => (from, has_shrunk) = (at, true),
                None => return Ok(has_shrunk),
            }
        }
    }

    /// Moves each slide as far as the failure allows.
    fn slide_all(&mut self, slides: Vec<Slide>) -> Result<bool> {
        let mut has_shrunk = false;
        for slide in slides {
            let start = self.text.clone();
            let room = slide.room(&start, self.bounds);
            let mut amounts: Vec<i128> = vec![room, room - 1, room / 2, 2, 1];
            amounts.retain(|&amount| amount > 0 && amount <= room);
            let moved = |_: &Text, at: usize| slide.by(&start, amounts[at]).render();
            let Some(at) = self.first_success(amounts.len(), moved, 0)? else {
                continue;
            };
            has_shrunk = true;
            let (mut works, mut fails) =
                (amounts[at], if at == 0 { room } else { amounts[at - 1] });
            while fails - works > 1 {
                let middle = works + (fails - works) / 2;
                let succeeded = self
                    .first_success(1, |_, _| slide.by(&start, middle).render(), 0)?
                    .is_some();
                *(if succeeded { &mut works } else { &mut fails }) = middle;
            }
        }
        Ok(has_shrunk)
    }

    /// The cheap and far-reaching edits come first, and again after any other succeeds.
    fn reduce(&mut self) -> Result<()> {
        let (bounds, freely) = (self.bounds, self.format.trust == Trust::Suggests);
        let counts = if freely {
            Counts::Ignored
        } else {
            Counts::KeptTrue
        };
        while self.sweep(|text, format| cuts::cuts(text, format, Counts::KeptTrue))?
            || self.sweep(|text, format| numbers::merges(text, format, bounds))?
            || self.sweep(|text, format| numbers::flattenings(text, format, bounds))?
            || freely && self.sweep(|text, format| cuts::cuts(text, format, Counts::Ignored))?
            || freely && self.sweep(|text, _| cuts::blind_cuts(text))?
            || self.slide_all(numbers::lowerings(&self.text, &self.format, counts))?
            || self.slide_all(numbers::transfers(&self.text, &self.format))?
        {}
        Ok(())
    }
}
