//! The input rules about one element: `a[1] = 0`, `a[n][m] != 0`, and for a character of a *word*
//! (a string), `s[1] = "."` and `s[n][m] != "#"`. Positions count from 1.
//!
//! A rule about a number becomes a [`Condition`]. The rule says nothing if there is no such
//! element. If an index comes later in the input than the element, the rule is left to `lookup.rs`.

use super::support::{RuleSummary, comparison_text, find_sign, parse_comparison};
use crate::error::{Result, bail};
use crate::input::bounds::Bounds;
use crate::input::condition::{Condition, Demand, is_at};
use crate::input::spec::number::{ONE, Range};
use crate::input::spec::{Constraint, Element, ElementDemand, Expr, Leaf, Sign, Spec};

/// An element is named by its row and its position at most.
const MAX_INDEXES: usize = 2;

/// What a rule demands of the character at one position of a word.
pub struct FixedCharacter {
    /// The position from 0.
    pub position: usize,
    pub character: char,
    /// Whether the character has to be there, or must not be.
    pub is_wanted: bool,
}

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

/// Returns `None` if the formula does not start with a name and a `[`.
pub fn parse(spec: &Spec, text: &str) -> Result<Option<Constraint>> {
    let Some(signed) = find_sign(text) else {
        return Ok(None);
    };
    let Some((name, inside)) = signed
        .before
        .strip_suffix(']')
        .and_then(|text| text.split_once('['))
    else {
        return Ok(None);
    };
    let variable = spec.find_variable(name.trim())?;
    let mut indexes: Vec<Expr> = Vec::new();
    for index_text in inside.split("][") {
        indexes.push(spec.parse_expr(index_text)?);
    }
    let is_lookup = indexes
        .iter()
        .flat_map(Expr::variables)
        .any(|used| used > variable);
    let quoted: Option<Vec<char>> = signed
        .after
        .strip_prefix('"')
        .map(|rest| rest.chars().collect());
    let demand = match (quoted.as_deref(), signed.sign) {
        (Some(&[character, '"']), Sign::Equal) => ElementDemand::IsCharacter(character),
        (Some(&[character, '"']), Sign::Unequal) => ElementDemand::IsNotCharacter(character),
        (Some(_), _) => bail!(
            "an element can only be said to be, or not to be, one quoted character",
            help = "write `s[1] = \".\"`, or `s[|s|] != \"0\"`"
        ),
        (None, _) => {
            let comparison = parse_comparison(spec, &signed)?;
            if !is_lookup {
                spec.check_comes_before(&comparison.bound, variable)?;
            }
            ElementDemand::Compared(comparison)
        }
    };
    let mut most_indexes = spec.depth_of(variable).min(MAX_INDEXES) + usize::from(quoted.is_some());
    if is_lookup {
        most_indexes = most_indexes.min(MAX_INDEXES);
    }
    if indexes.len() > most_indexes {
        bail!(
            "`{}` has too many indexes",
            signed.before,
            help = "write `a[1]` for an array, `a[1][1]` for a matrix, and `s[1] = \"a\"` for a character"
        );
    }
    let element = Element {
        variable,
        indexes,
        demand,
    };
    Ok(Some(if is_lookup {
        Constraint::Lookup(element)
    } else {
        Constraint::Element(element)
    }))
}

pub fn text(element: &Element, names: &[String]) -> String {
    let mut text = names[element.variable].clone();
    for index in &element.indexes {
        text += &format!("[{}]", index.text(names));
    }
    match &element.demand {
        ElementDemand::Compared(comparison) => {
            format!("{text} {}", comparison_text(comparison, names))
        }
        ElementDemand::IsCharacter(character) => format!("{text} = \"{character}\""),
        ElementDemand::IsNotCharacter(character) => format!("{text} != \"{character}\""),
    }
}

pub fn add_bounds(element: &Element, rule: usize, bounds: &mut Bounds) {
    let variable = element.variable;
    let ElementDemand::Compared(comparison) = &element.demand else {
        bounds.facts[variable].token_rules.push(rule);
        return;
    };
    bounds.conditions.push(Condition {
        demand: Demand::At {
            variable,
            indexes: element.indexes.clone(),
            link: comparison.link(Expr::Variable(variable)),
        },
        rule: Some(rule),
    });
}

/// Returns what the rule demands of the current word, if anything. `leaf_range` has its length.
pub fn fixed_character(
    element: &Element,
    leaf_range: &dyn Fn(Leaf) -> Range,
) -> Option<FixedCharacter> {
    let (character, is_wanted) = match element.demand {
        ElementDemand::Compared(_) => return None,
        ElementDemand::IsCharacter(character) => (character, true),
        ElementDemand::IsNotCharacter(character) => (character, false),
    };
    let (in_word, of_word) = element.indexes.split_last()?;
    let position = usize::try_from(in_word.range(leaf_range).single()? / ONE - 1).ok()?;
    is_at(element.variable, of_word, leaf_range).then_some(FixedCharacter {
        position,
        character,
        is_wanted,
    })
}

pub fn accepts_word(element: &Element, word: &str, leaf_range: &dyn Fn(Leaf) -> Range) -> bool {
    fixed_character(element, leaf_range).is_none_or(|fixed| {
        let found = word.chars().nth(fixed.position);
        found.is_none_or(|found| (found == fixed.character) == fixed.is_wanted)
    })
}
