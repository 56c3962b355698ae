//! Recognises the declarations in a Java file from the tokens around them, with no real parser.
//!
//! This serves to do away with `import static lib.Util.*;`. The bundler has to know which members
//! `Util` has, and where a name such as `MOD` means a declaration of the importing file instead.
//!
//! `at` is an index into the file's tokens, and a *word* is the text of any token, even a bracket.
//! A dotted name such as `a.b.c` is a single token, whereas `->` is two.

use std::collections::BTreeSet;

use super::file::{Class, JavaFile, TYPE_KEYWORDS, depth_change};

/// After one of these a name is used, whereas after any other word it is declared.
const KEYWORDS_BEFORE_USES: [&str; 11] = [
    "return",
    "new",
    "else",
    "throw",
    "throws",
    "case",
    "assert",
    "do",
    "extends",
    "implements",
    "instanceof",
];

/// Which members of a class a wildcard import brings in.
#[derive(Clone, Copy, PartialEq)]
pub enum MemberKinds {
    /// `import A.*;` brings in only the inner classes.
    Classes,
    /// `import static A.*;` also brings in static methods and fields, and enum constants.
    ClassesAndStatics,
}

/// Tells whether the name at this token is being declared, as in `int n`, `List<A> n` or `n -> 1`.
fn is_declaration(file: &JavaFile, at: usize) -> bool {
    let before = file.word_before(at);
    let follows_type = match before {
        // This is the end of an array type, as in `int[] n`.
        "]" => true,
        // This may end a generic type, or be a comparison or an arrow. Spacing tells them apart:
        // `List<A> n` has a space only after its `>`, whereas `a > n` has one before it too.
        ">" => {
            !file.text[..file.tokens[at - 1].start].ends_with([' ', '-'])
                && file.text[..file.tokens[at].start].ends_with(' ')
        }
        _ => before.starts_with(char::is_alphabetic) && !KEYWORDS_BEFORE_USES.contains(&before),
    };
    // In `case A -> …`, the arrow is that of a `switch`.
    let is_lambda_parameter =
        file.word(at + 1) == "-" && file.word(at + 2) == ">" && before != "case";
    (follows_type && !file.word(at).contains('.')) || is_lambda_parameter
}

/// Tells whether the file has a declaration of its own for `name` that is in force at token
/// `used_at`.
pub fn is_shadowed(file: &JavaFile, name: &str, used_at: usize) -> bool {
    // A method and a variable do not shadow each other.
    let is_method = |at: usize| file.word(at) == name && file.word(at + 1) == "(";
    (0..file.tokens.len())
        .filter(|&at| file.word(at) == name && is_declaration(file, at))
        .filter(|&declared_at| is_method(declared_at) == is_method(used_at))
        .any(|declared_at| is_in_scope(file, declared_at, used_at))
}

fn is_in_scope(file: &JavaFile, declared_at: usize, used_at: usize) -> bool {
    let end = end_of_scope(file, declared_at);
    // A member of a class is in force before its declaration too.
    let mut classes = file.classes.iter();
    (declared_at..end).contains(&used_at)
        || classes.any(|class| class.body.end == end && class.body.contains(&used_at))
}

/// Returns the token at which a declaration stops being in force.
fn end_of_scope(file: &JavaFile, declared_at: usize) -> usize {
    let close = file.closing_bracket(declared_at);
    if file.word(close) != ")" {
        return close;
    }
    // A parameter is in force in the block or the statement that follows its parentheses.
    match file.find_word(close, &["{", ";"]) {
        Some(open) if file.word(open) == "{" => file.closing_bracket(open + 1),
        Some(semicolon) => semicolon,
        None => close,
    }
}

/// Lists the names that a wildcard import of this class brings in.
pub fn importable_members<'a>(
    file: &JavaFile<'a>,
    class: &Class,
    kinds: MemberKinds,
) -> BTreeSet<&'a str> {
    let mut members: BTreeSet<&str> = BTreeSet::new();
    let mut depth = 0;
    // The names after the `=` of `int a = b;` are uses, and no members.
    let mut is_in_initialiser = false;
    for at in class.body.clone() {
        let word = file.word(at);
        if depth == 0 {
            match word {
                "=" => is_in_initialiser = true,
                ";" | "," => is_in_initialiser = false,
                _ => {}
            }
        }
        if depth == 0 && !is_in_initialiser {
            let is_member = TYPE_KEYWORDS.contains(&file.word_before(at))
                || (kinds == MemberKinds::ClassesAndStatics && is_static_value(file, class, at));
            if is_member && !has_modifier(file, class, at, "private") {
                members.insert(word);
            }
        }
        depth += depth_change(word);
    }
    members
}

/// Tells whether a token directly in a class's body names a static method, field or enum constant.
fn is_static_value(file: &JavaFile, class: &Class, at: usize) -> bool {
    // A member's name is followed by `(`, `=`, `;`, `,` or the end of the body. Square brackets are
    // skipped, since they may follow a type (`int[] a`) as well as a name (`int a[]`).
    let next_word = (at + 1..class.body.end)
        .map(|later| file.word(later))
        .find(|word| !matches!(*word, "[" | "]"));
    let is_constructor = file.word(at) == class.name;
    if is_constructor || !matches!(next_word, None | Some("(" | "=" | ";" | ",")) {
        return false;
    }
    // The constants of enums and interfaces are static without saying so.
    let is_static = class.keyword != "class" || has_modifier(file, class, at, "static");
    // An enum's constants, and the `b` of `int a, b;`, have no type before them.
    let is_in_list = matches!(file.word_before(at), "," | "{");
    is_static && (is_in_list || is_declaration(file, at))
}

/// Looks for a modifier between the end of the previous member and this token.
fn has_modifier(file: &JavaFile, class: &Class, at: usize, modifier: &str) -> bool {
    (class.body.start..at)
        .rev()
        .map(|earlier| file.word(earlier))
        .take_while(|word| !matches!(*word, ";" | "}"))
        .any(|word| word == modifier)
}
