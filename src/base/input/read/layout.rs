//! Walks the layout of a spec, such as `n` and then `repeat n: x y`, along an input.
//!
//! A *turn* is one pass through a `repeat`, and a *sentinel* is the line that ends a
//! `repeat until`. A *form* is one of the shapes that a line may have, such as `1 i x` or `2 l r`.

use super::parser::{BlankLines, InputParser, ParsedElement, Violation};
use crate::input::spec::{
    Count, Field, Item, Variable, fixed_length, is_only_text, repeated_variables, starts_with_text,
    tag_of,
};
use crate::input::text::Place;
use crate::text::{self, escape};

impl<'a> InputParser<'a> {
    /// Skips blank lines, and returns the tokens of the line that it stops on.
    pub(super) fn peek_line(&mut self) -> Option<&'a [String]> {
        while self.text.lines.get(self.line)?.is_empty() {
            self.record_blank_line_fault(|| "this line is blank; remove it".to_owned());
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

    pub(super) fn read_items(&mut self, items: &'a [Item]) -> Result<(), Violation> {
        for item in items {
            self.known.start_item(item);
            match item {
                Item::Line(forms) => self.read_line(forms)?,
                Item::Repeat(count, body) => self.read_repeat(count, None, body)?,
                Item::Until(sentinel, body) => {
                    self.read_repeat(&None, Some(sentinel), body)?;
                    if self.peek_line() != Some(sentinel) {
                        return Err(self.line_violation(format!(
                            "the spec expects the line `{}` here, which ends its `repeat until`",
                            escape(sentinel.join(" "))
                        )));
                    }
                    self.line += 1;
                }
            }
        }
        Ok(())
    }

    /// Returns the line on which a turn with this body would start. It passes over no blank line
    /// that may be an empty text.
    fn first_line_of_turn(&mut self, body: &[Item]) -> Option<&'a [String]> {
        if self.blank_lines == BlankLines::Skipped {
            return self.peek_line();
        }
        let mut lines = self.text.lines[self.line..].iter().map(Vec::as_slice);
        lines.find(|tokens| !tokens.is_empty() || starts_with_text(body))
    }

    /// Reads the turns of a `repeat`, up to its sentinel if it has one.
    fn read_repeat(
        &mut self,
        count: &'a Count,
        sentinel: Option<&[String]>,
        body: &'a [Item],
    ) -> Result<(), Violation> {
        let turns = self.evaluate_count(count)?;
        let variables = repeated_variables(body);
        let outer_index = self.known.index;
        self.start_columns(&variables);
        self.start_body(body);
        let mut turn_starts: Vec<usize> = vec![self.line];
        for turn in 0.. {
            let first_line = self.first_line_of_turn(body);
            let goes_on = match turns {
                Some(turns) => turn < turns,
                None => first_line.is_some() && first_line != sentinel,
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
        self.finish_body(body, turn_starts[0]);
        self.finish_columns(&variables);
        self.parsed
            .elements
            .push(ParsedElement::Repeat { count, turn_starts });
        Ok(())
    }

    fn read_line(&mut self, forms: &'a [Vec<Field>]) -> Result<(), Violation> {
        let is_at_blank_line = self.blank_lines == BlankLines::EmptyText
            && self.text.lines.get(self.line).is_some_and(Vec::is_empty);
        if forms[0].iter().all(|field| self.is_empty_array(field)) {
            // The line is blank or left out, but a rule on its columns can still be broken.
            for variable in forms[0].iter().filter_map(Field::variable) {
                self.start_columns(&[variable]);
                self.finish_columns(&[variable]);
            }
            if is_at_blank_line {
                self.line += 1;
            } else if self.blank_lines == BlankLines::Skipped {
                self.peek_line();
            } else {
                let spec = self.spec;
                self.record_blank_line_fault(|| {
                    let form = spec.form_text(&forms[0]);
                    format!("`{form}` is empty here, but still needs its line; add a blank line")
                });
            }
            return Ok(());
        }
        if is_at_blank_line && is_only_text(forms) {
            self.read_fields(&forms[0], &[])?;
            self.line += 1;
            return Ok(());
        }
        let Some(tokens) = self.peek_line() else {
            let expected = self.forms_text(forms);
            return Err(self.line_violation(format!(
                "the input ends here, but the spec expects a line of the form {expected}"
            )));
        };
        let Some(form) = form_of_line(forms, tokens) else {
            let expected = self.forms_text(forms);
            return Err(
                self.token_violation(0, format!("this line should have the form {expected}"))
            );
        };
        self.read_fields(form, tokens)?;
        self.known.count_line(form);
        self.check_updates(forms, tokens);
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
                Field::Text(_) => tokens.len() - start,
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
                Field::Text(variable) => self.read_text(*variable, start)?,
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
}

/// Picks the form of a line by its first token, and by its length where that leaves a choice.
pub fn form_of_line<'a>(forms: &'a [Vec<Field>], tokens: &[String]) -> Option<&'a Vec<Field>> {
    if let [only] = forms {
        return Some(only);
    }
    let with_length = |length: Option<usize>| {
        forms.iter().find(|form| {
            fixed_length(form) == length && tag_of(form).is_none_or(|tag| tag == tokens[0])
        })
    };
    // A form of the wrong length still gives the best message.
    with_length(Some(tokens.len()))
        .or_else(|| with_length(None))
        .or_else(|| matching_form(forms, &tokens[0]))
}

/// Picks the form of a line by its first token. A line's only form is picked whatever the token.
fn matching_form<'a>(forms: &'a [Vec<Field>], first_token: &str) -> Option<&'a Vec<Field>> {
    if let [only] = forms {
        return Some(only);
    }
    forms.iter().find(|form| tag_of(form) == Some(first_token))
}
