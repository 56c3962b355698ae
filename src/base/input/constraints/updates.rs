//! The input rule `x is added by "+" and removed by "-"`: the lines of a `repeat` change a
//! collection, and remove only what is in it.
//!
//! The *tag* of a line is its first token, and its *item* is the tokens after that, as many as the
//! rule has variables. A removing line that has no item takes out the latest one.
//! `generate/updates.rs` picks the item of a removing line.

use super::support::{RuleSummary, Sentence, SentenceNotation, names_text};
use crate::error::{Result, bail};
use crate::input::bounds::{Bounds, UpdatesRule};
use crate::input::collection::{Change, Collection};
use crate::input::known::Known;
use crate::input::spec::number;
use crate::input::spec::{Constraint, Field, Spec, Updates, Variable, tag_of};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["added by"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let spec = sentence.spec;
    let (is_set, words) = match sentence.predicate {
        ["added", "once", words @ ..] => (true, words),
        ["added", words @ ..] => (false, words),
        _ => return Ok(Vec::new()),
    };
    let without_suffix = words.strip_suffix(&["in", "any", "order"]);
    let (adding_tag, removing_tag, initial_names) = match without_suffix.unwrap_or(words) {
        ["by", adding, "and", "removed", "by", removing] => (adding, removing, &[][..]),
        [
            "by",
            adding,
            "and",
            "removed",
            "by",
            removing,
            "after",
            names @ ..,
        ] => (adding, removing, names),
        _ => bail!(
            "cannot read which lines add and which remove",
            help = "write `x is added by \"+\" and removed by \"-\"`"
        ),
    };
    let mut updates = Updates {
        item: sentence.subjects.to_vec(),
        adding_tag: adding_tag.trim_matches('"').to_owned(),
        removing_tag: removing_tag.trim_matches('"').to_owned(),
        is_set,
        is_unordered: without_suffix.is_some(),
        initial: Vec::new(),
    };
    for name in initial_names {
        updates.initial.push(spec.find_variable(name)?);
    }
    check_places(&updates, spec)?;
    Ok(vec![Constraint::Updates(updates)])
}

/// Checks that the layout has the variables where the rule needs them.
fn check_places(updates: &Updates, spec: &Spec) -> Result<()> {
    let mut lines = spec.lines();
    lines.retain(|forms| is_about(updates, forms));
    let ([forms], false) = (&lines[..], updates.item.is_empty()) else {
        bail!(
            "exactly one line of the layout has to have these variables right after its first token",
            help = "name the `x` of a line such as `| \"+\" x`"
        );
    };
    check_tags(updates, forms)?;
    spec.check_is_repeated(updates.item[0])?;
    let is_earlier_column =
        |&column: &Variable| column < updates.item[0] && spec.depth_of(column) > 0;
    let has_right_width = [0, updates.item.len()].contains(&updates.initial.len());
    if !has_right_width || !updates.initial.iter().all(is_earlier_column) {
        bail!(
            "`after` needs an earlier array or `repeat`, with a variable for each one of the item",
            help = "write `after a` for single values, or `after u v` for pairs"
        );
    }
    Ok(())
}

/// Checks that some form of the line adds the item, and that another can remove it.
fn check_tags(updates: &Updates, forms: &[Vec<Field>]) -> Result<()> {
    // A form that starts with a variable may have any tag.
    let can_have = |form: &[Field], tag: &str| tag_of(form).is_none_or(|own| own == tag);
    let adds = |form: &Vec<Field>| can_have(form, &updates.adding_tag) && has_item(updates, form);
    let removes = |form: &Vec<Field>| {
        can_have(form, &updates.removing_tag)
            && (form.len() == 1 || form.len() > updates.item.len())
    };
    if !forms.iter().any(adds) {
        bail!(
            "no form of the line starts with `{}` and then has these variables",
            updates.adding_tag,
            help = "after `added by`, write the first token of the line that adds"
        );
    }
    if updates.adding_tag == updates.removing_tag || !forms.iter().any(removes) {
        bail!(
            "no other form of the line starts with `{}` and then has as many values, or none",
            updates.removing_tag,
            help = "after `removed by`, write the first token of the line that removes"
        );
    }
    Ok(())
}

