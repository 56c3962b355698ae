//! Reads an input as a spec lays it out, and finds the rules that it breaks.

use super::bounds::Bounds;
use super::columns::{first_fault, last_column};
use super::known::{Known, Value, columns_of};
use super::spec::number::{self, ONE};
use super::spec::{Constraint, Count, Field, Item, Property, Spec, Variable};
use super::text::{Place, Text};
use crate::text::{clip, count, escape};

#[derive(Clone, Debug)]
pub struct Fault {
    /// From 0, as is `token`.
    pub line: usize,
    pub token: Option<usize>,
    pub text: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let token = self
            .token
            .map(|token| format!(", token {}", token + 1))
            .unwrap_or_default();
        write!(out, "line {}{token}: {}", self.line + 1, self.text)
    }
}

/// What was met, in order. A `repeat` or an array comes after its contents.
pub enum Met<'a> {
    Token(Variable, Place),
    /// Its first token's place.
    Array(&'a Count, Place),
    /// The line that each turn starts on, and the one after the last.
    Repeat(&'a Count, Vec<usize>),
}

pub struct Reading<'a> {
    pub met: Vec<Met<'a>>,
    /// The first fault against each rule.
    pub broken: Vec<Option<Fault>>,
}

/// Why an input is not as the spec states it. Guesses reject nothing.
pub fn first_violation(spec: &Spec, text: &Text) -> Option<Fault> {
    let broken = match read(&Bounds::for_reading(spec), text) {
        Ok(reading) => reading.broken,
        Err(fault) => return Some(fault),
    };
    let stated = broken
        .into_iter()
        .zip(&spec.rules)
        .filter(|(_, rule)| !rule.is_guess);
    stated
        .filter_map(|(fault, _)| fault)
        .min_by_key(|fault| (fault.line, fault.token))
}

/// An error if the input does not have the layout. Blank lines are passed over.
pub fn read<'a>(bounds: &'a Bounds<'a>, text: &'a Text) -> Result<Reading<'a>, Fault> {
    let (spec, variables) = (bounds.spec, bounds.facts.len());
    let reading = Reading {
        met: Vec::new(),
        broken: vec![None; spec.rules.len()],
    };
    let mut reader = Reader {
        text,
        line: 0,
        known: Known::nothing(bounds),
        places: vec![Vec::new(); variables],
        reading,
    };
    reader.items(&spec.layout)?;
    match reader.next_line() {
        Some(_) => Err(reader.fault(
            None,
            "the input should have ended before this line".to_owned(),
        )),
        None => Ok(reader.reading),
    }
}

struct Reader<'a> {
    text: &'a Text,
    line: usize,
    known: Known<'a>,
    /// Those of the values in the columns.
    places: Vec<Vec<Place>>,
    reading: Reading<'a>,
}

impl<'a> Reader<'a> {
    fn fault(&self, token: Option<usize>, text: String) -> Fault {
        Fault {
            line: self.line,
            token,
            text,
        }
    }

