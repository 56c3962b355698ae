//! Makes rules of the sentences in a problem statement that say what kind of token a variable is:
//! one of a list of choices, a string over some alphabet, or a real number.
//!
//! A *word* is a variable whose values are strings. To *adopt* a constraint is to add it as a rule
//! if the samples keep to it.

use crate::input::infer::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::number::DECIMALS;
use crate::input::spec::{Constraint, Pattern, Variable};
use crate::input::statement::{Choices, Clause, subscript};

/// These phrases introduce real numbers: "a real number x, with at most 3 digits after the point".
const REAL_NUMBER: &[&str] = &["real ", "decimal", "floating", "digits after", "fractional"];
/// With these words, "decimal" only means base ten: "the decimal representation of n".
const BASE_TEN: &[&str] = &["notation", "representation"];
/// A real number gets at least this many decimal places, if the statement does not say how many.
const DEFAULT_DECIMAL_PLACES: u32 = 6;

impl RuleBinder<'_> {
    /// Adopts the clause's lists of choices, its alphabet and its real numbers.
    pub fn bind_token_kinds(&mut self, clause: &Clause) -> ClauseStatus {
        let mut is_expressed = false;
        for choices in &clause.choices {
            is_expressed |= self.adopt_choices(choices, clause);
        }
        if let Some(alphabet) = clause.alphabet() {
            is_expressed |= self.adopt_alphabet(&alphabet, clause);
        }
        if clause.has(REAL_NUMBER) && !clause.has(BASE_TEN) {
            self.adopt_reals(clause);
            is_expressed = true;
        }
        ClauseStatus::expressed_or_nothing(is_expressed)
    }

    /// Adopts "t is 1 or 2". Returns whether that gave any rule.
    fn adopt_choices(&mut self, choices: &Choices, clause: &Clause) -> bool {
        // "s_i is 'L' or 'R'" is about each character of `s`, and not about the whole string.
        let is_per_character =
            !subscript(&choices.name).is_empty() || clause.has(&["character", "letter"]);
        let are_characters = choices
            .values
            .iter()
            .all(|value| value.chars().count() == 1);
        let mut constraints: Vec<Constraint> = Vec::new();
        for variable in self.variables_named(&choices.name) {
            if is_per_character && are_characters && self.is_word(variable) {
                let pattern = Pattern::of(choices.values.concat().chars());
                constraints.push(Constraint::Matches(variable, pattern));
            } else {
                constraints.push(Constraint::OneOf(variable, choices.values.clone()));
            }
        }
        self.adopt_all(constraints) > 0
    }

    /// Adopts "s consists of lowercase letters". Returns whether that gave any rule.
    fn adopt_alphabet(&mut self, alphabet: &[char], clause: &Clause) -> bool {
        let mut words = self.words_meant_by(clause, |word| self.has_guessed_alphabet(word));
        if words.is_empty() && clause.has(&["string", "character"]) {
            // A string of digits that has no name in the statement has passed for a number so far.
            for (variable, observed) in self.observations.iter().enumerate() {
                if !self.statement.mentions(&self.spec.names[variable]) && observed.may_be_digits()
                {
                    words.push(variable);
                }
            }
        }
        let constraints: Vec<Constraint> = words
            .into_iter()
            .map(|word| Constraint::Matches(word, Pattern::of(alphabet.iter().copied())))
            .collect();
        self.adopt_all(constraints) > 0
    }

    /// Adopts "x and y are real numbers", for the variables that it names, and for any other that
    /// has decimals in the samples.
    fn adopt_reals(&mut self, clause: &Clause) {
        let mut constraints: Vec<Constraint> = Vec::new();
        for (variable, observed) in self.observations.iter().enumerate() {
            if observed.decimals == 0 && !clause.real_names.contains(&self.spec.names[variable]) {
                continue;
            }
            let places = match clause.decimal_places() {
                Some(places) => places,
                // The default must not replace a number that an earlier clause gave.
                None if self.is_stated_real(variable) => continue,
                None => observed.decimals.max(DEFAULT_DECIMAL_PLACES),
            };
            constraints.push(Constraint::Real(variable, places.min(DECIMALS)));
        }
        self.adopt_all(constraints);
    }

    fn has_guessed_alphabet(&self, variable: Variable) -> bool {
        self.spec.rules.iter().any(|rule| {
            rule.is_guess
                && matches!(rule.constraint, Constraint::Matches(word, _) if word == variable)
        })
    }

    fn is_stated_real(&self, variable: Variable) -> bool {
        self.spec.rules.iter().any(|rule| {
            !rule.is_guess
                && matches!(rule.constraint, Constraint::Real(real, _) if real == variable)
        })
    }
}
