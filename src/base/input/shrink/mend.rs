//! Mends an edited input where the edit has broken a rule that one more change can restore.
//!
//! | Rule | After a cut |
//! |---|---|
//! | `total a = m`, `a has exactly m values = 1` | `m` is set anew |
//! | `a is a permutation in the table`, `l r are all distinct` | The gaps among the values close |
//! | `a has each value 2 times` | Values that have lost their partners are joined |
//! | `s is balanced` | The brackets that have lost their partners are turned round |
//! | `s is a palindrome` | The first half is mirrored onto the second |

use super::relabel::{regroup, renumber_in_order};
use crate::input::bounds::Bounds;
use crate::input::constraints::{balanced, palindrome};
use crate::input::read::{ParsedElement, read};
use crate::input::sequence_rule::count_in_class;
use crate::input::spec::number::{ONE, Range};
use crate::input::spec::{
    Comparison, Constraint, Counted, EachValue, Expr, Leaf, Property, Sign, Spec, Tally,
    TotalDemand, Variable,
};
use crate::input::text::{Place, Text};

/// Whether a spec has a rule that [`mended`] can restore.
pub fn can_mend(spec: &Spec) -> bool {
    spec.rules.iter().any(|rule| {
        stated_total(&rule.constraint).is_some()
            || matches!(
                rule.constraint,
                Constraint::AllDistinct(_)
                    | Constraint::EachValue(_)
                    | Constraint::Is(
                        _,
                        Property::PermutationInTable(_) | Property::Balanced | Property::Palindrome
                    )
            )
    })
}

/// Returns the `m` of `total a = m` or of `a has exactly m values = 1`.
fn stated_total(constraint: &Constraint) -> Option<Variable> {
    let (Constraint::Total(_, TotalDemand::Compared(limit))
    | Constraint::Tally(Tally { amount: limit, .. })) = constraint
    else {
        return None;
    };
    match limit {
        Comparison {
            sign: Sign::Equal,
            bound: Expr::Variable(variable),
        } => Some(*variable),
        _ => None,
    }
}

/// Returns the text with those rules restored. It may still break others.
pub fn mended(spec: &Spec, text: Text) -> Text {
    let bounds = Bounds::without_narrowing(spec);
    let Ok(parsed) = read(&bounds, &text) else {
        return text;
    };
    let mut mender = Mender {
        text: text.clone(),
        places: vec![Vec::new(); spec.names.len()],
    };
    let is_broken = |rule: usize| parsed.violations[rule].is_some();
    let is_out_of_bounds = |variable: &Variable| {
        let mut rules = bounds.links_of(*variable).filter_map(|link| link.rule);
        rules.any(is_broken)
    };
    for element in &parsed.elements {
        match *element {
            ParsedElement::Token { variable, place } => {
                mender.places[variable].push(place);
                let rules = bounds.facts[variable].token_rules.iter();
                for &rule in rules.filter(|&&rule| is_broken(rule)) {
                    mender.mend_word(&spec.rules[rule].constraint, place);
                }
            }
            ParsedElement::RuleEnd { rule, total } => match &spec.rules[rule].constraint {
                &Constraint::Is(variable, Property::PermutationInTable(first)) => {
                    renumber_in_order(mender.take_places(&[variable]), first, &mut mender.text);
                }
                Constraint::AllDistinct(variables) if variables.iter().any(is_out_of_bounds) => {
                    let places = mender.take_places(variables);
                    let numbers = places.iter().filter_map(|&place| text.number_at(place));
                    let lowest = numbers.min().map_or(1, |lowest| lowest.min(1));
                    renumber_in_order(places, lowest, &mut mender.text);
                }
                Constraint::EachValue(each)
                    if is_broken(rule) || is_out_of_bounds(&each.variable) =>
                {
                    mender.mend_groups(each, &bounds);
                }
                constraint => mender.set_total(constraint, total / ONE),
            },
            ParsedElement::Array { .. } | ParsedElement::Repeat { .. } => {}
        }
    }
    mender.text
}

struct Mender {
    text: Text,
    /// The places of each variable's tokens that have not been renumbered.
    places: Vec<Vec<Place>>,
}

impl Mender {
    fn take_places(&mut self, variables: &[Variable]) -> Vec<Place> {
        let mut taken: Vec<Place> = Vec::new();
        for &variable in variables {
            taken.append(&mut self.places[variable]);
        }
        taken
    }

    fn mend_word(&mut self, constraint: &Constraint, place: Place) {
        let Some(word) = self.text.token_at(place) else {
            return;
        };
        match constraint {
            Constraint::Is(_, Property::Balanced) => {
                self.text.lines[place.line][place.token] = balanced::rebalanced(word);
            }
            Constraint::Is(_, Property::Palindrome) => {
                self.text.lines[place.line][place.token] = palindrome::mirrored(word);
            }
            Constraint::Tally(Tally {
                counted: Counted::Characters(class),
                ..
            }) => self.set_total(constraint, count_in_class(word, class) as i128),
            _ => {}
        }
    }

    fn mend_groups(&mut self, each: &EachValue, bounds: &Bounds) {
        let latest = |leaf: Leaf| {
            if let Leaf::Value(variable) = leaf
                && let Some(&place) = self.places[variable].last()
                && let Some(number) = self.text.number_at(place)
            {
                return Range::only(number * ONE);
            }
            bounds.range_before_input(leaf)
        };
        let times = each.times.range(&latest).single().unwrap_or(0) / ONE;
        let floor = bounds.narrow(each.variable, &latest).low / ONE;
        let places = self.take_places(&[each.variable]);
        if let Ok(times @ 1..) = usize::try_from(times) {
            regroup(&places, times, floor, &mut self.text);
        }
    }

    fn set_total(&mut self, constraint: &Constraint, total: i128) {
        if let Some(variable) = stated_total(constraint)
            && let Some(&place) = self.places[variable].last()
            && self.text.number_at(place).is_some()
        {
            self.text.set_number(place, total);
        }
    }
}
