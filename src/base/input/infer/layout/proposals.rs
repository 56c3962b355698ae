//! Proposes what could come next in a draft of a layout: a line, or a `repeat` of one line.
//!
//! A *draft* describes the first lines of every sample input. A *form* is the fields of a line,
//! such as `x y a[n]`, in which `x` and `y` are *scalars*: variables with one token. A *row* is the
//! line that a `repeat` repeats, and a *turn* is one repetition. A length of `None` is written `*`,
//! and means as many as there are.
//!
//! Proposals are made from the next lines of the first few samples. The search then tries them on
//! all. Their order decides between layouts that cost the same.

use super::costs::{self, Costed};
use super::draft::{Draft, UnreadPart};
use crate::input::infer::walk::Walk;
use crate::input::spec::{Count, Expr, Field, Item, Operator};

/// A wider line is an array.
pub const MAX_SCALARS_ON_A_LINE: usize = 8;
const MAX_SCALARS_BEFORE_ARRAY: usize = 3;
/// Only this many of the latest scalars are tried as counts.
const RECENT_SCALARS: usize = 7;
/// Rows up to this wide are proposed even if no sample shows one.
const MAX_USUAL_ROW_WIDTH: usize = 3;
/// Fewer lines than this are written out, and get no `repeat` with a plain number.
const MIN_FIXED_TURNS: usize = 3;

/// The forms of a line. An empty list stands for a line whose first token decides its form, as in
/// `1 i x` and `2 k`. The search fills in those forms at its end.
type Forms = Vec<Vec<Field>>;

/// Whether a line stands by itself, or is the row of a `repeat`.
#[derive(Clone, Copy, PartialEq)]
enum LineRole {
    Single,
    Row,
}

/// Lists the items that could come next and cost at most `budget`. `unread` is not empty.
pub fn next_items(draft: &Draft, unread: &[UnreadPart], budget: u32) -> Vec<Costed<Item>> {
    let proposer = Proposer {
        draft,
        counts: possible_counts(draft),
    };
    let mut items: Vec<Costed<Item>> = Vec::new();
    for form in proposer.forms(&unread[0], LineRole::Single) {
        items.push(Costed::new(Item::Line(vec![form.value]), form.cost));
    }
    items.extend(proposer.repeats(unread, budget));
    items.retain(|item| item.cost <= budget);
    items
}

/// Lists the expressions that could be the length of the next array or `repeat`.
fn possible_counts(draft: &Draft) -> Vec<Costed<Expr>> {
    let recent = &draft.scalars[draft.scalars.len().saturating_sub(RECENT_SCALARS)..];
    let mut counts: Vec<Costed<Expr>> = Vec::new();
    for (position, scalar) in recent.iter().enumerate() {
        let earlier = &recent[..position];
        let skipped = earlier.iter().filter(|earlier| !earlier.is_used).count() as u32;
        // Lengths are mostly used once each, and in the order in which the input gives them.
        let mut surcharge = skipped.min(costs::MAX_FOR_SKIPPED_COUNTERS);
        if scalar.is_used {
            surcharge += costs::REUSED_COUNTER;
        }
        for count in costs::counts_by(scalar.variable) {
            counts.push(Costed::new(count.value, count.cost + surcharge));
        }
        if let Some(previous) = earlier.last() {
            for operator in [Operator::Times, Operator::Plus] {
                let count = Expr::Variable(previous.variable)
                    .with(operator, Expr::Variable(scalar.variable));
                counts.push(Costed::new(count, costs::COUNT_OF_TWO_VARIABLES));
            }
        }
    }
    counts
}

struct Proposer<'a> {
    draft: &'a Draft,
    counts: Vec<Costed<Expr>>,
}

