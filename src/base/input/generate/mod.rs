//! Makes inputs that a spec accepts, guesses and all.

mod maker;
mod plan;
mod tokens;

use std::collections::HashSet;

use fastrand::Rng;

use super::bounds::Bounds;
use super::columns::{first_fault, last_column};
use super::known::{Known, columns_of};
use super::spec::number::{self, Number, ONE, Range};
use super::spec::{Constraint, Count, Field, Item, Variable};
use super::style::Style;
use crate::error::{self, error};
pub use maker::{GenerateOptions, Scale};
use maker::{LARGEST_INPUT, Maker, Snag, TRIES_OF_A_TURN};

const TRIES_OF_ALL: usize = 40;
/// How many turns may fail, beyond what the input's length earns.
const PATIENCE: usize = 300;
pub fn generate(bounds: &Bounds, wish: GenerateOptions) -> error::Result<Vec<u8>> {
    let mut random = Rng::with_seed(wish.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut outcome = Err(Snag::TooLarge);
    for attempt in 0..TRIES_OF_ALL as u64 {
        let mut random = random.fork();
        let style = match wish.scale {
            Scale::Largest(style) if attempt < 2 => style,
            Scale::Varied => Style::any(&mut random),
            _ => Style::PLAIN,
        };
        // A small size may leave no room for the rules, and the very largest none for chance.
        let size = if wish.scale == Scale::Varied {
            wish.size.saturating_add(attempt / 4)
        } else {
            wish.size
        };
        let variables = bounds.facts.len();
        let mut maker = Maker {
            known: Known::nothing(bounds),
            wish: GenerateOptions { size, ..wish },
            random,
            style,
            planned: vec![Vec::new(); variables],
            turns_left: Vec::new(),
            is_retrying: attempt > 3,
            failures: 0,
            text: Vec::new(),
        };
        outcome = maker.items(&bounds.spec.layout).map(|()| maker.text);
        if matches!(outcome, Ok(_) | Err(Snag::TooLarge))
            || wish.scale != Scale::Varied && attempt > 6
        {
            break;
        }
    }
    let (spec, help) = (
        bounds.spec,
        "look for rules that contradict each other, or for a guess that is wrong",
    );
    outcome.map_err(|snag| match snag {
        Snag::Variable(it) => {
            error!(
                "the spec leaves no value for {}",
                spec.names[it],
                help = "{help}"
            )
        }
        Snag::Rule(at) => error!(
            "no input was found that keeps to `{}`",
            spec.rule_text(&spec.rules[at].constraint),
            help = "{help}"
        ),
        Snag::TooLarge => error!(
            "the input would be over 128 MiB",
            help = "is a bound on a sum missing from the spec?"
        ),
    })
}

type Rows = HashSet<Vec<Number>>;

impl<'a> Maker<'a> {
    fn items(&mut self, items: &'a [Item]) -> Result<(), Snag> {
        items.iter().try_for_each(|item| match item {
            Item::Line(forms) => {
                let form = &forms[self.random.usize(..forms.len())];
                self.line(form)
            }
            Item::Repeat(count, body) => {
                self.column(count, &columns_of(body), &mut |maker, turn| {
                    maker.known.start_turn(body, turn);
                    maker.items(body)
                })
            }
        })
    }

    fn line(&mut self, form: &'a [Field]) -> Result<(), Snag> {
        for field in form {
            match field {
                Field::Literal(text) => self.write(text),
                Field::One(variable) => self.token(*variable)?,
                Field::Many(variable, count) => {
                    self.column(count, &[*variable], &mut |maker, position| {
                        maker.known.index = position;
                        maker.known.forget(*variable);
                        maker.token(*variable)
                    })?
                }
            }
        }
        self.text.pop_if(|last| *last == b' ');
        self.text.push(b'\n');
        Ok(())
    }

    /// Makes an array or a `repeat`. A turn that breaks a rule is made again.
    fn column(
        &mut self,
        count: &Count,
        variables: &[Variable],
        make: &mut dyn FnMut(&mut Self, usize) -> Result<(), Snag>,
    ) -> Result<(), Snag> {
        let spec = self.known.bounds.spec;
        let turns = match count {
            Some(count) => self
                .known
                .count(count)
                .ok_or(Snag::Variable(count.variables().pop().unwrap_or(0)))?,
            None => {
                (self.size_within(Range {
                    low: ONE,
                    high: number::ENDLESS,
                }) / ONE) as usize
            }
        };
        if turns > LARGEST_INPUT / 2 {
            return Err(Snag::TooLarge);
        }
        let are_tests = self.turns_left.is_empty() && spec.test_count().is_some();
        let (outer, style, was_retrying) = (self.known.index, self.style, self.is_retrying);
        self.known.start_columns(variables);
        let is_own = |at: &usize| {
            last_column(&spec.rules[*at].constraint).is_some_and(|it| variables.contains(&it))
        };
        let rules: Vec<usize> = (0..spec.rules.len()).filter(is_own).collect();
        self.plan(variables, &rules, turns, are_tests)?;
        let keys = rules
            .iter()
            .filter_map(|&rule| match &spec.rules[rule].constraint {
                Constraint::Distinct(key) => Some((rule, key, HashSet::new())),
                _ => None,
            });
        let mut keys: Vec<(usize, &Vec<Variable>, Rows)> = keys.collect();
        let mut lengths: Vec<usize> = vec![0; variables.len()];
        for turn in 0..turns {
            let (written, sums) = (self.text.len(), self.known.sums.clone());
            variables
                .iter()
                .zip(&mut lengths)
                .for_each(|(&it, length)| *length = self.known.columns[it].len());
            for attempt in 1.. {
                if are_tests && self.wish.scale == Scale::Varied {
                    self.style = Style::any(&mut self.random);
                }
                self.turns_left.push(turns - turn - 1);
                let made = make(self, turn).and_then(|()| {
                    let row = |key: &[Variable]| {
                        key.iter()
                            .filter_map(|&it| Some(self.known.columns[it].get(turn)?.number))
                            .collect()
                    };
                    keys.iter_mut().try_for_each(|(rule, key, seen)| {
                        if seen.insert(row(key)) {
                            Ok(())
                        } else {
                            Err(Snag::Rule(*rule))
                        }
                    })
                });
                self.turns_left.pop();
                match made {
                    _ if self.text.len() > LARGEST_INPUT => return Err(Snag::TooLarge),
                    Ok(()) => break,
                    Err(snag)
                        if attempt >= TRIES_OF_A_TURN
                            || self.failures > PATIENCE + self.text.len() / 2
                            || matches!(snag, Snag::TooLarge) =>
                    {
                        return Err(snag);
                    }
                    Err(_) => {}
                }
                self.text.truncate(written);
                self.known.sums.clone_from(&sums);
                variables
                    .iter()
                    .zip(&lengths)
                    .for_each(|(&it, &length)| self.known.columns[it].truncate(length));
                self.failures += 1;
                self.is_retrying = true;
            }
            self.is_retrying = was_retrying;
        }
        (self.known.index, self.style) = (outer, style);
        let broken = rules
            .into_iter()
            .find(|&rule| first_fault(&spec.rules[rule].constraint, &self.known).is_some());
        self.known.finish_columns(variables);
        broken.map_or(Ok(()), |rule| Err(Snag::Rule(rule)))
    }
}
