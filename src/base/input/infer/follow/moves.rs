//! Lists the *moves* that extend an attempt at the layout of an input: taking or skipping the next
//! step of the problem statement's description, ending a line, and opening or closing a block.
//!
//! A *block* is a `repeat` whose body is being described. A *declaration* is a variable as the
//! statement describes it, and is *sure* if the statement lists it as part of the input.

use super::attempt::{Attempt, BlockKind};
use super::penalties;
use crate::input::infer::layout::counts_by;
use crate::input::infer::walk::Sample;
use crate::input::spec::{Count, Expr, Field, Item, Operator, Variable};
use crate::input::statement::{Declaration, Ending, Holds, LineForm, StatedLayout, Step};

/// Only this many of the latest scalars are tried as counts that the statement does not give.
const RECENT_SCALARS: usize = 5;
/// The cost of a count in the search by samples alone is about this many times its penalty here.
const COST_PER_PENALTY: u32 = 3;
const MAX_BLOCKS: usize = 5;

pub struct Mover<'a> {
    pub stated: &'a StatedLayout,
    pub samples: &'a [Sample<'a>],
}

/// The attempts that the moves so far have led to.
struct Successors {
    found: Vec<Attempt>,
    /// A move with this penalty or more is not worth making.
    budget: u32,
}

impl Successors {
    fn add(&mut self, penalty: u32, make: impl FnOnce() -> Option<Attempt>) {
        if penalty < self.budget
            && let Some(mut attempt) = make()
        {
            attempt.penalty += penalty;
            self.found.push(attempt);
        }
    }
}

/// A count that the statement does not give, with what it adds to a penalty.
struct GuessedCount {
    count: Expr,
    penalty: u32,
}

