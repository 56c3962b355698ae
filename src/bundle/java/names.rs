//! Renames things in Java files so that they can share one file that has no packages.
//!
//! | Before | After | Because |
//! |---|---|---|
//! | `lib.Bag` | `Bag` | The package is gone |
//! | `lib.Pair` | `lib_Pair` | `Pair` means something else in one of the files |
//! | `MOD`, imported from `lib.Util` | `Util.MOD` | A class with no package cannot be imported |

use std::collections::{BTreeMap, BTreeSet};

use super::declarations::{MemberKinds, importable_members, is_shadowed};
use super::file::{Class, JavaFile, NameUse};
use crate::bundle::edit::Edit;

/// A top-level class of one of the bundled files.
pub struct BundledClass<'a> {
    pub file_index: usize,
    pub declaration: &'a Class<'a>,
    /// Its original name, with its package.
    pub full_name: String,
    /// What the bundle calls it.
    pub new_name: String,
}

/// The class that starts the program.
pub struct MainClass<'a> {
    pub full_name: &'a str,
    /// What the bundle has to call it.
    pub new_name: &'a str,
}

/// A full name that starts with a bundled class, such as `lib.Util.MOD`.
pub struct NameInClass<'a, 'name> {
    class: &'a BundledClass<'a>,
    /// What follows the class's name, such as `.MOD`. It may be empty.
    member_path: &'name str,
}

/// A member of a bundled class that a file imports.
struct ImportedMember {
    /// The member's name with its class in front, such as `Util.MOD`.
    qualified_name: String,
    is_from_enum: bool,
}

pub struct ClassNames<'a> {
    files: &'a [JavaFile<'a>],
    /// These are in the order of their files. Of two with one name, the earlier keeps it.
    pub classes: Vec<BundledClass<'a>>,
}

