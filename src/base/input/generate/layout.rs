//! Generates an input by walking its layout, such as `n` and then `repeat n: x y`.
//!
//! A *turn* is one pass through a `repeat`, and an array is treated as a `repeat` whose turns are
//! its elements. A turn that breaks a rule is undone and retried. A *column* is all the values of a
//! variable in one array or one `repeat`.

use super::generator::{GenerateError, MAX_INPUT_BYTES, MAX_TRIES, Scale, SpecGenerator};
use super::plan::Columns;
use crate::input::check::check_sequence;
use crate::input::constraints::distinct::SeenRows;
use crate::input::constraints::some_line;
use crate::input::sequence_rule::Scope;
use crate::input::spec::number::{Number, ONE};
use crate::input::spec::{Count, Field, Item, Variable, repeated_variables, starts_with_text};
use crate::input::style::Style;

/// How many turns may fail in one attempt at the input. Every two bytes of output allow one more,
/// so that a large input has room for more retries.
const FREE_FAILED_TURNS: usize = 300;
/// A turn takes at least a character and a space.
const MAX_TURNS: usize = MAX_INPUT_BYTES / 2;

/// What each turn writes.
#[derive(Clone, Copy)]
enum Turn<'a> {
    /// The body of a `repeat`, and the line that ends it if it is a `repeat until`.
    RepeatBody(&'a [Item], Option<&'a [String]>),
    ArrayElement(Variable),
}

/// A rule that no two rows are alike, and the rows so far.
struct UniqueRows<'a> {
    rule: usize,
    seen: SeenRows<'a>,
}

/// The state before a turn, which is restored if the turn fails.
#[derive(Default)]
struct Checkpoint {
    output_length: usize,
    totals: Vec<Number>,
    column_lengths: Vec<usize>,
    table_rows: Vec<usize>,
}

impl Checkpoint {
    fn save(&mut self, generator: &SpecGenerator, columns: &Columns) {
        let known = &generator.known;
        self.output_length = generator.output.len();
        self.totals.clone_from(&known.totals);
        self.column_lengths.clear();
        for &variable in columns.variables {
            self.column_lengths.push(known.columns[variable].len());
        }
        self.table_rows.clear();
        for &variable in &columns.tables {
            self.table_rows.push(known.tables[variable].row_ends.len());
        }
    }

    fn restore(&self, generator: &mut SpecGenerator, columns: &Columns) {
        generator.output.truncate(self.output_length);
        generator.known.totals.clone_from(&self.totals);
        for (&variable, &length) in columns.variables.iter().zip(&self.column_lengths) {
            generator.known.truncate_column(variable, length);
        }
        for (&variable, &rows) in columns.tables.iter().zip(&self.table_rows) {
            generator.known.tables[variable].truncate(rows);
        }
    }
}

impl<'a> SpecGenerator<'a> {
    pub(super) fn write_items(&mut self, items: &'a [Item]) -> Result<(), GenerateError> {
        for item in items {
            self.known.start_item(item);
            match item {
                Item::Line(forms) => {
                    let form = match self.chosen_form(forms) {
                        Some(form) => form,
                        None => self.choose_form(forms),
                    };
                    self.known.count_line(form);
                    self.write_line(form, forms)?;
                }
                Item::Repeat(count, body) => {
                    let turn = Turn::RepeatBody(body, None);
                    self.write_columns(count, &repeated_variables(body), turn)?;
                }
                Item::Until(sentinel, body) => {
                    let turn = Turn::RepeatBody(body, Some(sentinel));
                    self.write_columns(&None, &repeated_variables(body), turn)?;
                    self.write(&sentinel.join(" "));
                    self.end_line();
                }
            }
        }
        Ok(())
    }