impl Mover<'_> {
    /// Returns the layout of an attempt that has followed all the steps and read all the samples.
    pub fn finished_items(&self, attempt: &Attempt) -> Option<Vec<Item>> {
        let [whole_input] = &attempt.blocks[..] else {
            return None;
        };
        let is_finished = attempt.next_step == self.stated.steps.len()
            && attempt.line.is_empty()
            && attempt.has_read_all(self.samples)
            && (self.stated.has_free_text || attempt.sources.iter().any(Option::is_some));
        is_finished.then(|| whole_input.items.clone())
    }

    /// Returns the penalty of a finished attempt for the `repeat`s that it lacks.
    pub fn penalty_for_omissions(&self, attempt: &Attempt) -> u32 {
        let is_missing = match &attempt.innermost().items[..] {
            [.., Item::Repeat(None, _)] => false,
            _ if self.stated.ending != Ending::Counted => true,
            [Item::Line(_), Item::Repeat(Some(Expr::Variable(_)), _)] => false,
            _ => self.stated.has_tests,
        };
        if is_missing {
            penalties::MISSING_REPEAT
        } else {
            0
        }
    }

    /// Lists the attempts that go one move further, at a penalty below `budget`.
    pub fn moves_from(&self, attempt: &Attempt, budget: u32) -> Vec<Attempt> {
        let mut successors = Successors {
            found: Vec::new(),
            budget,
        };
        let step = self.stated.steps.get(attempt.next_step);
        if attempt.line.is_empty() {
            self.close_block(attempt, step, &mut successors);
            self.open_unannounced_blocks(attempt, step, &mut successors);
            self.follow_step_between_lines(attempt, step, &mut successors);
        } else {
            self.end_or_join_line(attempt, step, &mut successors);
        }
        if let Some(Step::Value(source)) = step {
            self.take_value(attempt, *source, &mut successors);
        }
        self.add_unlisted_value(attempt, step, &mut successors);
        successors.found
    }

    fn end_or_join_line(
        &self,
        attempt: &Attempt,
        step: Option<&Step>,
        successors: &mut Successors,
    ) {
        let penalty = if matches!(step, Some(Step::Value(_))) {
            penalties::SPLIT_LINE
        } else {
            0
        };
        successors.add(penalty, || attempt.clone().with_line_ended(self.samples));
        if step == Some(&Step::NewLine) {
            let penalty = if self.stated.is_pictured {
                penalties::JOIN_PICTURED_LINES
            } else {
                penalties::JOIN_LINES
            };
            successors.add(penalty, || Some(attempt.clone().past_steps(1)));
        }
    }

    fn close_block(&self, attempt: &Attempt, step: Option<&Step>, successors: &mut Successors) {
        let block = attempt.innermost();
        let lasts_to_the_end = block.kind == BlockKind::Tests || block.count.is_none();
        let penalty = match step {
            None => 0,
            Some(_) if lasts_to_the_end => return,
            Some(Step::NewLine | Step::Rows(_)) => 0,
            Some(Step::Value(_) | Step::Forms { .. }) => penalties::MISPLACED_BLOCK_END,
        };
        successors.add(penalty, || attempt.clone().with_block_closed(self.samples));
    }

    /// Opens the blocks that have no step of their own: the tests, the lines up to the end of the
    /// input, and rows that the statement gives as an array, or not at all.
    fn open_unannounced_blocks(
        &self,
        attempt: &Attempt,
        step: Option<&Step>,
        successors: &mut Successors,
    ) {
        let open = |kind: BlockKind, count: Count| attempt.with_block(kind, count, self.samples);
        let block = attempt.innermost();
        if block.kind == BlockKind::WholeInput {
            if let [Item::Line(_)] = &block.items[..] {
                let first = self.stated.declarations.first();
                let penalty = if self.stated.has_tests {
                    0
                } else if first.is_some_and(|first| first.written.eq_ignore_ascii_case("t")) {
                    penalties::TESTS_BY_NAME
                } else {
                    penalties::UNSTATED_TESTS
                };
                for count in attempt.scalars_in_force() {
                    successors.add(penalty, || {
                        open(BlockKind::Tests, Some(Expr::Variable(count)))
                    });
                }
            }
            if self.stated.ending != Ending::Counted {
                successors.add(0, || open(BlockKind::Tests, None));
            }
        }
        let is_just_opened = block.kind == BlockKind::Rows && block.items.is_empty();
        if attempt.blocks.len() >= MAX_BLOCKS || matches!(step, Some(Step::NewLine)) {
            return;
        }
        if let Some(Step::Value(source)) = step
            && let Some(count) = self.stated_count(&self.stated.declarations[*source], attempt)
            && block.count.as_ref() != Some(&count)
        {
            successors.add(penalties::ARRAY_AS_ROWS, || {
                open(BlockKind::Rows, Some(count))
            });
        }
        if !is_just_opened {
            for GuessedCount { count, penalty } in guessed_counts(attempt) {
                successors.add(penalties::GUESSED_ROWS + penalty, || {
                    open(BlockKind::Rows, Some(count))
                });
            }
        }
    }

    fn follow_step_between_lines(
        &self,
        attempt: &Attempt,
        step: Option<&Step>,
        successors: &mut Successors,
    ) {
        let block = attempt.innermost();
        let has_whole_row = block.kind == BlockKind::Rows && !block.items.is_empty();
        let staying_in_block = if has_whole_row {
            penalties::MISPLACED_BLOCK_END
        } else {
            0
        };
        let skipped = || Some(attempt.clone().past_steps(1));
        match step {
            Some(Step::NewLine) => successors.add(staying_in_block, skipped),
            Some(Step::Rows(written)) => {
                self.open_or_skip_rows(attempt, written.as_ref(), staying_in_block, successors)
            }
            Some(Step::Forms {
                forms,
                replaced_steps,
            }) => {
                successors.add(0, || {
                    Some(
                        self.with_forms(attempt, forms)?
                            .past_steps(1 + replaced_steps),
                    )
                });
                // Each form may list the type of the query as its first value.
                let mut without_type = forms.clone();
                for form in without_type
                    .iter_mut()
                    .filter(|form| !form.fields.is_empty())
                {
                    form.fields.remove(0);
                }
                successors.add(penalties::TYPE_IN_FORMS, || {
                    Some(
                        self.with_forms(attempt, &without_type)?
                            .past_steps(1 + replaced_steps),
                    )
                });
                successors.add(penalties::SKIP_FORMS, skipped);
            }
            Some(Step::Value(_)) | None => {}
        }
    }

    /// Follows a step such as "the next m lines". Opening the rows has the penalty `opening`.
    fn open_or_skip_rows(
        &self,
        attempt: &Attempt,
        written: Option<&Expr<String>>,
        opening: u32,
        successors: &mut Successors,
    ) {
        let count = written.and_then(|written| self.resolve(written, attempt));
        let is_open = count.is_some() && attempt.blocks.iter().any(|block| block.count == count);
        let is_one_line = count == Some(Expr::whole(1));
        let skipping = match self.stated.steps.get(attempt.next_step + 1) {
            // A second "next n lines", after the first have had their values, is another table.
            Some(Step::Value(_)) if is_open && opening > 0 => opening,
            _ if is_open || is_one_line || written.is_none() => 0,
            Some(Step::Value(_) | Step::Forms { .. }) => penalties::SKIP_ROWS,
            _ => penalties::SKIP_EMPTY_ROWS,
        };
        successors.add(skipping, || Some(attempt.clone().past_steps(1)));
        if is_one_line || attempt.blocks.len() >= MAX_BLOCKS {
            return;
        }
        let open = |count: Expr| {
            Some(
                attempt
                    .with_block(BlockKind::Rows, Some(count), self.samples)?
                    .past_steps(1),
            )
        };
        let Some(count) = count else {
            for GuessedCount { count, penalty } in guessed_counts(attempt) {
                successors.add(opening + penalties::GUESSED_COUNT + penalty, || open(count));
            }
            return;
        };
        // "2m lines" may be m descriptions of two lines each.
        if let Expr::Binary(Operator::Times, factors) = &count
            && factors[0].constant().is_some()
        {
            successors.add(opening + penalties::SPLIT_LINE, || open(factors[1].clone()));
        }
        successors.add(opening + u32::from(is_open), || open(count));
    }

    /// Adds a line that has several forms, such as `1 l r` and `2 x`.
    fn with_forms(&self, attempt: &Attempt, stated_forms: &[LineForm]) -> Option<Attempt> {
        let mut longer = attempt.clone();
        let mut forms: Vec<Vec<Field>> = Vec::new();
        for stated in stated_forms {
            // Any word in quotes may look like a form with no fields.
            let mut lines = self.samples.iter().flat_map(|sample| &sample.lines);
            if stated.fields.is_empty()
                && stated.tag.parse::<u8>().is_err()
                && !lines.any(|line| line.tokens == [stated.tag.as_str()])
            {
                continue;
            }
            longer.line.push(Field::Literal(stated.tag.clone()));
            for &source in &stated.fields {
                // Several forms may share a variable.
                let known = longer
                    .sources
                    .iter()
                    .position(|known| *known == Some(source));
                let variable = known.unwrap_or(longer.sources.len());
                if known.is_none() {
                    longer.sources.push(Some(source));
                }
                longer.line.push(
                    match self.stated_count(&self.stated.declarations[source], &longer) {
                        Some(count) => Field::Many(variable, Some(count)),
                        None => Field::One(variable),
                    },
                );
            }
            forms.push(std::mem::take(&mut longer.line));
        }
        if forms.len() < 2 {
            return None;
        }
        longer.with_item(Item::Line(forms), self.samples)
    }

    /// Adds the declaration `source` to the line in each shape that it could have, or skips it.
    fn take_value(&self, attempt: &Attempt, source: usize, successors: &mut Successors) {
        let declaration = &self.stated.declarations[source];
        let variable: Variable = attempt.sources.len();
        let take = |field: Field| {
            Some(
                attempt
                    .with_field(field, Some(source), self.samples)?
                    .past_steps(1),
            )
        };
        let count = self.stated_count(declaration, attempt);

        if count.is_some() {
            let penalty = if declaration.holds == Holds::Characters {
                penalties::CHARACTERS_IN_OTHER_SHAPE
            } else {
                0
            };
            successors.add(penalty, || take(Field::Many(variable, count.clone())));
        }
        let may_be_word = declaration.holds != Holds::Number && !declaration.is_bounded;
        let as_scalar = penalty_as_scalar(declaration, count.as_ref(), attempt);
        if may_be_word {
            let penalty = if self.stated.has_free_text {
                0
            } else {
                penalties::UNSTATED_FREE_TEXT
            };
            successors.add(as_scalar + penalty, || {
                take(Field::Text(variable))?.with_line_ended(self.samples)
            });
        }
        successors.add(
            as_scalar + u32::from(may_be_word && self.stated.has_free_text),
            || take(Field::One(variable)),
        );

        let lacks_count = declaration.is_series() && count.is_none();
        let guessing = if lacks_count {
            penalties::GUESSED_COUNT
        } else {
            penalties::OTHER_COUNT
        };
        for GuessedCount { count, penalty } in guessed_counts(attempt) {
            successors.add(guessing + penalty, || {
                take(Field::Many(variable, Some(count)))
            });
        }
        successors.add(penalties::OPEN_COUNT, || {
            take(Field::Many(variable, None))?.with_line_ended(self.samples)
        });

        let skipping = if !declaration.is_sure {
            penalties::SKIP_UNSURE_VALUE
        } else if declaration.written.is_empty() {
            penalties::SKIP_UNNAMED_VALUE
        } else {
            penalties::SKIP_SURE_VALUE
        };
        successors.add(skipping, || Some(attempt.clone().past_steps(1)));
    }

    fn add_unlisted_value(
        &self,
        attempt: &Attempt,
        step: Option<&Step>,
        successors: &mut Successors,
    ) {
        let block = attempt.innermost();
        let is_undescribed_row = block.kind == BlockKind::Rows
            && block.items.is_empty()
            && !matches!(step, Some(Step::Value(_)))
            && attempt
                .line
                .iter()
                .filter_map(Field::variable)
                .all(|field| attempt.sources[field].is_none());
        let unlisted = if is_undescribed_row {
            penalties::UNLISTED_VALUE_IN_ROW
        } else {
            penalties::UNLISTED_VALUE
        };
        let variable: Variable = attempt.sources.len();
        let add = |field: Field| attempt.with_field(field, None, self.samples);
        successors.add(unlisted, || add(Field::One(variable)));
        if self.stated.has_free_text {
            successors.add(penalties::UNLISTED_VALUE_IN_ROW, || {
                add(Field::Text(variable))?.with_line_ended(self.samples)
            });
        }
        // "Three lines with the matrix" have three values each.
        if is_undescribed_row && matches!(block.count, Some(Expr::Number(_))) {
            successors.add(unlisted, || add(Field::Many(variable, block.count.clone())));
        }
        for GuessedCount { count, penalty } in guessed_counts(attempt) {
            // Two values that go with an `m` of 3 are seldom `a[m-1]`.
            let oddness = if matches!(count, Expr::Variable(_)) {
                1
            } else {
                penalties::GUESSED_COUNT
            };
            successors.add(unlisted + oddness + penalty, || {
                add(Field::Many(variable, Some(count)))
            });
        }
    }

    fn stated_count(&self, declaration: &Declaration, attempt: &Attempt) -> Option<Expr> {
        self.resolve(declaration.count.as_ref()?, attempt)
    }

    /// Rewrites a count of the statement in the attempt's variables, if they have all its names.
    fn resolve(&self, written: &Expr<String>, attempt: &Attempt) -> Option<Expr> {
        let scalars = [attempt.arrays_by_turn(), attempt.scalars_in_force()].concat();
        let variable_named = |name: &str| {
            let sources = scalars.iter().filter_map(|&scalar| attempt.sources[scalar]);
            let source = self.stated.best_fits(name, sources).pop()?;
            attempt
                .sources
                .iter()
                .position(|known| *known == Some(source))
                .map(Expr::Variable)
        };
        let resolve_name = |name: &String| {
            if let Some(variable) = variable_named(name) {
                Some(variable)
            } else if name == "i" && attempt.blocks.len() > 1 {
                Some(Expr::Index)
            } else {
                // `nm` is a product.
                let (left, right) = name.split_at_checked(1)?;
                Some(variable_named(left)?.with(Operator::Times, variable_named(right)?))
            }
        };
        written.resolve(&|name| resolve_name(name).ok_or(())).ok()
    }
}

