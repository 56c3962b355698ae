//! Goes through the tokens of a source's expressions, and gathers the edits of each.

use std::collections::{BTreeMap, HashMap};

use super::dialect::Dialect;
use super::edit::{Change, Edit};
use super::outline::Outline;
use super::place::Place;
use super::usage::Usage;
use super::{arithmetic, names, numbers, omissions, operators, texts};

/// Only natural edits are made at several places at once, and that makes them less natural.
const MAX_REPEATED_COST: u32 = 20;
const REPETITION_COST: u32 = 12;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repetition<'a> {
    expression_start: usize,
    old: &'a str,
    new: &'a str,
}

/// `answer` is the start of the answer that the program fails to print, if that is known.
pub fn find_edits(outline: &Outline, dialect: &Dialect, answer: &str) -> Vec<Edit> {
    let code = outline.code;
    let usage = &Usage::of(code, |token| outline.expression_at(token).is_some());
    let mut edits: Vec<Edit> = Vec::new();
    for index in code.all() {
        let Some(expression) = outline.expression_at(index) else {
            continue;
        };
        let place = Place {
            code,
            outline,
            usage,
            dialect,
            expression,
            index,
        };
        operators::propose(place, &mut edits);
        arithmetic::propose(place, &mut edits);
        numbers::propose(place, &mut edits);
        texts::propose(place, answer, &mut edits);
        names::propose(place, &mut edits);
        omissions::propose(place, &mut edits);
    }
    let repeated = repeated_edits(outline, &edits);
    edits.extend(repeated);
    edits
}

/// A slip is often copied within a line, as in `x >= n || y >= m`. This joins the edits that put
/// the same new token in place of all the equal tokens of one expression.
fn repeated_edits(outline: &Outline, edits: &[Edit]) -> Vec<Edit> {
    let code = outline.code;
    let token_at: HashMap<usize, usize> = code
        .all()
        .map(|index| (code.span(index).start, index))
        .collect();
    let mut alike: BTreeMap<Repetition, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        if edit.cost <= MAX_REPEATED_COST
            && let Some(&token) = token_at.get(&edit.span.start)
            && code.span(token) == edit.span
            && let Some(expression) = outline.expression_at(token)
        {
            let repetition = Repetition {
                expression_start: expression.tokens.start,
                old: code.text(token),
                new: &edit.new,
            };
            alike.entry(repetition).or_default().push(edit);
        }
    }
    let mut repeated: Vec<Edit> = Vec::new();
    for group in alike.into_values().filter(|group| group.len() > 1) {
        let change_of = |edit: &&Edit| Change {
            span: edit.span.clone(),
            new: edit.new.clone(),
        };
        let changes: Vec<Change> = group.iter().map(change_of).collect();
        let cost = group[0].cost + REPETITION_COST;
        repeated.extend(Edit::of_changes(code.source, changes, group[0].kind, cost));
    }
    repeated
}
