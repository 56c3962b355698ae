//! Finds the imports and paths in Rust code. It reads tokens, so it sees into macros' bodies too.
//!
//! `at` is an index into the source's tokens, and a *word* is the text of any token. A *span* is a
//! range of bytes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tokens::Lexed;

/// A `::` after one of these starts a path, as in `use ::std`.
const KEYWORDS_BEFORE_PATHS: [&str; 14] = [
    "use", "as", "in", "impl", "for", "dyn", "return", "mut", "const", "if", "while", "match",
    "let", "where",
];

/// The segments of a path: `a::b` is `["a", "b"]`.
pub type SimplePath = Vec<String>;

/// A leaf of a `use` tree. `use a::{b, c::*};` has two: `a::b`, and the glob of `a::c`.
#[derive(Clone, Default)]
pub struct Import {
    pub path: SimplePath,
    /// The name that it brings into scope. A glob has none.
    pub name: Option<String>,
    pub is_public: bool,
    /// The spans around it, from the whole `use` item inwards to its own branch. A span can be
    /// removed once all the imports in it are. A `use` in a function lacks the whole item's span.
    pub enclosing_spans: Vec<Range<usize>>,
    /// The token that starts the path.
    pub first_token: usize,
    /// The token that ends the path.
    pub last_token: usize,
}

impl Import {
    pub fn is_glob(&self) -> bool {
        self.name.is_none()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }
}

/// Adds to `leaves` the imports of the `use` tree that starts at token `at`. `import` holds what
/// has been read on the way there, such as the `a` of `a::{…}`.
pub fn read_use_tree(source: &Lexed, mut at: usize, mut import: Import, leaves: &mut Vec<Import>) {
    loop {
        import.last_token = at;
        match (source.word(at), source.ident(at)) {
            // The `$` is that of `$crate`.
            ("::" | "$", _) => {}
            ("*", _) => break,
            // `use a::{};` imports nothing, but its path has to lead somewhere.
            ("{", _) if source.word(at + 1) == "}" && !import.path.is_empty() => {
                import.name = Some("_".to_owned());
                break;
            }
            ("{", _) => {
                read_branches(source, at, &import, leaves);
                return;
            }
            (_, Some(segment)) => {
                if import.path.is_empty() {
                    import.first_token = at;
                }
                // `a::{self}` imports `a`, so only a leading `self` is a segment.
                if segment != "self" || import.path.is_empty() {
                    import.path.push(segment.to_owned());
                }
                if source.word(at + 1) != "::" {
                    import.name = match (source.word(at + 1), source.ident(at + 2)) {
                        ("as", Some(new_name)) => Some(new_name.to_owned()),
                        _ => import.path.last().cloned(),
                    };
                    break;
                }
            }
            _ => return,
        }
        at += 1;
    }
    leaves.push(import);
}

/// Reads each branch of the `{…}` that opens at token `open`. A branch's span takes in its comma,
/// so that both can be removed together.
fn read_branches(source: &Lexed, open: usize, prefix: &Import, leaves: &mut Vec<Import>) {
    for tokens in source.arguments(open) {
        let with_comma = tokens.start..source.skip_word(tokens.end, ",");
        let mut branch = prefix.clone();
        branch.enclosing_spans.push(source.span(with_comma));
        read_use_tree(source, tokens.start, branch, leaves);
    }
}

/// What some code refers to.
#[derive(Default)]
pub struct References {
    /// A lone identifier counts as a path too.
    pub paths: BTreeSet<SimplePath>,
    /// Every identifier, including the names of methods.
    pub words: BTreeSet<String>,
    /// The imports inside functions and macros.
    pub imports: Vec<Import>,
}

impl References {
    pub fn in_span(source: &Lexed, span: &Range<usize>) -> Self {
        let mut references = Self::default();
        references.add(source, source.tokens_within(span));
        references
    }

    pub fn add(&mut self, source: &Lexed, tokens: Range<usize>) {
        for at in tokens {
            let Some(word) = source.ident(at) else {
                continue;
            };
            self.words.insert(word.to_owned());
            if word == "use" {
                read_use_tree(source, at + 1, Import::default(), &mut self.imports);
            }
            let continues_path =
                source.word_before(at) == "::" && !starts_global_path(source, at - 1);
            if !source.follows_dot(at) && !continues_path {
                self.paths.insert(read_path(source, at));
            }
        }
    }
}

fn read_path(source: &Lexed, mut at: usize) -> SimplePath {
    let mut path = SimplePath::new();
    while let Some(segment) = source.ident(at) {
        path.push(segment.to_owned());
        if source.word(at + 1) != "::" {
            break;
        }
        at += 2;
    }
    path
}

/// Tells whether the token is a `::` that starts a path, as in `::a` but not in `a::b` or `<T>::b`.
pub fn starts_global_path(source: &Lexed, at: usize) -> bool {
    let before = source.word_before(at);
    // The `>` of `->` and `=>` closes nothing.
    let follows_generics = before == ">" && !matches!(source.word_back(at, 2), "-" | "=");
    let follows_segment =
        source.ident(at.wrapping_sub(1)).is_some() && !KEYWORDS_BEFORE_PATHS.contains(&before);
    source.word(at) == "::" && !follows_generics && !follows_segment
}
