//! Reads a problem's input by its spec, and finds the rules that it breaks.
//!
//! A *spec* has a layout, such as `n` and then `repeat n: x y`, and rules, such as `1 <= x <= n`. A
//! *turn* is one pass through a `repeat`. A *column* is all the values of a variable in one array
//! or one `repeat`. A *form* is one of the shapes that a line may have, such as `1 i x` or `2 l r`.
//!
//! Reading stops where an input departs from the layout. A broken rule is only recorded, and
//! reading goes on, so that one reading can test many rules.

use std::fmt;

use super::bounds::Bounds;
use super::check::{accepts_token, check_column};
use super::known::{Known, Value};
use super::spec::{Count, Field, Item, Spec, Variable, repeated_variables};
use super::text::{Place, Text};
use crate::text::{self, clip, escape};

/// A token in a message is cut off after this many characters.
const MAX_SHOWN_CHARACTERS: usize = 30;

/// Where and how an input departs from its spec.
#[derive(Clone, Debug)]
pub struct Violation {
    /// The line's index, from 0.
    pub line: usize,
    /// The token's index, from 0. It is `None` if the whole line is at fault.
    pub token: Option<usize>,
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}", self.line + 1)?;
        if let Some(token) = self.token {
            write!(out, ", token {}", token + 1)?;
        }
        write!(out, ": {}", self.message)
    }
}

/// A part of the layout, and where it was found in the input.
pub enum ParsedElement<'a> {
    Token {
        variable: Variable,
        place: Place,
    },
    Array {
        count: &'a Count,
        start: Place,
    },
    Repeat {
        count: &'a Count,
        /// The line on which each turn starts, and then the line after the last turn.
        turn_starts: Vec<usize>,
    },
}

/// An input that has its spec's layout.
pub struct ParsedInput<'a> {
    /// The elements in reading order. An array or a `repeat` comes after its contents.
    pub elements: Vec<ParsedElement<'a>>,
    /// The first violation of each rule, at the rule's index.
    pub violations: Vec<Option<Violation>>,
}

/// Finds the first place where an input breaks the layout or a rule. Rules that were only guessed
/// from samples are ignored.
pub fn first_violation(spec: &Spec, text: &Text) -> Option<Violation> {
    let violations = match read(&Bounds::without_narrowing(spec), text) {
        Ok(parsed) => parsed.violations,
        Err(wrong_layout) => return Some(wrong_layout),
    };
    let of_stated_rules = violations
        .into_iter()
        .zip(&spec.rules)
        .filter(|(_, rule)| !rule.is_guess);
    of_stated_rules
        .filter_map(|(violation, _)| violation)
        .min_by_key(|violation| (violation.line, violation.token))
}

/// Reads an input, passing over blank lines. Fails if the input does not have the layout.
pub fn read<'a>(bounds: &'a Bounds<'a>, text: &'a Text) -> Result<ParsedInput<'a>, Violation> {
    let spec = bounds.spec;
    let mut parser = InputParser {
        spec,
        text,
        line: 0,
        known: Known::new(bounds),
        column_places: vec![Vec::new(); spec.names.len()],
        parsed: ParsedInput {
            elements: Vec::new(),
            violations: vec![None; spec.rules.len()],
        },
    };
    parser.read_items(&spec.layout)?;
    if parser.peek_line().is_some() {
        return Err(
            parser.line_violation("the input should have ended before this line".to_owned())
        );
    }
    Ok(parser.parsed)
}

struct InputParser<'a> {
    spec: &'a Spec,
    text: &'a Text,
    /// The index of the line that is being read.
    line: usize,
    /// The values that have been read so far.
    known: Known<'a>,
    /// The place of each value in [`Known::columns`].
    column_places: Vec<Vec<Place>>,
    parsed: ParsedInput<'a>,
}

impl<'a> InputParser<'a> {
    fn line_violation(&self, message: String) -> Violation {
        Violation {
            line: self.line,
            token: None,
            message,
        }
    }

    fn token_violation(&self, token: usize, message: String) -> Violation {
        Violation {
            line: self.line,
            token: Some(token),
            message,
        }
    }

