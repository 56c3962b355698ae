//! A file for each family. To add one, declare it and list it in [`ALL`].

mod c;
mod c_reports;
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

pub fn of(language: &Language) -> &'static Family {
    ALL.iter()
        .find(|family| Some(family.name) == language.family)
        .unwrap_or(&Family::PLAIN)
}