pub fn text(updates: &Updates, names: &[String]) -> String {
    let tag_text = |tag: &str| match tag.parse::<i64>() {
        Ok(_) => tag.to_owned(),
        Err(_) => format!("\"{tag}\""),
    };
    let mut text = format!(
        "{} is added {}by {} and removed by {}",
        names_text(&updates.item, names),
        if updates.is_set { "once " } else { "" },
        tag_text(&updates.adding_tag),
        tag_text(&updates.removing_tag)
    );
    if !updates.initial.is_empty() {
        text += &format!(" after {}", names_text(&updates.initial, names));
    }
    if updates.is_unordered {
        text += " in any order";
    }
    text
}

/// Records the rule. The words among the first items have to be kept, so that they can be removed.
pub fn add_bounds<'a>(updates: &'a Updates, rule: usize, bounds: &mut Bounds<'a>) {
    bounds.updates.push(UpdatesRule { rule, updates });
    for &column in &updates.initial {
        bounds.facts[column].keeps_words |= bounds.facts[column].is_word;
    }
}

fn has_item(updates: &Updates, form: &[Field]) -> bool {
    let fields = updates.item.iter().copied().map(Field::One);
    let after_tag = form.iter().skip(1).take(updates.item.len());
    after_tag.cloned().eq(fields)
}

/// Whether a line with these forms is the one that the rule is about.
pub fn is_about(updates: &Updates, forms: &[Vec<Field>]) -> bool {
    forms.iter().any(|form| has_item(updates, form))
}

/// Returns the rule's collection as it is before the current line.
pub fn collection_before_line<'a>(
    updates: &Updates,
    rule: usize,
    known: &'a mut Known,
) -> &'a mut Collection {
    if known.index == 0 {
        let initial = initial_collection(updates, known);
        known.collections.insert(rule, initial);
    }
    let collection = known.collections.entry(rule).or_default();
    collection.go_to_line(known.index);
    collection
}

fn initial_collection(updates: &Updates, known: &Known) -> Collection {
    let mut collection = Collection::default();
    let rows = updates
        .initial
        .iter()
        .map(|&column| known.columns[column].len());
    for row in 0..rows.min().unwrap_or(0) {
        let mut tokens: Vec<String> = Vec::new();
        for &column in &updates.initial {
            let decimals = known.bounds.facts[column].decimals;
            tokens.push(match known.words[column].get(row) {
                Some(word) => word.clone(),
                None => number::to_token(known.columns[column][row].number, decimals),
            });
        }
        collection.add(item_of(updates, &tokens));
    }
    collection
}

fn item_of(updates: &Updates, tokens: &[String]) -> Vec<String> {
    let mut item: Vec<String> = tokens.iter().take(updates.item.len()).cloned().collect();
    if updates.is_unordered {
        item.sort_unstable();
    }
    item
}

/// Applies a line to the rule's collection. Fails with the reason if the line breaks the rule.
pub fn apply_line(
    &UpdatesRule { rule, updates }: &UpdatesRule,
    tokens: &[String],
    known: &mut Known,
) -> Result<(), &'static str> {
    let collection = collection_before_line(updates, rule, known);
    let Some((tag, rest)) = tokens.split_first() else {
        return Ok(());
    };
    let item = item_of(updates, rest);
    if *tag == updates.adding_tag {
        if updates.is_set && collection.contains(&item) {
            return Err("what it adds is there already");
        }
        collection.apply(Change::Add(item));
    } else if *tag == updates.removing_tag && item.is_empty() {
        let latest = collection.latest().ok_or("there is nothing to remove")?;
        collection.apply(Change::Remove(latest));
    } else if *tag == updates.removing_tag {
        if !collection.contains(&item) {
            return Err("what it removes is not there");
        }
        collection.apply(Change::Remove(item));
    }
    Ok(())
}
