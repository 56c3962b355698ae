//! The input rules `s has only [#] on its border` and `s has only [.] on its first row`, which are
//! about the edges of a *grid*. A grid is a `repeat` whose rows are strings.

use super::pattern::{class_text, parse_class};
use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::{Result, bail};
use crate::input::known::Known;
use crate::input::spec::{Border, Constraint, Field, Side, Spec, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

const SIDES: [Side; 5] = [
    Side::All,
    Side::FirstRow,
    Side::LastRow,
    Side::FirstColumn,
    Side::LastColumn,
];

/// The positions of one row that are on the border, and the characters that they may have.
pub struct BorderCells<'a> {
    pub class: &'a [char],
    has_all: bool,
    has_first: bool,
    has_last: bool,
}

impl BorderCells<'_> {
    /// Whether a position, from 0, in a row of this length is one of the cells.
    pub fn contain(&self, position: usize, length: usize) -> bool {
        self.has_all
            || (self.has_first && position == 0)
            || (self.has_last && position + 1 == length)
    }
}

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn words_for(side: Side) -> &'static str {
    match side {
        Side::All => "border",
        Side::FirstRow => "first row",
        Side::LastRow => "last row",
        Side::FirstColumn => "first column",
        Side::LastColumn => "last column",
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (&[variable], ["only", class, "on", "its", side @ ..]) =
        (sentence.subjects, sentence.predicate)
    else {
        return Ok(Vec::new());
    };
    sentence.spec.check_is_repeated(variable)?;
    let mut unread = class.strip_prefix('[').unwrap_or("").chars();
    let class = parse_class(&mut unread, sentence.spec.spaces_in(variable));
    let side = SIDES
        .into_iter()
        .find(|&known| words_for(known) == side.join(" "));
    let (Some(class), Some(side), None) = (class, side, unread.next()) else {
        bail!(
            "cannot read which characters stand on which side",
            help = "write `s has only [#] on its border`; the other sides are the `first row`, `last row`, `first column` and `last column`"
        );
    };
    check_is_grid(variable, side, sentence.spec)?;
    Ok(vec![Constraint::Border(Border {
        variable,
        class,
        side,
    })])
}

fn check_is_grid(variable: Variable, side: Side, spec: &Spec) -> Result<()> {
    let mut fields = spec.lines().into_iter().flatten().flatten();
    if fields.any(|field| matches!(field, Field::Many(array, _) if *array == variable)) {
        bail!(
            "this rule is about a grid of characters, but `{}` is an array",
            spec.names[variable],
            help = "use it on a string that is a row, as in `repeat n: s`"
        );
    }
    let has_last_row = matches!(spec.counts_around(variable).last(), Some(Some(_)));
    if !has_last_row && matches!(side, Side::All | Side::LastRow) {
        bail!(
            "this rule needs to know which row is the last, but the `repeat` has no count",
            help =
                "give it a count, or name only the `first row`, `first column` and `last column`"
        );
    }
    Ok(())
}

pub fn text(border: &Border, names: &[String]) -> String {
    format!(
        "{} has only {} on its {}",
        names[border.variable],
        class_text(&border.class),
        words_for(border.side)
    )
}

/// Finds the cells of the current row that the rule is about.
pub fn cells_of_row<'a>(border: &'a Border, known: &Known) -> BorderCells<'a> {
    let row = known.position(border.variable);
    let row_count = known.bounds.facts[border.variable].column_length;
    let is_last_row = row_count.and_then(|rows| known.count(rows)) == Some(row + 1);
    let covers = |side: Side| border.side == side || border.side == Side::All;
    BorderCells {
        class: &border.class,
        has_all: (covers(Side::FirstRow) && row == 0) || (covers(Side::LastRow) && is_last_row),
        has_first: covers(Side::FirstColumn),
        has_last: covers(Side::LastColumn),
    }
}

pub fn accepts_row(border: &Border, row: &str, known: &Known) -> bool {
    let cells = cells_of_row(border, known);
    let length = row.chars().count();
    row.chars().enumerate().all(|(position, character)| {
        !cells.contain(position, length) || cells.class.contains(&character)
    })
}