impl Proposer<'_> {
    /// Makes a form such as `x y z`, with new variables.
    fn scalars(&self, width: usize) -> Vec<Field> {
        let first = self.draft.variables;
        (first..first + width).map(Field::One).collect()
    }

    /// Makes a form such as `x y a[n]`, with new variables.
    fn array(&self, scalars_before: usize, length: Count) -> Vec<Field> {
        let mut form = self.scalars(scalars_before);
        form.push(Field::Many(self.draft.variables + scalars_before, length));
        form
    }

    /// Lists the forms that the next line of a sample could have.
    fn forms(&self, unread: &UnreadPart, role: LineRole) -> Vec<Costed<Vec<Field>>> {
        let width = unread.next_width();
        let mut forms = vec![Costed::new(self.array(0, None), costs::OPEN_ARRAY)];
        if width <= MAX_SCALARS_ON_A_LINE {
            forms.push(Costed::new(self.scalars(width), costs::of_scalars(width)));
        } else {
            forms.push(Costed::new(
                self.array(0, Some(Expr::whole(width as i128))),
                costs::FIXED_ARRAY,
            ));
        }
        forms.extend(self.counted_arrays(unread, role));
        forms.extend(self.self_counted_arrays(width));
        // The rows of a triangle grow or shrink from turn to turn: `a[index]` and `a[n-index]`.
        if role == LineRole::Row {
            forms.push(Costed::new(
                self.array(0, Some(Expr::Index)),
                costs::TRIANGLE_ROW,
            ));
            if let Some(latest) = self.draft.scalars.last() {
                let falling = Expr::Variable(latest.variable).with(Operator::Minus, Expr::Index);
                forms.push(Costed::new(
                    self.array(0, Some(falling)),
                    costs::TRIANGLE_ROW,
                ));
            }
        }
        forms
    }

    /// Lists forms such as `a[n]` and `x a[n-1]` that have as many tokens as the next line.
    fn counted_arrays(&self, unread: &UnreadPart, role: LineRole) -> Vec<Costed<Vec<Field>>> {
        let width = unread.next_width();
        let array_cost = match role {
            LineRole::Single => costs::ARRAY,
            LineRole::Row => costs::ARRAY_IN_ROW,
        };
        let lengths: Vec<Option<usize>> = self
            .counts
            .iter()
            .map(|count| unread.cursor.count(&count.value))
            .collect();
        let mut forms: Vec<Costed<Vec<Field>>> = Vec::new();
        for scalars in 0..width.min(MAX_SCALARS_BEFORE_ARRAY + 1) {
            for (count, &length) in self.counts.iter().zip(&lengths) {
                // An empty array has no line, so it fits before any.
                let is_empty_here = length == Some(0) && scalars == 0 && role == LineRole::Single;
                if length == Some(width - scalars) || is_empty_here {
                    let cost =
                        array_cost + count.cost + costs::SCALAR_BEFORE_ARRAY * scalars as u32;
                    forms.push(Costed::new(
                        self.array(scalars, Some(count.value.clone())),
                        cost,
                    ));
                }
            }
        }
        forms
    }

    /// Lists forms such as `k a[k]` and `x k a[2*k]`, whose length is the token before the array.
    fn self_counted_arrays(&self, width: usize) -> Vec<Costed<Vec<Field>>> {
        let array_cost = if self.draft.items.is_empty() {
            costs::SELF_COUNTED_ARRAY_ON_FIRST_LINE
        } else {
            costs::SELF_COUNTED_ARRAY
        };
        let mut forms: Vec<Costed<Vec<Field>>> = Vec::new();
        for scalars in 1..=width.min(MAX_SCALARS_BEFORE_ARRAY) {
            let cost = array_cost + costs::SCALAR_BEFORE_SELF_COUNTED_ARRAY * scalars as u32;
            let length = Expr::Variable(self.draft.variables + scalars - 1);
            let doubled = Expr::whole(2).with(Operator::Times, length.clone());
            forms.push(Costed::new(self.array(scalars, Some(length)), cost));
            forms.push(Costed::new(
                self.array(scalars, Some(doubled)),
                cost + costs::SELF_COUNTED_PAIRS,
            ));
        }
        forms
    }

    /// Lists the `repeat`s that could come next, as each possible count with each possible row.
    fn repeats(&self, unread: &[UnreadPart], budget: u32) -> Vec<Costed<Item>> {
        let first = &unread[0];
        let all_rows = self.rows(unread);
        let fitting_rows: Vec<Costed<Forms>> = all_rows
            .iter()
            .filter(|row| fits_next_line(&row.value, first))
            .cloned()
            .collect();
        let mut repeats: Vec<Costed<Item>> = Vec::new();
        for count in self.turn_counts(first) {
            // A `repeat` with no turns in this sample shows nothing of its rows.
            let has_no_turns = count
                .value
                .as_ref()
                .is_some_and(|count| first.cursor.count(count) == Some(0));
            let rows = if has_no_turns {
                &all_rows
            } else {
                &fitting_rows
            };
            for row in rows {
                let fields: &[Field] = row.value.first().map_or(&[], Vec::as_slice);
                // Any number of lines of any length would be no description.
                let says_nothing =
                    count.value.is_none() && matches!(fields, [.., Field::Many(_, None)]);
                if says_nothing || count.cost + row.cost >= budget {
                    continue;
                }
                let mut cost = costs::REPEAT + count.cost + row.cost;
                if matches!(fields, [Field::Many(_, length)] if *length == count.value) {
                    cost += costs::SQUARE;
                }
                let body = vec![Item::Line(row.value.clone())];
                repeats.push(Costed::new(Item::Repeat(count.value.clone(), body), cost));
            }
        }
        repeats
    }

    /// Lists what the row of a `repeat` could be.
    fn rows(&self, unread: &[UnreadPart]) -> Vec<Costed<Forms>> {
        let seen = unread
            .iter()
            .flat_map(|part| self.forms(part, LineRole::Row));
        let usual = (1..=MAX_USUAL_ROW_WIDTH)
            .map(|width| Costed::new(self.scalars(width), costs::of_scalars(width)));
        let mut rows: Vec<Costed<Forms>> = vec![Costed::new(Vec::new(), costs::TAGGED_LINE)];
        for form in seen.chain(usual) {
            let row = Costed::new(vec![form.value], form.cost);
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
        rows
    }

    /// Lists what the count of a `repeat` could be.
    fn turn_counts(&self, unread: &UnreadPart) -> Vec<Costed<Count>> {
        let lines = unread.lines();
        let mut counts: Vec<Costed<Count>> = Vec::new();
        for count in &self.counts {
            if unread
                .cursor
                .count(&count.value)
                .is_some_and(|turns| turns <= lines.len())
            {
                counts.push(Costed::new(Some(count.value.clone()), count.cost));
            }
        }

        // The count may also be a plain number, as in `repeat 8`. Two are tried: how many lines in
        // a row are as wide as the next, and the lines that are left divided by the number of
        // tests.
        let width = unread.next_width();
        let lines_of_same_width = lines
            .iter()
            .take_while(|line| line.tokens.len() == width)
            .count();
        let tests = self
            .draft
            .tests
            .as_ref()
            .and_then(|tests| unread.cursor.count(&tests.count));
        let lines_per_test = lines.len() / tests.unwrap_or(1).max(1);
        for turns in [lines_of_same_width, lines_per_test] {
            if turns >= MIN_FIXED_TURNS {
                counts.push(Costed::new(
                    Some(Expr::whole(turns as i128)),
                    costs::of_fixed_count(turns),
                ));
            }
        }
        counts.dedup();
        // `repeat *` reads to the end of the input, so it cannot be inside a test.
        if self.draft.tests.is_none() {
            counts.push(Costed::new(None, costs::OPEN_COUNT));
        }
        counts
    }
}

/// Whether the next line of a sample can be the first turn of a `repeat` with this row.
fn fits_next_line(row: &Forms, unread: &UnreadPart) -> bool {
    let once = Item::Repeat(Some(Expr::whole(1)), vec![Item::Line(row.clone())]);
    let mut cursor = unread.cursor.clone();
    Walk::default()
        .step_over_items(&[once], unread.sample, &mut cursor)
        .is_some()
}
