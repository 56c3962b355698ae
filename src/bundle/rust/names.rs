//! The imports and paths in some tokens, macro bodies included.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tokens::Lexed;

pub type SimplePath = Vec<String>;

/// One leaf of a `use` tree.
#[derive(Clone, Default)]
pub struct Import {
    pub path: SimplePath,
    /// `None` for a glob.
    pub name: Option<String>,
    pub is_public: bool,
    /// The spans that hold it, from the whole item inwards. A span goes when all that it holds has gone.
    pub holders: Vec<Range<usize>>,
    /// The token that starts the path.
    pub first: usize,
    /// The one that ends it.
    pub last: usize,
}

/// Reads the tree that starts at token `at`, as a continuation of `import`.
pub fn read_use_tree(source: &Lexed, mut at: usize, mut import: Import, found: &mut Vec<Import>) {
    loop {
        import.last = at;
        match (source.word(at), source.ident(at)) {
            ("::" | "$", _) => {}
            ("*", _) => return found.push(import),
            // It imports nothing, but its path has to lead somewhere.
            ("{", _) if source.word(at + 1) == "}" && !import.path.is_empty() => {
                return found.push(Import {
                    name: Some("_".to_owned()),
                    ..import
                });
            }
            ("{", _) => {
                for part in source.arguments(at) {
                    let mut branch = import.clone();
                    branch
                        .holders
                        .push(source.span(
                            part.start..part.end + usize::from(source.word(part.end) == ","),
                        ));
                    read_use_tree(source, part.start, branch, found);
                }
                return;
            }
            (_, Some(segment)) => {
                if import.path.is_empty() {
                    import.first = at;
                }
                if segment != "self" || import.path.is_empty() {
                    import.path.push(segment.to_owned());
                }
                if source.word(at + 1) != "::" {
                    let renamed = source.ident(at + 2).filter(|_| source.word(at + 1) == "as");
                    import.name = renamed.map(str::to_owned).or(import.path.last().cloned());
                    return found.push(import);
                }
            }
            _ => return,
        }
        at += 1;
    }
}

/// What some code refers to.
#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<SimplePath>,
    /// Every identifier, the names of methods too.
    pub words: BTreeSet<String>,
    /// From `use` inside functions and macros.
    pub imports: Vec<Import>,
}

impl Mentions {
    pub fn add(&mut self, source: &Lexed, tokens: Range<usize>) {
        for at in tokens {
            let Some(word) = source.ident(at) else {
                continue;
            };
            self.words.insert(word.to_owned());
            if word == "use" {
                read_use_tree(source, at + 1, Import::default(), &mut self.imports);
            }
            let is_field = source.word_before(at) == "." && source.word(at.wrapping_sub(2)) != ".";
            if !is_field && (source.word_before(at) != "::" || is_global_path(source, at - 1)) {
                let segments = (at..)
                    .step_by(2)
                    .take_while(|&segment| segment == at || source.word(segment - 1) == "::");
                self.paths.insert(
                    segments
                        .map_while(|segment| source.ident(segment))
                        .map(str::to_owned)
                        .collect(),
                );
            }
        }
    }
}

/// Whether the `::` at this token starts a path.
pub fn is_global_path(source: &Lexed, at: usize) -> bool {
    const KEYWORDS: [&str; 14] = [
        "use", "as", "in", "impl", "for", "dyn", "return", "mut", "const", "if", "while", "match",
        "let", "where",
    ];
    let before = source.word_before(at);
    let closes_generics = before == ">" && !matches!(source.word(at.wrapping_sub(2)), "-" | "=");
    source.word(at) == "::"
        && !closes_generics
        && (source.ident(at.wrapping_sub(1)).is_none() || KEYWORDS.contains(&before))
}
