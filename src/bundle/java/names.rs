//! Says what each name in some Java files means, and what it becomes once they have no packages.

use std::collections::{BTreeMap, BTreeSet};

use super::unit::{Class, Unit};

/// A class that is outside any other.
pub struct Local<'a> {
    pub unit: usize,
    pub class: &'a Class<'a>,
    pub full_name: String,
    /// What the bundle calls it.
    pub name: String,
}

pub struct Names<'a> {
    units: &'a [Unit<'a>],
    /// In the order of their files. Of two with one name, the earlier keeps it.
    pub locals: Vec<Local<'a>>,
}

impl<'a> Names<'a> {
    /// `main` is the full name of the class that starts the program, and what it has to be called.
    pub fn choose(units: &'a [Unit<'a>], main: (&str, &str)) -> Self {
        let locals = units.iter().zip(0..).flat_map(|(file, unit)| {
            file.classes.iter().map(move |class| {
                let full_name = format!("{}{}", file.package, class.name);
                Local {
                    unit,
                    class,
                    full_name,
                    name: class.name.to_owned(),
                }
            })
        });
        let mut names = Self {
            units,
            locals: locals.collect(),
        };
        let used: Vec<BTreeSet<&str>> = units
            .iter()
            .map(|it| it.names().map(|name| name.1).collect())
            .collect();
        let mut taken: BTreeSet<String> =
            used.iter().flatten().map(|name| name.to_string()).collect();
        for number in 0..names.locals.len() {
            let Local {
                full_name, class, ..
            } = &names.locals[number];
            let clashes_in = |(unit, used): (&Unit, &BTreeSet<&str>)| {
                used.contains(class.name)
                    && match names.class_named(unit, class.name) {
                        Some(other) => {
                            other < number
                                || names.locals[other].full_name == main.0 && other != number
                        }
                        None if unit.has_inner_class(class.name) => {
                            unit.text.contains(full_name) && full_name != class.name
                        }
                        None => true,
                    }
            };
            names.locals[number].name = if full_name == main.0 {
                main.1.to_owned()
            } else if class.name == main.1 || units.iter().zip(&used).any(clashes_in) {
                let mut name = full_name.replace('.', "_");
                while name == main.1 || !taken.insert(name.clone()) {
                    name.push('_');
                }
                name
            } else {
                continue;
            };
        }
        names
    }

    /// The local class that a full name starts with, and the rest of that name.
    pub fn split<'n>(&self, full_name: &'n str) -> Option<(&Local<'a>, &'n str)> {
        self.locals.iter().find_map(|local| {
            let rest = full_name.strip_prefix(&local.full_name)?;
            (rest.is_empty() || rest.starts_with('.')).then_some((local, rest))
        })
    }

    fn class_named(&self, unit: &Unit, simple: &str) -> Option<usize> {
        let place = |full_name: String| self.locals.iter().position(|it| it.full_name == full_name);
        let (wildcards, single): (Vec<_>, Vec<_>) =
            unit.imports.iter().partition(|it| it.is_wildcard());
        match single.iter().find_map(|import| import.meaning_of(simple)) {
            Some(full_name) => place(full_name),
            None => place(format!("{}{simple}", unit.package)).or_else(|| {
                wildcards
                    .iter()
                    .find_map(|import| place(import.meaning_of(simple)?))
            }),
        }
    }

    /// The members of local classes that a file imports, each with its class. Nothing can be
    /// imported from a class that has no package.
    fn imported_members(&self, unit: &Unit) -> BTreeMap<String, (&Local<'a>, String)> {
        let mut found = BTreeMap::new();
        for import in &unit.imports {
            let Some((local, rest)) = self.split(&import.name).filter(|it| !it.1.is_empty()) else {
                continue;
            };
            let (holder, last) = rest.rsplit_once('.').unwrap_or_default();
            let path = |member: &str| (local, format!("{}{holder}.{member}", local.name));
            if !import.is_wildcard() {
                found.insert(last.to_owned(), path(last));
            } else if holder.is_empty() {
                for member in self.units[local.unit].members(local.class, import.is_static) {
                    found
                        .entry(member.to_owned())
                        .or_insert_with(|| path(member));
                }
            }
        }
        found
    }

    /// For each token that has to change: how long its old start is, and the new one.
    /// `qualified` has the full names of others' classes that the bundle cannot import for this file.
    pub fn changes(
        &self,
        unit: &Unit,
        qualified: &BTreeMap<&str, &str>,
    ) -> Vec<(usize, usize, String)> {
        let members = self.imported_members(unit);
        let mut known: BTreeMap<&str, Option<usize>> = BTreeMap::new();
        let change = |(at, first): (usize, &'_ str), class: Option<usize>| {
            let word = unit.word(at);
            if let Some(local) = class.map(|number| &self.locals[number]) {
                Some((at, first.len(), local.name.clone()))
            } else if let Some((local, path)) = members.get(first) {
                let is_label =
                    local.class.keyword == "enum" && unit.word(at.wrapping_sub(1)) == "case";
                (!is_label && !unit.hides(at, first)).then(|| (at, first.len(), path.clone()))
            } else if let Some(full_name) = qualified.get(first) {
                Some((at, first.len(), full_name.to_string()))
            } else {
                let (local, rest) = self.split(word).filter(|it| it.0.full_name.contains('.'))?;
                Some((at, word.len() - rest.len(), local.name.clone()))
            }
        };
        let changes = unit.names().filter_map(|(at, first)| {
            change(
                (at, first),
                *known
                    .entry(first)
                    .or_insert_with(|| self.class_named(unit, first)),
            )
        });
        changes
            .filter(|(at, length, new)| unit.word(*at)[..*length] != *new)
            .collect()
    }
}
