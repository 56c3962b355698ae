//! Looks up what library code defines, and what each `impl` is about.

use std::collections::{HashMap, HashSet};

use super::outline::{ItemId, Kind, Outline};

const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator \
    Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Option Ord PartialEq PartialOrd \
    Result Send Sized String Sync ToOwned ToString TryFrom TryInto Vec";
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Whether it is a type or a trait that needs no import.
pub fn is_built_in(name: &str) -> bool {
    PRELUDE
        .split_whitespace()
        .chain(PRIMITIVES.split(' '))
        .any(|known| known == name)
}

/// What an `impl` implements.
pub enum Implemented {
    Nothing,
    /// Any of the library's traits that have the name.
    Local(Vec<ItemId>),
    Standard,
    /// It goes by another name, or comes from a macro or a provided crate.
    Unknown,
}

pub struct Heading {
    pub implemented: Implemented,
    /// For each library type or trait that it names, the items that this may be.
    pub subjects: Vec<Vec<ItemId>>,
}

pub struct Index<'a> {
    pub outline: &'a Outline<'a>,
    /// All but members and macro calls.
    named: HashMap<&'a str, Vec<ItemId>>,
    /// What each module defines or imports by name, and whether that is from the standard library.
    scopes: HashMap<(Option<ItemId>, &'a str), bool>,
    /// What a macro call may define.
    arguments: HashSet<&'a str>,
    pub headings: HashMap<ItemId, Heading>,
}

impl<'a> Index<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let (named, scopes, arguments, headings) = Default::default();
        let mut index = Self {
            outline,
            named,
            scopes,
            arguments,
            headings,
        };
        for (id, item) in outline.items.iter().enumerate() {
            let is_member = matches!(outline.parent_kind(id), Some(Kind::Impl | Kind::Trait));
            if item.kind == Kind::Call {
                index.arguments.extend(
                    item.tokens
                        .clone()
                        .filter_map(|at| outline.source.ident(at)),
                );
            } else if let Some(name) = outline.name(id).filter(|_| !is_member) {
                index.named.entry(name).or_default().push(id);
                index
                    .scopes
                    .extend((!item.is_in_a_macro).then_some(((item.module, name), false)));
            }
        }
        for (id, import) in &outline.imports {
            let is_standard = import
                .path
                .first()
                .is_some_and(|first| is_standard_crate(first));
            index.scopes.extend(
                import
                    .name
                    .as_deref()
                    .map(|name| ((outline.items[*id].module, name), is_standard)),
            );
        }
        let impls = (0..outline.items.len()).filter(|&id| outline.items[id].kind == Kind::Impl);
        index.headings = impls.map(|id| (id, index.heading(id))).collect();
        index
    }

    pub fn named(&self, name: &str, kinds: &[Kind]) -> Vec<ItemId> {
        let all = self.named.get(name).into_iter().flatten().copied();
        all.filter(|&id| kinds.contains(&self.outline.items[id].kind))
            .collect()
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    pub fn may_be_generated(&self, name: &str) -> bool {
        self.arguments.contains(name)
    }

    pub fn has(&self, module: Option<ItemId>, name: &'a str) -> bool {
        self.scopes.contains_key(&(module, name))
    }

    /// The macros that a name may call. An exported one is defined under another.
    pub fn macros(&self, name: &str) -> Vec<ItemId> {
        let imports = self
            .outline
            .imports
            .iter()
            .filter(|it| it.1.name.as_deref() == Some(name));
        let names = imports
            .filter_map(|it| it.1.path.last().map(String::as_str))
            .chain([name]);
        names
            .flat_map(|name| self.named(name, &[Kind::Macro]))
            .collect()
    }

    fn heading(&self, id: ItemId) -> Heading {
        let (source, item) = (self.outline.source, &self.outline.items[id]);
        // Each token outside groups, with the number of angle brackets that are open before it.
        let mut depth = 0;
        let tokens = source.level(item.keyword + 1..item.tokens.end).map(|at| {
            let before = depth;
            depth += i32::from(source.word(at) == "<")
                - i32::from(source.word(at) == ">" && source.word_before(at) != "-");
            (at, before)
        });
        let tokens = tokens
            .take_while(|&(at, depth)| depth > 0 || !matches!(source.word(at), "where" | "{"));
        let tokens: Vec<(usize, i32)> = tokens.collect();
        let has_generics = source.word(item.keyword + 1) == "<";
        let length = tokens
            .iter()
            .skip(1)
            .position(|it| it.1 == 0)
            .filter(|_| has_generics)
            .map_or(0, |at| at + 1);
        let (generics, rest) = tokens.split_at(length);
        let is_parameter = |name: &str| {
            generics.iter().any(|&(at, depth)| {
                depth == 1
                    && source.word(at) == name
                    && matches!(source.word_before(at), "<" | "," | "const")
            })
        };
        let is_standard = |at: usize, name: &'a str| match source.word_before(at) {
            "::" => {
                is_standard_crate(source.word(source.path_start(at)))
                    || self
                        .scopes
                        .get(&(item.module, source.word(source.path_start(at))))
                        == Some(&true)
            }
            _ => self
                .scopes
                .get(&(item.module, name))
                .copied()
                .unwrap_or(is_built_in(name)),
        };
        let meanings = |at: usize| -> Vec<ItemId> {
            let is_local = |name: &&'a str| {
                !is_parameter(name) && !is_standard(at, name) && source.word_before(at) != "$"
            };
            let Some(name) = source.ident(at).filter(is_local) else {
                return Vec::new();
            };
            let mut all = self.named(name, &[Kind::Type, Kind::Trait, Kind::Alias]);
            let is_beside = |other: &ItemId| self.outline.items[*other].module == item.module;
            if source.word_before(at) != "::" && all.iter().any(is_beside) {
                all.retain(is_beside);
            }
            // An alias may be unused where the type that it stands for is not.
            if all
                .iter()
                .any(|&it| self.outline.items[it].kind == Kind::Alias)
            {
                Vec::new()
            } else {
                all
            }
        };
        let outer = || rest.iter().filter(|it| it.1 == 0).map(|it| it.0);
        let implemented = match outer().find(|&at| source.word(at) == "for") {
            None => Implemented::Nothing,
            Some(end) => match outer()
                .filter(|&at| at < end)
                .filter_map(|at| Some((at, source.ident(at)?)))
                .next_back()
            {
                Some((at, _)) if !meanings(at).is_empty() => Implemented::Local(meanings(at)),
                Some((at, name)) if is_standard(at, name) => Implemented::Standard,
                _ => Implemented::Unknown,
            },
        };
        let subjects = rest
            .iter()
            .flat_map(|&(at, _)| at..source.after(at))
            .map(meanings);
        Heading {
            implemented,
            subjects: subjects.filter(|all| !all.is_empty()).collect(),
        }
    }
}
