//! The built-in families of languages. A *family* has the commands of one built-in language, and
//! the code that it shares with any language that a user derives from it.
//!
//! Each module is named for its language. `c` also has C++, `java` has Kotlin, and `python` has
//! PyPy. To add a family, write a module that defines a [`Family`], and list that in [`ALL`].

mod c;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
#[cfg(test)]
mod tests;

pub use python::{ANSWER_GUARD, added_folders};

use super::family::Family;
use crate::settings::Language;

pub const ALL: &[Family] = &[
    rust::RUST,
    c::C,
    c::CPP,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    go::GO,
    java::KOTLIN,
    python::PYPY,
];

/// Returns a language's family, which is [`Family::PLAIN`] if it belongs to no built-in one.
pub fn of(language: &Language) -> &'static Family {
    ALL.iter()
        .find(|family| Some(family.name) == language.family)
        .unwrap_or(&Family::PLAIN)
}