    /// Writes a line in one of its `forms`.
    fn write_line(&mut self, form: &'a [Field], forms: &[Vec<Field>]) -> Result<(), GenerateError> {
        let start = self.output.len();
        let mut item: Vec<String> = Vec::new();
        for (position, field) in form.iter().enumerate() {
            if position == 1 {
                item = self.item_to_remove(forms, start);
            }
            let given = match position {
                0 => self.tag_that_fills(forms),
                _ => item.get(position - 1).map(String::as_str),
            };
            if let (Field::One(variable), Some(token)) = (field, given) {
                self.write_given_token(*variable, token)?;
                continue;
            }
            match field {
                Field::Literal(text) => self.write(text),
                Field::One(variable) | Field::Text(variable) => self.write_token(*variable)?,
                Field::Many(variable, count) => {
                    self.write_columns(count, &[*variable], Turn::ArrayElement(*variable))?;
                }
            }
        }
        self.end_line();
        self.apply_updates(forms, start)
    }

    /// Writes a turn of a `repeat`. It fails if a reader would take its first line for the
    /// `sentinel`, or would not see the turn at all.
    fn write_body(
        &mut self,
        body: &'a [Item],
        sentinel: Option<&[String]>,
    ) -> Result<(), GenerateError> {
        let start = self.output.len();
        self.write_items(body)?;
        let Some(sentinel) = sentinel else {
            return Ok(());
        };
        let mut lines = self.output[start..].split(|&byte| byte == b'\n');
        match lines.find(|line| !line.is_empty() || starts_with_text(body)) {
            Some(first) if first != sentinel.join(" ").as_bytes() => Ok(()),
            _ => Err(GenerateError::OnlySentinel),
        }
    }

    /// Writes an array or a `repeat`, in which `variables` form columns.
    fn write_columns(
        &mut self,
        count: &Count,
        variables: &[Variable],
        turn: Turn<'a>,
    ) -> Result<(), GenerateError> {
        let bounds = self.bounds;
        let body = match turn {
            Turn::RepeatBody(body, _) => body,
            Turn::ArrayElement(_) => &[],
        };
        let ending = bounds.rules_ending(variables, Scope::Column);
        let columns = Columns {
            variables,
            tables: bounds.tables_in(body),
            rules: ending.map(|ended| ended.rule).collect(),
            length: self.turn_count(count, variables, body)?,
            are_tests: self.turns_left.is_empty() && bounds.spec.test_count().is_some(),
        };
        // The turns overwrite the position, and each test of an input may draw a style of its own.
        let outer_index = self.known.index;
        let outer_style = self.style;
        self.known.start_columns(variables);
        self.known.start_tables(&columns.tables);
        some_line::start_repeat(body, &mut self.known);
        if !columns.are_tests {
            self.largest_count = self.largest_count.max(columns.length);
        }
        if self.choices.is_none() {
            self.plan(&columns)?;
            self.start_plain_columns(&columns, body);
        }
        let written = self.write_turns(&columns, turn);
        self.finish_plain_columns(&columns);
        written?;
        self.known.index = outer_index;
        self.style = outer_style;

        let broken_rule = self.find_broken_rule(&columns, body);
        self.known.finish_columns(variables);
        match broken_rule {
            Some(rule) => Err(GenerateError::BrokenRule(rule)),
            None => Ok(()),
        }
    }

    /// Checks the rules on an array or a `repeat` as a whole, since planning does not ensure all.
    fn find_broken_rule(&self, columns: &Columns, body: &[Item]) -> Option<usize> {
        let of_columns = self.bounds.rules_ending(columns.variables, Scope::Column);
        let mut ending = of_columns.chain(self.bounds.rules_ending(&columns.tables, Scope::Table));
        match ending.find(|ended| check_sequence(ended, &self.known).is_some()) {
            Some(broken) => Some(broken.rule),
            None => some_line::missing_in(body, &self.known).pop(),
        }
    }