    fn next_line(&mut self) -> Option<&'a [String]> {
        while self.text.lines.get(self.line)?.is_empty() {
            self.line += 1;
        }
        Some(&self.text.lines[self.line])
    }

    fn count(&self, count: &Count) -> Result<Option<usize>, Fault> {
        let unusable = |text: String| self.fault(None, format!("`{text}` is no count here"));
        let known = |it| {
            self.known
                .count(it)
                .ok_or_else(|| unusable(it.text(&self.known.bounds.spec.names)))
        };
        count.as_ref().map(known).transpose()
    }

    fn items(&mut self, items: &'a [Item]) -> Result<(), Fault> {
        items.iter().try_for_each(|item| match item {
            Item::Line(forms) => self.line(forms),
            Item::Repeat(count, body) => self.repeat(count, body),
        })
    }

    fn repeat(&mut self, count: &'a Count, body: &'a [Item]) -> Result<(), Fault> {
        let (turns, columns, outer) = (self.count(count)?, columns_of(body), self.known.index);
        self.start(&columns);
        let mut starts = vec![self.line];
        while turns.map_or(self.next_line().is_some(), |turns| starts.len() <= turns) {
            self.known.start_turn(body, starts.len() - 1);
            self.items(body)?;
            if starts.last() == Some(&self.line) && starts.len() > self.text.lines.len() {
                // Turns that read nothing could go on for ever.
                break;
            }
            starts.push(self.line);
        }
        self.known.index = outer;
        self.finish(&columns);
        self.reading.met.push(Met::Repeat(count, starts));
        Ok(())
    }

    fn line(&mut self, forms: &'a [Vec<Field>]) -> Result<(), Fault> {
        let spec = self.known.bounds.spec;
        let is_empty = |field: &Field| matches!(field, Field::Many(_, count) if matches!(self.count(count), Ok(Some(0))));
        let is_absent = forms[0].iter().all(is_empty);
        let wanted = || {
            forms
                .iter()
                .map(|form| format!("`{}`", spec.form_text(form)))
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let tokens = match self.next_line().filter(|_| !is_absent) {
            None if !is_absent => {
                return Err(
                    self.fault(None, format!("the input ends where {} should be", wanted()))
                );
            }
            tokens => tokens.unwrap_or_default(),
        };
        let is_it = |form: &&Vec<Field>| {
            forms.len() == 1 || matches!(&form[0], Field::Literal(it) if *it == tokens[0])
        };
        let form = forms
            .iter()
            .find(is_it)
            .ok_or_else(|| self.fault(Some(0), format!("this line should be {}", wanted())))?;
        let miscounted = |reader: &Self, needed: &str| {
            let (form, found) = (spec.form_text(form), count(tokens.len(), "token"));
            reader.fault(None, format!("it has {found}, but `{form}` takes {needed}"))
        };
        let mut at = 0;
        for (field, later) in form.iter().zip((0..form.len()).rev()) {
            let length = match field {
                Field::Many(_, count) => self
                    .count(count)?
                    .unwrap_or(tokens.len().saturating_sub(at + later)),
                _ => 1,
            };
            let end = at.saturating_add(length);
            if end > tokens.len() {
                return Err(miscounted(self, &end.saturating_add(later).to_string()));
            }
            match field {
                Field::Literal(text) if *text != tokens[at] => {
                    return Err(self.fault(Some(at), format!("this should be {}", escape(text))));
                }
                Field::Literal(_) => {}
                Field::One(variable) => self.token(*variable, at)?,
                Field::Many(variable, count) => {
                    let outer = self.known.index;
                    self.start(&[*variable]);
                    for position in at..end {
                        self.known.index = position - at;
                        self.token(*variable, position)?;
                    }
                    self.known.index = outer;
                    self.finish(&[*variable]);
                    if !is_absent {
                        self.reading.met.push(Met::Array(count, (self.line, at)));
                    }
                }
            }
            at = end;
        }
        if at < tokens.len() {
            return Err(miscounted(self, &at.to_string()));
        }
        self.line += usize::from(!is_absent);
        Ok(())
    }

    fn token(&mut self, variable: Variable, at: usize) -> Result<(), Fault> {
        let (bounds, token, place) = (
            self.known.bounds,
            &self.text.lines[self.line][at],
            (self.line, at),
        );
        let (facts, spec) = (&bounds.facts[variable], bounds.spec);
        let is_stated = |rule: Option<usize>| rule.is_some_and(|rule| !spec.rules[rule].is_guess);
        let is_bounded = || {
            facts
                .links
                .iter()
                .any(|&link| is_stated(bounds.links[link].rule))
        };
        let is_whole = facts.is_word || facts.decimals > 0 || !token.contains('.');
        let value = match Value::of_token(token, facts.is_word) {
            Some(value) if is_whole || !is_bounded() => value,
            // It was only seen to be an integer, and may be a long string of digits.
            None if token.bytes().all(|byte| byte.is_ascii_digit()) && !is_bounded() => {
                Value::of_word(token)
            }
            _ => {
                let kind = if facts.decimals > 0 {
                    "a number"
                } else {
                    "an integer"
                };
                let text = format!(
                    "{} should be {kind}, but is {}",
                    spec.names[variable],
                    clip(&escape(token), 30)
                );
                return Err(self.fault(Some(at), text));
            }
        };
        self.places[variable].push(place);
        self.reading.met.push(Met::Token(variable, place));
        let mut broken: Vec<usize> = self.known.push(variable, value).into_iter().collect();
        let links = facts.links.iter().map(|&link| &bounds.links[link]);
        let open = links.filter(|link| {
            link.rule
                .is_some_and(|rule| self.reading.broken[rule].is_none())
        });
        broken.extend(
            open.filter(|link| !link.can_hold(&|it| self.known.certain(it)))
                .filter_map(|link| link.rule),
        );
        let is_broken = |constraint: &Constraint| match constraint {
            Constraint::OneOf(it, choices) if *it == variable => !choices.contains(token),
            Constraint::Matches(it, pattern) if *it == variable => !pattern.matches(token),
            Constraint::Real(it, decimals) if *it == variable => {
                value.number % number::step(*decimals) != 0
            }
            Constraint::Is(it, Property::Even) if *it == variable => value.number % (2 * ONE) != 0,
            Constraint::Is(it, Property::Odd) if *it == variable => value.number % (2 * ONE) == 0,
            _ => false,
        };
        broken
            .extend((0..spec.rules.len()).filter(|&rule| is_broken(&spec.rules[rule].constraint)));
        broken
            .into_iter()
            .for_each(|rule| self.breaks(rule, variable, place, ""));
        Ok(())
    }

    fn breaks(&mut self, rule: usize, variable: Variable, (line, token): Place, how: &str) {
        let spec = self.known.bounds.spec;
        self.reading.broken[rule].get_or_insert_with(|| {
            let value = self.text.lines.get(line).and_then(|it| it.get(token));
            let value = value
                .map(|it| format!(" = {}", clip(&escape(it), 30)))
                .unwrap_or_default();
            let (name, rule) = (
                &spec.names[variable],
                escape(spec.rule_text(&spec.rules[rule].constraint)),
            );
            let how = if how.is_empty() {
                String::new()
            } else {
                format!(": {how}")
            };
            Fault {
                line,
                token: Some(token),
                text: format!("{name}{value} breaks `{rule}`{how}"),
            }
        });
    }

    fn start(&mut self, columns: &[Variable]) {
        self.known.start_columns(columns);
        columns
            .iter()
            .for_each(|&variable| self.places[variable].clear());
    }

    fn finish(&mut self, columns: &[Variable]) {
        for (at, rule) in self.known.bounds.spec.rules.iter().enumerate() {
            if let Some(variable) = last_column(&rule.constraint).filter(|it| columns.contains(it))
                && self.reading.broken[at].is_none()
                && let Some((position, how)) = first_fault(&rule.constraint, &self.known)
            {
                let place = self.places[variable].get(position).copied();
                self.breaks(at, variable, place.unwrap_or((self.line, 0)), how);
            }
        }
        self.known.finish_columns(columns);
    }
}
