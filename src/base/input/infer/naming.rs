//! Matches a statement's names with a layout's variables, and names the rest.

use super::slots::Slot;
use crate::input::spec::{Expr, Field, Item, RESERVED, Spec, Variable};
use crate::input::statement::{Name, Statement};

const KEPT_AT_EACH_STEP: usize = 48;

/// For each variable, the position of its name among the statement's, if it has one.
#[derive(Clone, Default)]
pub struct Naming {
    pub chosen: Vec<Option<usize>>,
    /// In the units of a layout's cost.
    pub score: i32,
}

/// `depth` is that of a test's own numbers.
pub fn best(statement: &Statement, slots: &[Slot], depth: usize) -> Naming {
    let mut kept = vec![Naming::default()];
    for slot in slots {
        let mut next: Vec<Naming> = Vec::new();
        for naming in &kept {
            let latest = naming.chosen.iter().flatten().last();
            let free = (0..statement.names.len())
                .filter(|it| !naming.chosen.contains(&Some(*it)) && !slot.is_typed);
            for choice in free.map(Some).chain([None]) {
                let fit = choice.map_or(
                    if slot.is_typed || slot.range.is_none() {
                        0
                    } else {
                        -4
                    },
                    |at| {
                        let is_of_a_form = || {
                            statement
                                .forms
                                .iter()
                                .any(|form| form.1.contains(&statement.names[at].text))
                        };
                        let misplaced = if slots.iter().any(|it| it.is_typed) && is_of_a_form() {
                            12
                        } else {
                            0
                        };
                        let disorder = misplaced
                            + if latest.is_some_and(|&latest| latest > at) {
                                12
                            } else {
                                0
                            };
                        fit(statement, &statement.names[at], slot, naming, depth) - disorder
                    },
                );
                next.push(Naming {
                    chosen: [&naming.chosen[..], &[choice]].concat(),
                    score: naming.score + fit,
                });
            }
        }
        next.sort_by_key(|naming| -naming.score);
        next.truncate(KEPT_AT_EACH_STEP);
        kept = next;
    }
    kept.swap_remove(0)
}

fn fit(statement: &Statement, name: &Name, slot: &Slot, earlier: &Naming, depth: usize) -> i32 {
    let by_kind = match slot.range {
        Some(_) if name.is_word => {
            if slot.may_be_digits() {
                2
            } else {
                -30
            }
        }
        Some(seen) if name.range.low > seen.low || name.range.high < seen.high => -30,
        Some(_) => {
            if name.is_bounded {
                14
            } else {
                3
            }
        }
        None if name.is_word => 16,
        None if slot.may_be_digits() => 3,
        None => {
            if name.is_bounded {
                -14
            } else {
                6
            }
        }
    };
    let by_shape = match (name.is_series, slot.depth > depth) {
        (true, true) => 6,
        (true, false) => {
            if slot.depth == 0 {
                -14
            } else {
                -3
            }
        }
        (false, _) if slot.is_array => -8,
        (false, is_deep) => {
            if is_deep {
                0
            } else {
                3
            }
        }
    };
    let name_of = |it: Variable| Some(&statement.names[earlier.chosen.get(it).copied()??].text);
    let by_count = name.count.as_ref().map_or(0, |said| {
        let own = slot.column.as_ref().and_then(|it| {
            it.resolve(&|&it| name_of(it).cloned().map(Expr::Variable).ok_or(()))
                .ok()
        });
        match own {
            Some(own) if own == *said => 10,
            _ if slot.range.is_none() => 0,
            _ => -6,
        }
    });
    by_kind + by_shape + by_count + if name.is_declared { 0 } else { -5 }
}

/// Names the variables of typed lines, adds the forms that no example has, and returns the score for that.
pub fn name_forms(statement: &Statement, items: &mut [Item], names: &mut Vec<String>) -> i32 {
    let each = items.iter_mut().map(|item| match item {
        Item::Repeat(_, body) => name_forms(statement, body, names),
        Item::Line(forms) if forms.len() > 1 => {
            let said_of = |form: &[Field]| {
                statement.forms.iter().find(|it| {
                    form[0] == Field::Literal(it.0.clone()) && it.1.len() + 1 == form.len()
                })
            };
            let matched: Vec<_> = forms
                .iter()
                .filter_map(|form| Some((form.clone(), said_of(form)?)))
                .collect();
            for (form, (_, said)) in &matched {
                form.iter()
                    .filter_map(Field::variable)
                    .zip(said)
                    .for_each(|(it, name)| names[it] = name.clone());
            }
            let is_whole = matched.len() == forms.len() && forms.iter().any(|form| form.len() > 1);
            for (tag, said) in statement
                .forms
                .iter()
                .filter(|it| is_whole && !it.1.is_empty() && it.0.parse::<u8>().is_ok())
            {
                if forms
                    .iter()
                    .all(|form| form[0] != Field::Literal(tag.clone()))
                {
                    let fields = (names.len()..names.len() + said.len()).map(Field::One);
                    forms.push(
                        [Field::Literal(tag.clone())]
                            .into_iter()
                            .chain(fields)
                            .collect(),
                    );
                    names.extend_from_slice(said);
                }
            }
            matched
                .iter()
                .map(|(form, _)| 18 * form.len() as i32 - 18)
                .sum::<i32>()
                * i32::from(matched.len() > 1)
        }
        Item::Line(_) => 0,
    });
    each.sum()
}

/// Gives each variable with no name yet the one that a contestant would.
pub fn name_the_rest(spec: &mut Spec, slots: &[Slot], tests: Option<Variable>) {
    spec.names
        .iter_mut()
        .filter(|name| RESERVED.contains(&name.as_str()))
        .for_each(|name| name.push('1'));
    let depth = usize::from(tests.is_some());
    for (variable, slot) in slots.iter().enumerate() {
        let is_first_line = slots[..variable]
            .iter()
            .all(|it| it.depth < depth || it.line == slot.line);
        let usual = match () {
            _ if tests == Some(variable) => "t",
            _ if slot.range.is_none() => "s w",
            _ if slot.is_array => "a b c d",
            _ if slot.depth > depth && slot.is_count => "k",
            _ if slot.depth > depth => "x y z w u v",
            _ if slot.is_count || is_first_line => "n m k q",
            _ => "x y z",
        };
        let numbered = (2..).map(|number| format!("{}{number}", &usual[..1]));
        let mut choices = usual.split(' ').map(str::to_owned).chain(numbered);
        if spec.names[variable].is_empty() {
            spec.names[variable] = choices
                .find(|it| {
                    spec.names
                        .iter()
                        .all(|known| !known.eq_ignore_ascii_case(it))
                })
                .unwrap_or_default();
        }
    }
}