    /// Skips blank lines, and returns the tokens of the line that it stops on.
    fn peek_line(&mut self) -> Option<&'a [String]> {
        while self.text.lines.get(self.line)?.is_empty() {
            self.line += 1;
        }
        Some(&self.text.lines[self.line])
    }

    /// Evaluates the length of an array or a `repeat`. A `*` gives `None`.
    fn evaluate_count(&self, count: &Count) -> Result<Option<usize>, Violation> {
        let Some(count) = count else {
            return Ok(None);
        };
        match self.known.count(count) {
            Some(length) => Ok(Some(length)),
            None => {
                let count = count.text(&self.spec.names);
                Err(self.line_violation(format!(
                    "the spec uses `{count}` as a count, but here it is negative or has no value"
                )))
            }
        }
    }

    fn read_items(&mut self, items: &'a [Item]) -> Result<(), Violation> {
        for item in items {
            match item {
                Item::Line(forms) => self.read_line(forms)?,
                Item::Repeat(count, body) => self.read_repeat(count, body)?,
            }
        }
        Ok(())
    }

    fn read_repeat(&mut self, count: &'a Count, body: &'a [Item]) -> Result<(), Violation> {
        let turns = self.evaluate_count(count)?;
        let variables = repeated_variables(body);
        let outer_index = self.known.index;
        self.start_columns(&variables);
        let mut turn_starts: Vec<usize> = vec![self.line];
        for turn in 0.. {
            let has_more_lines = self.peek_line().is_some();
            let goes_on = match turns {
                Some(turns) => turn < turns,
                None => has_more_lines,
            };
            if !goes_on {
                break;
            }
            self.known.start_turn(body, turn);
            self.read_items(body)?;
            // A turn that has only empty arrays reads nothing, so the end of the input would not
            // stop a huge count. Such turns stop once they outnumber the lines.
            if turn_starts[turn] == self.line && turn >= self.text.lines.len() {
                break;
            }
            turn_starts.push(self.line);
        }
        self.known.index = outer_index;
        self.finish_columns(&variables);
        self.parsed
            .elements
            .push(ParsedElement::Repeat { count, turn_starts });
        Ok(())
    }

    fn read_line(&mut self, forms: &'a [Vec<Field>]) -> Result<(), Violation> {
        let next_line = self.peek_line();
        if forms[0].iter().all(|field| self.is_empty_array(field)) {
            // The line is blank or left out, but a rule on its columns can still be broken.
            for variable in forms[0].iter().filter_map(Field::variable) {
                self.start_columns(&[variable]);
                self.finish_columns(&[variable]);
            }
            return Ok(());
        }
        let Some(tokens) = next_line else {
            let expected = self.forms_text(forms);
            return Err(self.line_violation(format!(
                "the input ends here, but the spec expects a line of the form {expected}"
            )));
        };
        let Some(form) = matching_form(forms, &tokens[0]) else {
            let expected = self.forms_text(forms);
            return Err(
                self.token_violation(0, format!("this line should have the form {expected}"))
            );
        };
        self.read_fields(form, tokens)?;
        self.line += 1;
        Ok(())
    }

    fn is_empty_array(&self, field: &Field) -> bool {
        matches!(field, Field::Many(_, Some(count)) if self.known.count(count) == Some(0))
    }

    fn forms_text(&self, forms: &[Vec<Field>]) -> String {
        let quoted: Vec<String> = forms
            .iter()
            .map(|form| format!("`{}`", self.spec.form_text(form)))
            .collect();
        quoted.join(" or ")
    }

    fn read_fields(&mut self, form: &'a [Field], tokens: &[String]) -> Result<(), Violation> {
        let mut start = 0;
        for (index, field) in form.iter().enumerate() {
            let later_fields = form.len() - index - 1;
            let length = match field {
                Field::Literal(_) | Field::One(_) => 1,
                Field::Many(_, count) => {
                    // `a[*]` leaves one token for each later field.
                    let spare_tokens = tokens.len().saturating_sub(start + later_fields);
                    self.evaluate_count(count)?.unwrap_or(spare_tokens)
                }
            };
            let end = start.saturating_add(length);
            if end > tokens.len() {
                return Err(self.wrong_token_count(
                    form,
                    tokens.len(),
                    end.saturating_add(later_fields),
                ));
            }
            match field {
                Field::Literal(literal) => {
                    if *literal != tokens[start] {
                        return Err(self.token_violation(
                            start,
                            format!("this token should be `{}`", escape(literal)),
                        ));
                    }
                }
                Field::One(variable) => self.read_token(*variable, start)?,
                Field::Many(variable, count) => {
                    self.read_array(*variable, start, length)?;
                    let start = Place {
                        line: self.line,
                        token: start,
                    };
                    self.parsed
                        .elements
                        .push(ParsedElement::Array { count, start });
                }
            }
            start = end;
        }
        if start < tokens.len() {
            return Err(self.wrong_token_count(form, tokens.len(), start));
        }
        Ok(())
    }

    fn wrong_token_count(&self, form: &[Field], found: usize, needed: usize) -> Violation {
        let needed = text::count(needed, "token");
        let mismatch = match form {
            [Field::Literal(tag), ..] => format!(
                "a line that starts with `{}` should have {needed}, but this one has {found}",
                escape(tag)
            ),
            _ => format!("this line should have {needed}, but has {found}"),
        };
        let form = self.spec.form_text(form);
        self.line_violation(format!("{mismatch} (in the spec it is `{form}`)"))
    }

    fn read_array(
        &mut self,
        variable: Variable,
        first_token: usize,
        length: usize,
    ) -> Result<(), Violation> {
        let outer_index = self.known.index;
        self.start_columns(&[variable]);
        for index in 0..length {
            self.known.start_element(variable, index);
            self.read_token(variable, first_token + index)?;
        }
        self.known.index = outer_index;
        self.finish_columns(&[variable]);
        Ok(())
    }

    /// Reads one token of the current line, and records the rules that it breaks.
    fn read_token(&mut self, variable: Variable, token_index: usize) -> Result<(), Violation> {
        let place = Place {
            line: self.line,
            token: token_index,
        };
        let token = &self.text.lines[place.line][place.token];
        let Some(value) = self.value_of(variable, token) else {
            return Err(self.not_a_number(variable, token_index, token));
        };
        self.column_places[variable].push(place);
        self.parsed
            .elements
            .push(ParsedElement::Token { variable, place });

        // A token can break a rule in three ways. It can take a total over its limit.
        if let Some(exceeded_sum) = self.known.push(variable, value) {
            self.record_violation(exceeded_sum, variable, place, None);
        }
        // It can make a comparison (a `Link`) false, whatever values come later.
        for link in self.known.bounds.links_of(variable) {
            if let Some(rule) = link.rule
                && self.parsed.violations[rule].is_none()
                && !link.can_hold(&|leaf| self.known.range_assuming_nothing(leaf))
            {
                self.record_violation(rule, variable, place, None);
            }
        }
        // It can be wrong by itself, as 3 is under `n is even`.
        for (index, rule) in self.spec.rules.iter().enumerate() {
            if !accepts_token(&rule.constraint, variable, token, value.number) {
                self.record_violation(index, variable, place, None);
            }
        }
        Ok(())
    }

    /// Parses a token. Returns `None` if its variable is an integer or a real, and the token is
    /// not.
    ///
    /// Unless a stated rule bounds it, a variable is an integer only by default. So it may also
    /// hold a real, or a string of digits that is too long for a number.
    fn value_of(&self, variable: Variable, token: &str) -> Option<Value> {
        let facts = &self.known.bounds.facts[variable];
        let Some(value) = self.known.parse_value(variable, token) else {
            let is_digits = token.bytes().all(|byte| byte.is_ascii_digit());
            if is_digits && !self.has_stated_bound(variable) {
                return Some(Value::of_word(token));
            }
            return None;
        };
        let has_unexpected_point = !facts.is_word && facts.decimals == 0 && token.contains('.');
        if has_unexpected_point && self.has_stated_bound(variable) {
            return None;
        }
        Some(value)
    }

    /// Whether the variable is in a comparison of a rule that is not a guess.
    fn has_stated_bound(&self, variable: Variable) -> bool {
        let mut rules = self
            .known
            .bounds
            .links_of(variable)
            .filter_map(|link| link.rule);
        rules.any(|rule| !self.spec.rules[rule].is_guess)
    }

    fn not_a_number(&self, variable: Variable, token_index: usize, token: &str) -> Violation {
        let name = &self.spec.names[variable];
        let kind = if self.known.bounds.facts[variable].decimals > 0 {
            "a number"
        } else {
            "an integer"
        };
        let shown = clip(&escape(token), MAX_SHOWN_CHARACTERS);
        self.token_violation(
            token_index,
            format!("{name} should be {kind}, but is {shown}"),
        )
    }

    /// Records that the token at `place` breaks a rule, unless an earlier one did.
    fn record_violation(
        &mut self,
        rule: usize,
        variable: Variable,
        place: Place,
        reason: Option<&str>,
    ) {
        if self.parsed.violations[rule].is_some() {
            return;
        }
        let mut message = self.spec.names[variable].clone();
        if let Some(token) = self.text.token_at(place) {
            message += &format!(" = {}", clip(&escape(token), MAX_SHOWN_CHARACTERS));
        }
        let rule_text = self.spec.rule_text(&self.spec.rules[rule].constraint);
        message += &format!(" breaks `{}`", escape(rule_text));
        if let Some(reason) = reason {
            message += &format!(": {reason}");
        }
        self.parsed.violations[rule] = Some(Violation {
            line: place.line,
            token: Some(place.token),
            message,
        });
    }

    fn start_columns(&mut self, variables: &[Variable]) {
        self.known.start_columns(variables);
        for &variable in variables {
            self.column_places[variable].clear();
        }
    }

    /// Ends these columns, and checks the rules that are about them as a whole.
    fn finish_columns(&mut self, variables: &[Variable]) {
        for (index, rule) in self.spec.rules.iter().enumerate() {
            if let Some(variable) = rule.constraint.summary().last_column
                && variables.contains(&variable)
                && self.parsed.violations[index].is_none()
                && let Some(fault) = check_column(&rule.constraint, &self.known)
            {
                // An empty column has no token to blame.
                let line_start = Place {
                    line: self.line,
                    token: 0,
                };
                let place = self.column_places[variable]
                    .get(fault.position)
                    .copied()
                    .unwrap_or(line_start);
                self.record_violation(index, variable, place, Some(fault.reason));
            }
        }
        self.known.finish_columns(variables);
    }
}

/// Picks the form of a line by its first token. A line's only form is picked whatever the token.
pub fn matching_form<'a>(forms: &'a [Vec<Field>], first_token: &str) -> Option<&'a Vec<Field>> {
    if let [only] = forms {
        return Some(only);
    }
    forms
        .iter()
        .find(|form| matches!(&form[0], Field::Literal(tag) if tag == first_token))
}
