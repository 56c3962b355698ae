//! Finds the names that a C or C++ program uses, starting from `main`. Contest code has a template
//! of helpers, most of which it never calls, and an edit in those can change nothing.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::items::Item;
use super::tokens::Preprocessed;
use crate::lang::edits::{Code, TokenKind};

pub struct UsedNames<'a> {
    /// This is `None` if the source has no `main`, so that any name may be used.
    names: Option<HashSet<&'a str>>,
}

/// The tokens whose names are used if a name is, by that name.
type Definitions<'a> = HashMap<&'a str, Vec<Range<usize>>>;

impl<'a> UsedNames<'a> {
    pub fn of(source: &Preprocessed<'a>, items: &[Item<'a>]) -> Self {
        let code = &source.code;
        let mut definitions = Definitions::new();
        add_definitions(code, items, "main", &mut definitions);
        let is_main =
            |item: &Item| matches!(item, Item::Function(function) if function.name == "main");
        if !items.iter().any(is_main) {
            return Self { names: None };
        }
        for definition in &source.macros {
            let body = definition.body.clone();
            definitions.entry(definition.name).or_default().push(body);
        }

        let mut names: HashSet<&str> = HashSet::from(["main"]);
        let mut unvisited: Vec<&str> = vec!["main"];
        while let Some(name) = unvisited.pop() {
            for index in definitions.remove(name).into_iter().flatten().flatten() {
                if code.is(index, TokenKind::Word) && names.insert(code.text(index)) {
                    unvisited.push(code.text(index));
                }
            }
        }
        Self { names: Some(names) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.as_ref().is_none_or(|names| names.contains(name))
    }

    /// An operator is used without its name. Those for streams only read and print.
    pub fn has_function(&self, name: &str) -> bool {
        self.has(name) || (is_operator(name) && !matches!(name, "<<" | ">>"))
    }

    /// Whether any of the variables that these tokens declare is used.
    pub fn has_any(&self, code: &Code, declaration: Range<usize>) -> bool {
        declared_names(code, declaration).any(|name| self.has(name))
    }
}

fn is_operator(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_punctuation() && first != '_')
}

fn declared_names<'a>(code: &Code<'a>, declaration: Range<usize>) -> impl Iterator<Item = &'a str> {
    code.outer_tokens(declaration)
        .filter(|&index| code.is_name(index))
        .filter(|&index| matches!(code.text(index + 1), "=" | "," | ";" | "[" | "(" | "{"))
        .map(|index| code.text(index))
}

/// The operators among the items count as used if the name `owner` is.
fn add_definitions<'a>(
    code: &Code<'a>,
    items: &[Item<'a>],
    owner: &'a str,
    definitions: &mut Definitions<'a>,
) {
    for item in items {
        let mut add = |name: &'a str, tokens: Range<usize>| {
            definitions.entry(name).or_default().push(tokens);
        };
        match item {
            Item::Function(function) => {
                let tokens = function.head.start..code.skip(function.body);
                if !is_operator(function.name) {
                    add(function.name, tokens);
                } else if !matches!(function.name, "<<" | ">>") {
                    add(owner, tokens);
                }
            }
            Item::Variables(tokens) => {
                for name in declared_names(code, tokens.clone()) {
                    add(name, tokens.clone());
                }
            }
            Item::Alias { name, tokens } => add(name, tokens.clone()),
            Item::Struct(definition) => {
                let name = match definition.name {
                    "" => owner,
                    name => name,
                };
                add(name, definition.head.clone());
                add_definitions(code, &definition.members, name, definitions);
            }
        }
    }
}
