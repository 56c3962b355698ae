//! Decides the `cfg` conditions that do not depend on the machine.

use std::ops::Range;

use super::tokens::{Edit, Lexed};

/// `None` where only the online judge's compiler can tell.
pub fn truth(source: &Lexed, condition: Range<usize>, features: &[String]) -> Option<bool> {
    let parts = || {
        source
            .arguments(condition.start + 1)
            .into_iter()
            .map(|part| truth(source, part, features))
    };
    match (
        source.word(condition.start),
        source.word(condition.start + 1),
    ) {
        ("feature", "=") => source
            .string(condition.start + 2)
            .map(|name| features.contains(&name)),
        ("not", "(") => parts().next()?.map(|truth| !truth),
        (operator @ ("all" | "any"), "(") => {
            let deciding = operator == "any";
            let parts: Vec<Option<bool>> = parts().collect();
            if parts.contains(&Some(deciding)) {
                Some(deciding)
            } else {
                (!parts.contains(&None)).then_some(!deciding)
            }
        }
        ("test" | "doc" | "doctest" | "docsrs", _) => Some(false),
        _ => None,
    }
}

/// The attributes at the start of some tokens, each as the tokens between its brackets.
/// A `cfg_attr` gives way to what it holds, or to nothing.
pub fn attributes(source: &Lexed, mut at: usize, features: &[String]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    while let Some((open, end)) = source.attribute(at) {
        match &source.arguments(open + 2)[..] {
            [condition, held @ ..] if source.word(open + 1) == "cfg_attr" => {
                found.extend(
                    held.iter()
                        .filter(|_| truth(source, condition.clone(), features) == Some(true))
                        .cloned(),
                );
            }
            _ => found.push(open + 1..end - 1),
        }
        at = end;
    }
    found
}

/// Whether these attributes keep their item out of every submitted build.
pub fn excludes(source: &Lexed, attributes: &[Range<usize>], features: &[String]) -> bool {
    attributes
        .iter()
        .any(|attribute| match source.word(attribute.start) {
            "test" | "bench" => true,
            "cfg" => truth(source, attribute.start + 2..attribute.end, features) == Some(false),
            _ => false,
        })
}

/// A bundle is built with no features, so each test of one becomes a constant.
pub fn settle_features(source: &Lexed, open: usize, features: &[String]) -> Vec<Edit> {
    let tests = (open..source.after(open)).filter(|&at| source.word(at) == "feature");
    let constant = |truth: bool| if truth { "all()" } else { "any()" }.to_owned();
    tests
        .filter_map(|at| {
            truth(source, at..at + 3, features)
                .map(|truth| (source.span(at..at + 3), constant(truth)))
        })
        .collect()
}
