//! Turns a line such as `t k[*]`, whose last value only some lines have, into several *forms*, such
//! as `| 1 k` and `| 2`. The *tag* of a form is its fixed first token.

use std::collections::BTreeMap;

use super::walk::{Sample, tokens_of};
use crate::input::spec::{Field, Item, Spec, Variable};

/// A first value with more different tokens than this is no tag.
const MAX_TAGS: usize = 5;

/// Returns the spec with forms for its first such line, or `None` if it has none. The variables are
/// numbered anew, since the first one of that line may have become a tag.
pub fn with_optional_field(spec: &Spec, samples: &[Sample]) -> Option<Spec> {
    let mut changed = spec.clone();
    if !replace_line(&mut changed.layout, spec, samples) {
        return None;
    }
    Spec::parse(&changed.to_string(), "").ok()
}

/// Gives the first such line its forms. Returns whether there was one.
fn replace_line(items: &mut [Item], spec: &Spec, samples: &[Sample]) -> bool {
    for item in items {
        match item {
            Item::Repeat(_, body) | Item::Until(_, body) => {
                if replace_line(body, spec, samples) {
                    return true;
                }
            }
            Item::Line(forms) => {
                if let Some(new_forms) = forms_for(forms, spec, samples) {
                    *forms = new_forms;
                    return true;
                }
            }
        }
    }
    false
}

fn forms_for(forms: &[Vec<Field>], spec: &Spec, samples: &[Sample]) -> Option<Vec<Vec<Field>>> {
    let [form] = forms else { return None };
    let [Field::One(first), middle @ .., Field::Many(last, None)] = &form[..] else {
        return None;
    };
    if !middle.iter().all(|field| matches!(field, Field::One(_))) || spec.depth_of(*first) == 0 {
        return None;
    }
    let short = &form[..form.len() - 1];
    let long = [short, &[Field::One(*last)]].concat();

    let mut length_by_tag: BTreeMap<&str, usize> = BTreeMap::new();
    let mut is_decided_by_tag = true;
    for tokens in lines_starting_with(*first, spec, samples) {
        if tokens.len() > long.len() {
            return None;
        }
        is_decided_by_tag &=
            *length_by_tag.entry(&tokens[0]).or_insert(tokens.len()) == tokens.len();
    }
    let are_tags = length_by_tag
        .keys()
        .all(|tag| tag.len() == 1 || tag.parse::<i64>().is_err());
    if !is_decided_by_tag || !are_tags || !(2..=MAX_TAGS).contains(&length_by_tag.len()) {
        return Some(vec![short.to_vec(), long]);
    }
    let mut tagged: Vec<Vec<Field>> = Vec::new();
    for (tag, length) in length_by_tag {
        tagged.push([&[Field::Literal(tag.to_owned())], &long[1..length]].concat());
    }
    Some(tagged)
}

/// Lists the lines of the samples whose first token is one of this variable.
fn lines_starting_with<'a>(
    variable: Variable,
    spec: &Spec,
    samples: &[Sample<'a>],
) -> Vec<&'a [String]> {
    let own_tokens = tokens_of(&spec.layout, spec.names.len(), samples).swap_remove(variable);
    let mut unmatched = own_tokens.into_iter().peekable();
    let mut lines: Vec<&[String]> = Vec::new();
    for line in samples.iter().flat_map(|sample| &sample.lines) {
        // The very same token is wanted, and not an equal one on another line.
        let is_first_token = |token: &&str| std::ptr::eq(*token, line.tokens[0].as_str());
        if unmatched.next_if(is_first_token).is_some() {
            lines.push(line.tokens);
        }
    }
    lines
}
