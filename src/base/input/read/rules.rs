//! Checks the rules of a spec while an input is read, and records where each is first broken.
//!
//! A *column* is all the values of a variable in one array or one `repeat`.

use super::parser::{InputParser, ParsedElement, Violation};
use crate::input::check::{CheckedToken, accepts_token, check_sequence};
use crate::input::constraints::{matrix, some_line, updates};
use crate::input::known::Value;
use crate::input::sequence_rule::Scope;
use crate::input::spec::{Field, Item, Variable};
use crate::input::text::Place;
use crate::text::{clip, escape};

/// A token in a message is cut off after this many characters.
const MAX_SHOWN_CHARACTERS: usize = 30;

impl InputParser<'_> {
    /// Reads one token of the current line.
    pub(super) fn read_token(&mut self, variable: Variable, token: usize) -> Result<(), Violation> {
        let line = self.line;
        self.read_value(
            variable,
            Place { line, token },
            &self.text.lines[line][token],
        )
    }

    /// Reads the current line from this token on, as free text.
    pub(super) fn read_text(&mut self, variable: Variable, token: usize) -> Result<(), Violation> {
        let place = Place {
            line: self.line,
            token,
        };
        self.read_value(variable, place, &self.text.rest_of_line(place))
    }

    /// Takes a variable's next value, and records the rules that it breaks.
    fn read_value(
        &mut self,
        variable: Variable,
        place: Place,
        token: &str,
    ) -> Result<(), Violation> {
        let Some(value) = self.value_of(variable, token) else {
            return Err(self.not_a_number(variable, place.token, token));
        };
        self.column_places[variable].push(place);
        self.parsed
            .elements
            .push(ParsedElement::Token { variable, place });

        // A token can break a rule in four ways. It can take a total over its limit.
        if let Some(exceeded_sum) = self.known.push(variable, value, token) {
            self.record_violation(exceeded_sum, variable, place, None);
        }
        if matrix::is_zero_cell(variable, &self.known) {
            return Ok(());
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
        // It can do the same to a condition, such as `n is divisible by k`.
        for condition in self.known.bounds.conditions_of(variable) {
            if let Some(rule) = condition.rule
                && self.parsed.violations[rule].is_none()
                && !condition.can_hold(&|leaf| self.known.range_assuming_nothing(leaf))
            {
                self.record_violation(rule, variable, place, None);
            }
        }
        // It can be wrong by itself, as 3 is under `n is even`.
        for (index, rule) in self.spec.rules.iter().enumerate() {
            let checked = CheckedToken {
                variable,
                text: token,
                value,
                known: &self.known,
            };
            if !accepts_token(&rule.constraint, &checked) {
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

    /// Whether the variable is in a comparison or a condition of a rule that is not a guess.
    fn has_stated_bound(&self, variable: Variable) -> bool {
        let bounds = self.known.bounds;
        let of_links = bounds.links_of(variable).filter_map(|link| link.rule);
        let mut rules = of_links.chain(
            bounds
                .conditions_of(variable)
                .filter_map(|condition| condition.rule),
        );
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

    /// Records that the value at `place` breaks a rule, unless an earlier one did.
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
        let shown = |value: &str| clip(&escape(value), MAX_SHOWN_CHARACTERS).to_string();
        let value = if self.known.bounds.facts[variable].is_text {
            format!("\"{}\"", shown(&self.text.rest_of_line(place)))
        } else {
            shown(&self.text.lines[place.line][place.token])
        };
        let subject = format!("{} = {value}", self.spec.names[variable]);
        self.record_fault(rule, &subject, place.line, Some(place.token), reason);
    }

    /// Records that a rule is broken by `subject`, which starts the message.
    fn record_fault(
        &mut self,
        rule: usize,
        subject: &str,
        line: usize,
        token: Option<usize>,
        reason: Option<&str>,
    ) {
        let rule_text = self.spec.rule_text(&self.spec.rules[rule].constraint);
        let mut message = format!("{subject} breaks `{}`", escape(rule_text));
        if let Some(reason) = reason {
            message += &format!(": {reason}");
        }
        self.parsed.violations[rule].get_or_insert(Violation {
            line,
            token,
            message,
        });
    }

    /// Applies the current line to the collections that it changes.
    pub(super) fn check_updates(&mut self, forms: &[Vec<Field>], tokens: &[String]) {
        for changed in &self.known.bounds.updates {
            if updates::is_about(changed.updates, forms)
                && let Err(reason) = updates::apply_line(changed, tokens, &mut self.known)
            {
                self.record_fault(changed.rule, "this line", self.line, None, Some(reason));
            }
        }
    }

    pub(super) fn start_columns(&mut self, variables: &[Variable]) {
        self.known.start_columns(variables);
        for &variable in variables {
            self.column_places[variable].clear();
        }
    }

    /// Ends these columns, and checks the rules that are about them as a whole.
    pub(super) fn finish_columns(&mut self, variables: &[Variable]) {
        self.check_sequences(variables, Scope::Column);
        self.known.finish_columns(variables);
        for &variable in variables {
            if self.table_places[variable].len() < self.known.tables[variable].values.len() {
                self.table_places[variable].extend(&self.column_places[variable]);
            }
        }
    }

    /// Prepares for the rules about the tables and the tagged lines of a `repeat` with this body.
    pub(super) fn start_body(&mut self, body: &[Item]) {
        let tables = self.known.bounds.tables_in(body);
        self.known.start_tables(&tables);
        for variable in tables {
            self.table_places[variable].clear();
        }
        some_line::start_repeat(body, &mut self.known);
    }

    /// Checks those rules, at the end of a `repeat` that started on `first_line`.
    pub(super) fn finish_body(&mut self, body: &[Item], first_line: usize) {
        self.check_sequences(&self.known.bounds.tables_in(body), Scope::Table);
        for rule in some_line::missing_in(body, &self.known) {
            self.record_fault(
                rule,
                "the `repeat` that starts here",
                first_line,
                None,
                None,
            );
        }
    }

    fn check_sequences(&mut self, variables: &[Variable], scope: Scope) {
        for ended in self.known.bounds.rules_ending(variables, scope) {
            let rule = ended.rule;
            let total = self.known.totals[rule];
            self.parsed
                .elements
                .push(ParsedElement::RuleEnd { rule, total });
            if self.parsed.violations[rule].is_some() {
                continue;
            }
            let Some(fault) = check_sequence(ended, &self.known) else {
                continue;
            };
            let variable = fault.variable.unwrap_or(ended.variable);
            let places = match scope {
                Scope::Column => &self.column_places[variable],
                Scope::Table => &self.table_places[variable],
            };
            let reason = Some(fault.reason.as_str());
            match places.get(fault.position) {
                Some(&place) => self.record_violation(rule, variable, place, reason),
                // An empty column has no token to blame.
                None => {
                    self.record_fault(rule, &self.spec.names[variable], self.line, Some(0), reason)
                }
            }
        }
    }
}