    /// Evaluates a count, or draws one if it is `*`.
    fn turn_count(
        &mut self,
        count: &Count,
        variables: &[Variable],
        body: &[Item],
    ) -> Result<usize, GenerateError> {
        let turns = match count {
            Some(count) => self
                .known
                .count(count)
                .ok_or_else(|| GenerateError::NoValueFor(count.variables().pop().unwrap_or(0)))?,
            None => match self.chosen_free_length(variables) {
                Some(length) => length,
                None => self.draw_free_length(variables, body),
            },
        };
        if turns > MAX_TURNS {
            return Err(GenerateError::TooLarge);
        }
        Ok(turns)
    }

    fn draw_free_length(&mut self, variables: &[Variable], body: &[Item]) -> usize {
        let drawn = self.draw_size_in(self.free_lengths(variables)) / ONE;
        let required_tags = some_line::required_in(body, self.bounds).len();
        let drawn = usize::try_from(drawn).unwrap_or(usize::MAX);
        let drawn = self.fit_point_count(variables, drawn.max(required_tags));
        self.in_whole_groups(variables, drawn)
    }

    fn write_turns(&mut self, columns: &Columns, turn: Turn<'a>) -> Result<(), GenerateError> {
        let mut unique_rows: Vec<UniqueRows> = Vec::new();
        for &rule in &columns.rules {
            if let Some(key) = self.bounds.spec.rules[rule].constraint.summary().unique_key {
                unique_rows.push(UniqueRows {
                    rule,
                    seen: SeenRows::new(key, 0),
                });
            }
        }
        let plain_body: Option<&[Item]> = match turn {
            Turn::RepeatBody(body, None) => Some(body),
            Turn::RepeatBody(_, Some(_)) => None,
            Turn::ArrayElement(_) => Some(&[]),
        };
        if unique_rows.is_empty()
            && let Some(body) = plain_body
            && let Some(sources) = self.sources_of_plain_rows(columns, body)
        {
            return self.write_plain_rows(&sources, columns.length, body);
        }
        let was_retrying = self.is_retrying;
        let mut checkpoint = Checkpoint::default();
        for index in 0..columns.length {
            checkpoint.save(self, columns);
            for tries in 1.. {
                let written = self.try_turn(columns, turn, index, &mut unique_rows);
                if self.output.len() > MAX_INPUT_BYTES {
                    return Err(GenerateError::TooLarge);
                }
                let Err(failure) = written else { break };
                let has_failed_too_often =
                    self.failed_turns > FREE_FAILED_TURNS + self.output.len() / 2;
                let is_final = failure == GenerateError::TooLarge || self.choices.is_some();
                if tries >= MAX_TRIES || has_failed_too_often || is_final {
                    return Err(failure);
                }
                checkpoint.restore(self, columns);
                self.failed_turns += 1;
                self.is_retrying = true;
            }
            self.is_retrying = was_retrying;
        }
        Ok(())
    }

    /// Writes the turn with this index once. What it writes is left in place even if it fails.
    fn try_turn(
        &mut self,
        columns: &Columns,
        turn: Turn<'a>,
        index: usize,
        unique_rows: &mut [UniqueRows],
    ) -> Result<(), GenerateError> {
        if columns.are_tests && self.options.scale == Scale::Varied {
            self.style = Style::draw(&mut self.random);
            self.start_special_values();
        }
        let lengths_before: Vec<usize> = unique_rows
            .iter()
            .map(|rows| rows.seen.row_count(&self.known))
            .collect();
        self.turns_left.push(columns.length - index - 1);
        let written = match turn {
            Turn::RepeatBody(body, sentinel) => {
                self.known.start_turn(body, index);
                self.write_body(body, sentinel)
            }
            Turn::ArrayElement(variable) => {
                self.known.start_element(variable, index);
                self.write_token(variable)
            }
        };
        self.turns_left.pop();
        written?;
        for (rows, position) in unique_rows.iter_mut().zip(lengths_before) {
            // A line whose form lacks the variables adds no row.
            if rows.seen.row_count(&self.known) > position
                && !rows.seen.insert(position, &self.known)
            {
                return Err(GenerateError::BrokenRule(rows.rule));
            }
        }
        Ok(())
    }
}
