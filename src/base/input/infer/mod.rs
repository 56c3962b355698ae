//! Infers a spec from examples, and from a statement if there is one.

mod guess;
mod layout;
mod naming;
mod phrases;
mod slots;
mod stated;
mod walk;

use super::bounds::Bounds;
use super::spec::{self, Constraint, Expr, Field, Item, Property, Rule, Spec, Variable};
use super::statement::{END_OF_FILE, Statement};
use super::text::Text;
use guess::Guesser;
use layout::{Layout, find_layouts};
use naming::{best, name_forms, name_the_rest};
use slots::slots;
use stated::Stater;
use walk::Example;

/// `answer_lines` says, of each text, how many lines its answer has.
pub fn infer(
    texts: &[Text],
    answer_lines: &[Option<usize>],
    statement: &Statement,
) -> Result<Spec, (usize, usize)> {
    let examples: Vec<Example> = texts.iter().map(Example::of).collect();
    let judged = find_layouts(&examples)
        .map_err(|mismatch| (mismatch.sample, mismatch.line))?
        .into_iter()
        .map(|it| named(it, &examples, answer_lines, statement));
    let (_, mut spec, tests) = judged.min_by_key(|it| it.0).ok_or((0, 0))?;
    if statement
        .clauses
        .iter()
        .any(|clause| clause.has(END_OF_FILE))
        && let Some(Item::Repeat(count @ Some(Expr::Number(_)), _)) = spec.layout.last_mut()
    {
        *count = None;
    }
    // Reading it back makes one variable of those that typed lines share.
    spec = spec::parse(&spec.to_string(), "").map_err(|_| (0, 0))?;
    if let Some(count) = tests.filter(|_| spec.test_count().is_none()) {
        spec.rules.push(Rule {
            constraint: Constraint::Is(count, Property::TestCount),
            is_guess: !statement.has_tests,
        });
    }
    let slots = slots(&spec, &examples);
    let said = |it: &String| statement.names.iter().find(|name| name.text == *it);
    let is_word = spec
        .names
        .iter()
        .zip(&slots)
        .map(|(it, slot)| said(it).is_some_and(|it| it.is_word) && slot.may_be_digits());
    let is_word: Vec<bool> = is_word.collect();
    let is_number: Vec<bool> = spec
        .names
        .iter()
        .map(|it| said(it).is_some_and(|it| it.is_bounded))
        .collect();
    Guesser {
        spec: &mut spec,
        slots: &slots,
        examples: &examples,
    }
    .kinds(&is_word, &is_number);
    Stater {
        spec: &mut spec,
        slots: &slots,
        examples: &examples,
        statement,
    }
    .all();
    let bounds = Bounds::of(&spec);
    let open = spec
        .names
        .iter()
        .zip(&bounds.facts)
        .filter(|(_, it)| !it.is_word && !it.range.has_top());
    let open: Vec<&str> = open.map(|it| it.0.as_str()).collect();
    let doubt = format!(
        "the range of {}, which was not found in the statement",
        open.join(", ")
    );
    let is_in_doubt = !open.is_empty() && !statement.clauses.is_empty();
    spec.unchecked.extend(is_in_doubt.then_some(doubt));
    Guesser {
        spec: &mut spec,
        slots: &slots,
        examples: &examples,
    }
    .the_rest();
    spec.remarks.clone_from(&statement.remarks);
    if slots
        .iter()
        .any(|slot| matches!(slot.column, Some(Expr::Number(_))))
    {
        spec.remarks
            .push("a fixed count is only what the cases show; `*` means any number".to_owned());
    }
    Ok(spec)
}

/// Returns how unlikely the layout is, the layout with names, and its number of tests if it has one.
fn named(
    Layout {
        items,
        variables,
        cost,
    }: Layout,
    examples: &[Example],
    answer_lines: &[Option<usize>],
    statement: &Statement,
) -> (i32, Spec, Option<Variable>) {
    let mut spec = Spec {
        names: vec![String::new(); variables],
        layout: items,
        ..Spec::default()
    };
    let slots = slots(&spec, examples);
    let first_number = |example: &Example| example.lines.first()?.tokens[0].parse::<usize>().ok();
    let answers = || {
        examples
            .iter()
            .zip(answer_lines)
            .filter_map(|(it, lines)| first_number(it).zip(*lines))
    };
    let tests = match &spec.layout[..] {
        [
            Item::Line(forms),
            Item::Repeat(Some(Expr::Variable(0)), body),
        ] if forms[..] == [[Field::One(0)]] => {
            // Rows of one line may as well be points or queries.
            let is_compound = !matches!(body[..], [Item::Line(_)]);
            (statement.has_tests || is_compound && answers().all(|(tests, lines)| lines >= tests))
                .then_some(0)
        }
        _ => None,
    };
    let naming = best(statement, &slots, usize::from(tests.is_some()));
    for (name, chosen) in spec.names.iter_mut().zip(&naming.chosen) {
        name.extend(chosen.map(|at| statement.names[at].text.as_str()));
    }
    let mut score = name_forms(statement, &mut spec.layout, &mut spec.names);
    score += if statement.names.is_empty() {
        0
    } else {
        naming.score
    };
    score += if tests.is_some() && statement.has_tests {
        20
    } else {
        0
    };
    let has_an_answer_a_turn =
        answers().any(|it| it.0 > 1) && answers().all(|(turns, lines)| turns == lines);
    score += if has_an_answer_a_turn
        && matches!(
            spec.layout[..],
            [_, Item::Repeat(Some(Expr::Variable(0)), _)]
        ) {
        6
    } else {
        0
    };
    score -= 20
        * slots
            .iter()
            .filter(|slot| slot.is_mixed() || slot.tokens.is_empty())
            .count() as i32;
    name_the_rest(&mut spec, &slots, tests);
    (cost as i32 - score, spec, tests)
}