impl<'a> ClassNames<'a> {
    /// Gives each class its name in the bundle. A class keeps its simple name unless that clashes.
    pub fn choose(files: &'a [JavaFile<'a>], main: &MainClass) -> Self {
        let mut classes: Vec<BundledClass> = Vec::new();
        let mut names_used_by_file: Vec<BTreeSet<&str>> = Vec::new();
        for (file_index, file) in files.iter().enumerate() {
            for declaration in &file.classes {
                classes.push(BundledClass {
                    file_index,
                    declaration,
                    full_name: format!("{}{}", file.package_prefix, declaration.name),
                    new_name: declaration.name.to_owned(),
                });
            }
            names_used_by_file.push(file.name_uses().map(|name| name.first_part).collect());
        }
        let all_used = names_used_by_file.iter().flatten();
        let mut taken: BTreeSet<String> = all_used.map(|name| name.to_string()).collect();
        taken.insert(main.new_name.to_owned());

        let mut names = Self { files, classes };
        for index in 0..names.classes.len() {
            let class = &names.classes[index];
            let simple_name = class.declaration.name;
            let clashes = files.iter().zip(&names_used_by_file).any(|(file, used)| {
                used.contains(simple_name) && names.must_give_way_in(file, index, main)
            });
            if class.full_name == main.full_name {
                names.classes[index].new_name = main.new_name.to_owned();
            } else if clashes || simple_name == main.new_name {
                let mut new_name = class.full_name.replace('.', "_");
                while !taken.insert(new_name.clone()) {
                    new_name.push('_');
                }
                names.classes[index].new_name = new_name;
            }
        }
        names
    }

    /// Tells whether the class at `index` has to be renamed for the sake of a file that uses its
    /// simple name.
    fn must_give_way_in(&self, file: &JavaFile, index: usize, main: &MainClass) -> bool {
        let class = &self.classes[index];
        let simple_name = class.declaration.name;
        match self.resolve_simple_name(file, simple_name) {
            Some(meant) if meant == index => false,
            // The file means another bundled class. That one keeps the name if it comes earlier, or
            // if it is the main class.
            Some(meant) => meant < index || self.classes[meant].full_name == main.full_name,
            // An inner class wins anyway, which does harm only if the file uses both classes.
            None if file.has_inner_class(simple_name) => {
                class.full_name != simple_name && file.text.contains(&class.full_name)
            }
            // The file means something else, such as a standard class, which this one would hide.
            None => true,
        }
    }

    /// Finds the bundled class that a full name starts with.
    pub fn split_full_name<'name>(&self, full_name: &'name str) -> Option<NameInClass<'_, 'name>> {
        for class in &self.classes {
            if let Some(member_path) = full_name.strip_prefix(&class.full_name)
                && (member_path.is_empty() || member_path.starts_with('.'))
            {
                return Some(NameInClass { class, member_path });
            }
        }
        None
    }

    /// Returns the index of the bundled class that a simple name means in a file. As in Java, an
    /// import by name comes first, then the file's own package, and then the wildcard imports.
    fn resolve_simple_name(&self, file: &JavaFile, simple_name: &str) -> Option<usize> {
        let index_of = |full_name: String| {
            let mut classes = self.classes.iter();
            classes.position(|class| class.full_name == full_name)
        };
        let mut by_name = file.imports.iter().filter(|import| !import.is_wildcard());
        if let Some(full_name) = by_name.find_map(|import| import.full_name_of(simple_name)) {
            return index_of(full_name);
        }
        if let Some(index) = index_of(format!("{}{simple_name}", file.package_prefix)) {
            return Some(index);
        }
        let mut wildcards = file.imports.iter().filter(|import| import.is_wildcard());
        wildcards.find_map(|import| index_of(import.full_name_of(simple_name)?))
    }

    /// Finds the members of bundled classes that a file imports, by their simple names.
    fn imported_members(&self, file: &JavaFile) -> BTreeMap<String, ImportedMember> {
        let mut members: BTreeMap<String, ImportedMember> = BTreeMap::new();
        for import in &file.imports {
            let Some(NameInClass { class, member_path }) = self.split_full_name(&import.name)
            else {
                continue;
            };
            // `.Inner.MOD` splits into `.Inner` and `MOD`. An import of the class itself has no dot
            // left.
            let Some((inner_classes, last_part)) = member_path.rsplit_once('.') else {
                continue;
            };
            let member_named = |name: &str| ImportedMember {
                qualified_name: format!("{}{inner_classes}.{name}", class.new_name),
                is_from_enum: class.declaration.keyword == "enum",
            };
            if !import.is_wildcard() {
                members.insert(last_part.to_owned(), member_named(last_part));
            } else if inner_classes.is_empty() {
                let kinds = if import.is_static {
                    MemberKinds::ClassesAndStatics
                } else {
                    MemberKinds::Classes
                };
                let exporter = &self.files[class.file_index];
                for name in importable_members(exporter, class.declaration, kinds) {
                    members
                        .entry(name.to_owned())
                        .or_insert_with(|| member_named(name));
                }
            }
        }
        members
    }

    /// Lists the edits that give everything in a file its new name. `spelled_out` maps simple names
    /// to full ones, for the classes whose import the file loses because their simple name is
    /// taken.
    pub fn renaming_edits(&self, file: &JavaFile, spelled_out: &BTreeMap<&str, &str>) -> Vec<Edit> {
        let members = self.imported_members(file);
        // This caches `resolve_simple_name`, since most names occur many times.
        let mut resolved: BTreeMap<&str, Option<usize>> = BTreeMap::new();
        let mut edits: Vec<Edit> = Vec::new();
        for NameUse { at, first_part } in file.name_uses() {
            let token = &file.tokens[at];
            let mut rename = |old_name: &str, new_name: &str| {
                if old_name != new_name {
                    let span = token.start..token.start + old_name.len();
                    edits.push(Edit::replace(span, new_name));
                }
            };
            let class_index = *resolved
                .entry(first_part)
                .or_insert_with(|| self.resolve_simple_name(file, first_part));
            if let Some(index) = class_index {
                rename(first_part, &self.classes[index].new_name);
            } else if let Some(member) = members.get(first_part) {
                // Older Java allows no class in front of an enum constant after `case`.
                let is_case_label = member.is_from_enum && file.word_before(at) == "case";
                if !is_case_label && !is_shadowed(file, first_part, at) {
                    rename(first_part, &member.qualified_name);
                }
            } else if let Some(full_name) = spelled_out.get(first_part) {
                rename(first_part, full_name);
            } else if let Some(NameInClass { class, .. }) = self.split_full_name(token.text)
                && class.full_name.contains('.')
            {
                rename(&class.full_name, &class.new_name);
            }
        }
        edits
    }
}