/// Returns the penalty for taking a declaration as a single token. `count` is its stated count.
fn penalty_as_scalar(declaration: &Declaration, count: Option<&Expr>, attempt: &Attempt) -> u32 {
    let block = attempt.innermost();
    let is_one_per_turn = count.is_some() && block.count.as_ref() == count;
    if is_one_per_turn || declaration.holds == Holds::Characters {
        0
    } else if declaration.count.is_none() {
        let is_repeated = block.kind != BlockKind::WholeInput;
        if declaration.is_series() && !is_repeated {
            penalties::SERIES_AS_SCALAR
        } else {
            0
        }
    } else if declaration.holds == Holds::Number {
        penalties::ARRAY_AS_SCALAR
    } else {
        penalties::CHARACTERS_IN_OTHER_SHAPE
    }
}

/// Lists the usual counts, such as `n` and `n-1`, that the latest scalars give.
fn guessed_counts(attempt: &Attempt) -> Vec<GuessedCount> {
    let scalars = attempt.scalars_in_force();
    let test_counts = attempt
        .blocks
        .iter()
        .filter(|block| block.kind == BlockKind::Tests);
    let test_counts: Vec<&Expr> = test_counts
        .filter_map(|block| block.count.as_ref())
        .collect();
    let mut counts: Vec<GuessedCount> = Vec::new();
    for &scalar in &scalars[scalars.len().saturating_sub(RECENT_SCALARS)..] {
        if test_counts.contains(&&Expr::Variable(scalar)) {
            continue;
        }
        for count in counts_by(scalar) {
            counts.push(GuessedCount {
                count: count.value,
                penalty: count.cost / COST_PER_PENALTY,
            });
        }
    }
    counts
}
