//! Decides the `cfg` conditions that do not depend on the machine, such as `test` and
//! `feature = "x"`. Throughout, `features` are those that are turned on in the code's crate.
//!
//! `at` is an index into the source's tokens, and a *word* is the text of any token. A *group* is a
//! pair of brackets with all between them.

use std::ops::Range;

use super::tokens::Lexed;
use crate::bundle::edit::Edit;

/// Decides the condition that starts at token `at`. Returns `None` where only the online judge's
/// compiler can tell, as for `unix`.
pub fn evaluate(source: &Lexed, at: usize, features: &[String]) -> Option<bool> {
    let operands = || {
        let arguments = source.arguments(at + 1).into_iter();
        arguments.map(|operand| evaluate(source, operand.start, features))
    };
    match (source.word(at), source.word(at + 1)) {
        ("feature", "=") => Some(features.contains(&source.string_value(at + 2)?)),
        ("not", "(") => operands().next()?.map(|holds| !holds),
        (operator @ ("all" | "any"), "(") => {
            // One true operand decides `any`, and one false operand decides `all`.
            let deciding_value = operator == "any";
            let values: Vec<Option<bool>> = operands().collect();
            if values.contains(&Some(deciding_value)) {
                Some(deciding_value)
            } else if values.contains(&None) {
                None
            } else {
                Some(!deciding_value)
            }
        }
        ("test" | "doc" | "doctest" | "docsrs", _) => Some(false),
        _ => None,
    }
}

/// Lists the attributes that start at token `at`, each as the tokens between its brackets.
/// A `cfg_attr` counts as the attributes in it if its condition surely holds, and else as none.
pub fn active_attributes(source: &Lexed, mut at: usize, features: &[String]) -> Vec<Range<usize>> {
    let mut active: Vec<Range<usize>> = Vec::new();
    while let Some(attribute) = source.attribute(at) {
        let name = attribute.open + 1;
        if source.word(name) == "cfg_attr"
            && let [condition, conditional @ ..] = &source.arguments(name + 1)[..]
        {
            if evaluate(source, condition.start, features) == Some(true) {
                active.extend_from_slice(conditional);
            }
        } else {
            active.push(name..attribute.end - 1);
        }
        at = attribute.end;
    }
    active
}

/// Tells whether these attributes keep their item out of every submitted build, as `#[test]` does.
pub fn excludes(source: &Lexed, attributes: &[Range<usize>], features: &[String]) -> bool {
    attributes
        .iter()
        .any(|attribute| match source.word(attribute.start) {
            "test" | "bench" => true,
            // The condition starts two tokens on, after `cfg` and `(`.
            "cfg" => evaluate(source, attribute.start + 2, features) == Some(false),
            _ => false,
        })
}

/// Replaces each `feature = "x"` in the group that `open` opens by a constant, since a bundle is
/// built with no features. `all()` is always true, and `any()` always false.
pub fn replace_feature_tests(source: &Lexed, open: usize, features: &[String]) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for at in open..source.after(open) {
        if source.word(at) == "feature"
            && let Some(is_on) = evaluate(source, at, features)
        {
            let constant = if is_on { "all()" } else { "any()" };
            edits.push(source.replace(at..at + 3, constant));
        }
    }
    edits
}
